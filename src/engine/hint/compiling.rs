//! Hints for what does not compile.

use super::{Place, places_named};
use crate::model::source::Source;

const PASTED: [(char, &str); 7] = [
    ('\u{A0}', "a no-break space"),
    ('\u{3000}', "a full-width space"),
    ('\u{200B}', "a zero-width space"),
    ('“', "a curly quote"),
    ('”', "a curly quote"),
    ('‘', "a curly quote"),
    ('’', "a curly quote"),
];

/// What Visual Studio accepts and other compilers do not.
const VISUAL_STUDIO: [(&str, &str); 10] = [
    ("scanf_s", "use scanf"),
    ("printf_s", "use printf"),
    ("gets_s", "use fgets"),
    ("strcpy_s", "use strcpy"),
    ("freopen_s", "remove it, and read stdin"),
    ("__int64", "use long long"),
    ("stdafx.h", "remove the include"),
    ("pch.h", "remove the include"),
    ("conio.h", "remove the include"),
    ("windows.h", "remove the include"),
];

/// `output` is the compiler's, with the user's own file names.
pub fn for_compile_error(output: &str, sources: &[Source]) -> Option<String> {
    pasted_character(output, sources)
        .or_else(|| visual_studio(output, sources))
        .or_else(|| void_main(output, sources))
        .or_else(|| missing_file(output, sources))
}

fn pasted_character(output: &str, sources: &[Source]) -> Option<String> {
    places_named(output, sources).into_iter().take(20).find_map(|Place { source, line }| {
        let code = source.code(false);
        let text = code.lines().nth(line.checked_sub(1)?)?;
        let (character, name) = PASTED.into_iter().find(|pasted| text.contains(pasted.0))?;
        let (shown, number) = (crate::model::text::visible(&source.shown), character as u32);
        Some(format!("{shown}:{line} has {name} (U+{number:04X}), as text pasted from a web page does; type it again"))
    })
}

fn visual_studio(output: &str, sources: &[Source]) -> Option<String> {
    let errors: Vec<_> = output
        .lines()
        .filter(|line| line.contains("error") || line.contains("undefined reference"))
        .collect();
    VISUAL_STUDIO.into_iter().find_map(|(word, fix)| {
        errors.iter().find(|line| line.to_lowercase().contains(word))?;
        let place = first_with(sources, |line| line.to_lowercase().contains(word))?;
        Some(format!("{}: {word} exists only in Visual Studio; {fix}", place.describe()))
    })
}

fn void_main(output: &str, sources: &[Source]) -> Option<String> {
    let place =
        output.contains("must return").then(|| first_with(sources, is_void_main)).flatten()?;
    Some(format!("{}: only Visual Studio accepts void main; write int main", place.describe()))
}

pub(super) fn is_void_main(line: &str) -> bool {
    line.split_whitespace().collect::<String>().starts_with("voidmain(")
}

fn missing_file(output: &str, sources: &[Source]) -> Option<String> {
    let error = output
        .lines()
        .find(|line| line.contains("fatal error") && line.contains("No such file"))?;
    let place = places_named(error, sources).into_iter().next()?;
    if place.source.extension() == "c"
        && ["iostream", "bits/stdc++.h", "cstdio"].iter().any(|header| error.contains(header))
    {
        return Some(format!(
            "{}: this is C++ built as C; name it .cpp, or give --language cpp",
            place.describe()
        ));
    }
    let quoted = place.source.text.lines().nth(place.line.checked_sub(1)?)?.contains('"');
    quoted.then(|| format!("{}: only headers in or below the source's folder are judged with it; for more, name the folder", place.describe()))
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
