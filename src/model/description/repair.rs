//! Changes values that have been made, so that a rule on all of them holds.

use std::cmp::Ordering;

use super::analysis::{compared_call, fixed_letter};
use super::data::{Data, Value};
use super::evaluate::{self, Outcome, allows};
use super::integer::Int;
use super::steps::{Expr, Function, Kind};
use crate::model::random::Random;

/// `spared` are the values that earlier rules have counted. The caller checks whether it worked.
pub fn repair(
    data: &mut Data,
    condition: &Expr,
    spared: &mut Vec<Value>,
    random: &mut Random,
) -> Option<()> {
    // Numbers are made in order, and strings are put in order here.
    if let Expr::Call(Function::Ordered(orders), arguments) = condition
        && let [Expr::List(list)] = arguments[..]
    {
        data.list_mut(list).sort_by(|a, b| if orders[0] { a.cmp(b) } else { b.cmp(a) });
        return Some(());
    }
    if let Expr::Call(Function::Ordered(orders), arguments) = condition {
        return sort_rounds(data, &arguments[0], orders[0]);
    }
    if let Some((string, place, letter)) = fixed_letter(condition) {
        return set_letter(data, string, place, letter);
    }
    if let Expr::Call(Function::Framed, arguments) = condition
        && let [Expr::List(list), Expr::Text(mark)] = &arguments[..]
    {
        frame(data.list_mut(*list), mark.chars().next()?);
        spared.push(Value::Text(mark.as_str().into()));
        return Some(());
    }
    if let Expr::Call(Function::Covers, arguments) = condition
        && let [Expr::List(list)] = arguments[..]
    {
        let ((low, high), items) = (evaluate::bounds(data, list.field)?, data.list_mut(list));
        let mut places = Vec::from_iter(0..items.len());
        random.shuffle(&mut places);
        places.truncate((&high - &low).plus(1).count());
        places
            .into_iter()
            .zip(0..)
            .for_each(|(at, step)| items[at] = Value::Number(low.plus(step)));
        return Some(());
    }
    if let Expr::Call(Function::Symmetric, arguments) = condition {
        let [Expr::List(list)] = arguments[..] else { return None };
        let is_text = matches!(data.spec.fields[list.field].kind, Kind::Text(..));
        match data.list_mut(list) {
            rows if is_text => edit_letters(rows, mirror),
            items => mirror(items),
        }
        return Some(());
    }
    let ([counted, wanted], orders, limit) = compared_call(condition, Function::Count)? else {
        return None;
    };
    let (field, list) = match *counted {
        Expr::List(list) => (list.field, Some(list)),
        Expr::Field(field) => (field, None),
        _ => return None,
    };
    let (own, limit) = (&data.spec.fields[field], evaluate::integer(data, limit)?.count());
    let wanted = match evaluate::evaluate(data, wanted, 0)? {
        Outcome::Text(text) => Value::Text(text.into()),
        number => Value::Number(number.units(own.decimals(), false)?),
    };
    let mut others: Vec<_> = match &own.kind {
        Kind::Text(alphabet, _) => {
            alphabet.iter().take(100).map(|c| Value::Text(c.to_string().into())).collect()
        }
        Kind::Words(words) => words.iter().map(|word| Value::Text(word.as_str().into())).collect(),
        _ => {
            let (low, high) = evaluate::bounds(data, field)?;
            (0..20).map(|_| Value::Number(Int::uniform(&low, &high, random))).collect()
        }
    };
    spared.push(wanted.clone());
    others.retain(|other| !spared.contains(other));
    let is_text = matches!(own.kind, Kind::Text(..));
    let items = match list {
        Some(list) => data.list_mut(list),
        None => std::slice::from_mut(data.columns[field].last_mut()?),
    };
    if !is_text {
        recount(items, (&wanted, orders, limit), spared, &others, random);
        return Some(());
    }
    let letter = |value: &Value| value.text().parse::<char>().ok();
    let [spared, others] = [spared, &others].map(|it| Vec::from_iter(it.iter().filter_map(letter)));
    let wanted = letter(&wanted)?;
    edit_letters(items, |cells| recount(cells, (&wanted, orders, limit), &spared, &others, random));
    Some(())
}

