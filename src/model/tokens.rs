//! Reads source code as tokens, well enough to tell code from comments and strings.

use super::language::LanguageTable;

/// What a language's table says of its source code.
#[derive(Debug, Default)]
pub struct Syntax {
    /// What opens each kind of comment, and after a space what closes it, if a line feed does not.
    pub comments: Vec<String>,
    /// The same for strings, besides those in ordinary quotes.
    pub strings: Vec<String>,
    /// What marks a string that holds code, and after a space what opens that code.
    pub interpolation: Vec<String>,
    /// Code that marks a file as the one that starts a program.
    pub main: Vec<String>,
    /// In a language whose every file can be run: the words that import another file.
    pub imports: Vec<String>,
    /// Its files use each other through `#include`.
    pub has_includes: bool,
    /// A comment like `# coding: cp949` names the file's encoding.
    pub coding_comment: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Word,
    Symbol,
    String,
    Comment,
    Space,
}

impl Syntax {
    pub fn of(table: &LanguageTable) -> Self {
        let or = |key: &Option<Vec<String>>, usual: &[&str]| {
            key.clone().unwrap_or_else(|| usual.iter().map(|&word| word.to_owned()).collect())
        };
        let imports: &[&str] =
            if table.main.is_none() { &["import", "require", "source"] } else { &[] };
        let comments = or(&table.comments, &["//", "/* */"]);
        let (main, coding_comment) = (or(&table.main, &[]), table.coding_comment == Some(true));
        let has_includes =
            table.headers.iter().flatten().any(|it| it.trim_start_matches('.') == "h");
        let (strings, interpolation) = (or(&table.strings, &[]), or(&table.interpolation, &[]));
        Self {
            comments,
            strings,
            interpolation,
            main,
            has_includes,
            imports: or(&table.imports, imports),
            coding_comment,
        }
    }

    /// Joined again, the tokens are the whole text.
    pub fn tokens<'a>(&self, mut rest: &'a str) -> impl Iterator<Item = (TokenKind, &'a str)> {
        // Each quote, with how much text is left where it could next be closed.
        let mut quotes = ["\"\"\"", "'''", "\"", "'"].map(|quote| (quote, usize::MAX));
        std::iter::from_fn(move || {
            let first = rest.chars().next()?;
            let run = |test: fn(char) -> bool| rest.find(|c| !test(c)).unwrap_or(rest.len());
            let mut string = || {
                let (quote, left) = quotes.iter_mut().find(|(quote, _)| rest.starts_with(quote))?;
                let length = (rest.len() <= *left).then(|| string_length(rest, quote))?;
                length.map_err(|searched| *left = rest.len().saturating_sub(searched)).ok()
            };
            let (kind, length) = if let Some(length) = marked_length(&self.comments, rest) {
                (TokenKind::Comment, length)
            } else if let Some(length) = marked_length(&self.strings, rest) {
                (TokenKind::String, length)
            } else if is_in_word(first) {
                (TokenKind::Word, run(is_in_word))
            } else if first.is_whitespace() {
                (TokenKind::Space, run(char::is_whitespace))
            } else {
                string().map_or((TokenKind::Symbol, first.len_utf8()), |it| (TokenKind::String, it))
            };
            let token;
            (token, rest) = rest.split_at(length);
            Some((kind, token))
        })
    }

    /// Without spaces and comments.
    pub fn code<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let tokens = self
            .tokens(text)
            .filter(|token| !matches!(token.0, TokenKind::Space | TokenKind::Comment));
        tokens.map(|token| token.1).collect()
    }

    /// The same, each with its offset.
    pub fn placed<'a>(&self, text: &'a str) -> Vec<Token<'a>> {
        let placed = self.tokens(text).scan(0, |next, (kind, text)| {
            Some(Token { at: std::mem::replace(next, *next + text.len()), kind, text })
        });
        placed
            .filter(|token| !matches!(token.kind, TokenKind::Space | TokenKind::Comment))
            .collect()
    }

    /// With the code that stands inside strings too, as in Python's `f"{sorted(x)}"`.
    pub fn with_interpolated<'a>(&self, text: &'a str) -> Vec<Token<'a>> {
        let mut all = Vec::<Token>::new();
        for token in self.placed(text) {
            let prefix = all.last().filter(|it| it.end() == token.at && it.text.len() <= 2);
            let prefix = prefix.map_or(String::new(), |it| it.text.to_lowercase());
            let mut marks = self.interpolation.iter().filter_map(|marks| marks.split_once(' '));
            let marks =
                marks.find(|(mark, _)| token.text.starts_with(mark) || prefix.contains(mark));
            all.push(token);
            let Some((_, open)) = marks.filter(|_| token.kind == TokenKind::String) else {
                continue;
            };
            let mut at = 0;
            while let Some(found) = token.text[at..].find(open).filter(|_| !open.is_empty()) {
                at += found + open.len();
                if open == "{" && token.text[at..].starts_with('{') {
                    at += 1;
                    continue;
                }
                let mut depth = 1;
                let length = token.text[at..].find(|c| {
                    depth += i32::from(c == '{') - i32::from(c == '}');
                    depth == 0
                });
                let Some(length) = length else { break };
                let inside = self.placed(&token.text[at..at + length]).into_iter();
                all.extend(inside.map(|it| Token { at: token.at + at + it.at, ..it }));
                at += length;
            }
        }
        all
    }
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub at: usize,
    pub kind: TokenKind,
    pub text: &'a str,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.at + self.text.len()
    }
}

/// The length of the comment or the string that `text` starts with, if one of `kinds` opens it.
fn marked_length(kinds: &[String], text: &str) -> Option<usize> {
    kinds.iter().find_map(|marks| {
        let (open, close) = marks.split_once(' ').unwrap_or((marks, ""));
        let inside = text.strip_prefix(open).filter(|_| !open.is_empty())?;
        let end = inside.find(if close.is_empty() { "\n" } else { close });
        Some(end.map_or(text.len(), |end| open.len() + end + close.len()))
    })
}

pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// A quote may not be closed, as in a Rust lifetime. The error is how far that was looked for.
fn string_length(text: &str, quote: &str) -> Result<usize, usize> {
    let (bytes, mut at) = (text.as_bytes(), quote.len());
    loop {
        match *bytes.get(at).ok_or(at)? {
            b'\\' => at += 2,
            b'\n' if quote.len() == 1 => return Err(at),
            _ if bytes[at..].starts_with(quote.as_bytes()) => return Ok(at + quote.len()),
            _ => at += 1,
        }
    }
}
