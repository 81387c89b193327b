//! A submission's source files, and the way back from the names that tools see to the user's own.

use std::sync::Arc;

use super::Clip;
use super::tokens::{Syntax, TokenKind};

#[derive(Clone, Debug)]
pub struct Source {
    /// Its path in the build folder.
    pub staged: String,
    /// Its path as the user knows it.
    pub shown: String,
    /// As UTF-8 with LF line endings.
    pub text: String,
    pub syntax: Arc<Syntax>,
}

impl Source {
    pub fn extension(&self) -> &str {
        self.staged.rsplit_once('.').map_or("", |(_, extension)| extension)
    }

    /// The text with comments blanked out, and string contents too unless `keep_strings`. Every
    /// byte keeps its offset.
    pub fn code(&self, keep_strings: bool) -> String {
        let mut code = String::new();
        for (kind, token) in self.syntax.tokens(&self.text) {
            match kind == TokenKind::Comment || kind == TokenKind::String && !keep_strings {
                true => {
                    code.extend(token.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }))
                }
                false => code += token,
            }
        }
        code
    }

    /// Makes `changes`, which do not overlap. Every line keeps its number.
    pub fn edit(&mut self, mut changes: Vec<(std::ops::Range<usize>, String)>) {
        changes.sort_by_key(|change| change.0.start);
        let (mut text, mut at) = (String::new(), 0);
        for (part, new) in changes {
            let Some(kept) = self.text.get(at..part.start) else { continue };
            text.extend([kept, &new]);
            text.extend(self.text[part.clone()].matches('\n'));
            at = part.end;
        }
        self.text = text + &self.text[at..];
    }

    pub fn file_name(&self) -> &str {
        self.staged.rsplit('/').next().unwrap_or_default()
    }

    pub fn stem(&self) -> &str {
        let name = self.staged.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }
}

/// Rewrites staged paths in a tool's messages as the user's own.
#[derive(Clone, Debug, Default)]
pub struct Renaming {
    /// Whole names, longest first, each with what it becomes.
    names: Vec<(String, String)>,
    /// The same for the ends of paths: a compiler may record where the build was while it was made.
    endings: Vec<(String, String)>,
}

impl Renaming {
    /// `folder` is where `sources` were staged.
    pub fn new(sources: &[Source], folder: &str) -> Self {
        let mut pairs = Vec::new();
        for Source { staged, shown, .. } in sources {
            let file = staged.rsplit('/').next().unwrap_or(staged);
            let forms = [
                format!("{folder}/./{staged}"),
                format!("{folder}/{staged}"),
                format!("./{staged}"),
                staged.clone(),
                file.to_owned(),
            ];
            // Windows's tools write either kind of slash, or mix them.
            let backward = [folder, "."].map(|top| {
                [format!("{top}\\{staged}"), format!("{top}\\{}", staged.replace('/', "\\"))]
            });
            let backward = backward.into_iter().flatten().filter(|_| folder.contains('\\'));
            pairs.extend(forms.into_iter().chain(backward).map(|form| (form, shown.clone())));
        }
        pairs.sort_by_key(|(form, _)| std::cmp::Reverse(form.len()));
        let last = folder.rsplit('/').next().unwrap_or(folder);
        let ending =
            |source: &Source| (format!("/{last}/{}:", source.staged), format!("{}:", source.shown));
        Self { names: pairs, endings: sources.iter().map(ending).collect() }
    }

    pub fn clip(&self, clip: &Clip) -> Clip {
        match clip.omitted {
            0 => Clip { head: self.apply(&clip.kept()), ..Clip::default() },
            omitted => Clip { head: self.apply(&clip.head), omitted, tail: self.apply(&clip.tail) },
        }
    }

    fn apply(&self, text: &[u8]) -> Vec<u8> {
        let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-/".contains(byte);
        let (mut renamed, mut at) = (Vec::new(), 0);
        while at < text.len() {
            // A compiler quotes a line of the source as `  3 | …`, and that must stay as it is.
            let mut lines = text[at..].split_inclusive(|&byte| byte == b'\n');
            if (at == 0 || text[at - 1] == b'\n')
                && let Some(quoted) = lines.next().filter(|it| is_quoted(it))
            {
                renamed.extend_from_slice(quoted);
                at += quoted.len();
                continue;
            }
            if let Some((ending, shown)) =
                self.endings.iter().find(|pair| text[at..].starts_with(pair.0.as_bytes()))
            {
                renamed.truncate(
                    renamed.iter().rposition(u8::is_ascii_whitespace).map_or(0, |space| space + 1),
                );
                renamed.extend_from_slice(shown.as_bytes());
                at += ending.len();
                continue;
            }
            let starts_name = at == 0 || !in_name(&text[at - 1]) || text[..at].ends_with(b"://");
            let found = self.names.iter().filter(|_| starts_name).find(|(form, _)| {
                text[at..].starts_with(form.as_bytes())
                    && !text.get(at + form.len()).is_some_and(in_name)
            });
            let (length, shown) =
                found.map_or((1, &text[at..=at]), |(form, shown)| (form.len(), shown.as_bytes()));
            renamed.extend_from_slice(shown);
            at += length;
        }
        renamed
    }
}

fn is_quoted(line: &[u8]) -> bool {
    let rest = line.trim_ascii_start();
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0 && rest[digits..].starts_with(b" | ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(staged: &str, text: &str) -> Source {
        Source {
            staged: staged.into(),
            shown: "내 풀이.c".into(),
            text: text.into(),
            syntax: Syntax::of(&Default::default()).into(),
        }
    }

    #[test]
    fn comments_and_strings_are_blanked_in_place() {
        let source = source("a.c", "a /* 합\n*/ \"x\\\"//\" '\"' 1'000 // b\nc");
        assert_eq!(source.code(false), "a       \n               1'000     \nc");
        assert_eq!(source.code(true), "a       \n   \"x\\\"//\" '\"' 1'000     \nc");
    }

    #[test]
    fn only_whole_names_are_renamed() {
        let renaming = Renaming::new(&[source("main.c", "")], "/b");
        let renamed = renaming.apply(b"./main.c:1 /b/main.c (main.c) domain.c main.cc /usr/main.c");
        assert_eq!(
            str::from_utf8(&renamed),
            Ok("내 풀이.c:1 내 풀이.c (내 풀이.c) domain.c main.cc /usr/main.c")
        );
    }
}
