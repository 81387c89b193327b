//! Smaller versions of a function's arguments, which are still JSON of the same types.

use serde_json::Value;

/// Of a long list or string, only so many stretches of each length are tried.
const MOST: usize = 64;

pub fn of(input: &[u8]) -> Vec<Vec<u8>> {
    let values = serde_json::Deserializer::from_slice(input).into_iter().collect();
    let Ok::<Vec<Value>, _>(values) = values else { return Vec::new() };
    let changed = (0..values.len()).flat_map(|at| simpler(&values[at]).map(move |new| (at, new)));
    let written = |(at, new): (usize, Value)| {
        let all =
            values.iter().enumerate().map(|(place, old)| if place == at { &new } else { old });
        String::from_iter(all.map(|value| format!("{value}\n"))).into_bytes()
    };
    // Each is a copy of the whole, so a large input gets only the first few, which cut the most.
    changed.take((64 << 20) / (input.len() + 1) + 2).map(written).collect()
}

fn simpler(value: &Value) -> Box<dyn Iterator<Item = Value> + '_> {
    match value {
        Value::Array(items) => {
            let inside = items.iter().enumerate().take(MOST).flat_map(move |(at, item)| {
                simpler(item).map(move |new| [&items[..at], &[new], &items[at + 1..]].concat())
            });
            Box::new(shorter(items.clone()).chain(inside).map(Value::Array))
        }
        Value::String(text) => {
            Box::new(shorter(text.chars().collect()).map(|it| String::from_iter(it).into()))
        }
        Value::Number(number) => match number.as_i64() {
            Some(old) => {
                let near = [0, old.signum(), old / 2, old - old / 8, old - old.signum()];
                Box::new(near.into_iter().filter(move |&new| new != old).map(Value::from))
            }
            None => {
                let old = number.as_f64().unwrap_or_default();
                Box::new(
                    [0.0, old.trunc()].into_iter().filter(move |&new| new != old).map(Value::from),
                )
            }
        },
        _ => Box::new(std::iter::empty()),
    }
}

/// Without a half, a quarter and so on.
fn shorter<T: Clone>(items: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    let count = items.len();
    let lengths = std::iter::successors(Some(count.div_ceil(2)), |length| Some(length / 2));
    let cuts = lengths.take_while(|&length| length > 0).flat_map(move |length| {
        (0..count).step_by(length).take(MOST).map(move |start| (start, count.min(start + length)))
    });
    cuts.map(move |(start, end)| [&items[..start], &items[end..]].concat())
}
