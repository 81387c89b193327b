//! A source as words and whole operators, with its brackets paired.

use std::ops::Range;

use crate::model::Source;
use crate::model::tokens::{Token, TokenKind};

const OPERATORS: [&str; 26] = [
    "<<=", ">>=", "**=", "//=", "<=>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=", "-=",
    "*=", "/=", "%=", "|=", "&=", "^=", "<<", ">>", "->", "::", ":=",
];
/// A line with one of these holds nothing that a solver could get wrong.
const BOILERPLATE: [&str; 11] = [
    "#include",
    "#pragma",
    "#if",
    "import ",
    "using namespace",
    "sync_with_stdio",
    ".tie(",
    "__name__",
    "setrecursionlimit",
    "package ",
    "assert",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    C,
    Java,
    Python,
}

impl Dialect {
    pub fn of(extension: &str) -> Option<Self> {
        match extension {
            "c" | "cpp" | "cc" | "cxx" | "c++" | "C" => Some(Self::C),
            "java" => Some(Self::Java),
            "py" => Some(Self::Python),
            _ => None,
        }
    }
}

pub struct Code<'a> {
    pub dialect: Dialect,
    pub source: &'a str,
    pub tokens: Vec<Token<'a>>,
    /// For a bracket, the place of its partner.
    pub partners: Vec<Option<usize>>,
    /// For each token: it is the first of a line, outside all brackets.
    pub starts_line: Vec<bool>,
}

impl<'a> Code<'a> {
    pub fn of(source: &'a Source, dialect: Dialect) -> Self {
        let (text, mut tokens) = (&*source.text, Vec::<Token>::new());
        for token in source.syntax.placed(text) {
            if tokens.last().is_some_and(|last| last.end() > token.at) {
                continue;
            }
            let python = ["**", "//"].into_iter().filter(|_| dialect == Dialect::Python);
            let operator =
                OPERATORS.into_iter().chain(python).find(|it| text[token.at..].starts_with(it));
            tokens.push(Token {
                text: operator.filter(|_| token.kind == TokenKind::Symbol).unwrap_or(token.text),
                ..token
            });
        }
        let (mut partners, mut starts_line, mut open) =
            (vec![None; tokens.len()], Vec::new(), Vec::new());
        for (at, token) in tokens.iter().enumerate() {
            let before = at.checked_sub(1).map(|it| &tokens[it]);
            starts_line.push(
                open.is_empty()
                    && before.is_none_or(|it| {
                        it.text != "\\" && text[it.end()..token.at].contains('\n')
                    }),
            );
            match token.text {
                "(" | "[" | "{" => open.push(at),
                ")" | "]" | "}" => open
                    .pop()
                    .into_iter()
                    .for_each(|start| (partners[start], partners[at]) = (Some(at), Some(start))),
                _ => {}
            }
        }
        Self { dialect, source: text, tokens, partners, starts_line }
    }

    /// Empty outside the source, so that neighbours can be asked for freely.
    pub fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    pub fn before(&self, at: usize) -> &'a str {
        self.text(at.wrapping_sub(1))
    }

    pub fn is_a_word(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == TokenKind::Word)
    }

    /// The bytes of these tokens.
    pub fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].at..self.tokens[tokens.end - 1].end()
    }

    pub fn is_boilerplate(&self, at: usize) -> bool {
        let line = &self.source[lines_around(self.source, self.bytes(at..at + 1))];
        BOILERPLATE.iter().any(|it| line.contains(it))
    }

    /// Whether an operator here has something on its left.
    pub fn is_binary(&self, at: usize) -> bool {
        let before = at.checked_sub(1).map(|it| self.tokens[it]);
        before.is_some_and(|it| it.kind != TokenKind::Symbol || [")", "]"].contains(&it.text))
            && !["return", "case", "in", "if", "else", "and", "or", "not", "operator"]
                .contains(&self.before(at))
    }

    /// Where the `<` at `at` is closed, if it opens the arguments of a type and compares nothing.
    pub fn type_arguments_end(&self, at: usize) -> Option<usize> {
        let mut depth = 0;
        for next in (at..self.tokens.len()).take(60).filter(|_| self.dialect != Dialect::Python) {
            match self.text(next) {
                "<" => depth += 1,
                ">" | ">>" => depth -= self.text(next).len() as i32,
                "," | "::" | "*" | "&" | "." | "?" | "[" | "]" => {}
                "(" | ")"
                    if ["function", "decltype"]
                        .iter()
                        .any(|it| (at - 1..next).any(|at| self.text(at) == *it)) => {}
                _ if self.is_a_word(next) => {}
                _ => return None,
            }
            if depth <= 0 {
                return Some(next);
            }
        }
        None
    }

    /// The end of the operand that starts at `at`, and that only `stops` or a looser mark ends.
    pub fn operand_end(&self, mut at: usize, stops: &[&str]) -> usize {
        let first = at;
        while at < self.tokens.len()
            && !(self.ends_an_operand(at, stops) || at > first && self.is_a_new_statement(at))
        {
            match self.partners[at] {
                Some(partner) if partner < at => break,
                partner => at = partner.unwrap_or(at) + 1,
            }
        }
        at
    }

    /// The start of the operand that ends before `at`.
    pub fn operand_start(&self, mut at: usize) -> usize {
        while at > 0 && !self.ends_an_operand(at - 1, &["}"]) && !self.is_a_new_statement(at) {
            match self.partners[at - 1] {
                Some(partner) if partner >= at => break,
                partner => at = partner.unwrap_or(at - 1),
            }
        }
        at
    }

    fn is_a_new_statement(&self, at: usize) -> bool {
        self.dialect == Dialect::Python && self.starts_line[at]
    }

    fn ends_an_operand(&self, at: usize, stops: &[&str]) -> bool {
        const LOOSER: [&str; 19] = [
            "&&", "||", "and", "or", "?", ":", ";", ",", "=", "+=", "|=", "&=", "return", "if",
            "elif", "else", "while", "for", "->",
        ];
        let text = self.text(at);
        stops.contains(&text)
            || LOOSER.contains(&text) && (text != "->" || self.dialect == Dialect::Java)
    }
}

/// The whole lines that `part` lies on.
pub fn lines_around(text: &str, part: Range<usize>) -> Range<usize> {
    let start = text[..part.start].rfind('\n').map_or(0, |at| at + 1);
    start..text[part.end..].find('\n').map_or(text.len(), |at| part.end + at)
}
