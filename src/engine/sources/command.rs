//! The user's own command line as a program.

use std::path::{Path, PathBuf};

use super::executable;
use crate::model::{Place, Program};

/// Plain words are run directly, so that no shell's time is charged to the program.
pub fn program(line: &str) -> Result<Program, String> {
    let words = shell_words::split(line).map_err(|error| format!("{error} in this command"))?;
    let (name, arguments) = words.split_first().ok_or("the command is empty")?;
    let argv = if needs_a_shell(line, name) {
        vec!["/bin/sh".into(), "-c".into(), line.into()]
    } else {
        let path = find(name).ok_or_else(|| not_found(name))?;
        let interpreter = executable::check(&path, &executable::start(&path)?)?.unwrap_or_default();
        interpreter
            .into_iter()
            .chain([path.into()])
            .chain(arguments.iter().map(Into::into))
            .collect()
    };
    Ok(Program::new(argv, Place::User))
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

/// The executable that a shell would run for `name`.
pub fn find(name: &str) -> Option<PathBuf> {
    candidates(name).into_iter().find(|path| name.contains('/') || executable::is_program(path))
}

/// Where a shell would look for `name`, in order.
pub fn candidates(name: &str) -> Vec<PathBuf> {
    if name.contains('/') {
        return vec![name.into()];
    }
    let folders =
        std::env::var_os("PATH").unwrap_or_else(|| crate::system::process::SYSTEM_PATH.into());
    std::env::split_paths(&folders).map(|folder| folder.join(name)).collect()
}

fn not_found(name: &str) -> String {
    let advice = if Path::new(name).is_file() {
        format!("for the file in this folder, write ./{name}")
    } else {
        "install it, or give its path".to_owned()
    };
    format!("no program named `{name}` is on the PATH; {advice}")
}
