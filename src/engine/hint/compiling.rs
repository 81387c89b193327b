//! Hints for what does not compile.

use super::place::{Place, places_named};
use crate::model::{Message, Source};

/// What Visual Studio accepts and other compilers do not, with what to use in its place.
const VISUAL_STUDIO: [(&str, &str); 10] = [
    ("scanf_s", "scanf"),
    ("printf_s", "printf"),
    ("gets_s", "fgets"),
    ("strcpy_s", "strcpy"),
    ("freopen_s", "stdin"),
    ("__int64", "long long"),
    ("stdafx.h", ""),
    ("pch.h", ""),
    ("conio.h", ""),
    ("windows.h", ""),
];

/// `output` is the compiler's, with the user's own file names.
pub fn for_compile_error(output: &str, sources: &[Source]) -> Option<Message> {
    pasted_character(output, sources)
        .or_else(|| python_2(output, sources))
        .or_else(|| visual_studio(output, sources))
        .or_else(|| void_main(output, sources))
        .or_else(|| missing_file(output, sources))
}

fn pasted_character(output: &str, sources: &[Source]) -> Option<Message> {
    places_named(output, sources).into_iter().take(20).find_map(|Place { source, line }| {
        let code = source.code(false);
        let text = code.lines().nth(line.checked_sub(1)?)?;
        let character =
            "\u{A0}\u{3000}\u{200B}“”‘’".chars().find(|&pasted| text.contains(pasted))?;
        let name = match character {
            '\u{A0}' => message!("no-break-space"),
            '\u{3000}' => message!("full-width-space"),
            '\u{200B}' => message!("zero-width-space"),
            _ => message!("curly-quote"),
        };
        let number = format!("{:04X}", character as u32);
        Some(message!("pasted-character", line, name, number, file = source.shown))
    })
}

fn visual_studio(output: &str, sources: &[Source]) -> Option<Message> {
    let errors: Vec<_> = output
        .lines()
        .filter(|line| line.contains("error") || line.contains("undefined reference"))
        .collect();
    VISUAL_STUDIO.into_iter().find_map(|(word, standard)| {
        errors.iter().find(|line| line.to_lowercase().contains(word))?;
        let place = first_with(sources, |line| line.to_lowercase().contains(word))?;
        let fix = match standard {
            "" => message!("remove-include"),
            "stdin" => message!("read-stdin"),
            _ => message!("use-standard", standard),
        };
        Some(message!("visual-studio-only", word, fix, place = place.describe()))
    })
}

fn void_main(output: &str, sources: &[Source]) -> Option<Message> {
    let place =
        output.contains("must return").then(|| first_with(sources, is_void_main)).flatten()?;
    Some(message!("void-main-rejected", place = place.describe()))
}

fn is_void_main(line: &str) -> bool {
    line.split_whitespace().collect::<String>().starts_with("voidmain(")
}

fn missing_file(output: &str, sources: &[Source]) -> Option<Message> {
    let error = output
        .lines()
        .find(|line| line.contains("fatal error") && line.contains("No such file"))?;
    let place = places_named(error, sources).into_iter().next()?;
    if place.source.extension() == "c"
        && ["iostream", "bits/stdc++.h", "cstdio"].iter().any(|header| error.contains(header))
    {
        return Some(message!("cpp-named-c", place = place.describe()));
    }
    let quoted = place.source.text.lines().nth(place.line.checked_sub(1)?)?.contains('"');
    quoted.then(|| message!("header-outside", place = place.describe()))
}

/// The first line of code, not of a comment, that passes `test`.
pub(super) fn first_with<'a>(
    sources: &'a [Source],
    test: impl Fn(&str) -> bool,
) -> Option<Place<'a>> {
    sources.iter().find_map(|source| {
        Some(Place { source, line: source.code(true).lines().position(&test)? + 1 })
    })
}

/// `said` is the compiler's output, or the program's stderr.
pub(super) fn python_2(said: &str, sources: &[Source]) -> Option<Message> {
    const SIGNS: [&str; 3] = [
        "Missing parentheses in call to 'print'",
        "name 'raw_input' is not",
        "name 'xrange' is not",
    ];
    let asks_for_it = |source: &Source| {
        source.text.starts_with("#!")
            && source.text.lines().next().is_some_and(|it| it.contains("python2"))
    };
    let is_old = sources.iter().any(asks_for_it) || SIGNS.iter().any(|sign| said.contains(sign));
    is_old.then(|| message!("python-2"))
}

/// The compiler's first warning of a kind that often ends in a crash.
pub fn telling_warning(output: &str) -> Option<Message> {
    const KINDS: [&str; 11] = [
        "return-type",
        "return-local",
        "format=",
        "format-overflow",
        "uninitialized",
        "array-bounds",
        "int-conversion",
        "infinite-recursion",
        "stringop-overflow",
        "div-by-zero",
        "aggressive-loop",
    ];
    let tells = |line: &&str| {
        line.rsplit_once(" [-W").is_some_and(|(_, kind)| KINDS.iter().any(|it| kind.contains(it)))
    };
    let (place, warning) =
        output.lines().filter(tells).find_map(|line| line.split_once(": warning: "))?;
    Some(message!("compiler-warned", place, warning))
}
