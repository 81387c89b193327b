//! What each built-in problem offers besides its solvers: a validator, a generator and a drawing.

use super::generator_arguments::GeneratorArguments;
use super::ladder::Ladder;
use super::marked::MarkedLadder;
use super::numbers::on_line;
use super::{drawing, reduce, rigging, shrink};
use crate::model::text::nearest;
use crate::model::{Drawer, Drawing, FULL_SIZE, Generator, Message, Shrinker, Validator, Words};

#[derive(Debug)]
pub struct Family {
    /// As in `builtin:NAME`, and the start of its solvers' names.
    pub name: &'static str,
    pub parse: fn(&[u8]) -> Result<Ladder, Message>,
    pub write: fn(&Ladder) -> String,
    /// How many numbers the first line has.
    header: usize,
    pub shapes: &'static [&'static str],
    generate: fn(&GeneratorArguments) -> Option<Ladder>,
    draw: fn(&Ladder) -> MarkedLadder,
}

pub const FAMILIES: [Family; 2] = [
    Family {
        name: "rigging",
        parse: rigging::parse,
        write: rigging::write,
        header: 3,
        shapes: &rigging::generate::SHAPES,
        generate: rigging::generate::ladder,
        draw: rigging::draw,
    },
    Family {
        name: "reduce",
        parse: reduce::parse,
        write: reduce::write,
        header: 2,
        shapes: &reduce::generate::SHAPES,
        generate: reduce::generate::ladder,
        draw: reduce::draw,
    },
];

pub fn family(name: &str) -> Result<&'static Family, Message> {
    FAMILIES
        .iter()
        .find(|family| family.name == name)
        .ok_or_else(|| message!("no-such-builtin", name))
}

impl Validator for Family {
    /// Stricter than the solvers: the layout must be exact too.
    fn validate(&self, input: &[u8]) -> Result<(), Message> {
        for (index, line) in input.split_inclusive(|&byte| byte == b'\n').enumerate() {
            if let Some(fault) = layout_fault(line, if index == 0 { self.header } else { 2 }) {
                return Err(on_line(index + 1, fault));
            }
        }
        (self.parse)(input).map(drop)
    }

    fn in_python(&self) -> &'static str {
        include_str!("validator.py")
    }
}

impl Drawer for Family {
    fn draw(&self, input: &[u8], fold: bool, words: Words) -> Result<Drawing, Message> {
        Ok(drawing::draw(&(self.draw)(&(self.parse)(input)?), fold, words))
    }
}

impl Generator for Family {
    fn check(&self, arguments: &[String]) -> Result<(), Message> {
        self.request(arguments).map(drop)
    }

    fn generate(&self, arguments: &[String]) -> Result<Vec<u8>, Message> {
        let ladder =
            (self.generate)(&self.request(arguments)?).ok_or(message!("no-such-ladder"))?;
        Ok((self.write)(&ladder).into())
    }
}

impl Shrinker for Family {
    fn simpler(&self, input: &[u8]) -> Vec<Vec<u8>> {
        self.proposals(input, shrink::simpler)
    }

    fn unrelated(&self, input: &[u8]) -> Vec<Vec<u8>> {
        self.proposals(input, shrink::unrelated)
    }
}

impl Family {
    fn proposals(&self, input: &[u8], propose: fn(&Ladder) -> Vec<Ladder>) -> Vec<Vec<u8>> {
        let Ok(ladder) = (self.parse)(input) else { return Vec::new() };
        // Judged as read back: a format may have no way to say that there are fewer rows.
        let is_simpler = |text: &Vec<u8>| {
            (self.parse)(text)
                .is_ok_and(|other| shrink::complexity(&other) < shrink::complexity(&ladder))
        };
        propose(&ladder)
            .iter()
            .map(|other| (self.write)(other).into_bytes())
            .filter(is_simpler)
            .collect()
    }

