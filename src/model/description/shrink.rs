//! Smaller inputs that a description still allows. An edit changes one thing, and all that
//! depends on it is then brought back within its bounds.

use std::collections::HashMap;

use super::data::{Cursor, Data, Value};
use super::evaluate;
use super::integer::Int;
use super::read::read;
use super::steps::{Block, EQUAL, Expr, Kind, Repeat, Spec, Step};

/// Of a large input, only so many values are edited one by one, and so many stretches of each
/// length are cut.
const MOST_VALUES: usize = 400;
const MOST_STRETCHES: usize = 48;

/// One for each step. The numbers tell values and lists from one another.
enum Node {
    Value(usize, Value),
    Line(Vec<Node>),
    Rounds(usize, Vec<Vec<Node>>),
    Branch(usize, Vec<Node>),
    Nothing,
}

#[derive(Clone, Copy, PartialEq)]
struct Stretch {
    start: usize,
    width: usize,
}

enum Edit {
    /// Out of a list or a string that nothing counts.
    Cut(usize, Stretch),
    /// A count is lowered, and all that it counts loses the stretch.
    Lower(usize, Stretch, Loss),
    Set(usize, Value),
    /// Every value of a field becomes the simplest.
    Flatten(usize),
    /// Wherever it stands, so that equal values stay equal.
    Replace(Value, Value),
}

#[derive(Clone, Copy, PartialEq)]
enum Loss {
    /// The items at those places.
    Places,
    /// The same, and later places get lower numbers wherever they are named.
    Renumbered,
    /// The items that name those numbers, as the edges of a vertex do.
    Mentions,
}

pub struct Shrinks<'a> {
    spec: &'a Spec,
    input: Vec<u8>,
    nodes: Vec<Node>,
    edits: Vec<Edit>,
}

impl<'a> Shrinks<'a> {
    pub(super) fn of(spec: &'a Spec, input: &[u8]) -> Option<Self> {
        let data = read(spec, input).ok()?;
        let mut survey =
            Survey { spec, cursor: data.cursor(), ids: 0, values: Vec::new(), free: Vec::new() };
        let nodes = survey.nodes(&spec.top.steps);
        let edits = survey.edits();
        Some(Self { spec, input: input.to_vec(), nodes, edits })
    }

    pub fn count(&self) -> usize {
        self.edits.len()
    }

    /// A valid input that is shorter, or as long and earlier in the alphabet, if this edit gives one.
    pub fn get(&self, index: usize) -> Option<Vec<u8>> {
        let mut replay = Replay {
            data: Data::new(self.spec),
            edit: &self.edits[index],
            lowered: None,
            merged: HashMap::new(),
        };
        replay.block(&self.spec.top, &self.nodes)?;
        let text = replay.data.text().into_bytes();
        ((text.len(), &text) < (self.input.len(), &self.input) && read(self.spec, &text).is_ok())
            .then_some(text)
    }
}

struct Survey<'a> {
    spec: &'a Spec,
    cursor: Cursor<'a>,
    ids: usize,
    /// Each with its id and its field.
    values: Vec<(usize, usize, &'a Value)>,
    /// The id and the length of each list or string that nothing counts.
    free: Vec<(usize, usize)>,
}

