//! What people get wrong, token by token.

use std::ops::Range;

use super::change::{Kind, Mutation};
use super::code::{Code, Dialect};

const SWAPS: [(&str, &str, Kind); 29] = [
    ("<", "<=", Kind::Comparison),
    ("<=", "<", Kind::Comparison),
    (">", ">=", Kind::Comparison),
    (">=", ">", Kind::Comparison),
    ("==", "<=", Kind::Comparison),
    ("==", ">=", Kind::Comparison),
    ("!=", "<", Kind::Comparison),
    ("!=", ">", Kind::Comparison),
    ("+", "-", Kind::Operator),
    ("-", "+", Kind::Operator),
    ("*", "+", Kind::Operator),
    ("%", "/", Kind::Operator),
    ("//", "%", Kind::Operator),
    ("+=", "=", Kind::Operator),
    ("-=", "+=", Kind::Operator),
    ("|=", "=", Kind::Operator),
    ("&&", "||", Kind::Operator),
    ("||", "&&", Kind::Operator),
    ("and", "or", Kind::Operator),
    ("or", "and", Kind::Operator),
    ("min", "max", Kind::MinForMax),
    ("max", "min", Kind::MinForMax),
    ("true", "false", Kind::StartingValue),
    ("false", "true", Kind::StartingValue),
    ("True", "False", Kind::StartingValue),
    ("False", "True", Kind::StartingValue),
    ("double", "float", Kind::NarrowerType),
    ("int64_t", "int32_t", Kind::NarrowerType),
    ("uint64_t", "uint32_t", Kind::NarrowerType),
];
const TYPES: [&str; 8] = ["int", "char", "long", "double", "void", "bool", "auto", "const"];

struct Found<'c, 'a> {
    code: &'c Code<'a>,
    all: Vec<Mutation>,
}

pub fn all(code: &Code) -> Vec<Mutation> {
    let (mut found, mut type_ends) = (Found { code, all: Vec::new() }, 0);
    for at in (0..code.tokens.len()).filter(|&at| !code.is_boilerplate(at)) {
        if code.text(at) == "<" && at >= type_ends && at > 0 {
            type_ends = code.type_arguments_end(at).map_or(0, |end| end + 1);
        }
        if at >= type_ends || code.is_a_word(at) {
            found.swap(at);
            found.bound(at);
            found.number(at);
            found.narrow(at);
            found.condition(at);
            found.statement(at);
        }
    }
    found.all
}

impl Found<'_, '_> {
    fn add(&mut self, kind: Kind, tokens: Range<usize>, new: impl ToString) {
        if !tokens.is_empty() && tokens.end <= self.code.tokens.len() {
            self.all.push(Mutation { kind, part: self.code.bytes(tokens), new: new.to_string() });
        }
    }

    /// Puts `more` after the token before `end`.
    fn append(&mut self, end: usize, more: &str) {
        self.add(Kind::OffByOne, end - 1..end, format!("{}{more}", self.code.before(end)));
    }

    fn swap(&mut self, at: usize) {
        let code = self.code;
        let is_apt = match code.text(at) {
            "min" | "max" => code.text(at + 1) == "(",
            "double" => code.before(at) != "long",
            _ if code.is_a_word(at) => true,
            _ => code.is_binary(at) && !TYPES.contains(&code.before(at)),
        };
        for (_, new, kind) in SWAPS.into_iter().filter(|it| it.0 == code.text(at) && is_apt) {
            self.add(kind, at..at + 1, new);
        }
    }

    /// Moves the far side of a comparison, or an end of a Python `range`.
    fn bound(&mut self, at: usize) {
        let code = self.code;
        let shift = match code.text(at) {
            "<" | ">=" => " - 1",
            "<=" | ">" => " + 1",
            "range" if code.dialect == Dialect::Python && code.text(at + 1) == "(" => {
                let first_end = code.operand_end(at + 2, &[]);
                let has_start = code.text(first_end) == ",";
                let end = if has_start { code.operand_end(first_end + 1, &[]) } else { first_end };
                [" - 1", " + 1"].into_iter().for_each(|shift| self.append(end, shift));
                return if has_start {
                    self.append(first_end, " + 1")
                } else {
                    self.add(Kind::OffByOne, at + 1..at + 2, "(1, ")
                };
            }
            _ => return,
        };
        let end = code.operand_end(at + 1, &["<", "<=", ">", ">=", "==", "!=", "<<"]);
        let is_a_number =
            end == at + 2 && code.text(at + 1).starts_with(|c: char| c.is_ascii_digit());
        if code.is_binary(at) && end > at + 1 && !is_a_number {
            self.append(end, shift);
        }
    }

