//! Works out bounds and conditions on what has been read or made so far.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::data::{Data, Value};
use super::graphs;
use super::integer::Int;
use super::steps::{Expr, Function, Kind, Length, List, Operator, Spelling};

/// Trial division is quick enough up to here.
const MOST_PRIME: usize = 1_000_000_000_000;
pub const BRACKETS: [(char, char); 4] = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>')];

#[derive(Clone)]
pub enum Outcome<'a> {
    /// With how many of its digits are decimals.
    Number(Int, usize),
    Text(&'a str),
}

impl Outcome<'_> {
    fn truth(is_true: bool) -> Self {
        Self::Number(Int::Small(is_true.into()), 0)
    }

    /// In units of so many `decimals`, rounded down or `up`.
    pub fn units(self, decimals: usize, up: bool) -> Option<Int> {
        let Self::Number(units, own) = self else { return None };
        if own <= decimals {
            return Some(if own == decimals { units } else { units.shifted(decimals - own) });
        }
        let unit = Int::Small(1).shifted(own - decimals);
        if up { (-&units).over(&unit).map(|it| -&it) } else { units.over(&unit) }
    }

    fn decimals(&self) -> usize {
        if let Self::Number(_, decimals) = self { *decimals } else { 0 }
    }

    /// Both in the same units.
    fn aligned(self, other: Self) -> Option<(Int, Int, usize)> {
        let decimals = self.decimals().max(other.decimals());
        Some((self.units(decimals, false)?, other.units(decimals, false)?, decimals))
    }

    pub fn compare(self, other: Self) -> Option<Ordering> {
        match (&self, &other) {
            (Self::Text(one), Self::Text(other)) => Some(one.cmp(other)),
            _ => self.aligned(other).map(|(one, other, _)| one.cmp(&other)),
        }
    }
}

pub fn allows(orders: [bool; 3], order: Ordering) -> bool {
    orders[(order as i8 + 1) as usize]
}

/// `None` stands for what cannot be worked out, such as a division by zero.
pub fn holds(data: &Data, condition: &Expr) -> bool {
    matches!(evaluate(data, condition, 0), Some(Outcome::Number(truth, _)) if truth != Int::ZERO)
}

pub fn integer(data: &Data, expr: &Expr) -> Option<Int> {
    evaluate(data, expr, 0)?.units(0, false)
}

/// The value of a bound that is just a small integer or a field that holds one, as most are.
#[inline]
fn plain(data: &Data, bound: &Expr) -> Option<i64> {
    match *bound {
        Expr::Number(Int::Small(small), 0) => Some(small),
        Expr::Field(field) if data.spec.fields[field].decimals() == 0 => {
            data.columns[field].last()?.small()
        }
        _ => None,
    }
}

/// Of a number in its own units, or of a string's length.
#[inline]
pub fn bounds(data: &Data, field: usize) -> Option<(Int, Int)> {
    if let Kind::Number(low, high, Spelling { decimals: 0, .. }) = &data.spec.fields[field].kind
        && let (Some(low), Some(high)) = (plain(data, low), plain(data, high))
    {
        return Some((Int::Small(low), Int::Small(high)));
    }
    worked_out_bounds(data, field)
}

fn worked_out_bounds(data: &Data, field: usize) -> Option<(Int, Int)> {
    let field = &data.spec.fields[field];
    let ([low, high], decimals) = (field.bounds()?, field.decimals());
    let low = evaluate(data, low, 0)?.units(decimals, true)?;
    let low = if matches!(field.kind, Kind::Text(..)) { low.max(Int::ZERO) } else { low };
    Some((low, evaluate(data, high, 0)?.units(decimals, false)?))
}

/// `None` too if no length is allowed.
pub fn lengths(data: &Data, length: &Length) -> Option<(usize, usize)> {
    let (least, most) = (integer(data, &length.least)?, integer(data, length.longest())?);
    (least <= most && most >= Int::ZERO).then(|| (least.count(), most.count()))
}

fn outcome<'v>(data: &Data, field: usize, value: &'v Value) -> Outcome<'v> {
    match value {
        Value::Number(units) => Outcome::Number(units.clone(), data.spec.fields[field].decimals()),
        Value::Text(text) => Outcome::Text(text),
    }
}

/// An open list stands for its item at `place`.
pub fn evaluate<'e>(data: &'e Data, expr: &'e Expr, place: usize) -> Option<Outcome<'e>> {
    Some(match expr {
        Expr::Number(units, decimals) => Outcome::Number(units.clone(), *decimals),
        Expr::Text(text) => Outcome::Text(text),
        Expr::Field(field) => outcome(data, *field, data.columns[*field].last()?),
        Expr::List(list) => outcome(data, list.field, data.list(*list).get(place)?),
        Expr::Item(list, index) => {
            let index = evaluate(data, index, place)?.units(0, false)?.count().checked_sub(1)?;
            outcome(data, list.field, data.list(*list).get(index)?)
        }
        Expr::Binary(operator, sides) => binary(data, *operator, sides, place)?,
        Expr::Call(function, arguments) => call(data, *function, arguments, place)?,
    })
}

