//! Writes a layout, with its fields' values and rules, as a description.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::{Count, Example, Part, Seen, Sightings, integer, sightings};
use super::rules;
use super::values::{self, Boldness, Setting, Values, quoted};
use crate::model::Message;

const COUNT_NAMES: [&str; 6] = ["n", "m", "k", "q", "p", "r"];
const VALUE_NAMES: [&str; 10] = ["a", "b", "c", "d", "e", "f", "g", "x", "y", "z"];

struct Writer<'s, 'a> {
    seen: &'s Sightings<'a>,
    boldness: Boldness,
    /// The fields that count something, each with the least that keeps that above 0.
    counts: BTreeMap<usize, i64>,
    /// Those that count rounds of several lines.
    tests: BTreeSet<usize>,
    names: BTreeMap<usize, String>,
    taken: BTreeSet<String>,
    /// The fields in view that may bound another.
    sizes: Vec<usize>,
    values: BTreeMap<usize, Values>,
    lines: Vec<String>,
    rules: Vec<String>,
}

pub fn write(parts: &[Part], examples: &[Example], boldness: Boldness) -> (String, Vec<Message>) {
    let seen = &sightings(parts, examples).unwrap_or_default();
    let (counts, tests, names, taken, sizes, values, lines, rules) = Default::default();
    let mut writer =
        Writer { seen, boldness, counts, tests, names, taken, sizes, values, lines, rules };
    writer.find_counts(parts);
    // Only the values show which further fields are sizes, so it is written twice.
    writer.block(parts, 0);
    for own in writer.values.values() {
        writer.counts.extend(
            own.length_of
                .map(|field| (field, writer.counts.get(&field).copied().unwrap_or(1)))
                .into_iter()
                .collect::<Vec<_>>(),
        );
        if let Some((field, _)) = own.index_of.filter(|_| !writer.rules.is_empty()) {
            writer.counts.insert(field, 2);
        }
    }
    let (names, taken, sizes, lines, rules) = Default::default();
    writer = Writer { names, taken, sizes, lines, rules, ..writer };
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

    fn seen(&self, field: usize) -> Option<&'s Seen<'a>> {
        self.seen.fields.get(&field)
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

    fn rule(&mut self, depth: usize, rule: String) {
        self.say(depth, format!("where {rule}"));
        self.rules.push(rule);
    }

    fn count(&self, count: Count, lengths: Vec<usize>) -> String {
        let (least, most) = (
            lengths.iter().copied().min().unwrap_or(1),
            lengths.iter().copied().max().unwrap_or(1),
        );
        match count {
            Count::Of { field, times: 2, .. } => format!("2 * {}", self.names[&field]),
            Count::Of { field, plus, .. } => {
                self.names[&field].clone() + [" - 1", "", " + 1"][(plus + 1) as usize]
            }
            Count::Round => "i".into(),
            Count::Any if least == most && lengths.len() > 1 => most.to_string(),
            Count::Any => format!("{}..{most}", least.min(1)),
        }
    }

    /// Like `a: 1..9`, with `length` after the name if it is a list. `own_count` counts its rounds.
    fn field(
        &mut self,
        field: usize,
        length: Option<&str>,
        own_count: Option<usize>,
        is_alone: bool,
    ) -> String {
        let nothing = Seen::default();
        let (seen, is_a_count) =
            (self.seen(field).unwrap_or(&nothing), self.counts.contains_key(&field));
        let mut sizes = Vec::from_iter(self.sizes.iter().map(|it| (*it, self.names[it].as_str())));
        let is_text =
            seen.runs.iter().flatten().any(|word| integer(word).is_none() || word.len() > 3);
        // A row's width, like an edge's end, is seldom the number of rows.
        sizes.sort_by_key(|it| Some(it.0) == own_count && (length.is_none() || is_text));
        let is_distinct = is_alone && rules::is_distinct(seen);
        let longest = seen.runs.iter().map(Vec::len).max().unwrap_or(0).max(10) as i64;
        let least = self.counts.get(&field).copied().unwrap_or(1);
        // A second size is bounded by the first only if it never comes near to passing it.
        sizes.retain(|it| !is_a_count || is_below(seen, it.0) && !self.tests.contains(&field));
        let setting = Setting {
            boldness: self.boldness,
            sizes: &sizes,
            is_a_count,
            least,
            different: if is_distinct { longest } else { 0 },
        };
        let mut own = values::describe(seen, &setting);
        let liked = match own.index_of {
            _ if self.tests.contains(&field)
                && self.sizes.is_empty()
                && field == 0
                && self.counts.len() > 1 =>
            {
                &["t"][..]
            }
            _ if is_a_count => &COUNT_NAMES,
            Some(_) if length.is_none() && own_count.is_some() => &["u", "v", "w"],
            _ if own.is_text => &["s", "word"],
            _ => &VALUE_NAMES,
        };
        let name = self.new_name(liked);
        let is_joined = own.text.contains("#:") || own.text.contains("] [");
        while own.text.contains("#:") {
            own.text = own.text.replacen("#:", &(self.new_name(&VALUE_NAMES) + ":"), 1);
        }
        let text = match (length, is_joined) {
            (Some(length), true) => format!("({})[{length}]", own.text),
            (None, true) => own.text.clone(),
            (Some(length), _) => format!("{name}[{length}]: {}", own.text),
            (None, _) => format!("{name}: {}", own.text),
        };
        self.names.insert(field, if is_joined { String::new() } else { name });
        self.values.insert(field, own);
        text
    }

    /// The single fields of a line. In a block's `first` lines, they may be sizes.
    fn singles(
        &mut self,
        fields: std::ops::Range<usize>,
        own_count: Option<usize>,
        is_a_head: bool,
    ) -> Vec<String> {
        let is_alone = fields.len() == 1 && own_count.is_some();
        let single = |field| {
            let text = self.field(field, None, own_count, is_alone);
            let is_a_size = self.seen(field).is_some_and(|it| {
                it.runs.iter().flatten().all(|word| integer(word).is_some_and(|it| it > 0))
            });
            let is_first = is_a_head && is_a_size && self.values[&field].index_of.is_none();
            self.sizes.extend(
                (self.counts.contains_key(&field) && !self.tests.contains(&field)
                    || is_first && !self.tests.contains(&field))
                .then_some(field),
            );
            text
        };
        fields.map(single).collect()
    }

    /// Between neighbours, and between the corners of `x1 y1 x2 y2`.
    fn comparisons(&mut self, fields: std::ops::Range<usize>, depth: usize) {
        let step = if fields.len() == 4 { 2 } else { 1 };
        for (one, other) in fields.clone().zip(fields.skip(step)) {
            let (Some(a), Some(b)) = (self.seen(one), self.seen(other)) else { continue };
            let [first, second] = [one, other].map(|it| self.values[&it].index_of);
            let (are_indexes, seen) = (first.is_some() && first == second, a.contexts.len());
            let is_bounded =
                self.values[&other].text.contains(|c: char| c.is_alphabetic()) && !are_indexes;
            let are_counts = self.counts.contains_key(&one) || self.counts.contains_key(&other);
            let are_alike = are_indexes || first.is_none() && second.is_none();
            let relation = rules::between(a, b).filter(|&it| match it {
                _ if is_bounded || are_counts || !are_alike => false,
                "!=" => are_indexes,
                "<" | "<=" => seen >= 2 || are_indexes,
                _ => seen >= 3,
            });
            if let Some(relation) = relation {
                self.rule(depth, format!("{} {relation} {}", self.names[&one], self.names[&other]));
            }
        }
    }

    fn list_rules(&mut self, field: usize, depth: usize) {
        let name = self.names[&field].clone();
        let is_usable = !name.is_empty()
            && !self.counts.contains_key(&field)
            && self.values[&field].length_of.is_none();
        let is_a_choice = self.values[&field].text.starts_with('"');
        let all = self
            .seen(field)
            .filter(|_| is_usable && !is_a_choice)
            .map(rules::of_list)
            .unwrap_or_default();
        all.into_iter().for_each(|rule| self.rule(depth, format!("{rule}({name})")));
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

    fn line(&mut self, part: &Part, depth: usize, own_count: Option<usize>, is_a_head: bool) {
        let &Part::Line { first, singles, list } = part else {
            let Part::Commands(kinds) = part else { return };
            for (index, (word, first, width)) in kinds.iter().enumerate() {
                self.say(depth, if index == 0 { "either:" } else { "or:" }.into());
                let fields = self.singles(*first..first + width, own_count, false);
                self.say(depth + 1, [&[quoted(word)], &fields[..]].concat().join(", "));
                self.comparisons(*first..first + width, depth + 1);
            }
            return;
        };
        let (mut fields, field) =
            (self.singles(first..first + singles, own_count, is_a_head), first + singles);
        if let Some(count) = list {
            let length = self.count(
                count,
                self.seen(field).iter().flat_map(|it| &it.runs).map(Vec::len).collect(),
            );
            let own = if let Count::Of { field, .. } = count { Some(field) } else { None };
            fields.push(self.field(field, Some(&length), own, true));
        }
        self.say(depth, if fields.is_empty() { "\"\"".into() } else { fields.join(", ") });
        self.comparisons(first..field, depth);
        if list.is_some() {
            self.list_rules(field, depth);
        }
        let is_balanced = |it: &usize| {
            self.values[it].is_text && self.seen(*it).is_some_and(rules::is_always_balanced)
        };
        for field in Vec::from_iter((first..field).filter(is_balanced)) {
            self.rule(depth, format!("balanced({})", self.names[&field]));
        }
    }

    fn repeat(
        &mut self,
        count: Count,
        until: &Option<String>,
        body: &[Part],
        site: usize,
        depth: usize,
    ) {
        let rounds = self.seen.rounds.get(&site).cloned().unwrap_or_default();
        let own_count = if let Count::Of { field, .. } = count { field } else { usize::MAX };
        let (head, until) =
            (self.lines.len(), until.as_ref().map(|last| format!(" until {}", quoted(last))));
        let length = match (count, &until) {
            (Count::Any, Some(_)) => {
                format!("1..{}", rounds.iter().copied().max().unwrap_or(1).max(3))
            }
            _ => self.count(count, rounds.clone()),
        };
        let is_a_triangle = matches!(body, [Part::Line { list: Some(Count::Round), .. }]);
        let opening = |has_index: bool| {
            format!(
                "repeat {length}{}{}:",
                if has_index { " as i" } else { "" },
                until.clone().unwrap_or_default()
            )
        };
        self.say(depth, opening(is_a_triangle));
        let [only] = body else { return self.block(body, depth + 1) };
        let outer = self.sizes.len();
        self.line(only, depth + 1, Some(own_count), false);
        self.sizes.truncate(outer);
        let &Part::Line { first, singles, list } = only else { return };
        let Some(seen) = self.seen(first) else { return };
        let name = self.names[&first].clone();
        let tables = match (singles, list) {
            (0, Some(Count::Of { .. })) => {
                let mut rows = seen.runs.iter();
                Vec::from_iter(
                    rounds
                        .iter()
                        .map(|&count| Vec::from_iter(rows.by_ref().take(count).flatten().copied())),
                )
            }
            (1, None) if self.values[&first].length_of.is_some() => {
                let letters = |word: &&'a str| {
                    word.char_indices()
                        .map(|(at, c)| &word[at..at + c.len_utf8()])
                        .collect::<Vec<_>>()
                };
                Vec::from_iter(seen.runs.iter().map(|rows| rows.iter().flat_map(letters).collect()))
            }
            (1.., None) => return self.rows(first..first + singles, count, depth),
            _ => return,
        };
        if name.is_empty() {
            return;
        }
        if singles == 0 && rules::has_zero_diagonal(&tables) && self.lines.len() == head + 2 {
            let has_zeros = tables
                .iter()
                .any(|cells| cells.iter().filter(|it| **it == "0").count() > cells.len().isqrt());
            let (low, high) = self.values[&first].text.split_once("..").unwrap_or(("0", "0"));
            let low = if low != "0" {
                format!("{low} * (i != j)")
            } else if has_zeros {
                "0".into()
            } else {
                "(i != j)".into()
            };
            let (line, _) = self.lines[head + 1].split_once("]: ").unwrap_or_default();
            self.lines[head + 1] = format!("{line} as j]: {low}..({high}) * (i != j)");
            self.lines[head] = "    ".repeat(depth) + &opening(true);
        }
        if rules::are_symmetric(&tables) {
            self.rule(depth, format!("symmetric({name})"));
        }
        for cell in rules::unique_cells(&tables) {
            let cell = if self.values[&first].is_text { quoted(cell) } else { cell.to_owned() };
            self.rule(depth, format!("count({name}, {cell}) == 1"));
        }
    }

    /// The rules on a repeated line of single fields.
    fn rows(&mut self, fields: std::ops::Range<usize>, count: Count, depth: usize) {
        let columns = Vec::from_iter(fields.clone().filter_map(|field| self.seen(field)));
        let names = Vec::from_iter(fields.clone().map(|field| self.names[&field].clone()));
        let indexes = Vec::from_iter(fields.clone().map(|field| self.values[&field].index_of));
        if let [Some(size), other, ..] = indexes[..]
            && other == Some(size)
        {
            let is_one_short = count == Count::Of { field: size.0, times: 1, plus: -1 };
            let is_per_vertex = count == Count::Of { field: size.0, times: 1, plus: 0 };
            let mut shapes = rules::of_graph([columns[0], columns[1]], size, is_one_short);
            let is_ordered = rules::between(columns[0], columns[1]).is_some_and(|it| it != "!=");
            shapes.retain(|&shape| !(is_per_vertex || is_ordered && shape == "acyclic"));
            for shape in &shapes {
                self.rule(
                    depth,
                    format!("{shape}({}, {}, {})", self.names[&size.0], names[0], names[1]),
                );
            }
            if shapes.contains(&"tree") || shapes.contains(&"simple") {
                return;
            }
        }
        let before = self.rules.len();
        if fields.len() == 1
            || rules::of_list(columns[0]).iter().any(|it| *it != "distinct")
            || self.values[&fields.start].is_text
        {
            self.list_rules(fields.start, depth);
        }
        if self.rules.len() == before
            && fields.len() > 1
            && names[..2].iter().all(|it| !it.is_empty())
            && rules::rows_differ(&columns[..2])
        {
            self.rule(depth, format!("distinct({}, {})", names[0], names[1]));
        }
    }
}

/// Whether a count is less than the size `field` at least once, and never more.
fn is_below(seen: &Seen, field: usize) -> bool {
    let pairs = seen
        .runs
        .iter()
        .flatten()
        .zip(&seen.contexts)
        .map(|(word, context)| (integer(word), context.get(field).copied().flatten()));
    pairs.clone().all(|(own, size)| own <= size) && pairs.clone().any(|(own, size)| own < size)
}