impl Survey<'_> {
    fn nodes(&mut self, steps: &[Step]) -> Vec<Node> {
        let node = |step: &Step| {
            self.ids += 1;
            let id = self.ids;
            match step {
                &Step::Field(field) => {
                    let value = self.cursor.value(field);
                    if let (Kind::Text(_, length), Value::Text(text)) =
                        (&self.spec.fields[field].kind, value)
                        && length.most.is_some()
                    {
                        self.free.push((id, text.chars().count()));
                    }
                    self.values.push((id, field, value));
                    Node::Value(id, value.clone())
                }
                Step::Line(parts, _) => Node::Line(self.nodes(parts)),
                Step::Repeat(repeat) => {
                    let count = self.cursor.choice(repeat.site);
                    self.free.extend(repeat.length.most.is_some().then_some((id, count)));
                    Node::Rounds(id, (0..count).map(|_| self.nodes(&repeat.body.steps)).collect())
                }
                Step::Either(site, blocks) => {
                    let taken = self.cursor.choice(*site);
                    Node::Branch(taken, self.nodes(&blocks[taken].steps))
                }
                Step::Where(_) => Node::Nothing,
            }
        };
        steps.iter().map(node).collect()
    }

    /// Those that cut the most come first.
    fn edits(&self) -> Vec<Edit> {
        let (fields, mut counts) = (&self.spec.fields, Vec::new());
        lengths_in(&self.spec.top, &mut counts);
        counts.extend(
            fields
                .iter()
                .filter(|it| matches!(it.kind, Kind::Text(..)))
                .flat_map(|it| it.bounds())
                .flat_map(|it| it[1].fields()),
        );
        let numbers = fields.iter().filter(|it| matches!(it.kind, Kind::Number(..)));
        let indexed =
            Vec::from_iter(numbers.flat_map(|it| it.bounds()).flat_map(|it| it[1].fields()));
        let mut cuts = Vec::new();
        for &(id, length) in self.free.iter().take(MOST_VALUES) {
            cuts.extend(stretches(length).map(|it| (it.width, Edit::Cut(id, it))));
        }
        let sizes =
            self.values.iter().filter(|it| counts.contains(&it.1) || indexed.contains(&it.1));
        for &(id, field, value) in sizes.take(MOST_VALUES) {
            let Value::Number(count) = value else { continue };
            let losses = [Loss::Places, Loss::Mentions, Loss::Renumbered];
            let losses = if indexed.contains(&field) { &losses[..] } else { &losses[..1] };
            cuts.extend(stretches(count.count()).flat_map(|it| {
                losses.iter().map(move |&loss| (it.width, Edit::Lower(id, it, loss)))
            }));
        }
        cuts.sort_by_key(|cut| std::cmp::Reverse(cut.0));
        let mut edits = Vec::from_iter(cuts.into_iter().map(|cut| cut.1));
        edits.extend((0..fields.len()).filter(|field| !counts.contains(field)).map(Edit::Flatten));
        let some = &self.values[..self.values.len().min(MOST_VALUES)];
        for (at, &(id, field, value)) in some.iter().enumerate() {
            let is_repeated = some[at + 1..].iter().any(|it| it.2 == value)
                && some[..at].iter().all(|it| it.2 != value);
            for new in simpler(value, &fields[field].kind) {
                edits.extend(is_repeated.then(|| Edit::Replace(value.clone(), new.clone())));
                edits.push(Edit::Set(id, new));
            }
        }
        edits
    }
}

/// Adds the fields that count something.
fn lengths_in(block: &Block, counts: &mut Vec<usize>) {
    for step in block.flat() {
        match step {
            Step::Repeat(repeat) => {
                counts.extend(repeat.length.longest().fields());
                lengths_in(&repeat.body, counts);
            }
            Step::Either(_, blocks) => blocks.iter().for_each(|inner| lengths_in(inner, counts)),
            _ => {}
        }
    }
}

/// All, all but one at either end, and then halves, quarters and so on.
fn stretches(length: usize) -> impl Iterator<Item = Stretch> {
    let widths = std::iter::successors(Some(length / 2), |width| {
        Some(if *width == 3 { 2 } else { width / 2 })
    });
    let parts = widths.take_while(|&width| width > 0).flat_map(move |width| {
        let starts = (0..=length - width).rev().step_by(if length < 16 { 1 } else { width });
        starts
            .take(if width > 1 { MOST_STRETCHES } else { MOST_VALUES })
            .map(move |start| Stretch { start, width })
    });
    let most = [(0, 0), (1, 1), (0, 1)]
        .map(|(start, kept)| Stretch { start, width: length.saturating_sub(kept) });
    most.into_iter().filter(|it| it.width > 0).chain(parts)
}

