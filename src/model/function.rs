//! A problem that asks for a function. Its arguments and its result are written as JSON.

use serde::de::IgnoredAny;

use super::Message;
use super::setting::Setting;
use super::tokens::is_in_word;

/// The file in its work folder to which the function's result is written.
pub const RESULT_FILE: &str = "grader-result.json";
const MOST_NESTING: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: String,
    /// As the problem states them, or else as its cases show them. `None` if there are no cases.
    pub params: Option<Vec<Type>>,
    pub returns: Option<Type>,
    /// The types are the problem's word, and no guess.
    pub are_params_stated: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// Nothing says, as of the items of an empty list.
    Any,
    Int,
    Long,
    Real,
    Bool,
    Text,
    List(Box<Type>),
}

pub fn parse_name(text: &str) -> Result<String, Message> {
    let is_one = text.chars().all(is_in_word) && text.starts_with(|c: char| !c.is_numeric());
    is_one.then(|| text.to_owned()).ok_or_else(|| message!("bad-function-name", text))
}

/// Each token of a JSON text, with its offset. Text that is not JSON has tokens too.
pub fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let is_mark = |byte: &u8| b"[]{},:".contains(byte);
    std::iter::from_fn(move || {
        at += bytes[at..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        let (start, first) = (at, bytes.get(at)?);
        at += 1;
        if *first == b'"' {
            while let Some(&byte) = bytes.get(at).filter(|&&byte| byte != b'"') {
                at += 1 + usize::from(byte == b'\\');
            }
            at = bytes.len().min(at + 1);
        } else if !is_mark(first) {
            at += bytes[at..]
                .iter()
                .take_while(|it| !is_mark(it) && !it.is_ascii_whitespace())
                .count();
        }
        Some((start, &text[start..at]))
    })
}

/// The type of the value on each line that is not blank.
fn argument_types(input: &str) -> Result<Vec<Type>, Message> {
    let filled = input.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    filled
        .map(|(text, line)| Type::of(text).map_err(|fault| message!("in-line", line, fault)))
        .collect()
}

impl Function {
    /// The types in `input`, unless they are not those that the function takes.
    pub fn check_arguments(&self, input: &str) -> Result<Vec<Type>, Message> {
        let found = argument_types(input)?;
        let Some(params) = &self.params else { return Ok(found) };
        if params.len() != found.len() {
            return Err(message!("argument-count", found = found.len(), wanted = params.len()));
        }
        let mut pairs = (1..).zip(params.iter().zip(&found)).filter(|_| self.are_params_stated);
        if let Some((number, (stated, found))) =
            pairs.find(|(_, (stated, found))| !stated.holds(found))
        {
            let (stated, found) = (stated.name(), found.name());
            return Err(message!("argument-of-other-type", number, stated, found));
        }
        Ok(found)
    }
}

impl Type {
    pub fn of(json: &str) -> Result<Self, Message> {
        if let Err(error) = serde_json::from_str::<IgnoredAny>(json) {
            let shown = String::from_iter(json.trim().chars().take(40));
            return Err(message!("not-json", shown, column = error.column()));
        }
        let (mut whole, mut depth) = (Some(Self::Any), 0);
        for (_, token) in tokens(json) {
            depth += usize::from(token == "[");
            depth -= usize::from(token == "]");
            let item = match token {
                _ if depth > MOST_NESTING => {
                    return Err(message!("lists-too-deep", most = MOST_NESTING));
                }
                "{" => return Ok(Self::Any),
                "," | "]" | "null" => continue,
                "[" => Self::Any,
                "true" | "false" => Self::Bool,
                _ if token.starts_with('"') => Self::Text,
                _ if token.parse::<i32>().is_ok() => Self::Int,
                _ if token.contains(['.', 'e', 'E']) => Self::Real,
                _ => Self::Long,
            };
            let part = (0..depth).fold(item, |inner, _| Self::List(inner.into()));
            whole = whole.and_then(|whole| whole.joined(&part));
        }
        Ok(whole.unwrap_or(Self::Any))
    }

    /// The narrowest type that holds both.
    pub fn joined(&self, other: &Self) -> Option<Self> {
        use Type::*;
        Some(match (self, other) {
            (Any, known) | (known, Any) => known.clone(),
            (List(one), List(other)) => List(one.joined(other)?.into()),
            (Int | Long, Real) | (Real, Int | Long) => Real,
            (Int, Long) | (Long, Int) => Long,
            _ if self == other => self.clone(),
            _ => return None,
        })
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.joined(other).as_ref() == Some(self)
    }

    pub fn name(&self) -> String {
        let name = match self {
            Self::List(item) => return item.name() + "[]",
            Self::Any => "any",
            Self::Int => "int",
            Self::Long => "long",
            Self::Real => "double",
            Self::Bool => "bool",
            Self::Text => "string",
        };
        name.to_owned()
    }
}

/// Takes each language's spelling: `int[]`, `vector<int>`, `List[int]` and `[int]` are one type.
impl Setting for Type {
    fn parse(text: &str) -> Result<Self, Message> {
        let spelt = text.replace("std::", "").to_lowercase();
        let spelt = spelt.rsplit(':').next().unwrap_or_default();
        let words = spelt.split(|c: char| !c.is_alphanumeric());
        let is_list = |word: &&str| ["", "list", "vector", "array"].contains(word);
        let depth = spelt.matches(['[', '<']).count();
        let item = match &*words.filter(|word| !is_list(word)).collect::<String>() {
            _ if depth > MOST_NESTING || depth != spelt.matches([']', '>']).count() => None,
            "int" | "integer" => Some(Self::Int),
            "long" | "longlong" | "int64" => Some(Self::Long),
            "double" | "float" | "real" | "number" => Some(Self::Real),
            "bool" | "boolean" => Some(Self::Bool),
            "string" | "str" | "char" => Some(Self::Text),
            _ => None,
        };
        let item = item.ok_or_else(|| message!("bad-type", text))?;
        Ok((0..depth).fold(item, |inner, _| Self::List(inner.into())))
    }
}
