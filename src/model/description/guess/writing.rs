//! Writes a layout, with its fields' values and rules, as a description.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::conditions::{self, Column};
use super::layout::{Count, Example, Part, Seen, Sightings, sightings};
use super::rules;
use super::strings::quoted;
use super::values::{self, Boldness, Named, Setting};
use crate::model::Message;

const COUNT_NAMES: [&str; 6] = ["n", "m", "k", "q", "p", "r"];
const VALUE_NAMES: [&str; 10] = ["a", "b", "c", "d", "e", "f", "g", "x", "y", "z"];
static NOTHING: Seen = Seen { runs: Vec::new(), contexts: Vec::new() };

struct Writer<'s, 'a> {
    seen: &'s Sightings<'a>,
    boldness: Boldness,
    /// The fields that count something, each with the least that keeps that above 0.
    counts: BTreeMap<usize, i64>,
    /// Those that count rounds of several lines.
    tests: BTreeSet<usize>,
    /// The sizes whose indexes start at 0.
    from_zero: Vec<usize>,
    columns: BTreeMap<usize, Column<'s, 'a>>,
    taken: BTreeSet<String>,
    /// The fields in view that may bound another.
    sizes: Vec<usize>,
    lines: Vec<String>,
    rules: Vec<String>,
}

/// Where a field stands.
#[derive(Clone, Copy)]
struct Spot<'l> {
    /// As it is written, if the field is a list.
    length: Option<&'l str>,
    /// What counts its items or rows. `None` if it has neither.
    count: Option<Count>,
    /// No other field is in its list or row.
    is_alone: bool,
}

pub fn write(parts: &[Part], examples: &[Example], boldness: Boldness) -> (String, Vec<Message>) {
    let seen = &sightings(parts, examples).unwrap_or_default();
    let new = |counts, tests, from_zero| {
        let (columns, taken, sizes, lines, rules) = Default::default();
        Writer { seen, boldness, counts, tests, from_zero, columns, taken, sizes, lines, rules }
    };
    let mut draft = new(BTreeMap::new(), BTreeSet::new(), Vec::new());
    draft.find_counts(parts);
    // Only the values show which further fields are sizes, so it is written twice.
    draft.block(parts, 0);
    let columns = Vec::from_iter(draft.columns.values().map(|it| &it.values));
    for field in columns.iter().filter_map(|it| it.length_of) {
        draft.counts.entry(field).or_insert(1);
    }
    let from_zero =
        columns.iter().filter_map(|it| it.index_of).filter(|it| it.1 == 0).map(|it| it.0).collect();
    let has_a_graph =
        draft.rules.iter().any(|rule| rules::SHAPES.iter().any(|it| rule.starts_with(it.1)));
    for ends in
        columns.windows(2).filter(|pair| has_a_graph && pair[0].index_of == pair[1].index_of)
    {
        draft.counts.extend(ends[0].index_of.map(|(vertices, _)| (vertices, 2)));
    }
    let mut writer = new(draft.counts, draft.tests, from_zero);
    writer.block(parts, 0);
    let advice = [
        Some(message!("check-bounds")),
        (!writer.rules.is_empty()).then(|| message!("check-rules", rules = writer.rules)),
        Some(message!("check-promises")),
    ];
    (writer.lines.join("\n") + "\n", advice.into_iter().flatten().collect())
}

impl<'s, 'a> Writer<'s, 'a> {
    fn find_counts(&mut self, parts: &[Part]) {
        for part in parts {
            let (count, body) = match part {
                Part::Line { list: Some(count), .. } => (count, &[][..]),
                Part::Repeat { count, body, .. } => (count, &body[..]),
                _ => continue,
            };
            if let &Count::Of { field, plus, .. } = count {
                let least = self.counts.entry(field).or_insert(1);
                *least = (*least).max(1 - plus);
                self.tests.extend((body.len() > 1).then_some(field));
            }
            self.find_counts(body);
        }
    }