fn simpler(value: &Value, kind: &Kind) -> Vec<Value> {
    match (value, kind) {
        (Value::Number(number), _) => {
            let unit = if let Kind::Number(_, _, spelling) = kind {
                Int::Small(1).shifted(spelling.decimals)
            } else {
                Int::Small(1)
            };
            let small = [0, 1, -1, 2]
                .map(|it| &Int::Small(it) * &unit)
                .into_iter()
                .chain([-number, number.over(&Int::Small(10)).unwrap_or(Int::ZERO)]);
            let nearer = (1..number.bits().min(64))
                .step_by(1 + number.bits() as usize / 16)
                .map(|times| number - &number.halved(times));
            let all = small
                .chain(nearer)
                .chain([2, 1].map(|by| number.plus(if *number < Int::ZERO { by } else { -by })));
            let mut all = Vec::from_iter(all.filter(|new| new != number).map(Value::Number));
            all.dedup();
            all
        }
        (Value::Text(text), Kind::Text(alphabet, _)) => {
            let first = alphabet.iter().min().copied().unwrap_or('a').to_string();
            let others =
                text.char_indices().filter(|it| !first.starts_with(it.1)).take(MOST_STRETCHES);
            let one =
                others.map(|(at, c)| [&text[..at], &first, &text[at + c.len_utf8()..]].concat());
            [first.repeat(text.chars().count())]
                .into_iter()
                .chain(one)
                .map(|it| Value::Text(it.into()))
                .collect()
        }
        (_, Kind::Words(words)) => {
            words.iter().take(8).map(|word| Value::Text(word.as_str().into())).collect()
        }
        _ => Vec::new(),
    }
}

struct Replay<'a> {
    data: Data<'a>,
    edit: &'a Edit,
    /// The field whose present value is the count that the edit has lowered.
    lowered: Option<usize>,
    /// Numbers that are gone, and those that take their places.
    merged: HashMap<Int, Int>,
}

