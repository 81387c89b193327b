//! What values a field takes, judging by those that it has had.

use super::layout::{Seen, integer};
use super::strings;

/// How far a guess goes beyond what it has seen.
#[derive(Clone, Copy, PartialEq)]
pub enum Boldness {
    /// A few examples from a statement. All that they have in common is kept, and only sizes may be
    /// a little smaller and larger than theirs.
    FromExamples,
    /// The same examples, without the rules and lower bounds that they may share by chance.
    Wider,
    /// The same again, with numbers that are large enough to overflow.
    Widest,
    /// A generator's many inputs, which show the bounds themselves.
    FromGenerator,
}

impl Boldness {
    pub fn is_wide(self) -> bool {
        matches!(self, Self::Wider | Self::Widest)
    }
}

/// A field that may bound another, with its name.
pub type Named<'n> = (usize, &'n str);

/// What is known of a field besides its values.
pub struct Setting<'n> {
    pub boldness: Boldness,
    /// The counts and sizes that come before it, the likeliest bound first.
    pub sizes: &'n [Named<'n>],
    /// The sizes whose indexes start at 0, as some field shows.
    pub from_zero: &'n [usize],
    /// The string before it, if the two are always as long as each other.
    pub as_long_as: Option<&'n str>,
    /// The least that it may be, if it is a count.
    pub least_count: Option<i64>,
    /// It stands once in a test, and not in a list or a row.
    pub is_a_parameter: bool,
    /// It is a list of its own, whose places the description can name as `i`.
    pub is_a_list: bool,
    /// How many different values a list of it needs.
    pub different: i64,
}

#[derive(Default)]
pub struct Values {
    /// As a description has it after the field's name.
    pub text: String,
    /// The size that it is an index into, and the first index.
    pub index_of: Option<(usize, i64)>,
    /// The size that is the length of its strings.
    pub length_of: Option<usize>,
    pub is_text: bool,
    pub uses_place: bool,
}

