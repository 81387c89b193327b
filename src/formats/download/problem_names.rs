//! Which problem a file is named for.

use crate::formats::roster::squeezed;

/// The ids of the problems that are graded.
#[derive(Clone, Copy)]
pub struct ProblemNames<'a>(pub &'a [&'a str]);

impl ProblemNames<'_> {
    /// The problem that the innermost part of `path` is named for.
    pub fn problem_of(&self, path: &str) -> Option<usize> {
        let stem = path
            .rsplit_once('.')
            .filter(|(_, ending)| !ending.contains('/'))
            .map_or(path, |(stem, _)| stem);
        stem.rsplit('/').find_map(|part| self.named_in(part)).map(|(problem, _)| problem)
    }

    /// A flat file's name without its problem's, which leaves the student's.
    pub fn without_problem(&self, stem: &str) -> String {
        let rest = self
            .named_in(stem)
            .filter(|_| self.0.len() > 1)
            .map(|(_, words)| format!("{}{}", &stem[..words.start], &stem[words.end..]));
        let rest = rest.map(|rest| rest.trim_matches(|c: char| !c.is_alphanumeric()).to_owned());
        rest.filter(|rest| !rest.is_empty()).unwrap_or(stem.to_owned())
    }

    /// The longest run of whole words in `name` that is one problem's id, or the number in it.
    fn named_in(&self, name: &str) -> Option<(usize, std::ops::Range<usize>)> {
        let is_edge = |at: usize| {
            !(name[..at].ends_with(char::is_alphanumeric)
                && name[at..].starts_with(char::is_alphanumeric))
        };
        let places = name.char_indices().map(|(at, _)| at).chain([name.len()]);
        let edges: Vec<_> = places.filter(|&at| is_edge(at)).take(40).collect();
        let mut found = Vec::new();
        for (first, &start) in edges.iter().enumerate() {
            for &end in &edges[first + 1..] {
                let words = squeezed(&name[start..end]);
                let fits = |id: &str| {
                    let id = squeezed(id);
                    id == words
                        || (words.len() >= 4 && id.trim_start_matches(char::is_alphabetic) == words)
                };
                let problem = self.0.iter().position(|id| fits(id));
                found.extend(problem.map(|problem| (words.len(), problem, start..end)));
            }
        }
        let (longest, problem, words) =
            found.iter().max_by_key(|found| (found.0, std::cmp::Reverse(found.2.len())))?.clone();
        found
            .iter()
            .all(|other| other.0 < longest || other.1 == problem)
            .then_some((problem, words))
    }
}
