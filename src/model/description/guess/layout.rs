//! How an input is laid out in lines and lists, and whether an example is.

use std::collections::BTreeMap;
use std::sync::Arc;

/// Its lines, each as its words.
pub type Example<'a> = Vec<Vec<&'a str>>;

/// `times * field + plus`, or the round's own number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    Of {
        field: usize,
        times: i64,
        plus: i64,
    },
    Round,
    /// Nothing counts it.
    Any,
}

#[derive(Clone, Debug)]
pub enum Part {
    /// So many single fields from `first` on, and then perhaps a list, which is the next field.
    Line {
        first: usize,
        singles: usize,
        list: Option<Count>,
    },
    /// Lines whose first word says how many more they have. Each kind has its first field.
    Commands(Vec<(String, usize, usize)>),
    Repeat {
        count: Count,
        until: Option<String>,
        body: Vec<Part>,
        site: usize,
    },
}

/// What a field held, each time that its list or the block around its repeat was met.
#[derive(Default)]
pub struct Seen<'a> {
    pub runs: Vec<Vec<&'a str>>,
    /// For each of its values in turn, every single field's value at that time.
    pub contexts: Vec<Arc<Vec<Option<i64>>>>,
}

impl<'a> Seen<'a> {
    pub fn words(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.runs.iter().flatten().copied()
    }

    /// `None` unless all are integers.
    pub fn numbers(&self) -> Option<Vec<i64>> {
        self.words().map(integer).collect()
    }

    /// What the single field `other` held when this one had its value number `at`.
    pub fn beside(&self, at: usize, other: usize) -> Option<i64> {
        *self.contexts.get(at)?.get(other)?
    }

    /// Each list, with what the single field `other` held then.
    pub fn runs_beside(&self, other: usize) -> impl Iterator<Item = (&[&'a str], Option<i64>)> {
        self.runs.iter().scan(0, move |at, run| {
            Some((&run[..], self.beside(std::mem::replace(at, *at + run.len()), other)))
        })
    }
}

#[derive(Default)]
pub struct Sightings<'a> {
    pub fields: BTreeMap<usize, Seen<'a>>,
    /// For each site, how often it repeated each time.
    pub rounds: BTreeMap<usize, Vec<usize>>,
}

/// A place in an example, with the integers that single fields hold there.
#[derive(Clone)]
pub struct Place<'e, 'a> {
    pub lines: &'e [Vec<&'a str>],
    pub numbers: Vec<Option<i64>>,
    pub round: usize,
}

impl Part {
    /// How many fields and sites it has.
    pub fn width(&self) -> usize {
        match self {
            Self::Line { singles, list, .. } => singles + usize::from(list.is_some()),
            Self::Commands(kinds) => kinds.iter().map(|kind| kind.2).sum(),
            Self::Repeat { body, .. } => 1 + body.iter().map(Self::width).sum::<usize>(),
        }
    }
}

pub fn integer(word: &str) -> Option<i64> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    word.parse().ok().filter(|_| {
        word == "0" || digits.starts_with(['1', '2', '3', '4', '5', '6', '7', '8', '9'])
    })
}

impl Count {
    pub fn field(self) -> Option<usize> {
        if let Self::Of { field, .. } = self { Some(field) } else { None }
    }

    pub fn value(self, numbers: &[Option<i64>], round: usize) -> Option<usize> {
        match self {
            Self::Of { field, times, plus } => {
                (*numbers.get(field)?)?.checked_mul(times)?.checked_add(plus)?.try_into().ok()
            }
            Self::Round => Some(round),
            Self::Any => None,
        }
    }
}

impl<'e, 'a> Place<'e, 'a> {
    pub fn new(example: &'e Example<'a>) -> Self {
        Self { lines: example, numbers: Vec::new(), round: 0 }
    }

    fn take_singles(
        &mut self,
        first: usize,
        words: &[&'a str],
        seen: &mut Option<&mut Sightings<'a>>,
    ) {
        self.numbers.resize(self.numbers.len().max(first + words.len()), None);
        words.iter().zip(first..).for_each(|(word, field)| self.numbers[field] = integer(word));
        for (word, field) in words.iter().zip(first..) {
            self.note(field, &[word], false, seen);
        }
    }

    fn note(
        &self,
        field: usize,
        words: &[&'a str],
        is_a_list: bool,
        seen: &mut Option<&mut Sightings<'a>>,
    ) {
        let Some(seen) = seen.as_mut().map(|seen| seen.fields.entry(field).or_default()) else {
            return;
        };
        match seen.runs.last_mut().filter(|_| !is_a_list && self.round > 1) {
            Some(run) => run.extend(words),
            None => seen.runs.push(words.to_vec()),
        }
        seen.contexts.extend(std::iter::repeat_n(Arc::new(self.numbers.clone()), words.len()));
    }

    /// Moves past `part` if it fits here.
    pub fn pass(&mut self, part: &Part, seen: &mut Option<&mut Sightings<'a>>) -> Option<()> {
        match part {
            &Part::Line { first, singles, list } => {
                let (line, rest) = self.lines.split_first().map(|it| (&it.0[..], it.1))?;
                let (own, items) = line.split_at_checked(singles)?;
                self.take_singles(first, own, seen);
                let fits = match list {
                    None => items.is_empty(),
                    Some(Count::Any) => true,
                    Some(count) => count.value(&self.numbers, self.round) == Some(items.len()),
                };
                list.iter().for_each(|_| self.note(first + singles, items, true, seen));
                self.lines = rest;
                fits.then_some(())
            }
            Part::Commands(kinds) => {
                let (line, rest) = self.lines.split_first()?;
                let kind = kinds
                    .iter()
                    .find(|kind| line.first() == Some(&&*kind.0) && line.len() == kind.2 + 1)?;
                self.take_singles(kind.1, &line[1..], seen);
                self.lines = rest;
                Some(())
            }
            Part::Repeat { count, until, body, site } => {
                let wanted = if *count == Count::Any {
                    usize::MAX
                } else {
                    count.value(&self.numbers, self.round)?
                };
                let (outer, mut rounds) = (self.round, 0);
                let is_last = |lines: &[Vec<&str>]| {
                    until.as_ref().is_some_and(|last| {
                        lines.first().is_some_and(|it| it.iter().copied().eq(last.split(' ')))
                    })
                };
                while rounds < wanted
                    && !(*count == Count::Any && (self.lines.is_empty() || is_last(self.lines)))
                {
                    rounds += 1;
                    self.round = rounds;
                    let before = self.lines.len();
                    body.iter().try_for_each(|inner| self.pass(inner, seen))?;
                    // Rounds that take no line could go on for ever.
                    (self.lines.len() < before).then_some(())?;
                }
                if until.is_some() {
                    self.lines = self.lines.get(1..)?;
                }
                self.round = outer;
                self.numbers.truncate(*site);
                seen.iter_mut().for_each(|seen| seen.rounds.entry(*site).or_default().push(rounds));
                Some(())
            }
        }
    }
}

pub fn sightings<'a>(parts: &[Part], examples: &[Example<'a>]) -> Option<Sightings<'a>> {
    let mut seen = Sightings::default();
    for example in examples {
        let mut place = Place::new(example);
        parts.iter().try_for_each(|part| place.pass(part, &mut Some(&mut seen)))?;
    }
    Some(seen)
}
