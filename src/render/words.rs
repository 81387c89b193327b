//! Puts a message into words, from the catalogue.

use std::time::Duration;

use fluent_bundle::{FluentArgs, FluentValue};
use serde::Deserialize;
use serde_json::Value;

use super::locale::{self, Locale};
use crate::model::{Message, visible};

/// The words for a `message!` whose arguments are already safe to print, or painted.
macro_rules! say {
    ($($message:tt)*) => { $crate::render::words::raw(&message!($($message)*)) };
}

pub fn read_catalogue() {
    Locale::current().catalogue();
}

/// With users' text as it is. A code from a later release stands for itself.
pub fn raw(message: &Message) -> String {
    in_locale(Locale::current(), message).unwrap_or_else(|| message.code.to_string())
}

/// For what programs read.
pub fn english(message: &Message) -> String {
    locale::for_programs(|| raw(message))
}

pub fn in_locale(locale: &Locale, message: &Message) -> Option<String> {
    let catalogue = locale.catalogue();
    let pattern = catalogue.get_message(&message.code)?.value()?;
    let arguments = message.args.iter().map(|(name, value)| (name, argument(value)));
    let arguments = FluentArgs::from_iter(arguments);
    Some(catalogue.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned())
}

/// On one line, and safe to print.
pub fn line(message: &Message) -> String {
    visible(raw(message))
}

/// Empty where there is no message.
pub fn line_or_blank(message: &Option<Message>) -> String {
    message.as_ref().map(line).unwrap_or_default()
}

pub fn lines(messages: &[Message]) -> Vec<String> {
    messages.iter().map(line).collect()
}

fn argument(value: &Value) -> FluentValue<'_> {
    match (value, Duration::deserialize(value)) {
        (Value::Object(_), Ok(time)) => (time.as_nanos() as f64).into(),
        (Value::Number(number), _) => number.as_f64().unwrap_or_default().into(),
        _ => text(value).into(),
    }
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(", "),
        _ => Message::deserialize(value).map_or_else(|_| value.to_string(), |inner| raw(&inner)),
    }
}
