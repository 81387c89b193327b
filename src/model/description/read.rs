//! Reads an input by its description, and says where it departs from that.

use std::collections::HashSet;

use super::data::{Data, Position, Value, spell, spell_number};
use super::evaluate;
use super::evaluate::Outcome;
use super::integer::Int;
use super::steps::{Block, Expr, Field, Function, Kind, Repeat, Rule, Spec, Spelling, Step};
use crate::model::Message;
use crate::model::text::{char_start, quoted};

/// So many rounds that read nothing at all are enough.
const MOST_EMPTY_ROUNDS: usize = 1_000_000;

/// Where it is in the input, and its words unless they are not wanted.
struct Fault(usize, Option<Box<Message>>);

struct Reader<'a, 't> {
    data: Data<'a>,
    text: &'t str,
    at: usize,
    is_line_open: bool,
    /// An alternative is being tried.
    is_quiet: bool,
    alphabets: Vec<HashSet<char>>,
    empty_rounds: usize,
    reached: Reached,
}

/// For each field and then for each site, whether it has met its lower and its upper bound. It is
/// empty unless someone asks.
pub type Reached = Vec<[bool; 2]>;

pub fn read<'a>(spec: &'a Spec, input: &[u8]) -> Result<Data<'a>, Message> {
    read_and_note(spec, input, Vec::new()).map(|it| it.0)
}

pub fn read_and_note<'a>(
    spec: &'a Spec,
    input: &[u8],
    reached: Reached,
) -> Result<(Data<'a>, Reached), Message> {
    let in_line = |at: usize, fault: Option<Message>| {
        message!("in-line", line = memchr::memchr_iter(b'\n', &input[..at]).count() + 1, fault)
    };
    let text = str::from_utf8(input)
        .map_err(|error| in_line(error.valid_up_to(), Some(message!("input-not-utf8"))))?;
    let large = |field: &Field| match &field.kind {
        Kind::Text(alphabet, _) => alphabet.iter().copied().filter(|c| !c.is_ascii()).collect(),
        _ => HashSet::new(),
    };
    let alphabets = spec.fields.iter().map(large).collect();
    let mut reader = Reader {
        data: Data::new(spec),
        text,
        at: 0,
        is_line_open: false,
        is_quiet: false,
        alphabets,
        empty_rounds: 0,
        reached,
    };
    let whole = reader.block(&spec.top).and_then(|()| match reader.rest() {
        "" => Ok(()),
        _ => reader.fail(|it| message!("described-input-goes-on", found = it.found())),
    });
    whole
        .map(|()| (reader.data, reader.reached))
        .map_err(|Fault(at, fault)| in_line(at, fault.map(|it| *it)))
}

#[inline]
fn note(reached: &mut Reached, place: usize, now: impl FnOnce() -> [bool; 2]) {
    if let Some([low, high]) = reached.get_mut(place) {
        let now = now();
        (*low, *high) = (*low || now[0], *high || now[1]);
    }
}

fn shown(text: &str) -> String {
    let start = &text.as_bytes()[..char_start(text.as_bytes(), 40)];
    quoted(start) + if start.len() < text.len() { "…" } else { "" }
}

