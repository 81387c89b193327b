//! What `verify` found, a line for each check.

use std::fmt::Write;

use super::findings::Listing;
use super::paint::{BAD, DIM, GOOD, NOTICE, columns, pad, paint, verdict, width};
use super::terminal::heading;
use super::{Verbosity, View, detail, summary, table, words};
use crate::engine::verify::Verification;
use crate::engine::verify::checks::Check;
use crate::model::rubric::by_name;
use crate::model::score::score;
use crate::model::{CaseRecord, Message, Points, Record, Status, Verdict, visible};

/// More groups than this would not fit a screen.
const MOST_COLUMNS: usize = 16;

struct Checklist {
    text: String,
    warnings: usize,
    view: View,
}

pub fn render(verification: &Verification, view: View) -> String {
    let Verification { findings, data, records, unmet, time_limit, .. } = verification;
    let (problem, mut list) =
        (findings.programs.problem, Checklist { text: String::new(), warnings: 0, view });
    if findings.status() != Status::Passed || findings.cases.iter().any(Option::is_none) {
        let listing = Listing::new(findings, View { verbosity: Verbosity::Normal, ..view });
        let cases = say!("count-cases", cases = problem.cases.len());
        list.fail(&format!("{cases}: {}", listing.tally()), &listing.text);
    }
    data.iter().for_each(|check| list.check(check));
    let widest =
        records.iter().map(|record| width(&visible(&record.submission))).max().unwrap_or(0);
    for (record, unmet) in records.iter().zip(unmet).filter(|(record, _)| !record.interrupted) {
        list.solution(&pad(&visible(&record.submission), widest), record, unmet.as_ref());
    }
    list.text += &grid(records);
    if view.verbosity == Verbosity::Verbose && !records.is_empty() {
        let _ =
            write!(list.text, "\n{}\n", table::render(records, false, view.columns.or(Some(200))));
    }
    time_limit.iter().for_each(|check| list.check(check));

    let (id, warnings) = (visible(&problem.id), list.warnings);
    let warnings = (warnings > 0).then(|| message!("with-warnings", warnings));
    let summary = match verification.status() {
        Status::Interrupted => paint(NOTICE.bold(), say!("verify-interrupted", id)),
        Status::Passed => paint(GOOD.bold(), say!("problem-sound", id, warnings)),
        _ => paint(BAD.bold(), say!("problem-faulty", id, warnings)),
    };
    match view.verbosity {
        Verbosity::Quiet => format!("{summary}\n"),
        _ => format!("{}\n{}{summary}\n", heading(&problem.id, &problem.title), list.text),
    }
}

/// What each solution earns in each group, with the verdict that cost it the rest.
fn grid(records: &[Record]) -> String {
    let judged =
        Vec::from_iter(records.iter().filter(|it| !it.interrupted && it.build.failure.is_none()));
    // A package may stop at a failure, and then a solution has no result in the later groups.
    let scores = Vec::from_iter(judged.iter().map(|it| score(it).groups));
    let Some(groups) =
        scores.iter().max_by_key(|it| it.len()).filter(|it| (2..=MOST_COLUMNS).contains(&it.len()))
    else {
        return String::new();
    };
    let heading =
        groups.iter().map(|(name, _, most)| paint(DIM, format!("{} ({most})", visible(name))));
    let row = |(record, own): (&&Record, &Vec<(String, Points, Points)>)| {
        let nodes = Vec::from_iter(record.rubric.iter().flat_map(|it| it.top.nodes()));
        let results = by_name(&record.cases);
        let cell = |name: &str| {
            let Some((_, earned, most)) = own.iter().find(|it| it.0 == name) else {
                return String::new();
            };
            let of_groups =
                record.groups.iter().filter(|it| it.name == name).flat_map(|it| &it.cases);
            let cases = of_groups
                .map(String::as_str)
                .chain(nodes.iter().filter(|it| it.name == name).flat_map(|it| it.cases()));
            let failure =
                cases.filter_map(|case| results.get(case)).find(|case| case.verdict.is_failure());
            let style = if earned.0 < most.0 { BAD } else { GOOD };
            format!(
                "{} {}",
                verdict(failure.map_or(Verdict::Accepted, |it| it.verdict), 3),
                paint(style, earned)
            )
        };
        Vec::from_iter(
            [visible(&record.submission)].into_iter().chain(groups.iter().map(|it| cell(&it.0))),
        )
    };
    let rows = [Vec::from_iter([String::new()].into_iter().chain(heading))]
        .into_iter()
        .chain(judged.iter().zip(&scores).map(row));
    format!("\n{}\n", columns(&Vec::from_iter(rows)))
}

impl Checklist {
    fn pass(&mut self, line: &str) {
        let _ = writeln!(self.text, "{} {}", paint(GOOD, '✓'), line.trim_end());
    }

    fn warn(&mut self, line: &str) {
        self.warnings += 1;
        let _ = writeln!(self.text, "{} {line}", paint(NOTICE.bold(), '!'));
    }

    fn fail(&mut self, line: &str, detail: &str) {
        let _ = write!(self.text, "{} {line}\n{detail}", paint(BAD.bold(), '✗'));
    }

    fn check(&mut self, check: &Check) {
        match check {
            Check::Passed(message) => self.pass(&words::line(message)),
            Check::Warning(message) => self.warn(&words::line(message)),
            Check::Failed(message) => self.fail(&words::line(message), ""),
        }
    }

    fn solution(
        &mut self,
        name: &str,
        record: &Record,
        unmet: Option<&(Message, Option<&CaseRecord>)>,
    ) {
        if let Some((why, case)) = unmet {
            let detail = match (&record.build.failure, case) {
                (None, Some(case)) => {
                    detail::failure(record.comparison, case, "", self.view.text_columns())
                }
                _ => detail::build(&record.build, &record.submission, self.view),
            };
            return self.fail(&format!("{name}  {}", words::line(why)), &detail);
        }
        let has_points =
            record.rubric.as_ref().is_some_and(|rubric| rubric.scores) || !record.groups.is_empty();
        let points = score(record).in_words().filter(|_| has_points).map(|points| {
            format!(
                " {points}{}",
                if record.filtered { summary::partial_mark(record) } else { String::new() }
            )
        });
        let result = format!("{name}  {:3}{}", record.verdict(), points.unwrap_or_default());
        let failed = record.cases.iter().filter(|case| case.verdict.is_failure());
        match &Vec::from_iter(failed.map(|case| visible(&case.name)))[..] {
            [] => self.pass(&result),
            [case] => self.warn(&say!("caught-once", result, case)),
            all @ [first, second, rest @ ..] => {
                let amount = format!("{}{}", all.len(), if record.partial { "+" } else { "" });
                let cases =
                    format!(": {first}, {second}{}", if rest.is_empty() { "" } else { ", …" });
                self.pass(
                    &(say!("caught-on", result, amount = format!("{amount:>3}"))
                        + &paint(DIM, cases)),
                );
            }
        }
    }
}