    fn number(&mut self, at: usize) {
        let (code, text) = (self.code, self.code.text(at));
        if text == "=" {
            let end = code.operand_end(at + 1, &[]);
            let is_lowest = code.text(at + 1) == "-" || code.before(end).contains("MIN");
            if is_lowest && end <= at + 7 {
                self.add(Kind::StartingValue, at + 1..end, 0);
            }
        }
        let is_whole = code.before(at) != "." && !code.text(at + 1).starts_with(['.', '\'']);
        let digits = text.trim_end_matches(['l', 'L']);
        let Some(value) = digits.parse::<u64>().ok().filter(|_| {
            is_whole && !(code.before(at) == "return" && text == "0" && code.dialect == Dialect::C)
        }) else {
            return;
        };
        let is_a_size = code.before(at) == "[" && code.text(at + 1) == "]" && value >= 8;
        let (kind, values) = match code.before(at) {
            _ if is_a_size => (Kind::SmallerArray, [Some(value - 1), Some(value / 2)]),
            _ if value >= 100 => (Kind::SmallerArray, [Some(value - 1), Some(value / 10)]),
            "=" => (Kind::StartingValue, [value.checked_sub(1), Some(value + 1)]),
            _ => (Kind::OffByOne, [value.checked_sub(1), Some(value + 1)]),
        };
        let kind = if value > 10_000_000 { Kind::StartingValue } else { kind };
        values
            .into_iter()
            .flatten()
            .for_each(|new| self.add(kind, at..at + 1, format!("{new}{}", &text[digits.len()..])));
        if digits != text && value < 1 << 31 {
            self.add(Kind::NarrowerType, at..at + 1, digits);
        }
    }

    fn narrow(&mut self, at: usize) {
        let code = self.code;
        let mut end = at + 1;
        while ["long", "int"].contains(&code.text(end)) {
            end += 1;
        }
        match code.text(at) {
            _ if code.dialect == Dialect::Python
                || code.before(at) == "long"
                || code.text(end) == "double" => {}
            "long" | "ll" if code.text(at + 1) != "=" && code.before(at) != "define" => {
                self.add(Kind::NarrowerType, at..end, "int")
            }
            // In an array, it is there to save memory.
            "int"
                if code.dialect == Dialect::C
                    && code.is_a_word(at + 1)
                    && code.text(at + 2) == "[" =>
            {
                self.add(Kind::NarrowerType, at..end, "short")
            }
            _ => {}
        }
    }

    /// Drops one side of an `and` or an `or`, or the whole condition of an `if`.
    fn condition(&mut self, at: usize) {
        let code = self.code;
        match (code.text(at), code.dialect) {
            ("&&" | "||" | "and" | "or", _)
                if code.is_binary(at) && !TYPES.contains(&code.before(at)) =>
            {
                let (start, end) = (code.operand_start(at), code.operand_end(at + 1, &[]));
                self.add(Kind::DroppedCondition, at - 1..end, code.before(at));
                if !["&&", "||", "and", "or"].contains(&code.before(start)) {
                    self.add(Kind::DroppedCondition, start..at + 2, code.text(at + 1));
                }
            }
            ("if" | "elif", Dialect::Python) if code.starts_line[at] => {
                let mut end = code.operand_end(at + 1, &[]);
                while ["and", "or"].contains(&code.text(end)) {
                    end = code.operand_end(end + 1, &[]);
                }
                for truth in ["False", "True"] {
                    self.add(Kind::DroppedCondition, at + 1..end, truth);
                }
            }
            ("if", Dialect::C | Dialect::Java) if code.text(at + 1) == "(" => {
                for truth in if code.dialect == Dialect::C { ["0", "1"] } else { ["false", "true"] }
                {
                    self.add(
                        Kind::DroppedCondition,
                        at + 2..code.partners[at + 1].unwrap_or(0),
                        truth,
                    );
                }
            }
            _ => {}
        }
    }

    /// Drops a statement that declares nothing and reads no input.
    fn statement(&mut self, at: usize) {
        let (code, is_python) = (self.code, self.code.dialect == Dialect::Python);
        let head = at.checked_sub(1).and_then(|it| code.partners[it]).map(|open| code.before(open));
        let starts = match is_python {
            true => {
                code.starts_line[at] && !code.source[..code.tokens[at].at].ends_with('\n') && at > 0
            }
            false => {
                [";", "{", "}", "else"].contains(&code.before(at))
                    || code.before(at) == ")" && matches!(head, Some("if" | "for" | "while"))
            }
        };
        const KEYWORDS: [&str; 15] = [
            "if", "elif", "else", "for", "while", "do", "switch", "case", "default", "return",
            "try", "pass", "public", "private", "except",
        ];
        let name = if code.text(at + 1) == "::" { at + 2 } else { at };
        let declares = code.is_a_word(name + 1) && !code.starts_line[name + 1]
            || !is_python
                && (["<", "*", "&", ",", ">", "<=", ">=", "!="].contains(&code.text(name + 1))
                    || code.text(name + 2) == "]");
        if !starts || declares || !code.is_a_word(at) || KEYWORDS.contains(&code.text(at)) {
            return;
        }
        let mut end = at + 1;
        while end < code.tokens.len()
            && (if is_python { !code.starts_line[end] } else { code.text(end) != ";" })
        {
            match code.partners[end] {
                Some(partner) if partner < end || code.text(end) == "{" && !is_python => return,
                partner => end = partner.unwrap_or(end) + 1,
            }
        }
        let reads = (at..end).any(|it| {
            ["cin", "scanf", "input", "readline", "readLine", "nextInt"].contains(&code.text(it))
        });
        if !reads && code.before(end) != ":" {
            self.add(Kind::DroppedStatement, at..end, if is_python { "pass" } else { "" });
        }
    }
}
