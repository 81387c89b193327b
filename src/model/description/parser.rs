//! Reads a description's lines and blocks.

use super::data::Data;
use super::evaluate;
use super::expression_parser::{Names, Scanner};
use super::steps::{
    Block, Expr, Field, Kind, Length, List, Repeat, Rule, Spec, Spelling, Step, Written,
};
use crate::model::Message;
use crate::model::text::nearest;

const MOST_BYTES: usize = 256 * 1024;
const MOST_FIELDS: usize = 1000;
const MOST_DEPTH: usize = 16;
const MOST_CHARACTERS: usize = 100_000;

type Parsed<T> = Result<T, Message>;

struct Parser<'a> {
    spec: Spec,
    /// Those that are left, the next one last, each with its indentation.
    lines: Vec<(usize, Scanner<'a>)>,
    open: Vec<Open>,
    blocks: usize,
    ranks: usize,
}

/// A block that is being read.
struct Open {
    block: Block,
    first_field: usize,
    depth: usize,
}

pub fn parse(text: &str) -> Parsed<Spec> {
    if text.len() > MOST_BYTES {
        return Err(message!("file-too-large", most = MOST_BYTES));
    }
    let indented = |(line, number)| {
        let mut scanner = Scanner::new(line, number);
        let width = |c| if c == '\t' { 4 } else { 1 };
        (!scanner.rest().is_empty()).then(|| (line[..scanner.at].chars().map(width).sum(), scanner))
    };
    let mut lines = Vec::from_iter(text.lines().zip(1..).filter_map(indented));
    lines.reverse();
    let indent = lines.last().ok_or(message!("description-empty"))?.0;
    let mut parser = Parser { spec: Spec::default(), lines, open: Vec::new(), blocks: 0, ranks: 0 };
    parser.enter(false);
    parser.statements(indent)?;
    if let Some((_, line)) = parser.lines.last() {
        return Err(line.fault(line.at, message!("indentation-unexpected")));
    }
    let top = parser.leave();
    Ok(Spec { top, ..parser.spec })
}

impl Names for Parser<'_> {
    fn resolve(&mut self, name: &str) -> Parsed<Expr> {
        let fields = &self.spec.fields;
        let named = || (0..fields.len()).rev().filter(|&field| fields[field].name == name);
        if let Some(field) = named().find(|&field| self.is_open(fields[field].block)) {
            return Ok(Expr::Field(field));
        }
        let Some(field) = named().next() else {
            let known = fields.iter().map(|field| field.name.as_str()).filter(|it| !it.is_empty());
            return Err(match nearest(name, known) {
                Some(near) => message!("unknown-field-near", name, near),
                None => message!("unknown-field", name),
            });
        };
        let around = self.open.iter_mut().rfind(|open| open.first_field <= field);
        let around = around.expect("the top holds every field");
        let list = List { field, mark: self.spec.marks, depth: around.depth };
        around.block.lists.push(list);
        self.spec.marks += 1;
        Ok(Expr::List(list))
    }

    fn is_text(&self, field: usize) -> bool {
        matches!(self.spec.fields[field].kind, Kind::Text(..) | Kind::Words(_))
    }
}

impl<'a> Parser<'a> {
    fn is_open(&self, block: usize) -> bool {
        self.open.iter().any(|open| open.block.id == block)
    }

    fn here(&mut self) -> &mut Open {
        self.open.last_mut().expect("the top is open")
    }

    fn enter(&mut self, repeats: bool) {
        let depth = self.open.last().map_or(0, |open| open.depth) + usize::from(repeats);
        let block = Block { id: self.blocks, ..Block::default() };
        self.open.push(Open { block, first_field: self.spec.fields.len(), depth });
        self.blocks += 1;
    }

    fn leave(&mut self) -> Block {
        self.open.pop().map(|open| open.block).unwrap_or_default()
    }

    fn site(&mut self) -> usize {
        self.spec.sites += 1;
        self.spec.sites - 1
    }

    fn declare(&mut self, name: &str, line: &Scanner, at: usize) -> Parsed<usize> {
        let fields = &self.spec.fields;
        if !name.is_empty() && fields.iter().any(|it| it.name == name && self.is_open(it.block)) {
            return Err(line.fault(at, message!("field-named-twice", name)));
        }
        if fields.len() == MOST_FIELDS || self.open.len() > MOST_DEPTH {
            return Err(line.fault(
                at,
                message!("description-too-large", fields = MOST_FIELDS, depth = MOST_DEPTH),
            ));
        }
        let (block, depth) = (self.here().block.id, self.here().depth);
        self.spec.fields.push(Field { name: name.to_owned(), block, depth, ..Field::default() });
        Ok(self.spec.fields.len() - 1)
    }

