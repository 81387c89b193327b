//! What values a field takes, judging by those that it has had.

use std::collections::BTreeSet;

use super::layout::{Seen, integer};

#[derive(Clone, Copy, PartialEq)]
pub enum Boldness {
    /// A few examples from a statement: sizes may be a little smaller and larger than theirs.
    FromExamples,
    /// A generator's many inputs, which show the bounds themselves.
    FromGenerator,
}

/// A field that may bound another, with its name.
pub type Named<'n> = (usize, &'n str);

/// What is known of a field besides its values.
pub struct Setting<'n> {
    pub boldness: Boldness,
    /// The counts and sizes that come before it, the likeliest bound first.
    pub sizes: &'n [Named<'n>],
    pub is_a_count: bool,
    /// The least that it may be, if it is a count.
    pub least: i64,
    /// How many different values a list of it needs.
    pub different: i64,
}

pub struct Values {
    /// As a description has it after the field's name.
    pub text: String,
    /// The size that it is an index into, and the first index.
    pub index_of: Option<(usize, i64)>,
    /// The size that is the length of its strings.
    pub length_of: Option<usize>,
    pub is_text: bool,
}

pub fn quoted(word: &str) -> String {
    format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
}

pub fn describe(seen: &Seen, setting: &Setting) -> Values {
    let words = Vec::from_iter(seen.runs.iter().flatten().copied());
    let plain = |text, is_text| Values { text, index_of: None, length_of: None, is_text };
    let size = |at: usize, field: usize| seen.contexts[at].get(field).copied().flatten();
    let lengths = Vec::from_iter(words.iter().map(|word| word.chars().count() as i64));
    let length_of = setting
        .sizes
        .iter()
        .find(|it| (0..words.len()).all(|at| size(at, it.0) == Some(lengths[at])));
    let length_of = length_of.filter(|_| lengths.iter().any(|&it| it > 1) && !setting.is_a_count);
    let numbers = words.iter().map(|word| integer(word)).collect::<Option<Vec<_>>>();
    let are_digits = length_of.is_some()
        && lengths.iter().any(|&it| it > 2)
        && (words.len() > 2 || lengths.iter().any(|&it| it > 3));
    if let Some(numbers) = numbers.filter(|_| !are_digits) {
        let (low, high) = (
            numbers.iter().copied().min().unwrap_or(1),
            numbers.iter().copied().max().unwrap_or(1),
        );
        let fits = |field: usize, below: i64| {
            (0..numbers.len()).all(|at| size(at, field).is_some_and(|it| numbers[at] <= it - below))
        };
        let is_a_code = high <= 2 && numbers.len() >= 6 && (low == 0 || numbers.len() >= 10);
        let bound = setting
            .sizes
            .iter()
            .find(|it| low >= 0 && !is_a_code && !numbers.is_empty() && fits(it.0, 0));
        let (least, most) = range(&numbers, (low, high), setting);
        return match bound {
            Some(&(_, name)) if setting.is_a_count => plain(format!("{least}..{name}"), false),
            Some(&(field, name)) if low == 0 && fits(field, 1) => {
                Values { index_of: Some((field, 0)), ..plain(format!("0..{name} - 1"), false) }
            }
            Some(&(field, name)) => {
                let least = if setting.boldness == Boldness::FromGenerator && numbers.len() > 20 {
                    low
                } else {
                    low.min(1)
                };
                Values {
                    index_of: (low > 0).then_some((field, 1)),
                    ..plain(format!("{least}..{name}"), false)
                }
            }
            None if least == most => plain(least.to_string(), false),
            None => plain(format!("{least}..{most}"), false),
        };
    }
    if let Some(text) = reals(&words).or_else(|| pattern(&words)).filter(|_| length_of.is_none()) {
        return plain(text, false);
    }
    let different = BTreeSet::from_iter(words.iter().copied());
    let is_a_choice = different.len() <= 10 && words.len() >= 2 * different.len()
        || different.iter().all(|it| is_a_keyword(it));
    if length_of.is_none() && is_a_choice && lengths.iter().any(|&it| it > 1) {
        return plain(Vec::from_iter(different.into_iter().map(quoted)).join(" | "), true);
    }
    let (shortest, longest) =
        (lengths.iter().copied().min().unwrap_or(1), lengths.iter().copied().max().unwrap_or(1));
    let is_a_name = |word: &&str| {
        word.len() > 1
            && word.starts_with(|c: char| c.is_ascii_uppercase())
            && word[1..].chars().all(|c| c.is_ascii_lowercase())
    };
    if length_of.is_none() && words.iter().all(is_a_name) {
        return plain(format!("[A-Z] [a-z]{{1..{}}}", longest - 1), false);
    }
    let length = match (length_of, setting.boldness) {
        (Some((_, name)), _) => format!("{{{name}}}"),
        _ if longest == 1 => String::new(),
        _ if shortest == longest && words.len() > 1 => format!("{{{longest}}}"),
        (_, Boldness::FromGenerator) => format!("{{{shortest}..{longest}}}"),
        _ => format!(
            "{{{}..{}}}",
            if words.len() > 5 && shortest > 2 { shortest } else { 1 },
            if words.len() > 5 { longest } else { longest.max(10) }
        ),
    };
    Values {
        length_of: length_of.map(|it| it.0),
        ..plain(format!("[{}]{length}", alphabet(&words, length_of.is_some())), true)
    }
}

