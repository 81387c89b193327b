//! Edits that may make an input of unknown format smaller. They are guesses: the validator says
//! which are right.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::document::{At, Counted, Document, List};

pub type Edit = Box<dyn Fn(&Document) -> Document + Sync>;

/// At most so many pieces of one length are tried, which keeps a round short on a huge input.
const PIECES: usize = 48;
/// Single numbers and letters are changed only among the first so many.
const SMALL: usize = 200;

/// Boldest first.
pub fn edits(document: &Document) -> Vec<Edit> {
    let lists: Vec<_> = document.lists().into_iter().map(Arc::new).collect();
    let mut edits: Vec<Edit> = Vec::new();
    let longest = lists.iter().map(|list| list.length).max().unwrap_or(0);
    for parts in (1..).map(|level| 1usize << level).take_while(|parts| parts / 2 <= longest) {
        for list in lists.iter().filter(|list| parts / 2 <= list.length) {
            for items in pieces(list.length, list.length.div_ceil(parts)) {
                let list = list.clone();
                edits.push(Box::new(move |document| document.without(&list, items.clone())));
            }
        }
    }
    let header: Vec<At> = document.places().take_while(|at| at.0 == 0).collect();
    for list in lists.iter().filter(|list| !list.counters.is_empty()) {
        edits.extend(with_renumbering(list, &header));
        edits.extend(with_indices_moved(list, &header));
    }
    edits.extend(all_numbers(document, &header));
    for at in document.places().take(SMALL) {
        edits.extend(simpler_tokens(document, at).into_iter().map(|text| -> Edit {
            Box::new(move |document| {
                let mut edited = document.clone();
                edited.0[at.0][at.1] = text.clone();
                edited
            })
        }));
    }
    edits
}

/// From the end, which more often leaves the rest valid.
fn pieces(total: usize, length: usize) -> impl Iterator<Item = Range<usize>> {
    let ends = (1..=total).rev().step_by(length * total.div_ceil(length).div_ceil(PIECES));
    ends.map(move |end| end.saturating_sub(length)..end)
}

/// Where the numbers name things, as in a tree or a permutation, an item takes a name with it, and
/// the names above move down.
fn with_renumbering(list: &Arc<Counted>, header: &[At]) -> Vec<Edit> {
    let ends = (1..)
        .map(|level| list.length >> level)
        .take_while(|&length| length > 1)
        .map(|length| list.length - length..list.length);
    let edit = |items: Range<usize>| -> Edit {
        let (list, header) = (list.clone(), header.to_vec());
        Box::new(move |document| ranked(document.without(&list, items.clone()), &header))
    };
    ends.chain(pieces(list.length, 1)).map(edit).collect()
}

/// Where later lines point into an array, as queries do, what they point at moves down.
fn with_indices_moved(list: &Arc<Counted>, header: &[At]) -> Vec<Edit> {
    let [List::Tokens(lines, _)] = &list.lists[..] else { return Vec::new() };
    let edit = |items: Range<usize>| -> Edit {
        let (list, lines, header) = (list.clone(), lines.clone(), header.to_vec());
        Box::new(move |document| {
            let edited = document.without(&list, items.clone());
            let spared: Vec<_> = edited
                .places()
                .filter(|at| {
                    header.contains(at) || lines.contains(&at.0) || list.counters.contains(at)
                })
                .collect();
            let (start, count) = (items.start as i128, items.len() as i128);
            edited.renumbered(&spared, |index| {
                if index > start { (index - count).max(start).max(1) } else { index }
            })
        })
    };
    [list.length.div_ceil(2), 1]
        .into_iter()
        .flat_map(|length| pieces(list.length, length))
        .map(edit)
        .collect()
}

/// The numbers below the header as their ranks, from the least of them or from 1.
fn ranked(document: Document, header: &[At]) -> Document {
    let values = Vec::from_iter(body_numbers(&document, header));
    let least = values.first().map_or(0, |&least| least.min(1));
    document.renumbered(header, |number| {
        least + values.partition_point(|&value| value < number) as i128
    })
}

fn body_numbers(document: &Document, header: &[At]) -> BTreeSet<i128> {
    document
        .places()
        .filter(|at| !header.contains(at))
        .filter_map(|at| document.number(at))
        .collect()
}

/// Edits to many numbers at once, which keep the relations between them.
fn all_numbers(document: &Document, header: &[At]) -> Vec<Edit> {
    let spared = header.to_vec();
    let mut edits: Vec<Edit> = vec![Box::new(move |document| ranked(document.clone(), &spared))];
    let mut change = |spared: Vec<At>, change: Box<dyn Fn(i128) -> i128 + Sync>| {
        edits.push(Box::new(move |document| document.clone().renumbered(&spared, &change)));
    };
    for divisor in [1000, 10, 2] {
        change(
            header.to_vec(),
            Box::new(move |number| if number.abs() > divisor { number / divisor } else { number }),
        );
    }
    let values = body_numbers(document, header);
    for &value in values.iter().filter(|_| values.len() <= 30) {
        for lower in [0, 1, 2, value / 2, value - value.signum()]
            .into_iter()
            .filter(|lower| lower.abs() < value.abs())
        {
            change(
                header.to_vec(),
                Box::new(move |number| if number == value { lower } else { number }),
            );
        }
        // A vertex goes, by joining the one before it; the first number counts the vertices.
        change(
            header.iter().skip(1).copied().collect(),
            Box::new(move |number| number - i128::from(number >= value && value > 1)),
        );
    }
    edits
}