    fn seen(&self, field: usize) -> &'s Seen<'a> {
        self.seen.fields.get(&field).unwrap_or(&NOTHING)
    }

    fn columns(&self, fields: Range<usize>) -> Vec<&Column<'s, 'a>> {
        self.columns.range(fields).map(|it| it.1).collect()
    }

    fn sizes(&self) -> Vec<Named<'_>> {
        self.sizes.iter().map(|field| (*field, self.columns[field].name.as_str())).collect()
    }

    /// The sizes that count nothing, which a sum could be held to.
    fn totals(&self) -> Vec<Named<'_>> {
        self.sizes().into_iter().filter(|it| !self.counts.contains_key(&it.0)).collect()
    }

    fn new_name(&mut self, liked: &[&str]) -> String {
        let numbered =
            (2..).flat_map(|number| liked.iter().map(move |name| format!("{name}{number}")));
        let name = liked
            .iter()
            .map(|it| it.to_string())
            .chain(numbered)
            .find(|name| !self.taken.contains(name));
        name.inspect(|name| _ = self.taken.insert(name.clone())).unwrap_or_default()
    }

    fn say(&mut self, depth: usize, line: String) {
        self.lines.push("    ".repeat(depth) + &line);
    }

    fn say_rules(&mut self, depth: usize, rules: Vec<String>) {
        rules.iter().for_each(|rule| self.say(depth, format!("where {rule}")));
        self.rules.extend(rules);
    }

    fn count(&self, count: Count, lengths: &[usize]) -> String {
        let (least, most) = (
            lengths.iter().copied().min().unwrap_or(1),
            lengths.iter().copied().max().unwrap_or(1),
        );
        match count {
            Count::Of { field, times: 2, .. } => format!("2 * {}", self.columns[&field].name),
            Count::Of { field, plus, .. } => {
                self.columns[&field].name.clone() + [" - 1", "", " + 1"][(plus + 1) as usize]
            }
            Count::Round => "i".into(),
            Count::Any if least == most && lengths.len() > 1 => most.to_string(),
            Count::Any => format!("{}..{most}", least.min(1)),
        }
    }

    /// Like `a: 1..9` or `a[n]: 1..9`.
    fn field(&mut self, field: usize, Spot { length, count, is_alone }: Spot) -> String {
        let (seen, least_count) = (self.seen(field), self.counts.get(&field).copied());
        let (mut sizes, is_a_count) = (self.sizes(), least_count.is_some());
        let is_text = seen.numbers().is_none() || seen.words().any(|word| word.len() > 3);
        // A row's width, like an edge's end, is seldom the number of rows, but a tree has n - 1 edges.
        let is_one_short = matches!(count, Some(Count::Of { plus: -1, .. }));
        sizes.sort_by_key(|it| {
            let is_own = Some(it.0) == count.and_then(Count::field);
            if is_one_short { !is_own } else { is_own && (length.is_none() || is_text) }
        });
        // A second size is bounded by the first only if it never comes near to passing it.
        sizes.retain(|it| !is_a_count || is_below(seen, it.0) && !self.tests.contains(&field));
        let longest = seen.runs.iter().map(Vec::len).max().unwrap_or(0).max(10) as i64;
        let lengths = |seen: &Seen| Vec::from_iter(seen.words().map(str::len));
        let before = self
            .columns
            .get(&field.wrapping_sub(1))
            .filter(|it| it.values.text.ends_with('}') && !it.name.is_empty());
        let twin = before.filter(|it| {
            length.is_none() && it.seen.contexts.len() > 1 && lengths(it.seen) == lengths(seen)
        });
        let setting = Setting {
            from_zero: &self.from_zero,
            as_long_as: twin.map(|it| it.name.as_str()),
            boldness: self.boldness,
            sizes: &sizes,
            least_count,
            is_a_parameter: count.is_none(),
            is_a_list: length.is_some() && count != Some(Count::Round),
            different: if is_alone && rules::is_distinct(seen) { longest } else { 0 },
        };
        let mut values = values::describe(seen, &setting);
        let name = self.new_name(match values.index_of {
            _ if field == 0 && self.tests.contains(&field) && self.counts.len() > 1 => &["t"],
            _ if is_a_count => &COUNT_NAMES,
            Some(_) if length.is_none() && count.is_some() => &["u", "v", "w"],
            _ if values.is_text => &["s", "word"],
            _ => &VALUE_NAMES,
        });
        let is_joined = values.text.contains("#:") || values.text.contains("] [");
        while values.text.contains("#:") {
            values.text = values.text.replacen("#:", &(self.new_name(&VALUE_NAMES) + ":"), 1);
        }
        let text = match (length, &values.text) {
            (Some(length), own) if is_joined => format!("({own})[{length}]"),
            (None, own) if is_joined => own.clone(),
            (Some(length), own) if values.uses_place => format!("{name}[{length} as i]: {own}"),
            (Some(length), own) => format!("{name}[{length}]: {own}"),
            (None, own) => format!("{name}: {own}"),
        };
        let name = if is_joined { String::new() } else { name };
        self.columns.insert(field, Column { name, seen, values, is_a_count });
        text
    }

    /// The single fields of a line. In the head of a block, they may be sizes.
    fn singles(
        &mut self,
        fields: Range<usize>,
        count: Option<Count>,
        is_a_head: bool,
    ) -> Vec<String> {
        let spot = Spot { length: None, count, is_alone: fields.len() == 1 && count.is_some() };
        let single = |field| {
            let text = self.field(field, spot);
            let Column { seen, values, is_a_count, .. } = &self.columns[&field];
            let is_positive = seen.numbers().is_some_and(|all| all.iter().all(|&it| it > 0));
            let is_a_size = *is_a_count
                || is_a_head && is_positive && values.index_of.is_none() && !values.is_text;
            self.sizes.extend((is_a_size && !self.tests.contains(&field)).then_some(field));
            text
        };
        fields.map(single).collect()
    }

    fn block(&mut self, parts: &[Part], depth: usize) {
        let outer = self.sizes.len();
        for (at, part) in parts.iter().enumerate() {
            match part {
                Part::Repeat { count, until, body, site } => {
                    self.repeat(*count, until, body, *site, depth)
                }
                _ => self.line(part, depth, None, at + 1 < parts.len() && at < 2),
            }
        }
        self.sizes.truncate(outer);
    }

    /// `rows` counts the lines, if this one is repeated by itself.
    fn line(&mut self, part: &Part, depth: usize, rows: Option<Count>, is_a_head: bool) {
        let &Part::Line { first, singles, list } = part else {
            let Part::Commands(kinds) = part else { return };
            for (index, (word, first, width)) in kinds.iter().enumerate() {
                self.say(depth, if index == 0 { "either:" } else { "or:" }.into());
                let fields = self.singles(*first..first + width, rows, false);
                self.say(depth + 1, [&[quoted(word)], &fields[..]].concat().join(", "));
                self.say_rules(
                    depth + 1,
                    conditions::on_line(&self.columns(*first..first + width), self.boldness),
                );
            }
            return;
        };
        let (mut fields, field) =
            (self.singles(first..first + singles, rows, is_a_head), first + singles);
        let mut rules = conditions::on_line(&self.columns(first..field), self.boldness);
        if let Some(count) = list {
            let length =
                self.count(count, &Vec::from_iter(self.seen(field).runs.iter().map(Vec::len)));
            fields.push(
                self.field(field, Spot { length: Some(&length), count: list, is_alone: true }),
            );
            let totals = if rows.is_none() { self.totals() } else { Vec::new() };
            rules.extend(conditions::on_list(&self.columns[&field], &totals, self.boldness));
        }
        self.say(depth, if fields.is_empty() { "\"\"".into() } else { fields.join(", ") });
        self.say_rules(depth, rules);
    }

    fn repeat(
        &mut self,
        count: Count,
        until: &Option<String>,
        body: &[Part],
        site: usize,
        depth: usize,
    ) {
        let rounds = self.seen.rounds.get(&site).map_or(&[][..], Vec::as_slice);
        let (head, until) =
            (self.lines.len(), until.as_ref().map(|last| format!(" until {}", quoted(last))));
        let length = match (count, &until) {
            (Count::Any, Some(_)) => {
                format!("1..{}", rounds.iter().copied().max().unwrap_or(1).max(3))
            }
            _ => self.count(count, rounds),
        };
        let opening = |has_index: bool| {
            let index = if has_index { " as i" } else { "" };
            format!("repeat {length}{index}{}:", until.as_deref().unwrap_or_default())
        };
        self.say(depth, opening(matches!(body, [Part::Line { list: Some(Count::Round), .. }])));
        let [only] = body else { return self.block(body, depth + 1) };
        let outer = self.sizes.len();
        self.line(only, depth + 1, Some(count), false);
        self.sizes.truncate(outer);
        let &Part::Line { first, singles, list } = only else { return };
        let Some(column) = self.columns.get(&first).filter(|it| !it.seen.runs.is_empty()) else {
            return;
        };
        let tables = match (singles, list) {
            (0, Some(Count::Of { .. })) => {
                let mut rows = column.seen.runs.iter();
                let cells =
                    |&count: &usize| Vec::from_iter(rows.by_ref().take(count).flatten().copied());
                Vec::from_iter(rounds.iter().map(cells))
            }
            (1, None) if column.values.length_of.is_some() => {
                let letters = |word: &&'a str| word.split_inclusive(|_| true);
                Vec::from_iter(
                    column.seen.runs.iter().map(|rows| rows.iter().flat_map(letters).collect()),
                )
            }
            (1.., None) => {
                let columns = self.columns(first..first + singles);
                return self.say_rules(
                    depth,
                    conditions::on_rows(
                        &columns,
                        count,
                        &self.sizes(),
                        &self.totals(),
                        self.boldness,
                    ),
                );
            }
            _ => return,
        };
        if column.name.is_empty() {
            return;
        }
        let rules = conditions::on_table(column, &tables, &length, self.boldness);
        if singles == 0
            && rules::has_zero_diagonal(&tables)
            && self.lines.len() == head + 2
            && !column.values.uses_place
        {
            let (line, _) = self.lines[head + 1].split_once("]: ").unwrap_or_default();
            self.lines[head + 1] =
                format!("{line} as j]: {}", off_diagonal(&column.values.text, &tables));
            self.lines[head] = "    ".repeat(depth) + &opening(true);
        }
        self.say_rules(depth, rules);
    }
}

/// `range` for the cells of tables that have zeros on their diagonals.
fn off_diagonal(range: &str, tables: &[Vec<&str>]) -> String {
    let has_zeros =
        |cells: &Vec<&str>| cells.iter().filter(|it| **it == "0").count() > cells.len().isqrt();
    match range.split_once("..").unwrap_or(("0", "0")) {
        ("0", high) if tables.iter().any(has_zeros) => format!("0..({high}) * (i != j)"),
        ("0", high) => format!("(i != j)..({high}) * (i != j)"),
        (low, high) => format!("{low} * (i != j)..({high}) * (i != j)"),
    }
}

/// Whether a count is less than the size `field` at least once, and never more.
fn is_below(seen: &Seen, field: usize) -> bool {
    let numbers = seen.numbers().unwrap_or_default();
    let pairs = || numbers.iter().enumerate().map(|(at, &own)| (Some(own), seen.beside(at, field)));
    pairs().all(|(own, size)| own <= size) && pairs().any(|(own, size)| own < size)
}