fn binary<'e>(
    data: &'e Data,
    operator: Operator,
    sides: &'e [Expr; 2],
    place: usize,
) -> Option<Outcome<'e>> {
    let left = evaluate(data, &sides[0], place)?;
    if let (Operator::And | Operator::Or, Outcome::Number(truth, _)) = (operator, &left) {
        let is_settled = (*truth != Int::ZERO) == (operator == Operator::Or);
        return if is_settled { Some(left) } else { evaluate(data, &sides[1], place) };
    }
    let right = evaluate(data, &sides[1], place)?;
    let (units, decimals) = match (operator, left, right) {
        (Operator::Compare(orders), left, right) => {
            return Some(Outcome::truth(allows(orders, left.compare(right)?)));
        }
        (Operator::Multiply, Outcome::Number(a, one), Outcome::Number(b, other)) => {
            (&a * &b, one + other)
        }
        (Operator::Power, Outcome::Number(base, decimals), Outcome::Number(exponent, 0))
            if exponent >= Int::ZERO =>
        {
            (base.power(exponent.count())?, decimals.checked_mul(exponent.count())?)
        }
        (_, left, right) => {
            let (a, b, decimals) = left.aligned(right)?;
            let units = match operator {
                Operator::Add => &a + &b,
                Operator::Subtract => &a - &b,
                Operator::Divide => a.shifted(decimals).over(&b)?,
                Operator::Remainder => &a - &(&a.over(&b)? * &b),
                _ => return None,
            };
            (units, decimals)
        }
    };
    (!units.is_huge() && decimals <= 1000).then_some(Outcome::Number(units, decimals))
}

/// Its value for each item of its lists, or else its one value.
pub fn each<'e>(data: &'e Data, expr: &'e Expr) -> impl Iterator<Item = Option<Outcome<'e>>> {
    let count = expr.open_lists().first().map_or(1, |list| data.list(*list).len());
    (0..count).map(move |place| evaluate(data, expr, place))
}

fn call<'e>(
    data: &'e Data,
    function: Function,
    arguments: &'e [Expr],
    place: usize,
) -> Option<Outcome<'e>> {
    let argument = |at: usize| evaluate(data, &arguments[at], place);
    let list = |at: usize| if let Expr::List(list) = arguments[at] { Some(list) } else { None };
    let count = |count: usize| Some(Outcome::Number(count.into(), 0));
    let holds = match function {
        Function::Min | Function::Max => {
            let wanted = if function == Function::Min { Ordering::Less } else { Ordering::Greater };
            let better = |best: Option<Outcome<'e>>, next: Option<Outcome<'e>>| {
                if next.clone()?.compare(best.clone()?)? == wanted { next } else { best }
            };
            return match arguments {
                [only] => each(data, only).reduce(better)?,
                _ => (0..arguments.len()).map(argument).reduce(better)?,
            };
        }
        Function::Abs => {
            let Outcome::Number(units, decimals) = argument(0)? else { return None };
            return Some(Outcome::Number((-&units).max(units), decimals));
        }
        Function::Len => {
            let Outcome::Text(text) = argument(0)? else { return None };
            return count(text.chars().count());
        }
        Function::Letter => {
            let Outcome::Text(text) = argument(0)? else { return None };
            let place = argument(1)?.units(0, false)?.count().checked_sub(1)?;
            return letter_at(text, place).map(|at| Outcome::Text(&text[at]));
        }
        Function::Gcd => {
            let (mut a, mut b, _) = argument(0)?.aligned(argument(1)?)?;
            while let Some(times) = a.over(&b) {
                (a, b) = (b.clone(), &a - &(&times * &b));
            }
            return Some(Outcome::Number((-&a).max(a), 0));
        }
        Function::Sum => {
            return each(data, &arguments[0]).try_fold(count(0)?, |sum, next| {
                sum.aligned(next?).map(|(a, b, decimals)| Outcome::Number(&a + &b, decimals))
            });
        }
        Function::Count => {
            let (wanted, is_a_word) = (argument(1)?, is_a_word(data, &arguments[0]));
            let times = |item: Option<Outcome>| match (item?, &wanted) {
                (Outcome::Text(text), Outcome::Text(part)) if !is_a_word => {
                    Some(text.matches(part).count())
                }
                (item, _) => item.compare(wanted.clone()).map(|order| order.is_eq().into()),
            };
            return count(each(data, &arguments[0]).map(times).sum::<Option<usize>>()?);
        }
        Function::Distinct if list(0).is_some() => {
            repeated(data, &Vec::from_iter((0..arguments.len()).filter_map(list))).is_none()
        }
        Function::Distinct => match (argument(0)?, arguments.len()) {
            (Outcome::Text(text), 1) => {
                HashSet::<_>::from_iter(text.chars()).len() == text.chars().count()
            }
            (_, all) => (1..all).all(|at| {
                (0..at).all(|other| {
                    argument(at)
                        .zip(argument(other))
                        .is_some_and(|(a, b)| a.compare(b) != Some(Ordering::Equal))
                })
            }),
        },
        Function::Ordered(orders) => match list(0) {
            Some(list) => data.list(list).is_sorted_by(|a, b| allows(orders, a.cmp(b))),
            None => each(data, &arguments[0]).is_sorted_by(|a, b| {
                let order = a.clone().zip(b.clone()).and_then(|(a, b)| a.compare(b));
                order.is_some_and(|order| allows(orders, order))
            }),
        },
        Function::Framed => {
            let Outcome::Text(mark) = argument(1)? else { return None };
            let rows = data.list(list(0)?).iter().map(Value::text);
            is_framed(&Vec::from_iter(rows), mark.chars().next()?)
        }
        Function::Prime => {
            let number = argument(0)?.units(0, false)?.count();
            let is_prime =
                || number > 1 && (2..=number.isqrt()).all(|divisor| number % divisor != 0);
            (number <= MOST_PRIME).then(is_prime)?
        }
        Function::Covers => {
            let (low, high) = bounds(data, list(0)?.field)?;
            HashSet::<_>::from_iter(data.list(list(0)?)).len() == (&high - &low).plus(1).count()
        }
        Function::Permutation => {
            let (items, first) =
                (data.list(list(0)?), data.spec.fields[list(0)?.field].first_vertex());
            let mut seen = vec![false; items.len()];
            let mut places = items.iter().map(|item| vertex(item, first, items.len()));
            places
                .all(|place| place.is_some_and(|place| !std::mem::replace(&mut seen[place], true)))
        }
        Function::Balanced => each(data, &arguments[0])
            .all(|it| matches!(it, Some(Outcome::Text(text)) if is_balanced(text))),
        Function::Symmetric => {
            let items = data.list(list(0)?);
            let letters = Vec::from_iter(items.iter().flat_map(|it| it.text().chars()));
            if letters.is_empty() { is_symmetric(items) } else { is_symmetric(&letters) }
        }
        Function::Graph(shape) => {
            let (vertices, first) = (
                integer(data, &arguments[0])?.count(),
                data.spec.fields[list(1)?.field].first_vertex(),
            );
            let ends = data.list(list(1)?).iter().zip(data.list(list(2)?));
            let edges =
                ends.map(|(u, v)| vertex(u, first, vertices).zip(vertex(v, first, vertices)));
            edges
                .collect::<Option<Vec<_>>>()
                .is_some_and(|edges| graphs::has_shape(shape, vertices, &edges))
        }
    };
    Some(Outcome::truth(holds))
}

