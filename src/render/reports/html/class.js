// @ts-check
// Users' text reaches the page only as text nodes.
"use strict";

/**
 * @typedef {{problem: number, status: string, verdict: string, score: number?, marks: string, facts: number[],
 *   sources: string, build: number[]?, failures: number[][], inputs: number[]}} Result
 * @typedef {{id: string, name: string, total: number?, notes: string, results: (Result | undefined)[]}} Student
 * @typedef {{id: string, cases: {name: string, input: string?, svg: string?}[]}} Problem
 */

/** @param {string} id */
const find = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {[{title: string, facts: string[], strays: string[], max: number, problems: Problem[], words: Record<string, string>,
 *   similar: {problem: string, ids: string[]}[]?}, string[], Student[]]} */
const [data, texts, students] = JSON.parse(find("results").textContent ?? "");
const { problems } = data;
for (const student of students) {
  student.results = problems.map(({ id }) => student.results.find((result) => result && texts[result.problem] === id));
}

/** @param {string} code @param {Record<string, string | number>} values */
const say = (code, values = {}) => data.words[code].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @type {Record<string, string>} */
const VERDICTS = { A: "AC", W: "WA", T: "TLE", M: "MLE", O: "OLE", R: "RE", C: "CE", J: "JE", "-": "SKIP" };
const LISTED = 5;
// A huge class would otherwise take minutes to lay out.
const MOST_LINES = 200;
const ROWS_AT_A_TIME = 500;

/** @param {string} tag @param {object} properties @param {...(Node | string)} children */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} verdict */
const chip = (verdict) => make("span", { className: `chip ${verdict}`, title: data.words[verdict] }, verdict);
/** @param {string} text */
const faint = (text) => make("p", { className: "faint" }, text);
/** @param {number} problem @param {number} index */
const caseName = (problem, index) => (problems.length > 1 ? `${problems[problem].id}: ` : "") + problems[problem].cases[index].name;

// The table. A student's cases are one gradient, not a cell each, which keeps a large class quick.

/** @param {Student} student @param {Result | undefined} result @param {number} problem */
function strip(student, result, problem) {
  if (!result || result.verdict === "SKIP") return make("span", { className: "faint" }, result ? data.words[result.status] : "");
  const { marks } = result;
  const stops = [...marks.matchAll(/(.)\1*/g)].map(({ 0: run, index = 0 }) => {
    const [from, to] = [index, index + run.length].map((at) => (100 * at) / marks.length);
    return `var(--${run[0] === "-" ? "S" : run[0]}) ${from}% ${to}%`;
  });
  const element = make("div", { className: "strip" });
  element.style.background = `linear-gradient(90deg, ${stops.join()})`;
  /** @param {MouseEvent} event */
  const at = (event) => Math.min(marks.length - 1, Math.floor((event.offsetX / element.clientWidth) * marks.length));
  element.onmousemove = (event) => (element.title = `${caseName(problem, at(event))}: ${VERDICTS[marks[at(event)]]}`);
  element.onclick = (event) => (event.stopPropagation(), showStudent(student, problem, at(event)));
  return element;
}

/** @param {number?} [score] */
const scoreCell = (score) => make("td", { className: "number" }, String(score ?? ""));

/** @param {Student} student */
function row(student) {
  const cells = student.results.flatMap((result, problem) => [
    make("td", {}, strip(student, result, problem)),
    ...(problems.length > 1 ? [scoreCell(result?.score)] : []),
  ]);
  const element = make("tr", { tabIndex: 0 }, make("td", {}, student.id), make("td", {}, student.name), ...cells,
    scoreCell(student.total), make("td", { className: "faint", title: student.notes }, student.notes));
  element.onclick = () => showStudent(student);
  element.addEventListener("keydown", (event) => event.key === "Enter" && (event.preventDefault(), showStudent(student)));
  return element;
}