    fn statements(&mut self, indent: usize) -> Parsed<()> {
        while let Some((_, mut line)) = self.lines.pop_if(|line| line.0 == indent) {
            let start = line.at;
            if takes_keyword(&mut line, "where") {
                self.rule(&mut line)?;
                continue;
            }
            if self.here().block.steps.iter().any(runs_to_the_end) {
                return Err(line.fault(start, message!("after-the-end")));
            }
            let step = if takes_keyword(&mut line, "repeat") {
                self.repeat(line, indent)?
            } else if line.clone().take_word("either") && ends_in_a_colon(&line) {
                self.either(line, indent)?
            } else if line.clone().take_word("or") && ends_in_a_colon(&line) {
                return Err(line.fault(start, message!("or-without-either")));
            } else {
                self.line(&mut line)?
            };
            self.here().block.steps.push(step);
        }
        Ok(())
    }

    /// The indented lines under `head`.
    fn body(&mut self, head: &mut Scanner, indent: usize) -> Parsed<Block> {
        head.close(":")?;
        let inner = self.lines.last().map(|line| line.0).filter(|&inner| inner > indent);
        let Some(inner) = inner.filter(|_| head.rest().is_empty()) else {
            return Err(head.fault(head.at, message!("block-expected")));
        };
        if self.open.len() > MOST_DEPTH {
            return Err(head.fault(
                0,
                message!("description-too-large", fields = MOST_FIELDS, depth = MOST_DEPTH),
            ));
        }
        self.statements(inner)?;
        let block = self.leave();
        if block.steps.iter().all(|step| matches!(step, Step::Where(_))) {
            return Err(head.fault(head.at, message!("block-expected")));
        }
        Ok(block)
    }

    fn length(&mut self, line: &mut Scanner) -> Parsed<Length> {
        let (start, least) = (line.at, line.bound(self)?);
        let length = Length { least, most: line.take("..").then(|| line.bound(self)).transpose()? };
        let is_constant = length.least.fields().is_empty() && length.longest().fields().is_empty();
        if is_constant && evaluate::lengths(&Data::new(&self.spec), &length).is_none() {
            return Err(line.fault(start, message!("range-empty")));
        }
        Ok(length)
    }

    /// Reads how often it repeats, and opens its block.
    fn start_repeat(&mut self, line: &mut Scanner, is_in_a_line: bool) -> Parsed<Repeat> {
        line.rest();
        let (start, length, first) = (line.at, self.length(line)?, self.spec.fields.len());
        let written =
            Written { text: line.line[start..line.at].trim().to_owned(), line: line.number };
        self.enter(true);
        let name = line
            .take_word("as")
            .then(|| line.word().ok_or_else(|| line.expected(message!("name-expected"))));
        let index = name
            .transpose()?
            .map(|name| self.declare(name, line, line.at - name.len()))
            .transpose()?;
        index.iter().for_each(|&index| self.spec.fields[index].rank = self.ranks);
        let (site, body) = (self.site(), Block::default());
        Ok(Repeat {
            site,
            length,
            body,
            index,
            until: None,
            is_in_a_line,
            fields: first..first,
            written,
        })
    }

    fn repeated(&self, repeat: Repeat, body: Block) -> Step {
        Step::Repeat(
            Repeat { body, fields: repeat.fields.start..self.spec.fields.len(), ..repeat }.into(),
        )
    }

    fn repeat(&mut self, mut line: Scanner, indent: usize) -> Parsed<Step> {
        let (start, is_at_the_top) = (line.at, self.open.len() == 1);
        let mut repeat = self.start_repeat(&mut line, false)?;
        if line.take_word("until") {
            repeat.until =
                Some(line.quoted()?.ok_or_else(|| line.expected(message!("quote-expected")))?);
        }
        if repeat.length.most.is_some() && repeat.until.is_none() && !is_at_the_top {
            return Err(line.fault(start, message!("inner-repeat-without-end")));
        }
        let body = self.body(&mut line, indent)?;
        Ok(self.repeated(repeat, body))
    }