fn is_a_word(data: &Data, expr: &Expr) -> bool {
    expr.fields().iter().any(|&field| matches!(data.spec.fields[field].kind, Kind::Words(_)))
}

/// A place at which `lists` have the items that they have at another.
pub fn repeated(data: &Data, lists: &[List]) -> Option<usize> {
    let lists = Vec::from_iter(lists.iter().map(|&list| data.list(list)));
    // Plain numbers sort several times faster.
    if let [only] = lists[..]
        && let Some(mut all) = only.iter().map(Value::small).collect::<Option<Vec<_>>>()
    {
        all.sort_unstable();
        let twice = all.windows(2).find(|pair| pair[0] == pair[1])?[0];
        return only.iter().position(|item| item.small() == Some(twice));
    }
    let row = |place: usize| lists.iter().map(move |list| &list[place]);
    let mut places = Vec::from_iter(0..lists.iter().map(|list| list.len()).min()?);
    places.sort_unstable_by(|&a, &b| row(a).cmp(row(b)));
    places.windows(2).find(|pair| row(pair[0]).eq(row(pair[1]))).map(|pair| pair[0])
}

/// Counted from 0, if it is one of `count` that start at `first`.
fn vertex(value: &Value, first: usize, count: usize) -> Option<usize> {
    usize::try_from(value.small()?).ok()?.checked_sub(first).filter(|&vertex| vertex < count)
}

pub fn is_balanced(text: &str) -> bool {
    let mut open = Vec::new();
    let fits = |c: char| match BRACKETS.iter().find(|pair| pair.0 == c || pair.1 == c) {
        Some(pair) if pair.1 == c => open.pop() == Some(c),
        pair => {
            open.extend(pair.map(|pair| pair.1));
            true
        }
    };
    text.chars().all(fits) && open.is_empty()
}

pub fn is_symmetric<T: PartialEq>(cells: &[T]) -> bool {
    let side = cells.len().isqrt();
    side * side == cells.len()
        && (0..cells.len()).all(|at| cells[at] == cells[at % side * side + at / side])
}

/// The bytes of the letter at `place`, which is counted from 0.
pub fn letter_at(text: &str, place: usize) -> Option<std::ops::Range<usize>> {
    text.char_indices().nth(place).map(|(at, letter)| at..at + letter.len_utf8())
}

pub fn is_framed(rows: &[&str], mark: char) -> bool {
    let is_full = |row: &&str| row.chars().all(|letter| letter == mark);
    rows.first().into_iter().chain(rows.last()).all(is_full)
        && rows.iter().all(|row| row.starts_with(mark) && row.ends_with(mark))
}
