//! A Jupyter notebook as the Python program that its code cells make.

use serde::Deserialize;

use super::tokens::TokenKind;
use super::units::MIB;
use super::{BUILT_IN, Message, Syntax};

pub const EXTENSION: &str = "ipynb";
/// Pictures among its outputs make a notebook far larger than its code.
pub const MAX_BYTES: u64 = 128 * MIB;
/// Magics that only watch the code that they stand before.
const WATCHING: [&str; 4] = ["time", "timeit", "capture", "prun"];

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
    #[serde(default)]
    metadata: Metadata,
}

#[derive(Default, Deserialize)]
struct Metadata {
    kernelspec: Option<Kernel>,
}

#[derive(Deserialize)]
struct Kernel {
    language: Option<String>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Option<Text>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Text {
    Whole(String),
    Lines(Vec<String>),
}

/// The extension that stands for a file's language.
pub fn as_source(extension: String) -> String {
    if extension == EXTENSION { "py".to_owned() } else { extension }
}

pub fn script(bytes: &[u8]) -> Result<Vec<u8>, Message> {
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    let Notebook { cells, metadata } = serde_json::from_slice(bytes)
        .map_err(|error| message!("notebook-damaged", error = error.to_string()))?;
    let language = metadata.kernelspec.and_then(|kernel| kernel.language);
    if let Some(language) = language.filter(|it| !it.to_lowercase().starts_with("python")) {
        return Err(message!("notebook-not-python", language));
    }
    let syntax = Syntax::of(&BUILT_IN["python"].language);
    let code =
        cells.into_iter().filter(|cell| cell.cell_type == "code").filter_map(|cell| cell.source);
    let code = code.map(|text| match text {
        Text::Whole(text) => text,
        Text::Lines(lines) => lines.concat(),
    });
    let cells = Vec::from_iter(code.map(|cell| cell.replace('\r', "")));
    let has_own_display = cells.iter().any(|cell| cell.contains("def display"));
    Ok(String::from_iter(cells.iter().map(|cell| without_magics(cell, &syntax, has_own_display)))
        .into())
}

/// Ends with a line feed, unless nothing is left.
fn without_magics(cell: &str, syntax: &Syntax, has_own_display: bool) -> String {
    let whole_cell =
        cell.trim_start().strip_prefix("%%").and_then(|it| it.split_whitespace().next());
    if cell.trim().is_empty() || whole_cell.is_some_and(|magic| !WATCHING.contains(&magic)) {
        return String::new();
    }
    let cell = &textwrap::dedent(cell);
    let (mut script, mut rest) = (String::new(), &**cell);
    while !rest.is_empty() {
        let line = rest.split_inclusive('\n').next().unwrap_or(rest);
        let (indent, code) = (&line[..line.len() - line.trim_start().len()], line.trim());
        let is_assigned = code.split_once('=').is_some_and(|(name, value)| {
            name.trim().chars().all(super::tokens::is_in_word)
                && value.trim_start().starts_with(['!', '%'])
        });
        let is_help = code.ends_with('?') && !code.contains(['#', ' ', '"', '\'']);
        let is_a_command =
            ["pip install ", "conda install ", "cd ", "ls "].iter().any(|it| code.starts_with(it))
                && !code.contains('=');
        let mut length = line.len();
        if let Some(timed) = code.strip_prefix("%time ") {
            script.extend([indent, timed.trim_start(), "\n"]);
        } else if code.starts_with(['%', '!', '?']) || is_assigned || is_help || is_a_command {
            script.extend([indent, "pass\n"]);
            while rest[..length].ends_with("\\\n") && length < rest.len() {
                length += rest[length..].split_inclusive('\n').next().map_or(0, str::len);
            }
        } else if code.starts_with("display(") && !has_own_display {
            script.extend([indent, "pass\n"]);
            length = indent.len() + statement_length(&rest[indent.len()..], syntax);
        } else {
            let statement;
            (statement, rest) = rest.split_at(statement_length(rest, syntax));
            script += statement;
            continue;
        }
        rest = &rest[length..];
    }
    let script = script.trim_end();
    match whole_cell {
        Some("capture") => format!(
            "import sys as _sys, io as _io; _sys.stdout = _io.StringIO()\n{script}\n_sys.stdout = _sys.__stdout__\n"
        ),
        _ => format!("{script}\n"),
    }
}

/// Inside brackets or a string, a line may start with `%` or `!=` and be Python.
fn statement_length(text: &str, syntax: &Syntax) -> usize {
    let (mut at, mut depth) = (0, 0usize);
    for (kind, token) in syntax.tokens(text) {
        match (token, token.find('\n')) {
            ("(" | "[" | "{", _) => depth += 1,
            (")" | "]" | "}", _) => depth = depth.saturating_sub(1),
            (_, Some(end))
                if kind == TokenKind::Space && depth == 0 && !text[..at].ends_with('\\') =>
            {
                return at + end + 1;
            }
            _ => {}
        }
        at += token.len();
    }
    at
}
