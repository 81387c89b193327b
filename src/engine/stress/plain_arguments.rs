//! A function's arguments as plain words, with each list's length before it, so that a description
//! can be guessed for them.

use serde_json::Value;

use crate::model::function::Type;

/// `None` if a value cannot be one word, such as an empty string.
pub fn from_json(input: &[u8]) -> Option<Vec<u8>> {
    fn word(value: &Value) -> Option<String> {
        match value {
            Value::String(text) => {
                Some(text.clone()).filter(|it| !it.is_empty() && !it.contains(char::is_whitespace))
            }
            Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
            _ => None,
        }
    }
    fn lines(value: &Value) -> Option<String> {
        let Value::Array(items) = value else { return Some(word(value)? + "\n") };
        let item = |item| {
            if items[0].is_array() { lines(item) } else { word(item).map(|it| format!(" {it}")) }
        };
        let inside = items.iter().map(item).collect::<Option<String>>()?;
        Some(if inside.ends_with('\n') {
            format!("{}\n{inside}", items.len())
        } else {
            format!("{}{inside}\n", items.len())
        })
    }
    let values = serde_json::Deserializer::from_slice(input).into_iter();
    values.map(|value| lines(&value.ok()?)).collect::<Option<String>>().map(String::into_bytes)
}

/// `None` if the words do not fit the types.
pub fn to_json(plain: &[u8], params: &[Type]) -> Option<Vec<u8>> {
    fn value(words: &mut std::str::SplitWhitespace, kind: &Type) -> Option<Value> {
        let word = words.next()?;
        match kind {
            Type::List(item) => {
                (0..word.parse::<usize>().ok()?).map(|_| value(words, item)).collect()
            }
            Type::Text => Some(word.into()),
            _ => word.parse().ok(),
        }
    }
    let mut words = str::from_utf8(plain).ok()?.split_whitespace();
    let lines = params.iter().map(|kind| Some(format!("{}\n", value(&mut words, kind)?)));
    lines.collect::<Option<String>>().filter(|_| words.next().is_none()).map(String::into_bytes)
}