    fn either(&mut self, first: Scanner<'a>, indent: usize) -> Parsed<Step> {
        let (site, mut blocks, mut next) = (self.site(), Vec::new(), Some(first));
        while let Some(mut head) = next {
            head.word();
            self.enter(false);
            blocks.push(self.body(&mut head, indent)?);
            let is_or = |line: &mut (usize, Scanner)| {
                line.0 == indent && line.1.clone().take_word("or") && ends_in_a_colon(&line.1)
            };
            next = self.lines.pop_if(is_or).map(|line| line.1);
        }
        Ok(Step::Either(site, blocks))
    }

    /// A condition on a list's items is moved into the list, where it holds for each.
    fn rule(&mut self, line: &mut Scanner) -> Parsed<()> {
        line.rest();
        let (start, mut all) = (line.at, line.condition(self)?);
        while line.take(",") {
            all = all.with(super::steps::Operator::And, line.condition(self)?);
        }
        let written =
            Written { text: line.line[start..line.at].trim().to_owned(), line: line.number };
        if !line.rest().is_empty() {
            return Err(line.expected(message!("end-expected")));
        }
        for condition in all.conjuncts() {
            let rule = Rule { condition: condition.for_one_item(), written: written.clone() };
            let fields = &self.spec.fields;
            let blocks =
                Vec::from_iter(condition.open_lists().iter().map(|list| fields[list.field].block));
            let last = condition.fields().into_iter().max_by_key(|&field| fields[field].rank);
            let is_in_one =
                blocks.iter().all(|&block| last.is_some_and(|last| fields[last].block == block));
            let here = &mut self.here().block;
            let block = match blocks.first() {
                None => Some(here),
                Some(&id) => find_block(&mut here.steps, id).filter(|_| is_in_one),
            };
            block
                .ok_or_else(|| line.fault(start, message!("lists-unpaired")))?
                .steps
                .push(Step::Where(rule));
        }
        Ok(())
    }

    fn line(&mut self, line: &mut Scanner) -> Parsed<Step> {
        let (first, start) = (self.spec.fields.len(), line.at);
        if let Some((name, rest)) = line.rest().split_once(' ')
            && name.len() > 3
            && name.chars().all(char::is_alphabetic)
            && !rest.trim_start().starts_with([':', '['])
            && let Some(near) = ["repeat", "where"]
                .into_iter()
                .find(|it| strsim::damerau_levenshtein(it, &name.to_lowercase()) <= 2)
        {
            return Err(line.fault(start, message!("unknown-keyword", name, near)));
        }
        let mut declared = Vec::new();
        for (name, at) in scalar_names(line.clone()) {
            declared.push((at, self.declare(name, line, at)?));
        }
        let parts = self.parts(line, &declared)?;
        if !line.rest().is_empty() {
            return Err(line.expected(message!("end-expected")));
        }
        // Each part is made after those that it names.
        let fields = &mut self.spec.fields;
        let own = |step: &Step| match step {
            Step::Repeat(repeat) => repeat.fields.clone(),
            Step::Field(field) => *field..field + 1,
            _ => 0..0,
        };
        let needs = Vec::from_iter(parts.iter().map(|part| {
            let mut named = Vec::from_iter(
                own(part).flat_map(|it| fields[it].bounds()).flatten().flat_map(Expr::fields),
            );
            if let Step::Repeat(repeat) = part {
                named.extend(
                    [&repeat.length.least, repeat.length.longest()]
                        .into_iter()
                        .flat_map(Expr::fields),
                );
                named.retain(|field| !repeat.fields.contains(field));
            }
            named.retain(|&field| field >= first);
            Vec::from_iter(
                named.iter().filter_map(|it| parts.iter().position(|part| own(part).contains(it))),
            )
        }));
        let mut order = Vec::new();
        while order.len() < parts.len() {
            let is_ready =
                |at: &usize| !order.contains(at) && needs[*at].iter().all(|it| order.contains(it));
            let at = (0..parts.len())
                .find(is_ready)
                .ok_or_else(|| line.fault(start, message!("bounds-circle")))?;
            let looks_ahead = needs[at].iter().any(|&other| other > at);
            if looks_ahead && matches!(parts[at], Step::Repeat(_)) {
                return Err(line.fault(start, message!("list-before-its-length")));
            }
            for field in own(&parts[at]) {
                self.ranks += 1;
                (fields[field].rank, fields[field].looks_ahead) = (self.ranks, looks_ahead);
            }
            order.push(at);
        }
        Ok(Step::Line(parts, order))
    }

