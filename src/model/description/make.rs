//! Makes a random input that a description allows.

use rustc_hash::FxHashMap as HashMap;

use super::analysis::{Analysis, Needs, Role, Total};
use super::data::{Data, Position, Value};
use super::draw::{self, Spread, Style, reach};
use super::evaluate::{self, allows};
use super::integer::Int;
use super::steps::{Block, Expr, Kind, Operator, Repeat, Spec, Step, Written};
use super::{graphs, read, repair};
use crate::model::random::Random;
use crate::model::{FULL_SIZE, Message, some_of};

/// The most values in one input, where eight letters count as one.
const MOST_VALUES: usize = 10_000_000;
/// A number counts as one value more for each so many bits that its bounds have.
const BITS: u64 = 128;
/// What the tests of one input have together, unless their own bounds ask for more.
const SHARED_VALUES: usize = 1_000_000;
/// A smaller input is always read back, which costs it little.
const MANY_VALUES: usize = 100_000;
/// From here on it pays to look whether rounds can be made at once.
const MANY_ROUNDS: usize = 8;
const ATTEMPTS: usize = 300;
/// So many values may be thrown away in all, which bounds the time to say that nothing fits.
const PATIENCE: usize = 3_000_000;

/// For a seed that comes with no size. Small inputs find most mistakes.
pub fn size_for(seed: u64) -> u8 {
    [3, 6, 10, 14, 8, 20, 20, 12, 30, 16, 45, 25, 60, 20, 80, FULL_SIZE][seed as usize % 16]
}

/// Whether this seed keeps numbers as small as the sizes, for a program that counts up to them.
pub fn is_tame(seed: u64) -> bool {
    seed % 16 < 15 && (seed / 16 + seed % 16 / 4).is_multiple_of(3)
}

pub fn make(spec: &Spec, analysis: &Analysis, seed: u64, size: u8) -> Result<Vec<u8>, Message> {
    let mut random = Random::new(Random::new(seed).next() ^ u64::from(size));
    let (mut wasted, mut obstacle) = (0, None);
    for attempt in 0..ATTEMPTS {
        // What cannot be met at this size may be at another.
        let drift = (attempt.saturating_sub(2) * attempt / 8).min(99) as u8;
        let size = match attempt % 2 == 0 && size < 50 {
            true => (size + drift).min(FULL_SIZE),
            false if wasted > PATIENCE / 2 => 1 + random.below(30) as u8,
            false => size
                .saturating_sub(drift)
                .max(1 + random.below(size.min(20).into()) as u8 * u8::from(drift >= size)),
        };
        let mut maker = Maker::new(spec, analysis, &mut random, size);
        maker.is_tame = is_tame(seed) && size < FULL_SIZE && attempt < 10;
        (maker.is_first, maker.wasted) = (attempt < 2, wasted);
        maker.restyle(&spec.top);
        let text = maker.block(&spec.top, MOST_VALUES).map(|()| maker.data.text());
        let is_sure = analysis.is_unmistakable && maker.made > MANY_VALUES;
        let checked = |text: String| match is_sure {
            true => Ok(text),
            false => read::read(spec, text.as_bytes()).map(|_| text),
        };
        (wasted, obstacle) = match text.map(checked) {
            Ok(Ok(text)) => return Ok(text.into()),
            Ok(Err(fault)) => (maker.wasted + maker.made, obstacle.or(Some(fault))),
            Err(part) => (maker.wasted + maker.made, Some(unmet(part, spec))),
        };
        if wasted > PATIENCE && attempt > 20 {
            break;
        }
    }
    Err(message!("unsatisfiable", obstacle, most = MOST_VALUES))
}

