use std::io::Read;

use proptest::prelude::*;

use super::*;
use crate::model::{KattisFlags, Mode};

/// Yields a few bytes per read, so that every buffer boundary is crossed.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

fn find(comparison: Comparison, expected: &[u8], actual: &[u8], step: usize) -> Option<Mismatch> {
    mismatch(comparison, &|| Ok(Box::new(Trickle(expected, step))), &|| {
        Ok(Box::new(Trickle(actual, step)))
    })
    .unwrap()
}

fn message(expected: &str, actual: &str) -> String {
    let found = find(Comparison::default(), expected.as_bytes(), actual.as_bytes(), usize::MAX);
    crate::render::words::raw(&describe(&found.unwrap(), Comparison::default()))
}

/// Each mode as the manual states it, on whole strings.
fn plainly_equal(mode: Mode, expected: &str, actual: &str) -> bool {
    let same = |form: &dyn Fn(&str) -> String| form(expected) == form(actual);
    let boj = |text: &str| text.replace("\r\n", "\n").trim_end().to_owned();
    match mode {
        Mode::Exact => expected == actual,
        Mode::Numbers | Mode::Unordered | Mode::Regex => {
            unreachable!("these forgive more than whitespace")
        }
        Mode::Kattis(flags) if flags.space_sensitive => expected == actual,
        Mode::Cms => same(&|text| {
            let lines = text
                .trim_end()
                .split('\n')
                .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
            lines.collect::<Vec<_>>().join("\n")
        }),
        Mode::Tokens | Mode::Kattis(_) => expected.split_whitespace().eq(actual.split_whitespace()),
        Mode::Lines => same(&|text| {
            text.trim_end().split('\n').map(str::trim_end).collect::<Vec<_>>().join("\n")
        }),
        Mode::Boj => {
            same(&|text| boj(text).replace('\n', " "))
                || same(&|text| boj(text).replace(" \n", "\n"))
        }
    }
}

/// Two texts built from the same pieces, with a few of them changed.
fn alike() -> impl Strategy<Value = (String, String)> {
    let pieces = vec!["", " ", " ", "\n", "\n", "\r\n", " \n", "\t", "1", "1", "2", "한", "할"];
    let piece = prop::sample::select(pieces);
    let pair = (piece.clone(), prop::option::weighted(0.25, piece));
    prop::collection::vec(pair, 0..9).prop_map(|pairs| {
        let changed = pairs.iter().map(|(piece, other)| other.unwrap_or(piece));
        (pairs.iter().map(|pair| pair.0).collect(), changed.collect())
    })
}

proptest! {
    #![proptest_config(crate::seeded(20_000))]

    #[test]
    fn every_mode_agrees_with_its_plain_statement((expected, actual) in alike(), step in 1..5usize) {
        let strict = Mode::Kattis(KattisFlags { space_sensitive: true, ..KattisFlags::NONE });
        for mode in Mode::ALL.into_iter().take(6).chain([strict]) {
            // These texts hold no fractions, so only Kattis's tolerance, which covers integers, may matter.
            for tolerance in [None, Some(if matches!(mode, Mode::Kattis(_)) { 1e-12 } else { 0.9 })] {
                let comparison = Comparison::of(mode, tolerance);
                let found = find(comparison, expected.as_bytes(), actual.as_bytes(), step);
                prop_assert_eq!(found.is_none(), plainly_equal(mode, &expected, &actual), "{:?}", mode);
                prop_assert!(found.is_none_or(|found| !crate::render::words::raw(&describe(&found, comparison)).contains("\\x")));
            }
        }
    }
}

#[test]
fn a_tolerance_covers_finite_numbers_only() {
    let table = [
        ("2.5", "2.5000001", true),
        ("2.5", "2.50001", false),
        ("2.5", "25e-1", true),
        ("2.5", "nan", false),
        ("2.5", "inf", false),
        ("2.5", "1e999", false),
        ("1e999", "2e999", false),
        ("16.0", "0x10", false),
        ("5000000 0.5", "5000001 0.5", false),
        ("5000000.0", "5000001", true),
        ("9007199254740993", "9007199254740992", false),
        ("0", "-0.0", true),
        ("0", "-0", true),
        ("1.0", "1.000001", true),
        ("1.0 x", "1 x", true),
        ("1 x", "1.0 y", false),
        ("x1.0", "x1.00", false),
        ("1.0 2.0", "1.0", false),
        ("1.0", "1.00 2", false),
    ];
    for (expected, actual, passes) in table {
        for (mode, step) in Mode::ALL.into_iter().zip([1, 2, 3, 100]) {
            let comparison = Comparison::of(mode, Some(1e-6));
            let found = find(comparison, expected.as_bytes(), actual.as_bytes(), step);
            assert_eq!(found.is_none(), passes, "{expected} against {actual} by {mode:?}");
        }
    }
}