    /// Fields and lists. Two with no comma between them have no space between them in the input.
    fn parts(&mut self, line: &mut Scanner, declared: &[(usize, usize)]) -> Parsed<Vec<Step>> {
        let (mut parts, mut is_joined) = (Vec::new(), false);
        loop {
            line.count_part()?;
            line.rest();
            let (start, part) = (line.at, self.part(line, declared)?);
            match (parts.last(), &part) {
                (Some(Step::Field(before)), Step::Field(field)) if is_joined => {
                    let fields = &mut self.spec.fields;
                    if [before, field]
                        .iter()
                        .all(|&&it| matches!(fields[it].kind, Kind::Number(..)))
                    {
                        return Err(line.fault(start, message!("comma-expected")));
                    }
                    (fields[*before].is_joined.1, fields[*field].is_joined.0) = (true, true);
                }
                _ if is_joined => return Err(line.fault(start, message!("comma-expected"))),
                _ => {}
            }
            parts.push(part);
            is_joined = !line.take(",");
            if is_joined
                && !line.rest().starts_with(|c: char| c.is_alphabetic() || "\"[".contains(c))
            {
                return Ok(parts);
            }
        }
    }

    fn part(&mut self, line: &mut Scanner, declared: &[(usize, usize)]) -> Parsed<Step> {
        let start = line.at;
        if line.take("(") {
            // The length stands after the fields, and they may name its index.
            let mut after = line.clone();
            skip_brackets(&mut after);
            after.close("[")?;
            let repeat = self.start_repeat(&mut after, true)?;
            after.close("]")?;
            self.here().block.steps = self.parts(line, &[])?;
            line.close(")")?;
            line.at = after.at;
            let body = self.leave();
            return Ok(self.repeated(repeat, body));
        }
        let (name, is_named) = line.word().map_or(("", false), |name| (name, true));
        let repeat =
            (is_named && line.take("[")).then(|| self.start_repeat(line, true)).transpose()?;
        if repeat.is_some() {
            line.close("]")?;
        }
        if is_named && !line.take(":") {
            let is_a_table = repeat.is_some() && line.rest().starts_with('[');
            return Err(line.expected(if is_a_table {
                message!("table-as-list")
            } else {
                message!("colon-expected", name)
            }));
        }
        let known = declared.iter().find(|it| it.0 == start).map(|it| it.1);
        let field = known.map_or_else(|| self.declare(name, line, start), Ok)?;
        line.rest();
        let (from, kind) = (line.at, self.kind(line)?);
        let own = &mut self.spec.fields[field];
        (own.kind, own.written) =
            (kind, Written { text: line.line[from..line.at].trim().to_owned(), line: line.number });
        let named = Vec::from_iter(own.bounds().into_iter().flatten().flat_map(Expr::fields));
        if named.contains(&field) {
            return Err(line.fault(from, message!("bounds-circle")));
        }
        if own.bounds().is_some()
            && named.is_empty()
            && evaluate::bounds(&Data::new(&self.spec), field).is_none_or(|(low, high)| low > high)
        {
            return Err(line.fault(from, message!("range-empty")));
        }
        let Some(repeat) = repeat else { return Ok(Step::Field(field)) };
        self.here().block.steps.push(Step::Field(field));
        let body = self.leave();
        Ok(self.repeated(repeat, body))
    }