fn is_a_keyword(word: &str) -> bool {
    ["yes", "no", "true", "false", "left", "right", "up", "down"].contains(&&*word.to_lowercase())
}

/// Keeps the signs, zero and the magnitude that the examples show.
fn range(numbers: &[i64], (low, high): (i64, i64), setting: &Setting) -> (i64, i64) {
    if setting.boldness == Boldness::FromGenerator {
        // A bound of 1 is believed only if so few draws could well have stayed this far above it.
        let may_start_at_1 = low > 10 && low < high / (numbers.len() as i64).max(8) * 4;
        return (
            if may_start_at_1 && !setting.is_a_count { 1 } else { low },
            high.max(low.saturating_add(setting.different - 1)),
        );
    }
    if setting.is_a_count {
        return (low.min(setting.least), high.max(10));
    }
    let largest = high.max(low.saturating_neg());
    // Many values in a short range, such as 0 and 1, are all that there are.
    let is_whole = numbers.len() as i64
        >= high.saturating_sub(low).saturating_add(1).saturating_mul(2)
        && numbers.len() > 2;
    let most = match largest {
        _ if is_whole => largest,
        0..=9 => 9,
        10..=60 => largest,
        _ => Some(10i64.saturating_pow((largest - 1).ilog10() + 1))
            .filter(|&round| round / 2 <= largest)
            .unwrap_or(largest),
    };
    let least = match low {
        ..0 if !is_whole => -most,
        _ if is_whole || low <= 1 || low > 10 && low > high / 2 => low,
        2 if numbers.len() > 5 => 2,
        _ => 1,
    };
    (least, if high < 0 { -1 } else { most.max(least.saturating_add(setting.different - 1)) })
}

/// Also integers too long for 64 bits.
fn reals(words: &[&str]) -> Option<String> {
    let parts = |word: &&str| {
        let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
        let digits = whole.strip_prefix('-').unwrap_or(whole);
        let is_plain = [digits, fraction].iter().all(|it| it.bytes().all(|it| it.is_ascii_digit()))
            && !word.ends_with('.');
        (is_plain && !digits.is_empty() && (digits == "0" || !digits.starts_with('0')))
            .then_some((digits.len(), fraction.len()))
    };
    let all = words.iter().map(parts).collect::<Option<Vec<_>>>()?;
    let (fewest, most) = (all.iter().map(|it| it.1).min()?, all.iter().map(|it| it.1).max()?);
    let values = Vec::from_iter(words.iter().filter_map(|word| word.parse::<f64>().ok()));
    let (low, largest) = (
        values.iter().copied().fold(f64::MAX, f64::min),
        values.iter().fold(0f64, |all, it| all.max(it.abs())),
    );
    if most == 0 {
        let top = format!("10^{} - 1", all.iter().map(|it| it.0).max()?);
        let is_binary = words.iter().all(|word| word.bytes().all(|it| it == b'0' || it == b'1'));
        return (!is_binary).then(|| {
            format!(
                "{}..{top}",
                if low < 0.0 { format!("-({top})") } else { low.min(1.0).to_string() }
            )
        });
    }
    let high = largest.ceil();
    Some(match low {
        ..0.0 => format!("-{high:.fewest$}..{high:.most$}"),
        _ if low == 0.0 || low >= 1.0 => format!("{:.fewest$}..{high:.most$}", low.min(1.0)),
        _ => format!("{low:.most$}..{high:.fewest$}"),
    })
}

/// For words like `12:30` or `A4`, which all have numbers and marks in the same places.
fn pattern(words: &[&str]) -> Option<String> {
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

/// A few letters that come often stand for themselves, and many for their whole range.
fn alphabet(words: &[&str], is_a_grid: bool) -> String {
    let mut letters = BTreeSet::from_iter(words.iter().flat_map(|word| word.chars()));
    let total: usize = words.iter().map(|word| word.len()).sum();
    let (is_varied, has_marks) =
        (total < 4 * letters.len(), letters.iter().any(|c| !c.is_alphanumeric()));
    let mut text = String::new();
    for (first, last) in [('a', 'z'), ('A', 'Z'), ('0', '9')] {
        let own = Vec::from_iter(letters.range(first..=last).copied());
        let is_whole = own.len() > 8
            || own.len() > 4 && !(is_a_grid && has_marks) && (is_varied || first == 'a')
            || own.len() > 2 && first == 'a' && is_varied && !has_marks;
        if is_whole {
            let (from, to) = if first == '0' { (own[0].min('1'), last) } else { (first, last) };
            text.extend([from, '-', to]);
            letters.retain(|c| !own.contains(c));
        }
    }
    text.extend(
        letters.into_iter().flat_map(|c| "\\]-".contains(c).then_some('\\').into_iter().chain([c])),
    );
    text
}
