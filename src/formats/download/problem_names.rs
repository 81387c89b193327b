//! Which problem a file is named for.

use std::collections::BTreeSet;
use std::ops::Range;

use super::words::longest_runs;
use crate::model::text::squeezed;

/// Words that mark a number as a problem's, as in `p2`. In `hw2` or `v2`, it is something else's.
const MARKS: [&str; 11] =
    ["p", "q", "no", "ex", "prob", "problem", "question", "task", "exercise", "문제", "번"];

/// What stands before a number that a browser, a file manager or an editor has added.
const COPY_MARKS: [&str; 4] = ["(", "copy ", "복사본 ", "untitled-"];

/// The ids of the problems that are graded, and their aliases, each with its problem's index.
#[derive(Clone, Copy)]
pub struct ProblemNames<'a>(pub &'a [&'a str], pub &'a [(usize, &'a str)]);

/// A problem's id in a name.
struct Mention {
    place: Range<usize>,
    problem: usize,
    /// It is more than a lone number or letter, which could as well be a week or a version.
    is_plain: bool,
    /// The name has nothing else.
    is_all: bool,
}

/// `a-1.c` as `a` and `.c`. Canvas numbers an upload in this way if it has seen its name before.
pub fn around_copy_number(file: &str) -> Option<(&str, &str)> {
    let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    let (base, number) = stem.rsplit_once('-')?;
    let is_number = number.len() <= 2 && number.starts_with(|c| ('1'..='9').contains(&c));
    (is_number && number.parse::<u8>().is_ok()).then_some((base, extension))
}

impl<'a> ProblemNames<'a> {
    fn all(&self) -> impl Iterator<Item = (usize, &'a str)> {
        self.0.iter().copied().enumerate().chain(self.1.iter().copied())
    }

    /// An alias that could as well mean another problem, with the ids of both.
    pub fn clash(&self) -> Option<[&'a str; 3]> {
        self.1.iter().find_map(|&(own, alias)| {
            let (other, _) = self.all().find(|it| it.0 != own && spelt(it.1) == spelt(alias))?;
            Some([alias, self.0[own], self.0[other]])
        })
    }

    /// Each problem that `path` or a folder in it may be named for.
    pub fn problems_of(&self, path: &str, may_be_numbered: bool) -> BTreeSet<usize> {
        self.in_path(path, may_be_numbered).iter().map(|it| it.problem).collect()
    }

    /// Whether only a lone number or letter among other words names its problem, as in `week 1.c`.
    pub fn is_vague(&self, path: &str, may_be_numbered: bool) -> bool {
        self.in_path(path, may_be_numbered).iter().all(|it| !it.is_plain && !it.is_all)
    }

    fn in_path(&self, path: &str, may_be_numbered: bool) -> Vec<Mention> {
        let stem = path.rsplit_once('.').filter(|it| !it.1.contains('/')).map_or(path, |it| it.0);
        let upload = path.split('/').next().filter(|_| may_be_numbered);
        let unnumbered = upload.and_then(around_copy_number).map(|it| self.in_name(it.0));
        let mut parts = Vec::from_iter(stem.split('/').map(|part| self.in_name(part)));
        if let Some(unnumbered) = unnumbered {
            // `hw-1` may be a problem's whole name, but the 1 in `p2-1` is Canvas's.
            let is_named = unnumbered.iter().any(|it| it.is_plain);
            parts[0].retain(|it| it.is_plain || !is_named);
            parts[0].extend(unnumbered);
        }
        let clear = |part: &[Mention]| part.iter().any(|it| it.is_plain || it.is_all);
        let join = |mut outer: Vec<Mention>, inner: Vec<Mention>| {
            let is_narrower =
                inner.iter().all(|it| outer.iter().any(|it2| it2.problem == it.problem));
            match (clear(&outer), clear(&inner)) {
                (true, false) => outer,
                (is_clear, true) if is_narrower || !is_clear => inner,
                _ => {
                    outer.extend(inner);
                    outer
                }
            }
        };
        parts.into_iter().reduce(join).unwrap_or_default()
    }

    /// A lone number before a plain name is a week's, as in `hw 1 p2`. After it, as in `ex1_2`, it
    /// may be the problem's.
    fn in_name(&self, name: &str) -> Vec<Mention> {
        let mut mentions = self.mentions(name);
        mentions.drain(..mentions.iter().position(|it| it.is_plain).unwrap_or(0));
        mentions
    }

    /// Whether nothing but what may be Canvas's number names a problem, as in `main-1.c`.
    pub fn hangs_on_copy_number(&self, path: &str) -> bool {
        let (upload, inside) = path.split_once('/').unwrap_or((path, ""));
        around_copy_number(upload).is_some_and(|(base, _)| {
            self.mentions(base).is_empty()
                && self.problems_of(inside, false).is_empty()
                && self.mentions(upload).iter().all(|it| !it.is_plain)
        })
    }

    /// A flat file's name without its problem's, which leaves the student's.
    pub fn without_problem(&self, stem: &str) -> String {
        let mentions = clearest(self.mentions(stem));
        let is_agreed = |last: &&Mention| {
            self.0.len() > 1 && mentions.iter().all(|it| it.problem == last.problem)
        };
        let rest = mentions
            .last()
            .filter(is_agreed)
            .map(|it| [&stem[..it.place.start], &stem[it.place.end..]].concat());
        let rest = rest.as_deref().map(|rest| rest.trim_matches(|c: char| !c.is_alphanumeric()));
        rest.filter(|rest| !rest.is_empty()).unwrap_or(stem).to_owned()
    }

    fn mentions(&self, name: &str) -> Vec<Mention> {
        let ids = Vec::from_iter(self.all().map(|(problem, id)| (problem, spelt(id))));
        let find = |run: &str, is_whole: bool| {
            let run = Some(spelt(run)).filter(|_| is_whole)?;
            let only = |fits: &dyn Fn(&str) -> bool| {
                let mut fitting = ids.iter().filter(|it| fits(&it.1)).map(|it| it.0);
                fitting.next().filter(|&first| fitting.all(|it| it == first))
            };
            let by_mark = || {
                marked_number(&run).and_then(|it| only(&|id| marked_number(id).unwrap_or(id) == it))
            };
            let by_digits =
                || only(&|id| run.len() >= 4 && id.trim_start_matches(char::is_alphabetic) == run);
            let is_lone = run.chars().count() == 1 || run.len() < 4 && run.parse::<u32>().is_ok();
            Some((only(&|id| id == run).or_else(by_mark).or_else(by_digits)?, !is_lone))
        };
        // As in `a (1).c`, `a copy 2.c` and `Untitled-1.c`.
        let is_a_copy = |place: &Range<usize>| {
            let before = name[..place.start].to_lowercase();
            let follows = |mark: &&str| before.ends_with(mark) && before != "(";
            COPY_MARKS.iter().any(follows) && name[place.clone()].parse::<u8>().is_ok()
        };
        let found = longest_runs(name, find).into_iter().filter(|found| !is_a_copy(&found.0));
        let mention = |(place, (problem, is_plain)): (Range<usize>, _)| Mention {
            is_all: place.len() == name.len(),
            place,
            problem,
            is_plain,
        };
        found.map(mention).collect()
    }
}

fn clearest(mut mentions: Vec<Mention>) -> Vec<Mention> {
    let has_plain = mentions.iter().any(|it| it.is_plain);
    mentions.retain(|it| it.is_plain == has_plain);
    mentions
}

/// Without case, spacing or leading zeros. Two numbers stay apart, so that `1-2` is not `12`.
fn spelt(text: &str) -> String {
    let mut spelt = String::new();
    let chars = Vec::from_iter(text.chars());
    for run in
        chars.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_iter)
    {
        match run.parse::<u128>() {
            Ok(number) if spelt.ends_with(|c: char| c.is_ascii_digit()) => {
                spelt += &format!("-{number}")
            }
            Ok(number) => spelt += &number.to_string(),
            Err(_) => spelt += &squeezed(&run),
        }
    }
    spelt
}

fn marked_number(run: &str) -> Option<&str> {
    let number = run.trim_matches(char::is_alphabetic);
    let (before, after) = run.split_once(number).filter(|_| number.parse::<u32>().is_ok())?;
    let is_marked = MARKS.contains(&before) && after.is_empty()
        || after == "번" && ["", "문제"].contains(&before);
    is_marked.then_some(number)
}