fn simpler_tokens(document: &Document, at: At) -> Vec<String> {
    if let Some(number) = document.number(at) {
        // Ever smaller steps towards zero: a binary search, spread over the rounds.
        let steps = (1..)
            .map(|shift| number / (1 << shift))
            .take_while(|&step| step != 0)
            .map(|step| number - step);
        let mut lower: Vec<_> = [0, 1, 2, number.abs(), number / 1000, number / 10]
            .into_iter()
            .chain(steps)
            .chain([number - number.signum()])
            .collect();
        lower.dedup();
        return lower
            .into_iter()
            .filter(|&other| other != number && other.abs() <= number.abs())
            .map(|other| other.to_string())
            .collect();
    }
    let characters: Vec<char> = document.0[at.0][at.1].chars().collect();
    let plainest = |c: char| match c {
        'a'..='z' => 'a',
        'A'..='Z' => 'A',
        '0'..='9' => '0',
        _ => c,
    };
    let everywhere = characters.iter().collect::<BTreeSet<_>>().into_iter().flat_map(|&from| {
        let targets = [plainest(from), char::from_u32(plainest(from) as u32 + 1).unwrap_or(from)];
        targets.map(|to| {
            characters.iter().map(|&c| if c == from { to } else { c }).collect::<String>()
        })
    });
    let singly = (0..characters.len().min(SMALL)).map(|index| {
        characters
            .iter()
            .enumerate()
            .map(|(other, &c)| if other == index { plainest(c) } else { c })
            .collect()
    });
    everywhere.chain(singly).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    fn results(input: &str) -> Vec<String> {
        let document = Document::parse(input.as_bytes()).unwrap();
        edits(&document)
            .iter()
            .map(|edit| String::from_utf8(edit(&document).write()).unwrap())
            .collect()
    }

    #[test]
    fn items_go_together_with_the_number_that_counts_them() {
        for (input, smaller) in [
            ("3\n7 8 9\n", "2\n7 9\n"),
            ("3\n7 8 9\n4 5 6\n", "2\n7 9\n4 6\n"),
            ("3 7 8 9\n", "2 7 9\n"),
            ("4 3\n1 2\n2 3\n3 4\n", "4 2\n1 2\n3 4\n"),
            ("4\n1 2\n2 3\n2 4\n", "3\n1 2\n2 3\n"),
            ("3 1\n0 0 9\n1 3\n", "2 1\n0 9\n1 2\n"),
            ("3\n3 1 2\n", "2\n2 1\n"),
            ("2 3\n#.#\n..#\n", "2 2\n##\n.#\n"),
            ("3\nabc\ndef\nghi\n", "2\nac\ngi\n"),
            ("2\n1\n5\n2\n6\n7\n", "1\n2\n6\n7\n"),
            ("5\n한글abc\n", "4\n한abc\n"),
        ] {
            assert!(results(input).contains(&smaller.to_owned()), "{input:?} to {smaller:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded(200))]

        /// The fault is a sum of 100 or more, and the validator wants a count and that many numbers.
        #[test]
        fn an_array_shrinks_to_one_that_is_valid_fails_and_has_nothing_to_spare(
            numbers in prop::collection::vec(1..100u32, 2..12).prop_filter("fails", |numbers| numbers.iter().sum::<u32>() >= 100)
        ) {
            let sum = |input: &str| {
                let (count, numbers) = input.strip_suffix('\n')?.split_once('\n')?;
                let numbers: Vec<u32> = numbers.split(' ').map(|word| word.parse().ok().filter(|number| (1..100).contains(number))).collect::<Option<_>>()?;
                (count == numbers.len().to_string()).then(|| numbers.iter().sum::<u32>())
            };
            let words: Vec<_> = numbers.iter().map(u32::to_string).collect();
            let mut input = format!("{}\n{}\n", numbers.len(), words.join(" "));
            while let Some(smaller) = results(&input).into_iter().find(|other| (other.len(), other) < (input.len(), &input) && sum(other) >= Some(100)) {
                input = smaller;
            }
            prop_assert_eq!(sum(&input), Some(100), "{}", input);
        }

        #[test]
        fn no_edit_of_any_text_grows_more_lines(input in "(([0-4]|-1|ab|한#) ?){0,4}(\n(([0-4]|ab|한#) ?){0,4}){0,5}") {
            for edited in results(&input) {
                prop_assert!(edited.lines().count() <= input.lines().count());
            }
        }
    }
}
