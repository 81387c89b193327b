use std::fmt;

use globset::{GlobBuilder, GlobSet};

use crate::model::Message;
use crate::system::names;

/// A glob that picks cases: by whole name, by last part, or by a folder above them.
#[derive(Clone, Debug)]
pub struct CasePattern {
    text: String,
    glob: GlobSet,
}

/// With `crosses_folders`, a `*` matches a `/` too.
pub(super) fn glob(text: &str, crosses_folders: bool) -> Result<GlobSet, Message> {
    const LONGEST: usize = 1000;
    if text.len() > LONGEST {
        return Err(message!("pattern-too-long", most = LONGEST, length = text.len()));
    }
    let glob =
        GlobBuilder::new(text.trim_end_matches('/')).literal_separator(!crosses_folders).build();
    // A set, because a single matcher panics where the set gives an error.
    glob.and_then(|glob| GlobSet::new([glob]))
        .map_err(|error| message!("bad-pattern", error = error.kind().to_string()))
}

/// The texts by which a pattern may pick the case `name`, whose input is in `file`.
fn forms<'a>(name: &'a str, file: &'a str) -> impl Iterator<Item = &'a str> {
    let folders = name.match_indices('/').map(|(at, _)| &name[..at]);
    [name, file]
        .into_iter()
        .flat_map(|path| [Some(path), path.rsplit('/').next()])
        .flatten()
        .chain(folders)
}

impl CasePattern {
    pub fn new(text: &str) -> Result<Self, Message> {
        let text = names::readable(text);
        Ok(Self { glob: glob(&text, true)?, text })
    }

    pub fn matches(&self, name: &str) -> bool {
        forms(name, &format!("{name}.in")).any(|form| form == self.text || self.glob.is_match(form))
    }
}

/// The names of cases, sorted so that a pattern need only look at those that start or end as it does.
pub struct CaseIndex {
    /// Each form with the index of its case.
    by_start: Vec<(String, usize)>,
    /// The indices of those, in the order of their last bytes.
    by_end: Vec<usize>,
}

impl CaseIndex {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut by_start = Vec::new();
        for (index, name) in names.enumerate() {
            by_start
                .extend(forms(name, &format!("{name}.in")).map(|form| (form.to_owned(), index)));
        }
        by_start.sort_unstable();
        by_start.dedup();
        let mut by_end = Vec::from_iter(0..by_start.len());
        by_end.sort_unstable_by(|&a, &b| {
            by_start[a].0.bytes().rev().cmp(by_start[b].0.bytes().rev())
        });
        Self { by_start, by_end }
    }

    /// The indices of the cases that `pattern` matches, in no order and perhaps several times.
    pub fn matching(&self, pattern: &CasePattern) -> Vec<usize> {
        // A slash may belong to a `**` that stands for nothing.
        let plain = || pattern.text.split(['*', '?', '[', ']', '{', '}', '\\']);
        let start = plain().next().unwrap_or_default().trim_end_matches('/');
        let end = plain()
            .next_back()
            .filter(|end| !end.ends_with('/'))
            .unwrap_or_default()
            .trim_start_matches('/');
        let later = &self.by_start[self.by_start.partition_point(|form| *form.0 < *start)..];
        let starting = &later[..later.partition_point(|form| form.0.starts_with(start))];
        let text = |at: &usize| &self.by_start[*at].0;
        let later = &self.by_end
            [self.by_end.partition_point(|at| text(at).bytes().rev().lt(end.bytes().rev()))..];
        let ending = &later[..later.partition_point(|at| text(at).ends_with(end))];
        let picked = |(form, case): &(String, usize)| {
            (*form == pattern.text || pattern.glob.is_match(form)).then_some(*case)
        };
        match starting.len() < ending.len() {
            true => starting.iter().filter_map(picked).collect(),
            false => ending.iter().filter_map(|&at| picked(&self.by_start[at])).collect(),
        }
    }
}

impl fmt::Display for CasePattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[test]
fn the_index_finds_just_the_cases_that_a_pattern_matches() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = |parts: &[&str]| {
        String::from_iter((0..random.usize(1..5)).map(|_| parts[random.usize(..parts.len())]))
    };
    let names = Vec::from_iter((0..200).map(|_| text(&["a", "b", "가", "/", "[a]", "1"])));
    let index = CaseIndex::new(names.iter().map(String::as_str));
    let parts = ["a", "b", "가", "/", "*", "**", "?", "[a]", "{a,b}", ".in", "\\a"];
    for pattern in (0..400).flat_map(|_| CasePattern::new(&text(&parts))) {
        let wanted = (0..names.len()).filter(|&at| pattern.matches(&names[at]));
        assert!(
            std::collections::BTreeSet::from_iter(index.matching(&pattern)).into_iter().eq(wanted),
            "{pattern}"
        );
    }
}
