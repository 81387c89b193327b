//! Commands with placeholders. A command is split into words first and filled afterwards, so no
//! file name can change its shape.

use std::ffi::OsString;
use std::path::Path;

use crate::model::Message;
use crate::model::command_line;

const LISTS: [&str; 2] = ["sources", "flags"];
const TEXTS: [&str; 3] = ["build", "main", "class"];
const NUMBERS: [&str; 2] = ["memory", "stack"];

#[derive(Clone, Debug)]
pub struct Template(Vec<Vec<Piece>>);

#[derive(Clone, Debug)]
enum Piece {
    Text(String),
    /// A name, and for a number any operations, done from left to right: `{memory/2+32}`.
    Placeholder(&'static str, Vec<(char, u64)>),
}

#[derive(Clone, Copy)]
pub struct Values<'a> {
    /// The folder that holds the sources and what was built from them.
    pub build: &'a Path,
    pub sources: &'a [String],
    pub flags: &'a [OsString],
    pub main: &'a str,
    pub class: &'a str,
    /// In MiB.
    pub memory: u64,
    pub stack: u64,
}

impl Template {
    pub fn command(line: &str) -> Result<Self, Message> {
        let words = command_line::split(line).map_err(Message::text)?;
        if words.is_empty() {
            return Err(message!("command-empty"));
        }
        words.iter().map(|word| pieces(word)).collect::<Result<_, _>>().map(Self)
    }

    pub fn word(text: &str) -> Result<Self, Message> {
        Ok(Self(vec![pieces(text)?]))
    }

    /// The installed program that the command starts with, unless it starts with what was built.
    pub fn tool(&self) -> Option<&str> {
        match &self.0[0][..] {
            [Piece::Text(tool)] => Some(tool),
            _ => None,
        }
    }

    pub fn uses(&self, placeholder: &str) -> bool {
        self.0
            .iter()
            .flatten()
            .any(|piece| matches!(piece, Piece::Placeholder(name, _) if *name == placeholder))
    }

    pub fn fill(&self, values: Values) -> Vec<OsString> {
        let path = |file: &str| values.build.join(file).into_os_string();
        let piece = |piece: &Piece| match *piece {
            Piece::Text(ref text) => text.into(),
            Piece::Placeholder("build", _) => values.build.into(),
            Piece::Placeholder("main", _) => path(values.main),
            Piece::Placeholder("class", _) => values.class.into(),
            Piece::Placeholder(name, ref operations) => {
                let number = if name == "stack" { values.stack } else { values.memory };
                let apply = |number: u64, operation: &(char, u64)| match *operation {
                    ('+', operand) => number.saturating_add(operand),
                    ('*', operand) => number.saturating_mul(operand),
                    (_, operand) => number.div_ceil(operand.max(1)),
                };
                operations.iter().fold(number, apply).to_string().into()
            }
        };
        let word = |word: &Vec<Piece>| match word[..] {
            [Piece::Placeholder("sources", _)] => {
                values.sources.iter().map(|file| path(file)).collect()
            }
            [Piece::Placeholder("flags", _)] => values.flags.to_vec(),
            _ => vec![word.iter().map(piece).collect()],
        };
        self.0.iter().flat_map(word).collect()
    }
}

/// Braces that hold no plain word, as in a shell's `${1}` or `{ a; b; }`, are left as they are.
fn pieces(word: &str) -> Result<Vec<Piece>, Message> {
    let (mut pieces, mut rest) = (Vec::new(), word);
    while let Some((before, after)) = rest.split_once('{') {
        let inside = after.split_once('}').filter(|(inside, _)| {
            !before.ends_with('$')
                && inside.starts_with(|c: char| c.is_ascii_lowercase())
                && inside.chars().all(|c| c.is_ascii_alphanumeric() || "+*/_".contains(c))
        });
        let Some((inside, after)) = inside else {
            pieces.push(Piece::Text(format!("{before}{{")));
            rest = after;
            continue;
        };
        if LISTS.contains(&inside) && word.len() != inside.len() + 2 {
            return Err(message!("placeholder-not-alone", placeholder = format!("{{{inside}}}")));
        }
        pieces.extend((!before.is_empty()).then(|| Piece::Text(before.to_owned())));
        pieces.push(placeholder(inside)?);
        rest = after;
    }
    pieces.extend((!rest.is_empty()).then(|| Piece::Text(rest.to_owned())));
    Ok(pieces)
}

fn placeholder(text: &str) -> Result<Piece, Message> {
    let known = || LISTS.into_iter().chain(TEXTS).chain(NUMBERS);
    let with_operation = || {
        let (name, rest) = text.split_at(text.find(['+', '*', '/'])?);
        let name = NUMBERS.into_iter().find(|known| *known == name)?;
        let operators = rest.chars().filter(|c| !c.is_ascii_digit());
        let operations = operators
            .zip(rest[1..].split(['+', '*', '/']))
            .map(|(operator, operand)| Some((operator, operand.parse().ok()?)));
        Some(Piece::Placeholder(name, operations.collect::<Option<_>>()?))
    };
    let plain = known().find(|name| *name == text).map(|name| Piece::Placeholder(name, Vec::new()));
    let (placeholder, known) = (format!("{{{text}}}"), Vec::from_iter(known()));
    plain.or_else(with_operation).ok_or_else(|| message!("bad-placeholder", placeholder, known))
}