    fn kind(&mut self, line: &mut Scanner) -> Parsed<Kind> {
        if let Some(first) = line.quoted()? {
            let mut words = vec![first];
            while line.take("|") {
                words
                    .push(line.quoted()?.ok_or_else(|| line.expected(message!("quote-expected")))?);
            }
            return Ok(Kind::Words(words));
        }
        if line.take("[") {
            let (start, alphabet) = (line.at - 1, alphabet(&line.until(']')?));
            let alphabet = alphabet.ok_or_else(|| {
                line.fault(start, message!("bad-alphabet", most = MOST_CHARACTERS))
            })?;
            if !line.take("{") {
                return Ok(Kind::Text(alphabet, Length { least: Expr::of(1), most: None }));
            }
            let length = self.length(line)?;
            return match line.take("}") {
                true => Ok(Kind::Text(alphabet, length)),
                false => Err(line.expected(message!("length-expected"))),
            };
        }
        let (start, low) = (line.at, line.bound(self)?);
        let digits = line.line[start..]
            .find(|c: char| !c.is_ascii_digit())
            .unwrap_or(line.line.len() - start);
        let width = if digits > 1 && line.line[start..].starts_with('0') { digits } else { 0 };
        let is_a_range = line.take("..");
        // `1-100` is a subtraction, and nobody means it so.
        let is_mistyped = line.line[start..line.at].trim_start_matches('-').contains('-')
            && low.fields().is_empty();
        if !is_a_range && (is_mistyped || line.rest().starts_with(['~', '…', '<', '≤', '|']))
            || line.rest().starts_with('.')
        {
            return Err(line.fault(start, message!("range-expected")));
        }
        let high = if is_a_range { line.bound(self)? } else { low.clone() };
        let of_part = |part: &Expr| match part {
            Expr::Number(_, decimals) => *decimals,
            Expr::Field(field) => self.spec.fields[*field].decimals(),
            _ => 0,
        };
        let [one, other] =
            [&low, &high].map(|it| it.parts().into_iter().map(of_part).max().unwrap_or(0));
        let are_constant = low.fields().is_empty() && high.fields().is_empty();
        let fewest_decimals = if are_constant { one.min(other) } else { one.max(other) };
        Ok(Kind::Number(low, high, Spelling { decimals: one.max(other), fewest_decimals, width }))
    }
}

/// A field may be called `where`, and then a colon or a bracket follows.
fn takes_keyword(line: &mut Scanner, keyword: &str) -> bool {
    let mut ahead = line.clone();
    ahead.take_word(keyword) && !ahead.rest().starts_with([':', '[']) && line.take_word(keyword)
}

fn ends_in_a_colon(line: &Scanner) -> bool {
    let mut ahead = line.clone();
    ahead.word();
    ahead.take(":");
    ahead.rest().is_empty()
}

fn runs_to_the_end(step: &Step) -> bool {
    matches!(step, Step::Repeat(repeat) if repeat.length.most.is_some() && repeat.until.is_none())
}

/// Moves past the bracket that closes one that is open.
fn skip_brackets(line: &mut Scanner) {
    let mut depth = 1;
    while let Some(c) = line.rest().chars().next().filter(|_| depth > 0) {
        let is_an_alphabet = c == '['
            && !line.line[..line.at].ends_with(|c: char| c.is_alphanumeric() || "_)".contains(c));
        line.at += c.len_utf8();
        depth += i32::from(c == '(') - i32::from(c == ')');
        if c == '"' || is_an_alphabet {
            let _ = line.until(if c == '"' { c } else { ']' });
        }
    }
}

/// The line's fields that are not in a list, with their places, since a bound may name a later one.
fn scalar_names(mut line: Scanner<'_>) -> Vec<(&str, usize)> {
    let mut names = Vec::new();
    while let Some(c) = line.rest().chars().next() {
        let start = line.at;
        match line.word() {
            Some(name) => names.extend(line.take(":").then_some((name, start))),
            None => {
                line.at += c.len_utf8();
                match c {
                    '(' => skip_brackets(&mut line),
                    '"' | '[' => _ = line.until(if c == '"' { c } else { ']' }),
                    _ => {}
                }
            }
        }
    }
    names
}

fn find_block(steps: &mut [Step], id: usize) -> Option<&mut Block> {
    fn within(block: &mut Block, id: usize) -> Option<&mut Block> {
        if block.id == id { Some(block) } else { find_block(&mut block.steps, id) }
    }
    steps.iter_mut().find_map(|step| match step {
        Step::Line(parts, _) => find_block(parts, id),
        Step::Repeat(repeat) => within(&mut repeat.body, id),
        Step::Either(_, blocks) => blocks.iter_mut().find_map(|block| within(block, id)),
        Step::Field(_) | Step::Where(_) => None,
    })
}

/// In the order in which they are written, each once.
fn alphabet(mut written: &[(char, bool)]) -> Option<Vec<char>> {
    let (mut all, mut seen) = (Vec::new(), std::collections::HashSet::new());
    while let [(first, _), rest @ ..] = written {
        let range;
        (range, written) = match rest {
            [('-', false), (last, _), rest @ ..] => (*first..=*last, rest),
            _ => (*first..=*first, rest),
        };
        if range.is_empty() || all.len() + range.clone().count() > MOST_CHARACTERS {
            return None;
        }
        all.extend(range.filter(|&c| !c.is_control() && seen.insert(c)));
    }
    (!all.is_empty()).then_some(all)
}
