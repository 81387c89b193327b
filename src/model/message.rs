//! What grader has to say, as data. `render/locales/en.ftl` has the words for each code.

use std::borrow::Cow;
use std::{fmt, io};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// `message!("output-differs", line, got = token)`. An argument is text, a number, a duration,
/// another message, or a list of these.
macro_rules! message {
    ($code:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::model::Message::new($code)$(.with(stringify!($name), &message!(@ $name $($value)?)))*
    };
    (@ $name:ident) => { $name };
    (@ $name:ident $value:expr) => { $value };
}

/// A fault, a hint or a note.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub code: Cow<'static, str>,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub args: Map<String, Value>,
}

impl Message {
    pub fn new(code: &'static str) -> Self {
        Self { code: code.into(), args: Map::new() }
    }

    pub fn with(mut self, name: &str, value: &(impl Serialize + ?Sized)) -> Self {
        self.args.insert(name.to_owned(), serde_json::to_value(value).unwrap_or_default());
        self
    }

    /// Words that are not ours, such as a checker's or a library's.
    pub fn text(text: impl ToString) -> Self {
        message!("text", text = text.to_string())
    }

    /// This fault, in a file, a case or a program.
    pub fn at(self, place: impl Serialize) -> Self {
        message!("at", place, fault = self)
    }

    /// The code of the fault itself, past the messages that only say where it arose.
    pub fn cause(&self) -> &str {
        let faults =
            std::iter::successors(self.args.get("fault"), |fault| fault["args"].get("fault"));
        faults.filter_map(|fault| fault["code"].as_str()).last().unwrap_or(&self.code)
    }

    /// Calls `visit` on each piece of text in it.
    pub fn edit_texts(&mut self, visit: &mut impl FnMut(&mut String)) {
        let mut open: Vec<_> = self.args.values_mut().collect();
        while let Some(value) = open.pop() {
            match value {
                Value::String(text) => visit(text),
                Value::Array(items) => open.extend(items),
                Value::Object(fields) => open.extend(
                    fields.iter_mut().filter(|field| field.0 != "code").map(|field| field.1),
                ),
                _ => {}
            }
        }
    }
}

/// The first few of `names`, and how many more there are.
pub fn some_of(names: &[impl Serialize]) -> Message {
    let shown = &names[..names.len().min(5)];
    message!("some", shown, more = names.len() - shown.len())
}

/// A message on its way through a library's error, which takes only what can be displayed.
#[derive(Debug)]
pub struct Packed(pub Message);

impl Packed {
    /// The message that was displayed as `text`, or else the library's own words.
    pub fn unpack(text: &str) -> Message {
        serde_json::from_str(text).unwrap_or_else(|_| Message::text(text))
    }
}

impl fmt::Display for Packed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(&self.0).unwrap_or_default())
    }
}

impl std::error::Error for Packed {}

impl From<Message> for io::Error {
    fn from(message: Message) -> Self {
        Self::other(Packed(message))
    }
}

/// An I/O error's own message, or the system's words without the `(os error 2)` that Rust appends.
pub fn reason(error: &io::Error) -> Message {
    match error.get_ref().and_then(|inner| inner.downcast_ref::<Packed>()) {
        Some(packed) => packed.0.clone(),
        None => message!("system-error", reason = error.to_string().split(" (os error").next()),
    }
}
