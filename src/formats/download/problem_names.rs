//! Which problem a file is named for.

use std::collections::BTreeSet;
use std::ops::Range;

use super::words::longest_runs;
use crate::model::text::squeezed;

/// Words that mark a number as a problem's, as in `p2`. In `hw2` or `v2`, it is something else's.
const MARKS: [&str; 11] =
    ["p", "q", "no", "ex", "prob", "problem", "question", "task", "exercise", "문제", "번"];

/// The ids of the problems that are graded.
#[derive(Clone, Copy)]
pub struct ProblemNames<'a>(pub &'a [&'a str]);

/// A problem's id in a name.
struct Mention {
    place: Range<usize>,
    problem: usize,
    /// It is more than a lone number or letter, which could as well be a week or a version.
    is_plain: bool,
}

/// `a-1.c` as `a` and `.c`. Canvas numbers an upload in this way if it has seen its name before.
pub fn around_copy_number(file: &str) -> Option<(&str, &str)> {
    let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    let (base, number) = stem.rsplit_once('-')?;
    let is_number = number.len() <= 2 && number.starts_with(|c| ('1'..='9').contains(&c));
    (is_number && number.parse::<u8>().is_ok()).then_some((base, extension))
}

impl ProblemNames<'_> {
    /// Each problem that `path` or a folder in it may be named for.
    pub fn problems_of(&self, path: &str, may_be_numbered: bool) -> BTreeSet<usize> {
        let stem = path
            .rsplit_once('.')
            .filter(|(_, ending)| !ending.contains('/'))
            .map_or(path, |it| it.0);
        let upload = path.split('/').next().filter(|_| may_be_numbered);
        let unnumbered = upload.and_then(around_copy_number).map(|it| it.0);
        let parts = stem.split('/').chain(unnumbered);
        clearest(parts.flat_map(|part| self.mentions(part)).collect())
            .iter()
            .map(|it| it.problem)
            .collect()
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
        let ids = Vec::from_iter(self.0.iter().map(|id| spelt(id)));
        let find = |run: &str, is_whole: bool| {
            let run = Some(spelt(run)).filter(|_| is_whole)?;
            let only = |fits: &dyn Fn(&str) -> bool| {
                let mut fitting = (0..ids.len()).filter(|&at| fits(&ids[at]));
                fitting.next().filter(|_| fitting.next().is_none())
            };
            let by_mark = || {
                marked_number(&run).and_then(|it| only(&|id| marked_number(id).unwrap_or(id) == it))
            };
            let by_digits =
                || only(&|id| run.len() >= 4 && id.trim_start_matches(char::is_alphabetic) == run);
            let is_lone = run.chars().count() == 1 || run.len() < 4 && run.parse::<u32>().is_ok();
            Some((only(&|id| id == run).or_else(by_mark).or_else(by_digits)?, !is_lone))
        };
        // A browser saves a second download as `a (1).c`.
        let is_a_copy = |place: &Range<usize>| {
            name[..place.start].ends_with(" (") && name[place.clone()].parse::<u8>().is_ok()
        };
        let found = longest_runs(name, find).into_iter().filter(|found| !is_a_copy(&found.0));
        found.map(|(place, (problem, is_plain))| Mention { place, problem, is_plain }).collect()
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
