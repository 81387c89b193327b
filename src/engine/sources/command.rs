//! The user's own command line as a program.

use std::path::Path;

use super::executable;
use crate::model::command_line;
use crate::model::{Message, Place, Program};
use crate::system::programs;

/// Plain words are run directly, so that no shell's time is charged to the program.
pub fn program(line: &str) -> Result<Program, Message> {
    let words = command_line::split(line)
        .map_err(|error| message!("command-unreadable", error = error.to_string()))?;
    let (name, arguments) = words.split_first().ok_or(message!("command-empty"))?;
    let argv = if needs_a_shell(line, name) {
        programs::in_a_shell(line)
    } else {
        let path = programs::find(name).ok_or_else(|| not_found(name))?;
        let interpreter = executable::check(&path, &executable::start(&path)?)?.unwrap_or_default();
        interpreter
            .into_iter()
            .chain([path.into()])
            .chain(arguments.iter().map(Into::into))
            .collect()
    };
    // Python on Windows would read its input in the system's old encoding.
    let is_needed =
        std::env::consts::FAMILY == "windows" && std::env::var_os("PYTHONUTF8").is_none();
    let env = Vec::from_iter(is_needed.then(|| ("PYTHONUTF8".into(), "1".into())));
    Ok(Program { env, ..Program::new(argv, Place::User) })
}

fn needs_a_shell(line: &str, first_word: &str) -> bool {
    let (mut quote, mut escaped) = (None, false);
    let special = line.chars().any(|c| {
        match (quote, c) {
            _ if std::mem::take(&mut escaped) => {}
            (None | Some('"'), '\\') => escaped = true,
            (None | Some('"'), '$' | '`') => return true,
            (None, '\'' | '"') => quote = Some(c),
            (None, _) => return "|&;<>()*?[~\n".contains(c),
            (Some(open), _) if open == c => quote = None,
            (Some(_), _) => {}
        }
        false
    });
    special || first_word.contains('=') || ["exec", "exit", ":"].contains(&first_word)
}

fn not_found(name: &str) -> Message {
    let advice = if Path::new(name).is_file() {
        message!("write-dot-slash", name)
    } else {
        message!("install-or-give-path")
    };
    message!("not-on-path", name, advice)
}