#[test]
fn kattis_compares_as_its_default_validator_does() {
    let long = "x".repeat(10_000);
    let table = [
        ("", "Yes 1", "yES\r\n\x0B1\n", true),
        ("case_sensitive", "Yes", "yes", false),
        ("", "1.0", "1", false),
        ("", "1", "\u{FEFF}1", false),
        ("", "a", "a\0", false),
        ("", "1 2", "1", false),
        ("space_change_sensitive", "1\n", "1", false),
        ("space_change_sensitive", " 1  2\n", " 1  2\n", true),
        ("float_tolerance 1e-6", "1000000000", "1000000001", true),
        ("float_relative_tolerance 1e-6", "0", "1e-12", false),
        ("float_absolute_tolerance 1e-6", "0", "1e-12", true),
        ("float_absolute_tolerance 0.1", "1.0", "1.1", false),
        ("float_absolute_tolerance 0.1", "5.", "+.5E1", true),
        ("float_tolerance 1", "inf 1e999", "INF 1e999", true),
        ("float_tolerance 1", "inf", "infinity", false),
        ("float_tolerance 1", "16", "0x10", false),
        ("float_tolerance 1", "1", "1e", false),
        ("float_tolerance 1", "1", "nan", false),
        ("", &long, &long.to_uppercase(), true),
        ("", &long, &format!("{long}x"), false),
        ("", &long[..8194], &format!("{} {}", &long[..4097], &long[..4097]), false),
    ];
    for (flags, expected, actual, passes) in table {
        let words: Vec<_> = flags.split_whitespace().map(str::to_owned).collect();
        let comparison = Comparison::of(Mode::Kattis(KattisFlags::parse(&words).unwrap()), None);
        assert_eq!(
            find(comparison, expected.as_bytes(), actual.as_bytes(), 3).is_none(),
            passes,
            "{flags}: {actual:.20}"
        );
    }
}

#[test]
fn the_message_names_the_place_and_both_sides() {
    let table = [
        ("1\n2 34\n", "1\n2 35\n", r#"line 2, column 4: expected "34", got "35""#),
        ("ok\n", "ok\0\n", r#"line 1, column 3: expected "ok", got "ok\0""#),
        ("a b\n", "a\tb\n", r#"line 1, column 2: expected " b", got "\tb""#),
        ("1 2\n", "1\n2\n", r#"line 1, column 2: expected " 2", got the end of the line"#),
        ("1\n2\n", "1\n", r#"line 2, column 1: expected "2", got the end of the output"#),
        ("1\n", "1\n2\n", r#"line 2, column 1: expected the end of the output, got "2""#),
        ("1\n", "1\n\n\n5", r#"line 4, column 1: expected the end of the output, got "5""#),
        ("3\n", "", r#"no output; expected "3""#),
        ("가한\n", "가할\n", r#"line 1, column 2: expected "가한", got "가할""#),
    ];
    for (expected, actual, words) in table {
        assert_eq!(message(expected, actual), words);
    }
}

#[test]
fn a_long_line_is_cut_between_characters_and_the_cut_is_counted() {
    let expected = format!("x{}끝\n", "한".repeat(350_000));
    let actual = expected.replace('끝', "꿈");
    let found =
        find(Comparison::default(), expected.as_bytes(), actual.as_bytes(), 10_000).unwrap();
    let (line, at) = found.actual.focus().unwrap();
    assert_eq!(found.actual.column, 350_002);
    assert_eq!(str::from_utf8(&line.bytes[at..]), Ok("꿈"));
    assert!(str::from_utf8(&line.bytes).is_ok());
    assert_eq!(line.cut_before as usize + line.bytes.len() + 1, actual.len());
}
