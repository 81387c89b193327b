//! Changes values that have been made, so that a rule on all of them holds.

use super::analysis::compared_call;
use super::data::{Data, Value};
use super::evaluate::{self, Outcome, allows};
use super::integer::Int;
use super::steps::{Expr, Function, Kind, List};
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
        return edit_cells(data, list.field, Some(list), |cells| {
            let side = cells.len().isqrt();
            (0..side * side)
                .filter(|at| at % side < at / side)
                .for_each(|at| cells[at] = cells[at % side * side + at / side].clone());
        });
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
    edit_cells(data, field, list, |cells| {
        let mut places = Vec::from_iter(0..cells.len());
        random.shuffle(&mut places);
        let mut count = cells.iter().filter(|cell| **cell == wanted).count();
        for at in places {
            if allows(orders, count.cmp(&limit)) {
                break;
            }
            let needs_more = count < limit || count == limit && orders[2];
            if needs_more && !spared.contains(&cells[at]) {
                (cells[at], count) = (wanted.clone(), count + 1);
            } else if !needs_more && cells[at] == wanted && !others.is_empty() {
                (cells[at], count) = (others[random.below(others.len())].clone(), count - 1);
            }
        }
    })
}

/// Lends `edit` the items of a list, or the letters of its strings. With no `list`, it is the
/// field's latest value.
fn edit_cells(
    data: &mut Data,
    field: usize,
    list: Option<List>,
    edit: impl FnOnce(&mut [Value]),
) -> Option<()> {
    let is_text = matches!(data.spec.fields[field].kind, Kind::Text(..));
    let items = match list {
        Some(list) => data.list_mut(list),
        None => std::slice::from_mut(data.columns[field].last_mut()?),
    };
    if !is_text {
        edit(items);
        return Some(());
    }
    let text = |value: &Value| {
        if let Value::Text(text) = value { text.to_string() } else { String::new() }
    };
    let letters =
        |item| Vec::from_iter(text(item).chars().map(|c| Value::Text(c.to_string().into())));
    let mut cells = Vec::from_iter(items.iter().flat_map(letters));
    edit(&mut cells);
    let mut cells = cells.iter().map(text);
    for item in items {
        *item =
            Value::Text(String::from_iter(cells.by_ref().take(text(item).chars().count())).into());
    }
    Some(())
}