/// A rule is built into the fields that it names, so it is often why another part cannot be met.
fn unmet(Written { text, line }: &Written, spec: &Spec) -> Message {
    let (mut blocks, mut rules) = (vec![&spec.top], Vec::new());
    while let Some(block) = blocks.pop() {
        for step in &block.steps {
            match step {
                Step::Where(rule) => rules.push(&rule.written),
                Step::Repeat(repeat) => blocks.push(&repeat.body),
                Step::Either(_, all) => blocks.extend(all),
                _ => {}
            }
        }
    }
    let part = message!("part-unmet", text, line);
    if rules.is_empty() || rules.iter().any(|rule| rule.line == *line) {
        return part;
    }
    rules.sort_by_key(|rule| rule.line);
    rules.dedup_by_key(|rule| rule.line);
    let rules = rules.iter().map(|Written { text, line }| message!("rule-in-line", text, line));
    message!("unmet-with-rules", part, rules = some_of(&Vec::from_iter(rules)))
}

fn number_weight<'i>(bounds: impl IntoIterator<Item = &'i Int>) -> usize {
    1 + (bounds.into_iter().map(Int::bits).max().unwrap_or(0) / BITS) as usize
}

/// The error is the part of the description that could not be met.
type Made<'a, T = ()> = Result<T, &'a Written>;

struct Maker<'a, 'r> {
    data: Data<'a>,
    analysis: &'a Analysis,
    random: &'r mut Random,
    size: u8,
    /// No attempt has failed yet, or hardly any.
    is_first: bool,
    is_tame: bool,
    /// How many times in a row the present line has failed.
    failures: usize,
    /// The spread that most fields of this input share.
    mood: Option<Spread>,
    styles: Vec<Style>,
    site_styles: Vec<Style>,
    /// For each field, the value to try first in each round of its repeat.
    plans: Vec<Vec<Int>>,
    /// For each open repeat, its present round and how many it has.
    rounds: Vec<(usize, usize)>,
    /// For each `distinct`, by its first list's mark: where each row was last made.
    rows: HashMap<usize, HashMap<Vec<Value>, usize>>,
    /// For each total, by its list's mark: the sum up to each item.
    sums: HashMap<usize, Vec<Int>>,
    counted: Vec<Value>,
    positions: Vec<Position>,
    made: usize,
    wasted: usize,
}

impl<'a, 'r> Maker<'a, 'r> {
    fn new(spec: &'a Spec, analysis: &'a Analysis, random: &'r mut Random, size: u8) -> Self {
        let (rounds, rows, sums, counted, positions) = Default::default();
        Self {
            data: Data::new(spec),
            mood: random.percent(50).then(|| Spread::any(random)),
            styles: vec![Style::default(); spec.fields.len()],
            site_styles: vec![Style::default(); spec.sites],
            plans: vec![Vec::new(); spec.fields.len()],
            is_first: true,
            is_tame: false,
            failures: 0,
            made: 0,
            wasted: 0,
            analysis,
            random,
            size,
            rounds,
            rows,
            sums,
            counted,
            positions,
        }
    }

    /// Chooses how the values of `block`'s own fields are drawn.
    fn restyle(&mut self, block: &Block) {
        for step in block.flat() {
            let own = Spread::any(self.random);
            let spread = if self.is_tame {
                Spread::NearZero
            } else {
                self.mood.filter(|_| self.random.percent(85)).unwrap_or(own)
            };
            let wide = 3 + reach(self.size, 100_000);
            let width = if self.is_tame { wide } else { self.random.pick(&[1, 2, 5, 10, wide]) };
            let style = Style::new(spread, width, self.random);
            match step {
                Step::Field(field) => self.styles[*field] = style,
                Step::Either(site, blocks) => {
                    self.site_styles[*site] = style;
                    blocks.iter().for_each(|inner| self.restyle(inner));
                }
                _ => {}
            }
        }
    }