    fn request(&self, arguments: &[String]) -> Result<GeneratorArguments, Message> {
        let (mut shape, mut seed, mut size, mut answer) = (None, 0, FULL_SIZE.into(), None);
        let mut words = arguments.iter().flat_map(|word| word.splitn(2, '='));
        while let Some(flag) = words.next() {
            let value = words.next().unwrap_or_default();
            let bad = || message!("not-a-whole-number", flag, value);
            match flag {
                "--seed" => seed = value.parse().map_err(|_| bad())?,
                "--answer" => answer = Some(value.parse().map_err(|_| bad())?),
                "--size" => {
                    let given = value.parse().ok().filter(|size| (1..=100).contains(size));
                    size = given.ok_or_else(|| message!("bad-generator-size", flag, value))?
                }
                "--shape" => {
                    shape = Some(*self.shapes.iter().find(|shape| **shape == value).ok_or_else(
                        || {
                            let near =
                                nearest(value, self.shapes.iter().copied()).unwrap_or_default();
                            message!("bad-shape", value, near, shapes = self.shapes)
                        },
                    )?);
                }
                _ => {
                    return Err(message!("bad-generator-option", flag));
                }
            }
        }
        let any = self.shapes[(seed % self.shapes.len() as u64) as usize];
        Ok(GeneratorArguments { shape: shape.unwrap_or(any), seed, size, answer })
    }
}

fn layout_fault(line: &[u8], numbers: usize) -> Option<Message> {
    let Some(line) = line.strip_suffix(b"\n") else {
        return Some(message!("no-line-feed"));
    };
    let tokens: Vec<_> = line.split(|&byte| byte == b' ').collect();
    let is_odd = |token: &&[u8]| token.is_empty() || token.iter().any(u8::is_ascii_whitespace);
    Some(match () {
        () if line.is_empty() => message!("blank-line"),
        () if line.ends_with(b"\r") => message!("carriage-return"),
        () if line.ends_with(b" ") => message!("space-at-end"),
        () if line.starts_with(b" ") => message!("space-at-start"),
        () if tokens.iter().any(is_odd) => message!("not-one-space"),
        () if tokens.len() != numbers => {
            message!("wrong-number-count", numbers, found = tokens.len())
        }
        () if tokens.iter().any(|token| matches!(token, [b'0', _, ..] | [b'+', ..])) => {
            message!("leading-zero")
        }
        () => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::files::digest::Digest;

    /// Users keep cases made from seeds. If this digest changes, so have their cases.
    #[test]
    fn every_shape_is_valid_and_a_seed_keeps_its_bytes() {
        let mut digests = [Digest::default(), Digest::default()];
        for family in &FAMILIES {
            for shape in family.shapes {
                // A shape that is added has a digest of its own, so that the others' stays.
                let digest = &mut digests[usize::from(*shape == "narrow")];
                for (seed, size) in (0..60).zip([1, 2, 7, 20, 55, 100].into_iter().cycle()) {
                    let arguments = format!("--shape {shape} --seed {seed} --size={size}");
                    let input = family.generate(&shell_words::split(&arguments).unwrap()).unwrap();
                    assert_eq!(family.validate(&input), Ok(()), "{arguments}");
                    digest.add(input);
                }
            }
        }
        assert_eq!(
            digests.map(|it| it.hex()),
            ["29a67535076f93ab22865ea0c99c0f1f", "97b5dab9bbff911efccbd6cf310f21bb"]
        );
    }

    #[test]
    fn the_validator_names_the_line_and_the_rule() {
        for (input, fault) in [
            ("2 1 3\n1 1", "line 2: the line does not end"),
            ("2 1 3\r\n1 1\n", "line 1: the line ends with a carriage"),
            ("2 1 3\n1 1 \n", "line 2: the line ends with a space"),
            ("2 1 3\n1\t1\n", "line 2: numbers must be separated"),
            ("2 1 3\n1 1\n\n", "line 3: blank"),
            ("2 1 3 1 1\n", "line 1: the line must have 3 numbers, not 5"),
            ("2 1 3\n01 1\n", "line 2: a number must have no leading zero"),
            ("3 2 3\n1 1\n1 2\n", "line 3: this rung touches"),
        ] {
            let error = crate::render::words::raw(
                &family("rigging").unwrap().validate(input.as_bytes()).unwrap_err(),
            );
            assert!(error.starts_with(fault), "{input:?}: {error}");
        }
    }
}
