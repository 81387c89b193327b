//! A file that a solution opened on its author's machine, left in when it was handed in.

use std::path::Path;

use super::compiling::first_with;
use super::place::Place;
use crate::model::command_line;
use crate::model::{Message, NamedFiles, Source, parse_file_name, parse_input_path};
use crate::system::os;

/// What a failed run did with its streams.
pub struct Streams<'a> {
    pub read_stdin: bool,
    pub printed: bool,
    pub stderr: &'a str,
}

/// `commands` are those that built it, which say what macros were defined.
pub fn for_files(
    sources: &[Source],
    commands: &[String],
    files: &NamedFiles,
    streams: &Streams,
) -> Option<Message> {
    let unnamed = files.input.as_ref().filter(|name| {
        let stem = name.split('.').next().unwrap_or(name);
        !sources.is_empty() && !sources.iter().any(|source| source.text.contains(stem))
    });
    if let Some(name) = unnamed {
        return Some(message!("input-file-ignored", name));
    }
    sources.iter().find_map(|source| {
        let code = source.code(true);
        let (line, name, writes) =
            active_lines(&code, commands).into_iter().find_map(|(number, line)| {
                let name = opened_file(line)?;
                let expected = [&files.input, &files.output]
                    .iter()
                    .any(|file| file.as_deref() == Some(name.trim_start_matches("./")));
                let writes = ["\"w", "'w", "ofstream"].iter().any(|sign| line.contains(sign));
                // C fails in silence, and then the unused stream is the evidence. Other languages
                // name the file.
                let unused = if writes {
                    !streams.printed
                } else {
                    !streams.read_stdin && matches!(source.extension(), "c" | "cpp" | "cc" | "cxx")
                };
                (!expected && (unused || streams.stderr.contains(name)))
                    .then_some((number, name, writes))
            })?;
        let place = Place { source, line }.describe();
        if name.ends_with("dev/stdin") {
            return Some(message!("stdin-path-relative", place, name));
        }
        let path = if writes {
            parse_file_name(name.trim_start_matches("./"))
        } else {
            parse_input_path(name)
        };
        let flag = format!(
            "--{}-file {}",
            if writes { "output" } else { "input" },
            command_line::quote(path.as_deref().unwrap_or_default())
        );
        let wanted = match writes {
            true => message!("answer-goes-to", place = files.output.as_deref().unwrap_or("stdout")),
            false => {
                message!("input-comes-from", place = files.input.as_deref().unwrap_or("stdin"))
            }
        };
        let (fault, advice) =
            (message!("opens-own-file", name, wanted, place), message!("give-file-flag", flag));
        Some(if path.is_ok() { message!("advised", fault, advice) } else { fault })
    })
}

fn opened_file(line: &str) -> Option<&str> {
    const OPENERS: [&str; 9] = [
        "ofstream",
        "open(",
        "open (",
        "ifstream",
        "FileInputStream",
        "FileReader",
        "File(",
        "readFileSync",
        "Open(",
    ];
    let rest = &line[OPENERS.iter().find_map(|opener| line.find(opener))?..];
    let quote = rest.chars().find(|&c| c == '"' || c == '\'')?;
    rest.split(quote).nth(1).filter(|name| {
        (name.contains('.') || *name == "dev/stdin") && !os::is_device(Path::new(name))
    })
}

/// The numbered lines that the preprocessor surely keeps.
fn active_lines<'a>(code: &'a str, commands: &[String]) -> Vec<(usize, &'a str)> {
    let defined = |name: &str| {
        commands
            .iter()
            .flat_map(|command| command.split([' ', '=']))
            .any(|word| word.strip_prefix("-D") == Some(name))
            || code.contains(&format!("#define {name}"))
    };
    // For each open conditional, whether this branch is taken; `None` where that is not known.
    let mut branches: Vec<Option<bool>> = Vec::new();
    let mut active = Vec::new();
    for (index, line) in code.lines().enumerate() {
        let mut words = line.trim_start().strip_prefix('#').unwrap_or_default().split_whitespace();
        match (words.next(), words.next()) {
            (Some("ifdef"), Some(name)) => branches.push(Some(defined(name))),
            (Some("ifndef"), Some(name)) => branches.push(Some(!defined(name))),
            (Some("if"), _) => branches.push(None),
            (Some(word @ ("else" | "elif")), _) => {
                let taken = branches.pop().flatten().filter(|_| word == "else");
                branches.push(taken.map(|taken| !taken));
            }
            (Some("endif"), _) => drop(branches.pop()),
            _ if branches.iter().all(|&taken| taken == Some(true)) => {
                active.push((index + 1, line))
            }
            _ => {}
        }
    }
    active
}

/// For an interactor that may think it has closed its output, when its runtime has not.
pub fn for_closed_output(interactor: &[Source]) -> Option<Message> {
    let place = first_with(interactor, |line| {
        line.contains("stdout.close(") || line.contains("stdout.end(")
    })?;
    Some(message!("interactor-did-not-close", place = place.describe()))
}
