//! Puts a message into words, from the catalogue.

use std::sync::LazyLock;
use std::time::Duration;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::Deserialize;
use serde_json::Value;

use crate::model::{Message, units, visible};

/// The words for a `message!` whose arguments are already safe to print, or painted.
macro_rules! say {
    ($($message:tt)*) => { $crate::render::words::raw(&message!($($message)*)) };
}

static CATALOGUE: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| {
    let mut bundle = FluentBundle::new_concurrent(vec!["en".parse().expect("a language")]);
    // Terminals show the marks with which Fluent would isolate an argument.
    bundle.set_use_isolating(false);
    let entries = FluentResource::try_new(include_str!("en.ftl").to_owned());
    bundle.add_resource(entries.expect("the catalogue is valid")).expect("each code is there once");
    let mut add = |name, show: fn(u64) -> String| {
        let function = bundle.add_function(name, move |arguments, _| match arguments {
            [FluentValue::Number(number)] => show(number.value as u64).into(),
            _ => FluentValue::Error,
        });
        function.expect("no code has this name");
    };
    add("COUNT", units::grouped);
    add("SIZE", units::size);
    add("MEMORY", units::memory);
    add("TIME", |nanos| units::time(Duration::from_nanos(nanos)));
    add("LIMIT", |nanos| units::time_limit(Duration::from_nanos(nanos)));
    bundle
});

pub fn read_catalogue() {
    LazyLock::force(&CATALOGUE);
}

/// With users' text as it is. A code from a later release stands for itself.
pub fn raw(message: &Message) -> String {
    let Some(pattern) = CATALOGUE.get_message(&message.code).and_then(|entry| entry.value()) else {
        return message.code.to_string();
    };
    let arguments = message.args.iter().map(|(name, value)| (name, argument(value)));
    let arguments = FluentArgs::from_iter(arguments);
    CATALOGUE.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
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