impl From<String> for Values {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

pub fn describe(seen: &Seen, setting: &Setting) -> Values {
    let words = Vec::from_iter(seen.words());
    let lengths = Vec::from_iter(words.iter().map(|word| word.chars().count() as i64));
    let longest = lengths.iter().copied().max().unwrap_or(1);
    let is_the_length =
        |size: &&Named| (0..words.len()).all(|at| seen.beside(at, size.0) == Some(lengths[at]));
    let length_of = setting
        .sizes
        .iter()
        .find(is_the_length)
        .filter(|_| longest > 1 && setting.least_count.is_none());
    let are_digits = length_of.is_some() && longest > 2 && (words.len() > 2 || longest > 3);
    if let Some(numbers) = seen.numbers().filter(|_| !are_digits && !are_bits(&words)) {
        return parents(seen, setting).unwrap_or_else(|| integers(seen, &numbers, setting));
    }
    let text =
        |text: String| Values { is_text: true, length_of: length_of.map(|it| it.0), ..text.into() };
    let alphabet = strings::alphabet(&words, length_of.is_some());
    if let Some((_, name)) = length_of {
        return text(format!("[{alphabet}]{{{name}}}"));
    }
    if let Some(numbers) =
        reals(&words).or_else(|| strings::pattern(&words)).filter(|_| !are_bits(&words))
    {
        return numbers.into();
    }
    if let Some(choice) = strings::choice(&words) {
        return text(choice);
    }
    if words.iter().all(|word| strings::is_a_name(word)) {
        return format!("[A-Z] [a-z]{{1..{}}}", longest - 1).into();
    }
    if let Some(other) = setting.as_long_as.filter(|_| longest > 1) {
        return text(format!("[{alphabet}]{{len({other})}}"));
    }
    let shortest = lengths.iter().copied().min().unwrap_or(1);
    let (least, most) = match setting.boldness {
        _ if longest == 1 => return text(format!("[{alphabet}]")),
        _ if shortest == longest && words.len() > 1 => {
            return text(format!("[{alphabet}]{{{longest}}}"));
        }
        Boldness::FromGenerator => (shortest, longest),
        Boldness::FromExamples if words.len() > 5 => (shortest, longest),
        Boldness::FromExamples => (1, longest.max(10)),
        _ => (1, longest.max(30)),
    };
    text(format!("[{alphabet}]{{{least}..{most}}}"))
}

/// Strings of zeros and ones, which only look like numbers.
fn are_bits(words: &[&str]) -> bool {
    let is_round = |word: &&str| word.trim_end_matches('0').len() <= 1;
    words.iter().all(|word| word.bytes().all(|it| it == b'0' || it == b'1'))
        && words.iter().any(|word| word.len() > 3 && !is_round(word))
}

/// For a list in which each item names an earlier place, as the parents in a tree do.
fn parents(seen: &Seen, setting: &Setting) -> Option<Values> {
    let places =
        || seen.runs.iter().flat_map(|run| (1..).zip(run.iter().filter_map(|it| integer(it))));
    let is_telling =
        places().count() >= 5 && places().any(|it| it.1 > 1) && places().any(|it| it.1 < it.0 - 1);
    let fits = |low: fn(i64) -> i64, below: i64| {
        places().all(|(i, item)| (low(i)..=i - below).contains(&item))
    };
    let text = match () {
        _ if !setting.is_a_list || !is_telling => return None,
        _ if fits(|_| 1, 0) => "1..i",
        _ if fits(|i| (i > 1).into(), 1) => "(i > 1)..i - 1",
        _ if fits(|_| 0, 1) => "0..i - 1",
        _ => return None,
    };
    Some(Values { uses_place: true, ..text.to_owned().into() })
}

fn integers(seen: &Seen, numbers: &[i64], setting: &Setting) -> Values {
    let (low, high) =
        (numbers.iter().copied().min().unwrap_or(1), numbers.iter().copied().max().unwrap_or(1));
    let fits = |field: usize, below: i64| {
        (0..numbers.len())
            .all(|at| seen.beside(at, field).is_some_and(|it| numbers[at] <= it - below))
    };
    let is_a_code = high <= 2 && numbers.len() >= 6 && (low == 0 || numbers.len() >= 10);
    let is_free = match setting.boldness {
        Boldness::Widest if setting.is_a_list => true,
        boldness => boldness.is_wide() && setting.least_count.is_some(),
    };
    let may_be_bounded = low >= 0 && !is_a_code && !is_free && !numbers.is_empty();
    let (least, most) = range(numbers, (low, high), setting);
    match setting.sizes.iter().find(|it| may_be_bounded && fits(it.0, 0)) {
        Some(&(_, name)) if setting.least_count.is_some() => format!("{least}..{name}").into(),
        Some(&(field, name))
            if (low == 0 || setting.from_zero.contains(&field) && !setting.is_a_parameter)
                && fits(field, 1) =>
        {
            Values { index_of: Some((field, 0)), ..format!("0..{name} - 1").into() }
        }
        Some(&(field, name)) => {
            let keeps_low = match setting.boldness {
                Boldness::FromGenerator => numbers.len() > 20,
                boldness => setting.is_a_parameter && !boldness.is_wide(),
            };
            let least = if keeps_low { low } else { low.min(1) };
            Values {
                index_of: (low > 0).then_some((field, 1)),
                ..format!("{least}..{name}").into()
            }
        }
        None if least == most => least.to_string().into(),
        None => format!("{least}..{most}").into(),
    }
}

/// Keeps the signs, zero and the magnitude that the examples show.
fn range(numbers: &[i64], (low, high): (i64, i64), setting: &Setting) -> (i64, i64) {
    let (count, is_wide) = (numbers.len() as i64, setting.boldness.is_wide());
    let with_room =
        |least: i64, most: i64| (least, most.max(least.saturating_add(setting.different - 1)));
    if setting.boldness == Boldness::FromGenerator {
        // A bound of 1 is believed only if so few draws could well have stayed this far above it.
        let may_start_at_1 = low > 10 && low < high / count.max(8) * 4;
        return with_room(
            if may_start_at_1 && setting.least_count.is_none() { 1 } else { low },
            high,
        );
    }
    if let Some(least) = setting.least_count {
        return (low.min(least), high.max(if is_wide { 30 } else { 10 }));
    }
    let (largest, span) = (high.max(low.saturating_neg()), high.saturating_sub(low));
    // Many values in a short range, such as 0 and 1, are all that there are.
    if count >= span.saturating_add(1).saturating_mul(2) && count > 2 && (!is_wide || span <= 2) {
        return with_room(low, high);
    }
    let most = match (largest, setting.boldness) {
        (_, Boldness::Widest) => largest.max(1_000_000_000),
        (_, Boldness::Wider) => largest.max(100),
        (0..=9, _) if count < 8 => 9,
        (..=60, _) => largest,
        _ => Some(10i64.saturating_pow((largest - 1).ilog10() + 1))
            .filter(|&round| round / 2 <= largest)
            .unwrap_or(largest),
    };
    let least = match low {
        // Alone among larger numbers, -1 stands for "none".
        -1 if !is_wide && (high > 2 || numbers.iter().filter(|&&it| it < 0).count() > 1) => -1,
        ..0 => -most,
        _ if is_wide => low.min(1),
        _ if setting.is_a_parameter
            || low - 1 > span / count.max(1) * 2 + i64::from(count < 10) =>
        {
            low
        }
        _ => low.min(1),
    };
    if high < 0 { (least, -1) } else { with_room(least, most) }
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