    /// `room` is about how many values it may have.
    fn block(&mut self, block: &'a Block, room: usize) -> Made<'a> {
        self.data.enter(block);
        block.steps.iter().try_for_each(|step| self.step(step, room))
    }

    /// Does `work` up to so many times, and takes back what a failed try has made.
    fn retry(&mut self, tries: usize, mut work: impl FnMut(&mut Self) -> Made<'a>) -> Made<'a> {
        let (mut before, made, failures) =
            (self.positions.pop().unwrap_or_default(), self.made, self.failures);
        self.data.note(&mut before);
        let mut result = work(self);
        for _ in 1..tries {
            if result.is_ok() || self.wasted > PATIENCE {
                break;
            }
            self.data.go_back(&before);
            (self.wasted, self.made, self.failures) =
                (self.wasted + self.made - made + 1, made, self.failures + 1);
            result = work(self);
        }
        self.failures = failures;
        self.positions.push(before);
        result
    }

    fn step(&mut self, step: &'a Step, room: usize) -> Made<'a> {
        match step {
            Step::Field(field) => self.field(*field, room),
            Step::Line(parts, order) => {
                self.retry(12, |it| order.iter().try_for_each(|&at| it.step(&parts[at], room)))
            }
            Step::Repeat(repeat) => self.repeat(repeat, room),
            Step::Either(site, blocks) => self.retry(2 * blocks.len(), |it| {
                let liked = it.site_styles[*site].choice(blocks.len(), it.random);
                let taken = (liked + it.failures) % blocks.len();
                it.data.choices[*site].push(taken);
                it.block(&blocks[taken], room)
            }),
            Step::Where(rule) => {
                let is_repaired =
                    repair::repair(&mut self.data, &rule.condition, &mut self.counted, self.random)
                        .is_some();
                self.counted.dedup();
                self.counted.truncate(if is_repaired { 8 } else { 0 });
                if evaluate::holds(&self.data, &rule.condition) {
                    Ok(())
                } else {
                    Err(&rule.written)
                }
            }
        }
    }

    /// From `low` to `high`, and near the top of what the size and the `room` allow.
    fn size_between(
        &mut self,
        low: usize,
        high: usize,
        room: usize,
        role: Role,
        is_tied: bool,
    ) -> usize {
        let top = low + reach(self.size, high.min(room.max(low)) - low);
        let is_full = self.size == FULL_SIZE && self.is_first && self.failures == 0;
        let anywhere = |it: &mut Self| {
            let part = (top - low) >> it.random.below((top - low + 1).ilog2() as usize + 1);
            low + it.random.within(part / 2..=part)
        };
        match self.random.below(100) {
            0..30 if role == Role::Tests => (low + usize::from(low == 0)).min(top),
            30..55 if role == Role::Tests => anywhere(self),
            0..50 if is_tied => anywhere(self),
            _ if self.failures > 0 => anywhere(self),
            _ if is_full => top,
            0..3 => low,
            3..6 => top.min(low + 1),
            6..20 => self.random.within(low..=top),
            20..45 => top,
            _ => self.random.within(low + (top - low).div_ceil(2)..=top),
        }
    }

    fn repeat(&mut self, repeat: &'a Repeat, room: usize) -> Made<'a> {
        let (least, most) = evaluate::lengths(&self.data, &repeat.length).ok_or(&repeat.written)?;
        let role = if self.analysis.holds_tests[repeat.site] { Role::Tests } else { Role::Size };
        let count =
            if least == most { least } else { self.size_between(least, most, room, role, false) };
        if self.made.saturating_add(count.saturating_mul(self.weight(&repeat.body, repeat)))
            > MOST_VALUES
        {
            return Err(&repeat.written);
        }
        self.data.choices[repeat.site].push(count);
        self.restyle(&repeat.body);
        self.plan(repeat, count).ok_or(&repeat.written)?;
        let (room, mut before) = (
            room.min(SHARED_VALUES * if count > 1 { 1 } else { 10 }) / count.max(1),
            Position::default(),
        );
        let is_plain = matches!(repeat.body.steps[..], [Step::Field(_)]);
        if self.free_rounds(repeat, count).is_some() {
            return Ok(());
        }
        let failures = std::mem::take(&mut self.failures);
        self.rounds.push((0, count));
        let result = (0..count).try_for_each(|round| {
            self.rounds.last_mut().into_iter().for_each(|it| it.0 = round);
            repeat.index.iter().for_each(|&index| {
                self.data.columns[index].push(Value::Number((round + 1).into()))
            });
            if is_plain {
                return self.block(&repeat.body, room);
            }
            self.retry(if repeat.until.is_some() { 12 } else { 5 }, |it| {
                let Some(last) = &repeat.until else { return it.block(&repeat.body, room) };
                it.data.note(&mut before);
                it.block(&repeat.body, room)?;
                let mut text = String::new();
                it.data.cursor_at(&before).write(&repeat.body.steps, &mut text);
                if text.lines().next() == Some(last) { Err(&repeat.written) } else { Ok(()) }
            })
        });
        self.rounds.pop();
        self.failures = failures;
        result
    }

    /// Makes all the rounds at once, if they have only numbers that nothing but steady bounds holds
    /// back. The draws are those that `field` would make.
    fn free_rounds(&mut self, repeat: &Repeat, count: usize) -> Option<()> {
        let free = |step: &Step| {
            let &Step::Field(id) = step else { return None };
            let (field, needs) = (&self.data.spec.fields[id], &self.analysis.fields[id]);
            let is_met_by_plan = |lists: &Vec<_>| lists.len() == 1 && !self.plans[id].is_empty();
            let is_free = matches!(field.kind, Kind::Number(..))
                && field.is_steady_in(repeat)
                && needs.role == Role::Value
                && needs.guards.is_empty()
                && needs.totals.is_empty()
                && needs.order.is_none()
                && needs.distinct.iter().all(is_met_by_plan);
            let (low, high) =
                evaluate::bounds(&self.data, id).filter(|it| is_free && it.0 <= it.1)?;
            Some((id, low, high))
        };
        (count >= MANY_ROUNDS && repeat.index.is_none() && repeat.until.is_none()).then_some(())?;
        let fields = repeat.body.flat().map(free).collect::<Option<Vec<_>>>()?;
        fields.iter().for_each(|field| self.data.columns[field.0].reserve(count));
        for round in 0..count {
            for (id, low, high) in &fields {
                let planned = self.plans[*id].get(round).filter(|it| (low..=high).contains(it));
                let number = planned
                    .cloned()
                    .unwrap_or_else(|| self.styles[*id].number(low, high, self.random));
                self.data.columns[*id].push(Value::Number(number));
            }
        }
        self.made += count * fields.iter().map(|it| number_weight([&it.1, &it.2])).sum::<usize>();
        Some(())
    }

    /// The fewest values that a round has, as far as that is known before `outer` starts.
    fn weight(&self, block: &Block, outer: &Repeat) -> usize {
        let value = |expr: &Expr| {
            let is_known = expr.fields().iter().all(|field| !outer.fields.contains(field));
            is_known.then(|| evaluate::integer(&self.data, expr)).flatten()
        };
        let known = |expr: &Expr| value(expr).map_or(1, |it| it.count());
        let weight = |step: &Step| match step {
            Step::Repeat(inner) => {
                known(&inner.length.least).saturating_mul(self.weight(&inner.body, outer))
            }
            Step::Field(field) => match &self.data.spec.fields[*field].kind {
                Kind::Text(_, length) => 1 + known(&length.least) / 8,
                Kind::Number(low, high, _) => {
                    number_weight([low, high].map(value).iter().flatten())
                }
                _ => 1,
            },
            _ => 0,
        };
        block.flat().map(weight).fold(0, usize::saturating_add).max(1)
    }

    /// Draws whole lists beforehand, where a rule or a style is about a list as a whole.
    fn plan(&mut self, repeat: &Repeat, count: usize) -> Option<()> {
        let fields = &self.data.spec.fields;
        for id in repeat.fields.clone().filter(|&id| fields[id].block == repeat.body.id) {
            self.plans[id].clear();
            let (needs, Kind::Number(..)) = (&self.analysis.fields[id], &fields[id].kind) else {
                continue;
            };
            let is_steady = fields[id].is_steady_in(repeat);
            let Some((mut low, mut high)) =
                evaluate::bounds(&self.data, id).filter(|it| is_steady && it.0 <= it.1)
            else {
                continue;
            };
            let is_its_own = |depth: usize| depth + 1 == fields[id].depth;
            let is_distinct =
                needs.distinct.iter().any(|it| it.len() == 1 && is_its_own(it[0].depth));
            let order = needs.order.filter(|it| is_its_own(it.0.depth)).map(|it| it.1[0]);
            let is_free =
                needs.role == Role::Value && needs.totals.is_empty() && needs.order.is_none();
            let order =
                order.or((is_free && self.random.percent(16)).then(|| self.random.percent(50)));
            if needs.is_permutation && is_distinct {
                let first = fields[id].first_vertex();
                (low, high) = (first.into(), Int::from(first + count).plus(-1));
            }
            self.plans[id] = match (is_distinct, order) {
                (true, _) => self.styles[id].different(&low, &high, count, self.random)?,
                (_, Some(_)) => {
                    (0..count).map(|_| self.styles[id].number(&low, &high, self.random)).collect()
                }
                _ => continue,
            };
            order.iter().for_each(|_| Int::sort(&mut self.plans[id]));
            order.iter().filter(|&&rises| !rises).for_each(|_| self.plans[id].reverse());
        }
        let Some(graph) = &self.analysis.graphs[repeat.site] else { return Some(()) };
        let edges = graphs::make(
            &graph.shapes,
            evaluate::integer(&self.data, &graph.vertices)?.count(),
            count,
            self.random,
        )?;
        let first = fields[graph.ends[0]].first_vertex();
        for side in 0..2 {
            let end = |&(u, v): &graphs::Edge| match graph.smaller {
                Some(smaller) if smaller == side => u.min(v),
                Some(_) => u.max(v),
                None => [u, v][side],
            };
            self.plans[graph.ends[side]] =
                edges.iter().map(|edge| (end(edge) + first).into()).collect();
        }
        Some(())
    }

    fn field(&mut self, id: usize, room: usize) -> Made<'a> {
        let (field, needs) = (&self.data.spec.fields[id], &self.analysis.fields[id]);
        let (low, high) = match &field.kind {
            Kind::Words(_) => (Int::ZERO, Int::ZERO),
            _ => self.narrowed(id, needs).filter(|it| it.0 <= it.1).ok_or(&field.written)?,
        };
        self.made +=
            if matches!(field.kind, Kind::Number(..)) { number_weight([&low, &high]) } else { 1 };
        if self.made > MOST_VALUES
            || matches!(field.kind, Kind::Text(..)) && low.count() / 8 > MOST_VALUES
        {
            return Err(&field.written);
        }
        let mut last = None;
        for tries in 0..6 {
            let value = self.draw(id, (&low, &high), room, tries);
            if let Value::Number(number) = &value {
                last.get_or_insert_with(|| number.clone());
            }
            if self.accepts(id, needs, value) {
                return Ok(());
            }
            // A size stays near the one that was drawn.
            if needs.role >= Role::Size {
                break;
            }
        }
        last.filter(|drawn| self.search(id, drawn, &low, &high)).map(drop).ok_or(&field.written)
    }

    fn draw(&mut self, id: usize, (low, high): (&Int, &Int), room: usize, tries: usize) -> Value {
        let (kind, needs) = (&self.data.spec.fields[id].kind, &self.analysis.fields[id]);
        let is_usual = tries < 2 && self.failures < 2;
        if !is_usual && !matches!(kind, Kind::Number(..)) {
            self.styles[id] = Style::default();
        }
        match kind {
            Kind::Words(words) => {
                Value::Text(words[self.styles[id].choice(words.len(), self.random)].as_str().into())
            }
            Kind::Text(alphabet, _) => {
                let (least, most) = (low.count(), high.count());
                let is_one_of_many =
                    !self.rounds.is_empty() && (self.random.percent(50) || !is_usual);
                let mut length =
                    self.size_between(least, most, room.saturating_mul(8), Role::Size, false);
                if is_one_of_many {
                    length = self.random.within(
                        least..=if is_usual {
                            length
                        } else {
                            most.min(length + tries + self.failures)
                        },
                    );
                }
                self.made += length / 8;
                Value::Text(match needs.is_balanced {
                    true => draw::balanced(
                        alphabet,
                        length + usize::from(length % 2 == 1 && length == least && length < most),
                        self.random,
                    )
                    .into(),
                    false => self.styles[id].text(alphabet, length, self.random).into(),
                })
            }
            _ => {
                let planned = self.rounds.last().and_then(|round| self.plans[id].get(round.0));
                let is_a_size = needs.role >= Role::Size
                    || needs.role == Role::Universe && high.count() <= 2_000_000;
                Value::Number(
                    match planned
                        .filter(|it| tries + self.failures == 0 && (low..=high).contains(it))
                    {
                        Some(planned) => planned.clone(),
                        None if is_a_size && *low >= Int::ZERO => {
                            let room = if needs.role == Role::Universe { usize::MAX } else { room };
                            Int::from(self.size_between(
                                low.count(),
                                high.count(),
                                room,
                                needs.role,
                                needs.is_tied,
                            ))
                            .within(low, high)
                        }
                        None if is_usual => self.styles[id].number(low, high, self.random),
                        None => Int::uniform(low, high, self.random),
                    },
                )
            }
        }
    }

    /// The field's bounds, within which the totals can still be met and the order is kept.
    fn narrowed(&mut self, id: usize, needs: &Needs) -> Option<(Int, Int)> {
        let (mut low, mut high) = evaluate::bounds(&self.data, id)?;
        for total in &needs.totals {
            let is_itself = total.item == Expr::Field(id)
                || matches!(&total.item, Expr::Call(super::steps::Function::Len, _));
            let (left, later) = self.left_of(total)?;
            if !is_itself {
                continue;
            }
            let [least, most] = [&low, &high].map(|it| it * &later.into());
            let is_strict = i64::from(!total.orders[1]);
            if !total.orders[0] {
                low = low.max((&left - &most).plus(is_strict));
            }
            if !total.orders[2] {
                // Mostly each takes about its share, and sometimes one takes all that it can.
                let all = (&left - &least).plus(-is_strict);
                let share = (&(&left + &left) - &least).over(&(later + 2).into())?;
                let is_fair = self.styles[id].bias < 90 && later > 0 && low >= Int::ZERO;
                high = high.min(if is_fair { all.min(share.max(low.clone())) } else { all });
            }
        }
        if let Some((list, orders)) = needs.order
            && let Some(Value::Number(before)) = self.data.list(list).last()
        {
            match orders {
                [true, is_equal, _] => low = low.max(before.plus((!is_equal).into())),
                _ => high = high.min(before.clone()),
            }
        }
        Some((low, high))
    }

    /// What is left of a total's limit, and how many items come after the present one.
    fn left_of(&mut self, total: &Total) -> Option<(Int, usize)> {
        let decimals = self.data.spec.fields[total.list.field].decimals();
        let sums = self.sums.entry(total.list.mark).or_default();
        sums.truncate(self.data.list(total.list).len());
        let left = &evaluate::evaluate(&self.data, &total.limit, 0)?.units(decimals, false)?
            - sums.last().unwrap_or(&Int::ZERO);
        let inner = self.rounds.iter().skip(total.list.depth).rev();
        let count = |(later, each): (usize, usize), &(round, count): &(usize, usize)| {
            (
                later.saturating_add(each.saturating_mul(count - round - 1)),
                each.saturating_mul(count),
            )
        };
        Some((left, inner.fold((0, 1), count).0))
    }

    /// Keeps `value` if nothing that is known so far speaks against it.
    fn accepts(&mut self, id: usize, needs: &Needs, value: Value) -> bool {
        if needs.are_none() {
            self.data.columns[id].push(value);
            return true;
        }
        let totals = Vec::from_iter(
            needs.totals.iter().filter_map(|total| Some((total, self.left_of(total)?))),
        );
        self.data.columns[id].push(value);
        let decimals = self.data.spec.fields[id].decimals();
        let mut fits = needs.guards.iter().all(|guard| evaluate::holds(&self.data, guard));
        for (total, (left, later)) in totals {
            let item = evaluate::evaluate(&self.data, &total.item, 0)
                .and_then(|it| it.units(decimals, false))
                .unwrap_or(Int::ZERO);
            let is_compound = matches!(total.item, Expr::Binary(..)) && !total.orders[2];
            fits &= !is_compound || &item * &(later + 1).into() <= left;
            let sums = self.sums.entry(total.list.mark).or_default();
            sums.push(sums.last().map_or(item.clone(), |sum| sum + &item));
        }
        if let Some((list, orders)) = needs.order
            && let [.., before, last] = self.data.list(list)
        {
            fits &= allows(orders, before.cmp(last)) || matches!(last, Value::Text(_));
        }
        let is_planned =
            |lists: &[_]| lists.len() == 1 && !self.plans[id].is_empty() && needs.guards.is_empty();
        for lists in
            needs.distinct.iter().filter(|lists| fits && !is_planned(lists)).collect::<Vec<_>>()
        {
            let place = self.data.list(lists[0]).len().saturating_sub(1);
            let row_at = |place: usize| {
                Vec::from_iter(
                    lists.iter().filter_map(|&it| self.data.list(it).get(place).cloned()),
                )
            };
            let rows = self.rows.entry(lists[0].mark).or_default();
            let known = rows.entry(row_at(place)).or_insert(place);
            fits &= *known >= place || row_at(*known) != row_at(place);
            *known = if fits { place } else { *known };
        }
        if !fits {
            self.data.columns[id].pop();
            self.wasted += 1;
        }
        fits
    }

    /// Looks for a number that is accepted: next to the one that was `drawn`, then where a
    /// comparison turns, and then anywhere in a short range.
    fn search(&mut self, id: usize, drawn: &Int, low: &Int, high: &Int) -> bool {
        let needs = &self.analysis.fields[id];
        let accepts = |it: &mut Self, number: Int| {
            (low..=high).contains(&&number) && it.accepts(id, needs, Value::Number(number))
        };
        if [-1, 1, -2, 2].into_iter().any(|step| accepts(self, drawn.plus(step))) {
            return true;
        }
        for guard in &needs.guards {
            let Expr::Binary(Operator::Compare(_), sides) = guard else { continue };
            let order = |it: &mut Self, number: &Int| {
                it.data.columns[id].push(Value::Number(number.clone()));
                let sides = evaluate::evaluate(&it.data, &sides[0], 0)
                    .zip(evaluate::evaluate(&it.data, &sides[1], 0));
                let order = sides.and_then(|(left, right)| left.compare(right));
                it.data.columns[id].pop();
                order
            };
            let own = order(self, drawn);
            for end in [low, high] {
                let (mut near, mut far) = (drawn.clone(), end.clone());
                while order(self, end) != own
                    && (&far - &near).bits() > 1
                    && (&far - &near).bits() < 200
                {
                    let middle = &near + &(&far - &near).halved(1);
                    if order(self, &middle) == own { near = middle } else { far = middle }
                }
                // Only a full size stays right at the limit.
                let beyond = Int::uniform((&far).min(end), (&far).max(end), self.random);
                let is_loose = end == low && self.size < FULL_SIZE && self.random.percent(70);
                let tries = [
                    is_loose.then_some(beyond),
                    Some(far.clone()),
                    Some(far.plus(-1)),
                    Some(far.plus(1)),
                ];
                if tries.into_iter().flatten().any(|number| accepts(self, number)) {
                    return true;
                }
            }
        }
        let span = (high - low).plus(1);
        let steps =
            if needs.distinct.is_empty() || !needs.guards.is_empty() { 100 } else { 1_000_000 };
        let halves = (1..=drawn.bits().min(64)).map(|times| low + &(drawn - low).halved(times));
        let onward = (3..span.count().min(steps)).map(|step| {
            let next = drawn.plus(step as i64);
            if next > *high { &next - &span } else { next }
        });
        halves
            .filter(|_| needs.role >= Role::Size)
            .chain(onward)
            .any(|number| accepts(self, number))
    }
}
