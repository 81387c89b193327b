//! Makes C and C++ that only Visual Studio accepts build everywhere.

use std::collections::{BTreeSet, HashSet};

use super::imports::directive;
use super::{outline, portable};
use crate::model::tokens::{Token, TokenKind};
use crate::model::{Message, Source};

pub const HEADER_NAME: &str = "grader-classroom.h";
/// Each of its parts is turned on by a macro with this prefix and the word that it supplies.
const SWITCH: &str = "GRADER_USES_";
const HEADER: &str = include_str!("../harness/classroom.h");
const WINDOWS_HEADERS: [&str; 11] = [
    "conio.h",
    "windows.h",
    "stdafx.h",
    "pch.h",
    "tchar.h",
    "targetver.h",
    "sdkddkver.h",
    "crtdbg.h",
    "process.h",
    "io.h",
    "malloc.h",
];
/// Visual Studio's headers include one another more freely than GCC's.
const IMPLIED: [(&str, &str); 10] = [
    ("stdio.h", "printf scanf puts getchar putchar fgets fopen sprintf"),
    ("stdlib.h", "malloc calloc realloc free exit atoi atof rand srand qsort"),
    ("string.h", "strlen strcpy strncpy strcat strcmp strncmp strchr strstr strtok memset memcpy"),
    ("math.h", "sqrt pow fabs floor ceil round sin cos tan log log10 exp fmod"),
    ("ctype.h", "isalpha isdigit isalnum isspace isupper islower toupper tolower"),
    ("limits.h", "INT_MAX INT_MIN UINT_MAX LONG_MAX LLONG_MAX LLONG_MIN"),
    ("float.h", "DBL_MAX DBL_MIN FLT_MAX FLT_MIN DBL_EPSILON"),
    ("time.h", "time clock"),
    ("locale.h", "setlocale"),
    ("iostream", "cin cout"),
];
/// Linux's and macOS's standard headers declare these, and a beginner may too.
const UNRESERVED: [&str; 5] = ["index", "random", "y1", "getline", "select"];
/// What a beginner has the console do.
const CONSOLE_COMMANDS: [&str; 6] = ["pause", "cls", "color", "title", "mode", "chcp"];

/// Changes `files`. Returns the header that they need before all else, and a note of what was not
/// standard in those that are `the_students`.
pub fn adapt(
    files: &mut [Source],
    the_students: impl Fn(&Source) -> bool,
) -> (Option<String>, Option<Message>) {
    let own_files = HashSet::<_>::from_iter(files.iter().map(|it| it.file_name().to_lowercase()));
    let (mut switches, mut remarks) = (BTreeSet::new(), Vec::new());
    for file in files.iter_mut() {
        let mut found = mend_includes(file, &own_files);
        if found.iter().any(|it| it.eq_ignore_ascii_case("<windows.h>")) {
            switches.insert(format!("#define {SWITCH}windows_h\n"));
        }
        found.extend(mend_formats(file));
        found.extend(portable::settle_exit_code(file).map(|_| "void main".to_owned()));
        remarks.extend(found.into_iter().filter(|_| the_students(file)));
    }
    free_names(files, &the_students);
    let tokens = Vec::from_iter(files.iter().map(|it| it.syntax.placed(&it.text)));
    let mut own =
        HashSet::<_>::from_iter(files.iter().flat_map(outline::definitions).map(|it| it.name));
    own.extend(
        tokens
            .iter()
            .flat_map(|it| it.windows(2))
            .filter(|it| it[0].text == "define")
            .map(|it| it[1].text),
    );
    let supplied =
        HashSet::<_>::from_iter(HEADER.split(SWITCH).filter_map(|it| it.split([')', '\n']).next()));
    let lines = files.iter().flat_map(|file| file.text.lines());
    let included = HashSet::<_>::from_iter(lines.filter_map(directive).map(|it| it.1));
    for (file, tokens) in files.iter().zip(&tokens) {
        for (at, token) in tokens.iter().enumerate().filter(|it| it.1.kind == TokenKind::Word) {
            let is_a_member = at > 0 && tokens[at - 1].text == ".";
            let remark = if own.contains(token.text) || is_a_member {
                None
            } else if supplied.contains(token.text) {
                let is_an_alias =
                    at > 1 && tokens[at - 2].text == "define" && token.text.ends_with("_s");
                let used = is_an_alias
                    .then(|| token.text.to_owned())
                    .or_else(|| nonstandard_use(&tokens[at..], file.extension() == "c"));
                used.inspect(|_| _ = switches.insert(format!("#define {SWITCH}{}\n", token.text)))
            } else {
                let header = implied_header(&tokens[at..], &included)
                    .filter(|it| it.contains('.') || file.extension() != "c");
                switches.extend(header.map(|header| format!("#include <{header}>\n")));
                header.map(|header| format!("{} (#include <{header}>)", token.text))
            };
            remarks.extend(remark.filter(|_| the_students(file)));
        }
    }
    let mut seen = HashSet::new();
    remarks.retain(|remark| seen.insert(remark.clone()));
    let header = (!switches.is_empty()).then(|| String::from_iter(switches) + HEADER);
    (header, (!remarks.is_empty()).then(|| message!("not-standard", words = remarks)))
}

