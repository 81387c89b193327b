//! Which of a submission's files use which.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use super::imports::{imported, included};
use crate::model::Source;
use crate::model::tokens::is_in_word;
use crate::system::names;

/// For each file, those that it uses.
pub struct Usage(pub Vec<Vec<usize>>);

impl Usage {
    /// By imports or includes, or in a language that has neither, by the names that files define.
    pub fn of(sources: &[&Source]) -> Self {
        let (by_path, by_word) = (
            Paths::new(sources),
            definers(sources, |it| !it.syntax.has_includes && it.syntax.imports.is_empty()),
        );
        let uses = |(at, source): (usize, &&Source)| match &source.syntax {
            // `util.c` goes with `util.h`.
            syntax if syntax.has_includes => {
                included(source).iter().flat_map(|it| by_path.find(at, it, true)).collect()
            }
            syntax if syntax.imports.is_empty() => mentioned(sources, at, &by_word),
            _ => imported(source).iter().flat_map(|it| by_path.find(at, it, false)).collect(),
        };
        Self(sources.iter().enumerate().map(uses).collect())
    }

    /// Also by the names that they define, as a linker would have it.
    pub fn with_definitions(mut self, sources: &[&Source]) -> Self {
        let by_word = definers(sources, |it| it.syntax.has_includes);
        for (at, uses) in self.0.iter_mut().enumerate() {
            uses.extend(mentioned(sources, at, &by_word));
        }
        self
    }

    /// `starts`, and all that they use in turn.
    pub fn reach(&self, starts: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        let (mut open, mut reached) = (Vec::from_iter(starts), BTreeSet::new());
        while let Some(next) = open.pop() {
            if reached.insert(next) {
                open.extend(&self.0[next]);
            }
        }
        reached
    }
}

/// Finds files by a path that may lack its first folders, or have another letter case.
pub struct Paths<'a> {
    sources: &'a [&'a Source],
    by_stem: HashMap<String, Vec<usize>>,
}

impl<'a> Paths<'a> {
    pub fn new(sources: &'a [&'a Source]) -> Self {
        let mut by_stem = HashMap::<_, Vec<_>>::new();
        for (at, source) in sources.iter().enumerate() {
            let as_package = module(source).rsplit('/').next().map(str::to_owned);
            let stems =
                BTreeSet::from_iter(as_package.into_iter().chain([source.stem().to_lowercase()]));
            stems.into_iter().for_each(|stem| by_stem.entry(stem).or_default().push(at));
        }
        Self { sources, by_stem }
    }

    /// The nearest files that `user` may mean by `path`, and with `companions` the nearest that
    /// differ from those only in their extension.
    pub fn find(&self, user: usize, path: &str, companions: bool) -> Vec<usize> {
        let path = path.to_lowercase();
        let ending =
            Vec::from_iter(path.split('/').filter(|part| !matches!(*part, "" | "." | "..")))
                .join("/");
        let name = ending.rsplit('/').next().unwrap_or_default();
        let stem = name.rsplit_once('.').map_or(name, |it| it.0);
        let alike = self.by_stem.get(stem).into_iter().flatten().copied().filter(|&at| at != user);
        let (named, others): (Vec<_>, Vec<_>) = alike.partition(|&at| {
            let forms = [self.sources[at].staged.to_lowercase(), module(self.sources[at])];
            forms.iter().any(|form| Path::new(form).ends_with(&ending))
        });
        let beside = names::without_parent_steps(
            &Path::new(&self.sources[user].staged.to_lowercase()).with_file_name(&path),
        );
        let mut found = Vec::from_iter(
            named
                .iter()
                .copied()
                .filter(|&at| beside == Path::new(&self.sources[at].staged.to_lowercase())),
        );
        if found.is_empty() {
            found = nearest(self.sources, user, named);
        }
        if companions && !found.is_empty() {
            found.extend(nearest(self.sources, user, others));
        }
        found
    }
}

/// The path by which a file is imported, in lower case.
fn module(source: &Source) -> String {
    let path = source.staged.rsplit_once('.').map_or(&*source.staged, |it| it.0);
    ["/__init__", "/index"]
        .iter()
        .find_map(|it| path.strip_suffix(it))
        .unwrap_or(path)
        .to_lowercase()
}

/// Those of `files` that are the fewest folders away from `user`.
fn nearest(sources: &[&Source], user: usize, mut files: Vec<usize>) -> Vec<usize> {
    let folders = |at: usize| Path::new(&sources[at].staged).parent().into_iter().flatten();
    let distance = |&at: &usize| {
        let shared = folders(at).zip(folders(user)).take_while(|(a, b)| a == b).count();
        (std::cmp::Reverse(shared), folders(at).count())
    };
    let least = files.iter().map(distance).min();
    files.retain(|at| Some(distance(at)) == least);
    files
}

type Definers = HashMap<String, Vec<usize>>;

fn definers(sources: &[&Source], is_wanted: fn(&Source) -> bool) -> Definers {
    let mut by_word = Definers::new();
    for (at, source) in sources.iter().enumerate().filter(|it| is_wanted(it.1)) {
        let stem = (!source.syntax.has_includes).then(|| source.stem().to_owned());
        for word in HashSet::<_>::from_iter(defined(source).into_iter().chain(stem)) {
            by_word.entry(word).or_default().push(at);
        }
    }
    by_word.remove("main");
    by_word
}

/// The files that define a name which `user` has and does not define itself.
fn mentioned(sources: &[&Source], user: usize, by_word: &Definers) -> Vec<usize> {
    let words = HashSet::<_>::from_iter(sources[user].syntax.code(&sources[user].text));
    let definers =
        words.into_iter().filter_map(|word| by_word.get(word)).filter(|it| !it.contains(&user));
    definers.flat_map(|files| nearest(sources, user, files.clone())).collect()
}

/// The types, functions and variables that a file defines outside any braces but a namespace's.
pub fn defined(source: &Source) -> Vec<String> {
    const TYPES: [&str; 7] = ["class", "interface", "enum", "record", "struct", "object", "type"];
    const DECLARATIONS: [&str; 6] = ["extern", "using", "import", "package", "static", "use"];
    let code = source.code(false);
    let lines = code.lines().filter(|line| !line.trim_start().starts_with(['#', '@']));
    let code = Vec::from_iter(lines).join("\n");
    let (mut names, mut statement, mut depth) = (Vec::new(), Vec::<&str>::new(), 0usize);
    for token in source.syntax.code(&code) {
        match token {
            "{" if depth == 0 && (statement.contains(&"namespace") || statement == ["extern"]) => {
                statement.clear()
            }
            "{" | ";" if depth == 0 => {
                let end = statement.iter().position(|it| ["(", "=", "["].contains(it));
                let (head, is_body) = (&statement[..end.unwrap_or(statement.len())], token == "{");
                let is_function = end.is_some_and(|end| statement[end] == "(");
                let after_type = head.windows(2).rfind(|pair| TYPES.contains(&pair[0]) && is_body);
                let is_private = head.first().is_some_and(|it| DECLARATIONS.contains(it));
                let last = head
                    .iter()
                    .rfind(|it| it.starts_with(is_in_word))
                    .filter(|_| !is_private && (is_body || !is_function));
                names.extend(
                    after_type
                        .map(|pair| &pair[1])
                        .into_iter()
                        .chain(last.filter(|_| after_type.is_none() || end.is_some()))
                        .map(|&it| it.to_owned()),
                );
                depth += usize::from(is_body);
                statement.clear();
            }
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            _ if depth == 0 => statement.push(token),
            _ => {}
        }
    }
    names
}