/// Makes a square the same on both sides of its diagonal.
fn mirror<T: Clone>(cells: &mut [T]) {
    let side = cells.len().isqrt();
    (0..side * side)
        .filter(|at| at % side < at / side)
        .for_each(|at| cells[at] = cells[at % side * side + at / side].clone());
}

/// Changes cells at random, until the count of `wanted` compares with `limit` as `orders` allow.
fn recount<T: Clone + PartialEq>(
    cells: &mut [T],
    (wanted, orders, limit): (&T, [bool; 3], usize),
    spared: &[T],
    others: &[T],
    random: &mut Random,
) {
    let mut places = Vec::from_iter(0..cells.len());
    random.shuffle(&mut places);
    let mut count = cells.iter().filter(|cell| *cell == wanted).count();
    for at in places {
        if allows(orders, count.cmp(&limit)) {
            break;
        }
        let needs_more = count < limit || count == limit && orders[2];
        if needs_more && !spared.contains(&cells[at]) {
            (cells[at], count) = (wanted.clone(), count + 1);
        } else if !needs_more && cells[at] == *wanted && !others.is_empty() {
            (cells[at], count) = (others[random.below(others.len())].clone(), count - 1);
        }
    }
}

/// Puts the rounds that `key` is worked out from in its order.
fn sort_rounds(data: &mut Data, key: &Expr, rises: bool) -> Option<()> {
    let keys = evaluate::each(data, key).collect::<Option<Vec<_>>>()?;
    let mut order = Vec::from_iter(0..keys.len());
    order.sort_by(|&a, &b| keys[a].clone().compare(keys[b].clone()).unwrap_or(Ordering::Equal));
    if !rises {
        order.reverse();
    }
    let block = data.spec.fields[key.open_lists().first()?.field].block;
    for (field, column) in data.spec.fields.iter().zip(&mut data.columns) {
        if field.block == block && !matches!(field.kind, Kind::Index) {
            let rounds = column.split_off(column.len().checked_sub(order.len())?);
            column.extend(order.iter().map(|&at| rounds[at].clone()));
        }
    }
    Some(())
}

fn set_letter(data: &mut Data, string: &Expr, place: &Expr, letter: &str) -> Option<()> {
    let from_zero = |place| evaluate::integer(data, place)?.count().checked_sub(1);
    let place = from_zero(place)?;
    let value = match string {
        Expr::Field(field) => data.columns[*field].last_mut()?,
        Expr::Item(list, row) => {
            let row = from_zero(row)?;
            data.list_mut(*list).get_mut(row)?
        }
        _ => return None,
    };
    let mut text = value.text().to_owned();
    text.replace_range(evaluate::letter_at(&text, place)?, letter);
    *value = Value::Text(text.into());
    Some(())
}

fn frame(rows: &mut [Value], mark: char) {
    let height = rows.len();
    for (row, value) in (1..).zip(rows) {
        let width = value.text().chars().count();
        let cell = |(column, letter)| {
            if [1, height].contains(&row) || [1, width].contains(&column) { mark } else { letter }
        };
        *value = Value::Text(String::from_iter((1..).zip(value.text().chars()).map(cell)).into());
    }
}

/// Lends `edit` the letters of all the `strings`.
fn edit_letters(strings: &mut [Value], edit: impl FnOnce(&mut [char])) {
    let mut letters = Vec::from_iter(strings.iter().flat_map(|it| it.text().chars()));
    edit(&mut letters);
    let mut letters = letters.into_iter();
    for string in strings {
        let length = string.text().chars().count();
        *string = Value::Text(String::from_iter(letters.by_ref().take(length)).into());
    }
}