impl<'t> Reader<'_, 't> {
    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn fail<T>(&self, words: impl FnOnce(&Self) -> Message) -> Result<T, Fault> {
        Err(Fault(self.at, (!self.is_quiet).then(|| words(self).into())))
    }

    /// The next word, or what stands in its place.
    fn found(&self) -> Message {
        let line = self.rest().split('\n').next().unwrap_or_default();
        let spaces = line.len() - line.trim_start().len();
        match &line[..line[spaces..].find(' ').map_or(line.len(), |end| spaces + end)] {
            _ if self.rest().is_empty() => message!("end-of-input"),
            "" => message!("end-of-line"),
            word => Message::text(shown(word)),
        }
    }

    fn block(&mut self, block: &Block) -> Result<(), Fault> {
        self.data.enter(block);
        block.steps.iter().try_for_each(|step| self.step(step))
    }

    fn step(&mut self, step: &Step) -> Result<(), Fault> {
        match step {
            Step::Field(field) => self.field(*field),
            Step::Line(parts, _) => self.line(parts),
            Step::Repeat(repeat) => self.repeat(repeat),
            Step::Either(site, blocks) => self.either(*site, blocks),
            Step::Where(rule) if evaluate::holds(&self.data, &rule.condition) => Ok(()),
            Step::Where(rule) => {
                let Fault(at, fault) =
                    self.fail::<()>(|it| it.broken(rule)).expect_err("a failure");
                Err(Fault(at.saturating_sub(usize::from(!self.is_line_open)), fault))
            }
        }
    }

    fn line(&mut self, parts: &[Step]) -> Result<(), Fault> {
        let start = self.at;
        parts.iter().try_for_each(|part| self.step(part))?;
        for part in parts {
            if let &Step::Field(field) = part
                && self.data.spec.fields[field].looks_ahead
            {
                self.check_bounds(field)?;
            }
        }
        match self.rest().bytes().next() {
            Some(b'\n') => self.at += 1,
            None if self.at > start => {}
            _ => return self.fail(|it| message!("line-goes-on", found = it.found())),
        }
        self.is_line_open = false;
        Ok(())
    }

    #[inline]
    fn field(&mut self, id: usize) -> Result<(), Fault> {
        self.plain_integer(id).map_or_else(|| self.any_field(id), Ok)
    }

    /// Takes a valid integer of up to 18 digits, which is what large inputs are made of.
    #[inline]
    fn plain_integer(&mut self, id: usize) -> Option<()> {
        let field = &self.data.spec.fields[id];
        let is_plain =
            matches!(field.kind, Kind::Number(_, _, Spelling { decimals: 0, width: 0, .. }));
        (is_plain && field.is_joined == (false, false) && !field.looks_ahead).then_some(())?;
        let rest = &self.text.as_bytes()[self.at..];
        let word = if self.is_line_open { rest.strip_prefix(b" ")? } else { rest };
        let digits = word.strip_prefix(b"-").unwrap_or(word);
        let (mut number, mut length) = (0i64, 0);
        for digit in digits.iter().take(18).take_while(|it| it.is_ascii_digit()) {
            (number, length) = (number * 10 + i64::from(digit - b'0'), length + 1);
        }
        let is_negative = digits.len() < word.len();
        let is_padded = digits.first()? == &b'0' && (length > 1 || is_negative);
        let ends = matches!(digits.get(length), None | Some(b' ' | b'\n'));
        (length > 0 && !is_padded && ends).then_some(())?;
        let number = Int::Small(if is_negative { -number } else { number });
        let (low, high) = evaluate::bounds(&self.data, id)?;
        (low <= number && number <= high).then_some(())?;
        note(&mut self.reached, id, || [number == low, number == high]);
        self.data.columns[id].push(Value::Number(number));
        (self.at, self.is_line_open) = (self.text.len() - digits.len() + length, true);
        Some(())
    }

    fn any_field(&mut self, id: usize) -> Result<(), Fault> {
        let field = &self.data.spec.fields[id];
        let unfit = |it: &Self| match &*field.name {
            "" => message!("word-unfit", wanted = field.written.text, found = it.found()),
            name => message!("field-unfit", name, wanted = field.written.text, found = it.found()),
        };
        if std::mem::replace(&mut self.is_line_open, true) && !field.is_joined.0 {
            if !self.rest().starts_with(' ') {
                return self.fail(unfit);
            }
            self.at += 1;
        }
        let rest = self.rest();
        let ends = |length: usize| {
            field.is_joined.1 || matches!(rest.as_bytes().get(length), None | Some(b' ' | b'\n'))
        };
        let found = match &field.kind {
            Kind::Number(_, _, spelling) => {
                number(rest, *spelling).map(|(units, length)| (Value::Number(units), length))
            }
            Kind::Words(words) => {
                let fitting =
                    words.iter().filter(|word| rest.starts_with(*word) && ends(word.len()));
                fitting
                    .max_by_key(|word| word.len())
                    .map(|word| (Value::Text(word.as_str().into()), word.len()))
            }
            Kind::Text(alphabet, _) => {
                let ascii = alphabet
                    .iter()
                    .filter(|c| c.is_ascii())
                    .fold(0u128, |bits, &c| bits | 1 << c as u8);
                let is_in = |c: char| {
                    if c.is_ascii() {
                        ascii >> c as u8 & 1 == 1
                    } else {
                        self.alphabets[id].contains(&c)
                    }
                };
                let most = field
                    .is_joined
                    .1
                    .then(|| evaluate::bounds(&self.data, id))
                    .flatten()
                    .map_or(usize::MAX, |it| it.1.count());
                let length =
                    rest.chars().take(most).take_while(|&c| is_in(c)).map(char::len_utf8).sum();
                Some((Value::Text(rest[..length].into()), length))
            }
            Kind::Index => None,
        };
        let Some((value, length)) = found.filter(|it| ends(it.1)) else { return self.fail(unfit) };
        self.data.columns[id].push(value);
        if !field.looks_ahead {
            self.check_bounds(id)?;
        }
        self.at += length;
        Ok(())
    }

    fn check_bounds(&mut self, id: usize) -> Result<(), Fault> {
        let field = &self.data.spec.fields[id];
        let (Some(value), Some(_)) = (self.data.columns[id].last(), field.bounds()) else {
            return Ok(());
        };
        let (name, range) = (&field.name, &field.written.text);
        let Some((low, high)) = evaluate::bounds(&self.data, id) else {
            return self.fail(|_| message!("bound-unknown", range));
        };
        let measure = match value {
            Value::Number(units) => units,
            Value::Text(text) => &text.chars().count().into(),
        };
        if (&low..=&high).contains(&measure) {
            note(&mut self.reached, id, || [*measure == low, *measure == high]);
            return Ok(());
        }
        self.fail(|_| {
            let is_low = *measure < low;
            let [measure, bound] = [measure, if is_low { &low } else { &high }]
                .map(|it| self.spelt(id, &Value::Number(it.clone())));
            match value {
                Value::Number(_) => {
                    message!("value-out-of-bounds", name, value = measure, is_low, bound, range)
                }
                Value::Text(_) => {
                    message!("length-out-of-bounds", name, length = measure, is_low, bound, range)
                }
            }
        })
    }

    fn spelt(&self, field: usize, value: &Value) -> String {
        let mut text = String::new();
        spell(value, &self.data.spec.fields[field], &mut text);
        if text.len() > 40 { shown(&text) } else { text }
    }

    fn repeat(&mut self, repeat: &Repeat) -> Result<(), Fault> {
        let length = &repeat.written.text;
        let Some((least, most)) = evaluate::lengths(&self.data, &repeat.length) else {
            return self.fail(|_| message!("bound-unknown", range = length));
        };
        let (slot, mut count) = (self.data.choices[repeat.site].len(), 0);
        self.data.choices[repeat.site].push(0);
        if let ([Step::Field(field)], None) = (&repeat.body.steps[..], repeat.index) {
            let room = least.min(self.rest().len() / 2);
            self.data.columns[*field].reserve(room);
            while count < most && self.plain_integer(*field).is_some() {
                count += 1;
            }
        }
        loop {
            let (rest, start) = (self.rest(), self.at);
            let is_over = match &repeat.until {
                Some(last) => rest.strip_prefix(last).is_some_and(|after| {
                    after.starts_with('\n') || after.is_empty() && !rest.is_empty()
                }),
                None if repeat.length.most.is_none() && count == most => true,
                None => rest.is_empty() || repeat.is_in_a_line && rest.starts_with('\n'),
            };
            if let Some(last) = repeat.until.as_ref().filter(|_| !is_over && rest.is_empty()) {
                return self.fail(|_| message!("last-line-missing", last));
            }
            let is_counted =
                !repeat.is_in_a_line && repeat.length.most.is_none() && repeat.until.is_none();
            if is_over && count >= least {
                break;
            }
            if is_over && !is_counted || count == most {
                let name = Vec::from_iter(
                    self.data.spec.fields[repeat.fields.clone()]
                        .iter()
                        .filter(|it| !matches!(it.kind, Kind::Index))
                        .map(|it| &it.name)
                        .take(1),
                );
                return self.fail(|_| match is_over {
                    true => message!("too-few-items", name, count, least, length),
                    false => message!("too-many-items", name, most, length),
                });
            }
            count += 1;
            repeat
                .index
                .iter()
                .for_each(|&index| self.data.columns[index].push(Value::Number(count.into())));
            self.block(&repeat.body)?;
            self.empty_rounds += usize::from(self.at == start);
            if self.empty_rounds > MOST_EMPTY_ROUNDS {
                return self.fail(|_| message!("bound-unknown", range = length));
            }
        }
        self.data.choices[repeat.site][slot] = count;
        note(&mut self.reached, self.data.columns.len() + repeat.site, || {
            [count == least, count == most]
        });
        self.at =
            self.text.len().min(self.at + repeat.until.as_ref().map_or(0, |last| last.len() + 1));
        Ok(())
    }

    /// The first alternative that fits is taken. If none does, the one that got furthest says why.
    fn either(&mut self, site: usize, blocks: &[Block]) -> Result<(), Fault> {
        let (start, mut before) = (self.at, Position::default());
        self.data.note(&mut before);
        let reached_before = self.reached.clone();
        let attempt = |reader: &mut Self, taken: usize| {
            reader.reached.clone_from(&reached_before);
            reader.data.go_back(&before);
            (reader.at, reader.is_line_open) = (start, false);
            reader.data.choices[site].push(taken);
            reader.block(&blocks[taken])
        };
        let (was_quiet, mut reached) = (std::mem::replace(&mut self.is_quiet, true), Vec::new());
        let fits = (0..blocks.len())
            .any(|taken| attempt(self, taken).map_err(|fault| reached.push(fault.0)).is_ok());
        self.is_quiet = was_quiet;
        let furthest = reached.iter().copied().max().filter(|_| !fits);
        match furthest.and_then(|furthest| reached.iter().position(|&at| at == furthest)) {
            None => Ok(()),
            Some(taken) if was_quiet => Err(Fault(reached[taken], None)),
            Some(taken) if reached[taken] > start || blocks.len() == 1 => attempt(self, taken),
            Some(_) => {
                self.at = start;
                self.fail(|it| message!("no-alternative-fits", found = it.found()))
            }
        }
    }

    /// With the values that it rests on.
    fn broken(&self, rule: &Rule) -> Message {
        let fields = &self.data.spec.fields;
        let value = |part: &Expr| match part {
            Expr::Field(field) => {
                let value = self.spelt(*field, self.data.columns[*field].last()?);
                Some(message!("field-is", name = fields[*field].name, value))
            }
            Expr::Call(function @ (Function::Sum | Function::Count), _) => {
                let Outcome::Number(units, decimals) = evaluate::evaluate(&self.data, part, 0)?
                else {
                    return None;
                };
                let mut value = String::new();
                spell_number(&units, Spelling { decimals, ..Spelling::default() }, &mut value);
                Some(message!(
                    "field-is",
                    name = if *function == Function::Sum { "sum" } else { "count" },
                    value
                ))
            }
            Expr::Call(Function::Distinct | Function::Permutation, arguments) => {
                let lists = Vec::from_iter(arguments.iter().flat_map(Expr::open_lists));
                let place = evaluate::repeated(&self.data, &lists)?;
                let row =
                    lists.iter().map(|&list| self.spelt(list.field, &self.data.list(list)[place]));
                Some(message!("value-repeated", value = Vec::from_iter(row).join(" ")))
            }
            _ => None,
        };
        let mut values = Vec::from_iter(rule.condition.parts().into_iter().filter_map(value));
        values.dedup();
        message!("rule-broken", rule = rule.written.text, has_values = !values.is_empty(), values)
    }
}

/// The number that `text` starts with and its length, if it is spelt as it should be.
fn number(text: &str, spelling: Spelling) -> Option<(Int, usize)> {
    let bytes = text.as_bytes();
    let digits = |from: usize| bytes.iter().skip(from).take_while(|it| it.is_ascii_digit()).count();
    let sign = usize::from(bytes.first() == Some(&b'-'));
    let point = sign + digits(sign);
    let is_padded = point - sign > spelling.width.max(1) && bytes[sign] == b'0';
    if point - sign < spelling.width.max(1) || is_padded {
        return None;
    }
    let decimals = if spelling.decimals > 0 && bytes.get(point) == Some(&b'.') {
        digits(point + 1)
    } else {
        0
    };
    let (units, length) = match decimals {
        _ if !(spelling.fewest_decimals..=spelling.decimals).contains(&decimals) => return None,
        0 => (Int::parse(&text[..point])?, point),
        _ => (Int::parse(&text[..point + 1 + decimals].replace('.', ""))?, point + 1 + decimals),
    };
    let units = if decimals < spelling.decimals {
        units.shifted(spelling.decimals - decimals)
    } else {
        units
    };
    (sign == 0 || units != Int::ZERO).then_some((units, length))
}
