//! Reads source code as tokens, well enough to tell code from comments and strings.

use super::language::LanguageTable;

/// What a language's table says of its source code.
#[derive(Debug, Default)]
pub struct Syntax {
    /// What opens each kind of comment, and after a space what closes it, if a line feed does not.
    pub comments: Vec<String>,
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
        Self { comments, main, has_includes, imports: or(&table.imports, imports), coding_comment }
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
            let (kind, length) = if let Some(length) = self.comment_length(rest) {
                (TokenKind::Comment, length)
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

    fn comment_length(&self, text: &str) -> Option<usize> {
        self.comments.iter().find_map(|marks| {
            let (open, close) = marks.split_once(' ').unwrap_or((marks, ""));
            let inside = text.strip_prefix(open).filter(|_| !open.is_empty())?;
            let end = inside.find(if close.is_empty() { "\n" } else { close });
            Some(end.map_or(text.len(), |end| open.len() + end + close.len()))
        })
    }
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