const rows = students.map((student) => {
  const words = [student.id, student.name, student.notes, ...student.results.flatMap((result) => (result ? [result.verdict, data.words[result.verdict]] : []))];
  return { student, words: words.join(" ").toLowerCase() };
});

/** @type {{label: string, members: Set<Student>}?} */
let filter = null;
const search = /** @type {HTMLInputElement} */ (find("search"));

function showRows(most = ROWS_AT_A_TIME) {
  const wanted = search.value.normalize().toLowerCase().split(/\s+/);
  const shown = rows.filter(({ student, words }) => (filter?.members.has(student) ?? true) && wanted.every((word) => words.includes(word)));
  find("rows").replaceChildren(...shown.slice(0, most).map(({ student }) => row(student)));
  const onclick = () => {
    showRows(most + ROWS_AT_A_TIME);
    /** @type {HTMLElement} */ (find("rows").children[most]).focus();
  };
  Object.assign(find("more"), { hidden: shown.length <= most, onclick });
  find("shown").textContent = say("page-shown", { shown: shown.length, all: rows.length });
  Object.assign(find("filter"), { hidden: !filter, textContent: `${filter?.label} ✕` });
}

/** @param {string} label @param {Student[]} members */
function showOnly(label, members) {
  filter = { label, members: new Set(members) };
  showRows();
  search.scrollIntoView({ block: "center" });
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {string} label @param {string} width @param {(student: Student) => string | number} key */
function heading(label, width, key) {
  const cell = make("th", { className: width === "70px" ? "number" : "" }, make("button", {}, label));
  cell.style.width = width;
  cell.onclick = () => {
    const sign = cell.ariaSort === "ascending" ? -1 : 1;
    for (const other of find("head").children) other.ariaSort = null;
    cell.ariaSort = sign > 0 ? "ascending" : "descending";
    rows.sort((a, b) => {
      const [x, y] = [key(a.student), key(b.student)];
      return sign * (typeof x === "number" ? x - Number(y) : collator.compare(x, String(y)));
    });
    showRows();
  };
  return cell;
}

// One student's failures, in a side panel.

const panel = /** @type {HTMLDialogElement} */ (find("panel"));

/** @param {string} text */
function block(text) {
  /** @param {string} line */
  const tone = (line) => (/^ +\d+ │ \+/.test(line) ? "added" : /^ +\d+ │ -( |$)/.test(line) ? "removed" : "");
  return make("pre", {}, ...text.split(/^/m).map((line) => make("span", { className: tone(line) }, line)));
}

/** @param {string} text */
const hint = (text) => (text ? [make("p", { className: "hint" }, text)] : []);

/** @param {Result} result @param {number} problem @param {number[]} failure */
function failureView(result, problem, [index, message, advice, outputs]) {
  const { name, input, svg } = problems[problem].cases[index];
  const view = make("details", {}, make("summary", {}, chip(VERDICTS[result.marks[index]]), " ", make("b", {}, name), " ", texts[message]));
  view.addEventListener("toggle", () => {
    view.append(...hint(texts[advice]), ...(texts[outputs] ? [block(texts[outputs])] : []), make("pre", {}, `  ${say("heading-input")}\n${input ?? ""}`));
    if (svg) view.append(make("img", { alt: say("page-ladder"), src: `data:image/svg+xml,${encodeURIComponent(svg)}` }));
  }, { once: true });
  return view;
}

/** @param {Student} student @param {number} [problemWanted] @param {number} [caseWanted] */
function showStudent(student, problemWanted, caseWanted) {
  const detail = find("detail");
  detail.replaceChildren(make("h1", {}, `${student.id} ${student.name}`), faint(student.notes));
  /** @type {HTMLElement | undefined} */
  let opened;
  student.results.forEach((result, problem) => {
    if (!result) return;
    detail.append(make("h3", {}, `${problems[problem].id} `, chip(result.verdict), ` ${result.score ?? data.words[result.status]}`), ...result.facts.map((fact) => faint(texts[fact])));
    if (result.build) detail.append(make("p", {}, texts[result.build[0]]), ...hint(texts[result.build[1]]), make("pre", {}, texts[result.build[2]]));
    if (result.inputs.length) detail.append(make("p", {}, say("page-fails-on")), make("pre", {}, texts[result.inputs[0]]));
    for (const failure of result.failures) {
      const view = detail.appendChild(failureView(result, problem, failure));
      if (!opened || (problem === problemWanted && failure[0] === caseWanted)) opened = view;
    }
    const unlisted = result.build ? 0 : result.marks.replace(/[A-]/g, "").length - result.failures.length;
    if (unlisted) detail.append(faint(say("page-no-room-for-cases", { cases: unlisted })));
  });
  panel.showModal();
  opened?.toggleAttribute("open", true);
  opened?.scrollIntoView({ block: "nearest" });
}

// The summaries. Each line narrows the table to its students.

/** A line is a label, its students, and perhaps a text to show below it.
 * @param {string} id @param {[string, Student[], string?][]} lines @param {string} otherwise */
function ranking(id, lines, otherwise) {
  lines.sort((a, b) => b[1].length - a[1].length);
  const buttons = lines.slice(0, MOST_LINES).map(([label, members, below]) => {
    const [meter, share] = [make("span", { className: "meter" }), (100 * members.length) / students.length];
    meter.style.background = `linear-gradient(90deg, var(--accent) ${share}%, var(--line) 0)`;
    const onclick = () => showOnly(label, members);
    const button = make("button", { className: "line", title: label, onclick }, make("span", {}, label), String(members.length), meter);
    return below ? make("div", {}, button, make("pre", {}, below)) : button;
  });
  const rest = buttons.splice(LISTED);
  find(id).append(...(buttons.length ? buttons : [faint(otherwise)]));
  if (rest.length) find(id).append(make("details", {}, make("summary", { className: "faint" }, say("page-more", { more: rest.length })), ...rest));
}

/** Groups of at least `fewest` students for whom `key` gives the same, with that key and the problem.
 * @param {(result: Result) => string} key @returns {[string, number, Student[]][]} */
function alike(key, fewest = 2) {
  return problems.flatMap((_, problem) => {
    /** @type {Map<string, Student[]>} */
    const groups = new Map();
    for (const student of students) {
      const result = student.results[problem];
      const value = result ? key(result) : "";
      if (value) (groups.get(value) ?? groups.set(value, []).get(value))?.push(student);
    }
    return [...groups].filter(([, members]) => members.length >= fewest).map(([value, members]) => /** @type {[string, number, Student[]]} */ ([value, problem, members]));
  });
}

/** @param {number} problem @param {string[]} ids */
const named = (problem, ids) => (problems.length > 1 ? `${problems[problem].id}: ` : "") + ids.slice(0, 6).join(", ") + (ids.length > 6 ? ", …" : "");

/** Students who fail the same counterexamples have most likely made the same mistake. */
function showMistakes() {
  const groups = alike((result) => [...new Set(result.inputs)].sort().join(), 1);
  ranking("mistakes", groups.map(([, problem, members]) => {
    const own = members.map((student) => texts[Number(student.results[problem]?.inputs[0])]);
    return [named(problem, members.map(({ id }) => id)), members, own.reduce((a, b) => (b.length < a.length ? b : a))];
  }), "");
  find("mistakes").parentElement?.toggleAttribute("hidden", !groups.length);
}

function showSimilar() {
  const byId = new Map(students.map((student) => [student.id, student]));
  ranking("similar", (data.similar ?? []).map(({ problem, ids }) => [
    named(problems.findIndex(({ id }) => id === problem), ids), ids.flatMap((id) => byId.get(id) ?? []),
  ]), say("page-none-similar"));
  find("similar").parentElement?.toggleAttribute("hidden", !data.similar);
}

function showSummaries() {
  const graded = students.filter((student) => student.total !== null);
  const totals = graded.map((student) => Number(student.total)).sort((a, b) => a - b);
  const middle = (totals[(totals.length - 1) >> 1] + totals[totals.length >> 1]) / 2;
  const figures = [
    [say("page-students"), students.length], [say("page-graded"), graded.length],
    [say("page-mean", { most: data.max }), totals.length ? (totals.reduce((a, b) => a + b) / totals.length).toFixed(1) : "–"],
    [say("page-median"), totals.length ? +middle.toFixed(2) : "–"], [say("page-full-marks"), totals.filter((total) => total === data.max).length],
  ];
  find("figures").append(...figures.map(([label, value]) => make("div", {}, make("b", {}, String(value)), faint(String(label)))));

  const bins = Array.from({ length: 11 }, (_, bin) => graded.filter((student) => Math.floor((10 * Number(student.total)) / (data.max || 1)) === bin));
  const tallest = Math.max(1, ...bins.map((members) => members.length));
  find("scores").append(...bins.map((members, bin) => {
    const bar = make("i", {});
    bar.style.height = `${(110 * members.length) / tallest}px`;
    const onclick = () => showOnly(bin < 10 ? say("page-score-range", { from: bin * 10, to: bin * 10 + 10 }) : say("page-full-marks"), members);
    return make("button", { onclick }, String(members.length || ""), bar, make("span", { className: "faint" }, `${bin * 10}`));
  }));

  const failing = problems.flatMap(({ cases }, problem) => cases.map((_, index) => /** @type {[string, Student[]]} */ (
    [caseName(problem, index), students.filter((student) => "WTMOR".includes(student.results[problem]?.marks[index] ?? "-"))])));
  ranking("hardest", failing.filter(([, members]) => members.length), say("page-none-failed"));

  ranking("patterns", alike((result) => (/[WTMOR]/.test(result.marks) ? result.marks : "")).map(([marks, problem, members]) => {
    const first = marks.search(/[^A]/), count = marks.replaceAll("A", "").length;
    const cases = count > 1 ? say("page-and-more", { first: caseName(problem, first), more: count - 1 }) : caseName(problem, first);
    return [say("page-verdict-on", { verdict: VERDICTS[marks[first]], cases }), members];
  }), say("page-none-failing-alike"));
  ranking("twins", alike((result) => result.sources).map(([, , members]) => [members.slice(0, 6).map((student) => student.id).join(", "), members]), say("page-none-identical"));

  const open = students.filter((student) => student.results.some((result) => ["ambiguous", "unreadable", "refused", "error"].includes(result?.status ?? "")));
  const lines = open.slice(0, MOST_LINES).map((student) => make("button", { className: "line", onclick: () => showStudent(student) }, make("span", {}, `${student.id} ${student.name}: ${student.notes}`)));
  find("attention").lastElementChild?.append(...data.strays.slice(0, MOST_LINES).map((stray) => make("p", {}, stray)), ...lines);
  find("attention").hidden = !open.length && !data.strays.length;
}

document.title = find("title").textContent = data.title;
find("facts").textContent = data.facts.join(" · ");
find("legend").append(...Object.values(VERDICTS).slice(0, -1).flatMap((verdict) => [chip(verdict), " "]));
find("head").append(
  heading(say("page-id"), "130px", (student) => student.id),
  heading(say("page-name"), "130px", (student) => student.name),
  ...problems.flatMap(({ id }, problem) => [
    heading(id, "auto", (student) => student.results[problem]?.marks ?? ""),
    ...(problems.length > 1 ? [heading(say("page-score"), "70px", (student) => student.results[problem]?.score ?? -1)] : []),
  ]),
  heading(say("page-total"), "70px", (student) => student.total ?? -1),
  heading(say("page-notes"), "18%", (student) => student.notes),
);
search.oninput = () => showRows();
find("filter").onclick = () => ((filter = null), showRows());
find("close").onclick = () => panel.close();
panel.addEventListener("click", (event) => event.target === panel && event.offsetX < 0 && panel.close());
showSummaries();
showMistakes();
showSimilar();
showRows();
