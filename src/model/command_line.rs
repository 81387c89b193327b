//! Command lines as people type them, and as they are shown for copying.

/// Windows's paths have backslashes, and its shells have quotes of their own.
const IS_WINDOWS: bool = std::path::MAIN_SEPARATOR == '\\';

pub fn split(line: &str) -> Result<Vec<String>, shell_words::ParseError> {
    shell_words::split(&if IS_WINDOWS { keeping_backslashes(line) } else { line.to_owned() })
}

/// As one word of the user's shell.
pub fn quote(word: &str) -> String {
    if IS_WINDOWS { for_windows(word) } else { shell_words::quote(word).into_owned() }
}

pub fn join(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    Vec::from_iter(words.into_iter().map(|word| quote(word.as_ref()))).join(" ")
}

/// A backslash escapes nothing but a quote.
fn keeping_backslashes(line: &str) -> String {
    let (mut kept, mut open, mut rest) = (String::new(), None, line.chars().peekable());
    while let Some(c) = rest.next() {
        kept.push(c);
        match (open, c) {
            (None | Some('"'), '\\') => kept
                .push(rest.next_if(|&c| c == '"' || c == '\'' && open.is_none()).unwrap_or('\\')),
            (None, '"' | '\'') => open = Some(c),
            _ if open == Some(c) => open = None,
            _ => {}
        }
    }
    kept
}

/// For both `cmd` and PowerShell. A character that either would act on between quotes is shown as
/// `?`, since the word may be a student's.
fn for_windows(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"\/:._-=+".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    let safe = word.replace(|c: char| "\"“”„$`%!".contains(c) || c.is_control(), "?");
    format!("\"{safe}{}\"", if safe.ends_with('\\') { "\\" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_a_backslash_is_part_of_a_path() {
        let line = r#"C:\a\b.exe "C:\O'Brien s\x" 'a\b' \\host\c "say \"a\"" d\"#;
        assert_eq!(
            shell_words::split(&keeping_backslashes(line)).unwrap(),
            [r"C:\a\b.exe", r"C:\O'Brien s\x", r"a\b", r"\\host\c", r#"say "a""#, r"d\"]
        );
    }

    #[test]
    fn on_windows_no_word_becomes_a_command() {
        assert_eq!(
            [r"hw\가.c", "a & b.c", "$(calc)%A%\".c", ""].map(for_windows),
            [r"hw\가.c", r#""a & b.c""#, r#""?(calc)?A??.c""#, r#""""#]
        );
    }
}