/// How to name what `tokens` start with, unless it is used as the standard has it.
fn nonstandard_use(tokens: &[Token], is_c: bool) -> Option<String> {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let is_for_the_console = || {
        let command = text(2).trim_matches('"').trim().to_lowercase();
        tokens[2].kind == TokenKind::String
            && CONSOLE_COMMANDS.iter().any(|it| command.starts_with(it))
    };
    match (text(0), text(1), text(2)) {
        ("fflush" | "rewind", "(", "stdin") => Some(format!("{}(stdin)", text(0))),
        ("system", "(", command) if !command.is_empty() && is_for_the_console() => {
            Some(format!("system({command})"))
        }
        ("max" | "min", "(", _) if is_c => Some(text(0).to_owned()),
        ("fflush" | "rewind" | "system" | "max" | "min" | "windows_h", ..) => None,
        (word, next, _) if next == "(" || word.starts_with('_') || word.ends_with("_t") => {
            Some(word.to_owned())
        }
        _ => None,
    }
}

/// The header that declares what `tokens` start with, if it is not `included`.
fn implied_header(tokens: &[Token], included: &HashSet<String>) -> Option<&'static str> {
    let (word, next) = (tokens[0].text, tokens.get(1)?.text);
    let is_used = next == "(" || word.contains('_') || ["cin", "cout"].contains(&word);
    let (header, _) =
        IMPLIED.into_iter().filter(|_| is_used).find(|it| it.1.split(' ').any(|it| it == word))?;
    let forms = [header, &format!("c{}", header.trim_end_matches(".h")), "bits/stdc++.h"];
    (!forms.iter().any(|form| included.contains(*form))).then_some(header)
}

/// Drops Windows's headers, and spells the standard ones in lower case. Returns each as it was.
fn mend_includes(file: &mut Source, own_files: &HashSet<String>) -> Vec<String> {
    let (mut changes, mut found, mut at) = (Vec::new(), Vec::new(), 0);
    for line in file.code(true).split_inclusive('\n') {
        at += line.len();
        let Some((written, name)) = directive(line) else { continue };
        let lower = name.replace('\\', "/").to_lowercase();
        let is_standard = written.starts_with('<') && !name.contains('/')
            || IMPLIED.iter().any(|it| it.0 == lower);
        let start = at - line.len() + line.find('#').unwrap_or(0);
        let new = match &*lower {
            _ if own_files.contains(lower.rsplit('/').next().unwrap_or_default()) => continue,
            _ if WINDOWS_HEADERS.contains(&&*lower) => String::new(),
            _ if is_standard && lower != name => format!("#include <{lower}>"),
            _ => continue,
        };
        changes
            .push((start..at - line.len() + line.find(&written).unwrap_or(0) + written.len(), new));
        found.push(if lower == "windows.h" { format!("<{name}>") } else { written });
    }
    file.edit(changes);
    found
}

fn mend_formats(file: &mut Source) -> Option<String> {
    let tokens = file.syntax.placed(&file.text);
    let formats =
        tokens.iter().filter(|it| it.kind == TokenKind::String && it.text.contains("%I64"));
    let changes =
        Vec::from_iter(formats.map(|it| (it.at..it.end(), it.text.replace("%I64", "%ll"))));
    let found = (!changes.is_empty()).then(|| "%I64d".to_owned());
    file.edit(changes);
    found
}

/// Renames what the student defines under a name that is taken only outside Windows.
fn free_names(files: &mut [Source], the_students: impl Fn(&Source) -> bool) {
    let mut names = BTreeSet::new();
    for file in files.iter().filter(|file| the_students(file)) {
        let mut depth = 0;
        for pair in file.syntax.code(&file.text).windows(2) {
            depth +=
                i32::from(["{", "("].contains(&pair[0])) - i32::from(["}", ")"].contains(&pair[0]));
            let is_declared = depth == 0
                && ["int", "long", "char", "float", "double", "void", ",", "*"].contains(&pair[0]);
            // C++ can have two functions of one name.
            let taken = if file.extension() == "c" { &UNRESERVED[..] } else { &UNRESERVED[..3] };
            names.extend(taken.iter().filter(|name| is_declared && **name == pair[1]));
        }
    }
    for file in files {
        let is_a_header = |at: &std::ops::Range<usize>| {
            file.text[..at.start].ends_with(['<', '/'])
                && file.text[at.end..].starts_with(['>', '.'])
        };
        let changes =
            names.iter().flat_map(|name: &&str| outline::renaming(file, name, &format!("{name}_")));
        file.edit(changes.filter(|change| !is_a_header(&change.0)).collect());
    }
}
