use super::*;
use crate::model::random::Random;

/// Between them, they use all that the language has.
const SPECS: [&str; 18] = [
    "V: 2..20000, E: 1..300000\nK: 1..V\nrepeat E:\n  u: 1..V, v: 1..V, w: 1..10\n  where u != v",
    "t: 1..10000\nrepeat t:\n  n: 2..2e5\n  a[n]: 1..1e9\n  where distinct(a)\n  repeat n - 1:\n    u: 1..n, v: 1..n\n  where tree(n, u, v)\nwhere sum(n) <= 2e5",
    "k: 1..n, n: 1..100\np[n]: 1..n\nwhere permutation(p)\na[k]: -10^30..10^30\nwhere sorted(a)\nb[n]: 0..n\nwhere increasing(b)",
    "r: 1..1e5, c: 1..1e5\nwhere 2 <= r * c <= 1e5\nrepeat r:\n  row: [.#SE]{c}\nwhere count(row, \"S\") == 1 and count(row, \"E\") == 1",
    "q: 1..50\nrepeat q:\n  either:\n    \"push\", x: 0.00..99.99\n  or:\n    op: \"pop\" | \"top\"",
    "repeat 1..100 until \"0 0\":\n  a: 0..1, b: 0..1",
    "repeat 1..9:\n  s: [()\\[\\]]{2..40}\n  where balanced(s)",
    "n: 1..300, m: 0..1e5\nrepeat m:\n  u: 1..n, v: u + 1..n\nwhere connected(n, u, v), simple(n, u, v)",
    "n: 1..300, m: 0..900\nrepeat m:\n  u: 0..n - 1, v: 0..n - 1\nwhere acyclic(n, u, v)",
    "a: 1..1e9, b: 1..1e9, c: 1..1e9\nwhere a + b == c, a % 7 == 3\nh: 00..23 \":\" m: 00..59, x: -1..2.5",
    "n: 1..30\nrepeat n as i:\n  a[n as j]: (i != j)..9 * (i != j)\nwhere symmetric(a)",
    "n: 1..12, k: 0..200\n(x: 1..n, y: 1..n)[k]\nwhere distinct(x, y)\nw[1..5]: [a-c]{1..2}\nwhere distinct(w), sorted(w)",
    "n: 1..50, total: 1..1000\na[n]: 1..30\nwhere sum(a) == total\nb[n]: -3..3\nwhere b != 0",
    "t: 1..100\nrepeat t:\n  n: 1..1000, m: 1..1000\n  s: [가-힣 ]{1..n}\nwhere sum(n * m) <= 5000, sum(len(s)) <= 300",
    "n: 1..6\nrepeat n:\n  a[n]: 1..n * n\nwhere distinct(a)\n\"\"\nparent[n - 1 as i]: 1..i",
    "n: 2..100\ns: [()]{n}\nwhere balanced(s)\nx: 1..9, y: 1..9, z: 1..9\nwhere distinct(x, y, z), gcd(x, y) == 1\np: 2..1e9, k: 1..n\nc[n]: 1..k\nwhere prime(p), covers(c)",
    "r: 4..30, c: 4..30\nrepeat r:\n  row: [.#S]{c}\nwhere framed(row, \"#\"), count(row, \"S\") == 1\ns: [a-c]{2..9}\nwhere s[1] == \"b\", s[len(s)] != \"a\"",
    "n: 1..99\nrepeat n:\n  h: 00..23 \":\" m: 00..59, row: [.#]{3}\nwhere increasing(60 * h + m), row[n][3] == \".\"",
];

fn parsed(text: &str) -> Description {
    Description::parse(text).unwrap_or_else(|fault| panic!("{fault:?}"))
}

#[test]
fn whatever_is_generated_validates_and_varies() {
    for description in SPECS.map(parsed) {
        let made = |seed| {
            description
                .generate(seed, size_for(seed).min(50))
                .unwrap_or_else(|fault| panic!("{fault:?}\n{}", description.text))
        };
        let inputs = std::collections::HashSet::<_>::from_iter((0..64).map(made));
        assert!(inputs.len() > 32, "{}", description.text);
        inputs.iter().for_each(|input| assert_eq!(description.validate(input), Ok(())));
    }
}

#[test]
fn whatever_is_shrunk_validates_and_shrinking_ends_small() {
    for description in SPECS.map(parsed) {
        let (mut input, mut random) = (description.generate(5, 20).unwrap(), Random::new(1));
        loop {
            let shrinks = description.shrinks(&input).expect("a shrunk input is valid");
            let (count, start) = (shrinks.count(), random.below(shrinks.count().min(20)));
            let Some(smaller) = (0..count).find_map(|at| shrinks.get((start + at) % count)) else {
                break;
            };
            assert!((smaller.len(), &smaller) < (input.len(), &input));
            input = smaller;
        }
        let text = String::from_utf8(input).unwrap();
        assert!(text.split_whitespace().count() <= 12, "{}\n{text}", description.text);
    }
}

#[test]
fn a_guess_accepts_its_examples_and_can_be_met() {
    for description in SPECS.map(parsed) {
        for first in [0, 16, 32] {
            let examples = Vec::from_iter(
                (first..first + 3).map(|seed| description.generate(seed, 8).unwrap()),
            );
            let guessed = Description::guess(&examples, Boldness::FromExamples)
                .unwrap_or_else(|_| panic!("{}", description.text));
            examples
                .iter()
                .for_each(|it| assert_eq!(guessed.validate(tidied(it).as_bytes()), Ok(())));
            assert!(guessed.generate(1, 20).is_ok(), "{}", guessed.text);
        }
    }
}
