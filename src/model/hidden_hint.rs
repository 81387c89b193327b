//! What a student may be told of a hint about a hidden case.
//!
//! A program can copy its input into its output, the text of an exception, or the number of the line
//! at which it fails. So only our own words, and what was read from its source, are passed on.

use serde::Deserialize;

use super::Message;

const HARMLESS: [&str; 15] = [
    "differs-in-whitespace",
    "differs-in-case",
    "differs-in-composition",
    "differs-in-separator",
    "output-not-utf8",
    "not-flushed",
    "nothing-returned",
    "stack-overflow",
    "memory-was-stack",
    "recursion-limit",
    "module-missing",
    "shared-library",
    "compiler-warned",
    "input-file-ignored",
    "interactor-did-not-close",
];

const KINDS_OF_CRASH: [&str; 27] = [
    "IndexError",
    "KeyError",
    "ValueError",
    "TypeError",
    "NameError",
    "AttributeError",
    "ZeroDivisionError",
    "OverflowError",
    "UnboundLocalError",
    "EOFError",
    "RecursionError",
    "ModuleNotFoundError",
    "ReferenceError",
    "RangeError",
    "IndexOutOfBoundsException",
    "IndexOutOfRangeException",
    "NullPointerException",
    "NumberFormatException",
    "InputMismatchException",
    "NoSuchElementException",
    "ArithmeticException",
    "buffer-overflow",
    "use-after-free",
    "out of bounds",
    "out of range",
    "division by zero",
    "null pointer",
];

pub fn harmless_part(hint: &Message) -> Option<Message> {
    let part = |name: &str| harmless_part(&Message::deserialize(hint.args.get(name)?).ok()?);
    let joined = |first: Option<Message>, second: Option<Message>| {
        first.into_iter().chain(second).reduce(|fault, advice| message!("advised", fault, advice))
    };
    match &*hint.code {
        code if HARMLESS.contains(&code) => Some(hint.clone()),
        "prompt-printed" => Some(message!("prompt-printed-somewhere")),
        "opens-own-file" | "stdin-path-relative" => Some(message!("opens-some-file")),
        "at" => part("fault"),
        "advised" => joined(part("fault"), part("advice")),
        "exception-explained" => joined(part("what"), part("fault")),
        "exception" => {
            let what = hint.args.get("what")?.as_str()?;
            let found = KINDS_OF_CRASH.iter().filter_map(|kind| Some((what.find(kind)?, kind)));
            found.min().map(|(_, kind)| message!("crashed-with", kind))
        }
        _ => None,
    }
}