impl Replay<'_> {
    fn block(&mut self, block: &Block, nodes: &[Node]) -> Option<()> {
        self.data.enter(block);
        block.steps.iter().zip(nodes).try_for_each(|(step, node)| self.step(step, node))
    }

    fn step(&mut self, step: &Step, node: &Node) -> Option<()> {
        match (step, node) {
            (&Step::Field(field), Node::Value(id, value)) => {
                let new = self.value(field, *id, value)?;
                self.data.columns[field].push(new);
            }
            (Step::Line(parts, order), Node::Line(nodes)) => {
                order.iter().try_for_each(|&at| self.step(&parts[at], &nodes[at]))?
            }
            (Step::Repeat(repeat), Node::Rounds(id, rounds)) => {
                let kept = self.kept_rounds(repeat, *id, rounds)?;
                self.data.choices[repeat.site].push(kept.len());
                for (number, round) in (1usize..).zip(kept) {
                    repeat.index.iter().for_each(|&index| {
                        self.data.columns[index].push(Value::Number(number.into()))
                    });
                    self.block(&repeat.body, round)?;
                }
            }
            (Step::Either(site, blocks), Node::Branch(taken, nodes)) => {
                self.data.choices[*site].push(*taken);
                self.block(&blocks[*taken], nodes)?;
            }
            (Step::Where(rule), _) if !evaluate::holds(&self.data, &rule.condition) => {
                self.follow(&rule.condition)?
            }
            _ => {}
        }
        Some(())
    }

    /// Gives `total` its new value after an edit has broken a rule like `sum(a) == total`.
    fn follow(&mut self, condition: &Expr) -> Option<()> {
        let Expr::Binary(EQUAL, sides) = condition else {
            return None;
        };
        let ([worked_out, Expr::Field(field)] | [Expr::Field(field), worked_out]) = &**sides else {
            return None;
        };
        let decimals = self.data.spec.fields[*field].decimals();
        let number = evaluate::evaluate(&self.data, worked_out, 0)?.units(decimals, false)?;
        *self.data.columns[*field].last_mut()? = Value::Number(number);
        Some(())
    }

    /// The edit's stretch and loss, if `expr` names the count that it has lowered.
    fn loss(&self, expr: &Expr) -> Option<(Stretch, Loss)> {
        let &Edit::Lower(_, stretch, loss) = self.edit else { return None };
        self.lowered.filter(|field| expr.fields().contains(field)).map(|_| (stretch, loss))
    }

    /// Cuts `items` down to a length that is allowed.
    fn cut<T>(
        &self,
        items: &mut Vec<T>,
        id: usize,
        longest: &Expr,
        (least, most): (usize, usize),
    ) -> Option<()> {
        let stretch = match *self.edit {
            Edit::Cut(own, stretch) if own == id => Some(stretch),
            _ => self
                .loss(longest)
                .map(|(it, _)| Stretch { width: items.len().saturating_sub(most), ..it }),
        };
        if let Some(Stretch { start, width }) = stretch {
            let start = start.min(items.len().checked_sub(width)?);
            items.drain(start..start + width);
        }
        items.truncate(most);
        (items.len() >= least).then_some(())
    }

    fn kept_rounds<'n>(
        &mut self,
        repeat: &Repeat,
        id: usize,
        rounds: &'n [Vec<Node>],
    ) -> Option<Vec<&'n Vec<Node>>> {
        let (mut kept, lengths) =
            (Vec::from_iter(rounds), evaluate::lengths(&self.data, &repeat.length)?);
        if let Some((Stretch { start, width }, Loss::Mentions)) = self.loss(repeat.length.longest())
        {
            let mut excess = kept.len().saturating_sub(lengths.1);
            kept.retain(|round| {
                let mut named = Vec::new();
                self.indexes(&repeat.body.steps, round, &mut named);
                let is_gone = |(number, first): &(Int, usize)| {
                    (first + start..first + start + width).contains(&number.count())
                };
                let gone = named
                    .iter()
                    .find(|it| is_gone(it) && !self.merged.contains_key(&it.0))
                    .filter(|_| excess > 0);
                if let Some((gone, _)) = gone {
                    let other = named.iter().map(|it| &it.0).find(|other| *other != gone);
                    self.merged.insert(gone.clone(), other.unwrap_or(gone).clone());
                    excess -= 1;
                }
                gone.is_none()
            });
        }
        self.cut(&mut kept, id, repeat.length.longest(), lengths).map(|()| kept)
    }

    /// Adds the numbers in a round that the lowered count bounds, each with the first of its kind.
    fn indexes(&self, steps: &[Step], nodes: &[Node], named: &mut Vec<(Int, usize)>) {
        for pair in steps.iter().zip(nodes) {
            match pair {
                (Step::Line(parts, _), Node::Line(nodes)) => self.indexes(parts, nodes, named),
                (&Step::Field(field), Node::Value(_, Value::Number(number))) => {
                    let field = &self.data.spec.fields[field];
                    named.extend(
                        field
                            .bounds()
                            .and_then(|it| self.loss(it[1]))
                            .map(|_| (number.clone(), field.first_vertex())),
                    );
                }
                _ => {}
            }
        }
    }

    fn value(&mut self, field: usize, id: usize, old: &Value) -> Option<Value> {
        let own = &self.data.spec.fields[field];
        if self.lowered == Some(field) {
            self.lowered = None;
        }
        let value = match (self.edit, old) {
            (Edit::Set(at, new), _) if *at == id => new.clone(),
            (Edit::Replace(known, new), _) if known == old => new.clone(),
            (Edit::Flatten(flat), _) if *flat == field => simpler(old, &own.kind)
                .into_iter()
                .next()
                .filter(|_| *old != Value::Number(Int::ZERO))
                .unwrap_or(old.clone()),
            (Edit::Lower(at, stretch, _), Value::Number(count)) if *at == id => {
                self.lowered = Some(field);
                Value::Number(count - &stretch.width.into())
            }
            _ => old.clone(),
        };
        let (Some([_, longest]), Some((low, high))) =
            (own.bounds(), evaluate::bounds(&self.data, field))
        else {
            return matches!(own.kind, Kind::Words(_)).then_some(value);
        };
        match value {
            _ if low > high => None,
            Value::Text(text) => {
                let mut letters = Vec::from_iter(text.chars());
                self.cut(&mut letters, id, longest, (low.count(), high.count()))?;
                Some(Value::Text(String::from_iter(letters).into()))
            }
            Value::Number(mut number) => {
                if let Some((Stretch { start, width }, Loss::Renumbered | Loss::Mentions)) =
                    self.loss(longest)
                {
                    for _ in 0..width.min(64) {
                        number = self.merged.get(&number).unwrap_or(&number).clone();
                    }
                    let after = (&number - &(own.first_vertex() + start).into()).plus(1).count();
                    number = &number - &after.min(width).into();
                }
                Some(Value::Number(number.within(&low, &high)))
            }
        }
    }
}
