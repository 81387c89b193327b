//! What strings a field takes, judging by those that it has had.

use std::collections::BTreeSet;

pub fn quoted(word: &str) -> String {
    format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Like `"push" | "pop"`, if a few words come again and again.
pub fn choice(words: &[&str]) -> Option<String> {
    let is_a_keyword = |word: &&str| {
        ["yes", "no", "true", "false", "left", "right", "up", "down"]
            .contains(&&*word.to_lowercase())
    };
    let different = BTreeSet::from_iter(words.iter().copied());
    let is_a_choice =
        different.len() <= 10 && 2 * words.len() >= 3 * different.len() && words.len() > 2
            || different.iter().all(is_a_keyword);
    (is_a_choice && words.iter().any(|word| word.chars().count() > 1))
        .then(|| Vec::from_iter(different.into_iter().map(quoted)).join(" | "))
}

pub fn is_a_name(word: &str) -> bool {
    word.len() > 1
        && word.starts_with(|c: char| c.is_ascii_uppercase())
        && word[1..].chars().all(|c| c.is_ascii_lowercase())
}

/// For words like `12:30` or `A4`, which all have numbers and marks in the same places.
pub fn pattern(words: &[&str]) -> Option<String> {
    let kind = |c: &u8| (c.is_ascii_digit(), c.is_ascii_alphabetic());
    let pieces = |word: &&str| {
        Vec::from_iter(
            word.as_bytes()
                .chunk_by(|a, b| kind(a) == kind(b))
                .map(|it| String::from_utf8_lossy(it).into_owned()),
        )
    };
    let all = Vec::from_iter(words.iter().map(pieces));
    let count = all.first()?.len();
    if !(2..=11).contains(&count)
        || all.iter().any(|it| it.len() != count)
        || !words.iter().all(|it| it.is_ascii() && it.contains(|c: char| c.is_ascii_digit()))
    {
        return None;
    }
    let piece = |at: usize| {
        let column = Vec::from_iter(all.iter().map(|it| it[at].as_str()));
        let (shortest, longest) =
            (column.iter().map(|it| it.len()).min()?, column.iter().map(|it| it.len()).max()?);
        match kind(&column[0].as_bytes()[0]) {
            own if column.iter().any(|it| kind(&it.as_bytes()[0]) != own) => None,
            (true, _) => {
                let numbers = column
                    .iter()
                    .map(|it| it.parse::<u64>().ok())
                    .collect::<Option<BTreeSet<_>>>()?;
                let width = if shortest == longest { longest } else { 0 };
                Some(format!("#: {:0width$}..{:0width$}", numbers.first()?, numbers.last()?))
            }
            _ if column.iter().all(|it| *it == column[0]) => Some(quoted(column[0])),
            _ => Some(format!("[{}]{{{shortest}..{longest}}}", alphabet(&column, true))),
        }
    };
    Some((0..count).map(piece).collect::<Option<Vec<_>>>()?.join(" "))
}

/// A few letters that come often stand for themselves, and many for all from the first to the last.
pub fn alphabet(words: &[&str], is_a_grid: bool) -> String {
    let mut letters = BTreeSet::from_iter(words.iter().flat_map(|word| word.chars()));
    let total: usize = words.iter().map(|word| word.len()).sum();
    let (is_varied, has_marks) =
        (total < 4 * letters.len(), letters.iter().any(|c| !c.is_alphanumeric()));
    let mut text = String::new();
    for (first, last) in [('a', 'z'), ('A', 'Z'), ('0', '9')] {
        let own = Vec::from_iter(letters.range(first..=last).copied());
        let is_a_range = own.len() > 8
            || own.len() > 4 && !(is_a_grid && has_marks) && (is_varied || first == 'a')
            || own.len() > 2 && first == 'a' && is_varied && !has_marks;
        if is_a_range {
            let from = if first == '0' { own[0].min('1') } else { first };
            let to =
                Some(own[own.len() - 1]).filter(|&it| (first..it).count() < 15 && first != '0');
            text.extend([from, '-', to.unwrap_or(last)]);
            letters.retain(|c| !own.contains(c));
        }
    }
    text.extend(
        letters.into_iter().flat_map(|c| "\\]-".contains(c).then_some('\\').into_iter().chain([c])),
    );
    text
}
