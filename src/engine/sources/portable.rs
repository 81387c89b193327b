//! Mends, in the copy that is built, what works in C and C++ only on its author's machine.

use std::path::Path;

use super::imports::directive;
use super::usage::Paths;
use crate::model::tokens::TokenKind;
use crate::model::{Message, Source};
use crate::system::{names, programs};

/// Points each include at the header that an IDE would find: in another folder of the project, or
/// under another letter case. Returns a note for each.
pub fn find_headers(files: &mut [Source]) -> Vec<Message> {
    let all = Vec::from_iter(files.iter());
    let (paths, mut changes) = (Paths::new(&all), Vec::new());
    for (at, source) in all.iter().enumerate() {
        for (written, name) in source.code(true).lines().filter_map(directive) {
            let beside =
                names::without_parent_steps(&Path::new(&source.staged).with_file_name(&name));
            let beside = beside.strip_prefix(".").unwrap_or(&beside);
            let is_quoted = written.starts_with('"');
            let [found] = paths.find(at, &name.replace('\\', "/"), false)[..] else { continue };
            let header = &all[found].staged;
            let is_found_anyway =
                is_quoted && beside == Path::new(header) || programs::has_header(&name);
            let is_meant =
                name.contains('.') && (is_quoted || format!("/{header}").contains("/include/"));
            if is_meant && !is_found_anyway {
                let path = "../".repeat(source.staged.matches('/').count()) + header;
                let note =
                    message!("header-found", name, shown = source.shown, header = all[found].shown);
                changes.push((at, written, format!("\"{path}\""), note));
            }
        }
    }
    let change = |(at, written, path, note): (usize, String, String, Message)| {
        let is_it = |line: &str| directive(line).is_some_and(|found| found.0 == written);
        let mend = |line: &str| {
            if is_it(line) { line.replacen(&written, &path, 1) } else { line.to_owned() }
        };
        files[at].text = files[at].text.split_inclusive('\n').map(mend).collect();
        note
    };
    changes.into_iter().map(change).collect()
}

/// In C, `void main` and a bare `return` in `main` leave the exit code to chance. Both are made to
/// give 0.
pub fn settle_exit_code(source: &mut Source) -> Option<Message> {
    let mut tokens = Vec::from_iter(source.syntax.tokens(&source.text));
    let is_code = |at: &usize| !matches!(tokens[*at].0, TokenKind::Space | TokenKind::Comment);
    let code = Vec::from_iter((0..tokens.len()).filter(is_code));
    let mut changes = Vec::new();
    let word = |index: usize| code.get(index).map_or("", |&at| tokens[at].1);
    // The depth of braces within `main`, once its name has been passed.
    let (mut inside, mut is_void, mut is_returning) = (None::<usize>, false, false);
    for (index, &at) in code.iter().enumerate() {
        match (word(index), inside) {
            ("void", None) if word(index + 1) == "main" && word(index + 2) == "(" => {
                is_void = true;
                changes.push((at, "int "))
            }
            ("main", None) if word(index + 1) == "(" => inside = Some(0),
            (";", Some(0)) | ("}", Some(0 | 1)) => inside = None,
            ("{", Some(depth)) => inside = Some(depth + 1),
            ("}", Some(depth)) => inside = Some(depth - 1),
            ("return", Some(_)) if word(index + 1) == ";" => changes.push((at, "return 0")),
            ("return", Some(_)) => is_returning = is_void,
            (";", Some(_)) if std::mem::take(&mut is_returning) => changes.push((at, ", 0;")),
            _ => {}
        }
    }
    changes.first()?;
    changes.into_iter().for_each(|(at, text)| tokens[at].1 = text);
    let text = tokens.into_iter().map(|token| token.1).collect();
    source.text = text;
    Some(message!("main-made-int", shown = source.shown))
}
