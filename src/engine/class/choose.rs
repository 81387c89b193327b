//! Picks the files that make up a student's program for each problem.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::student_files::{self, File, unnumbered};
use crate::engine::Languages;
use crate::engine::languages::set::gives_way;
use crate::engine::sources::entry::Part;
use crate::engine::sources::usage::Usage;
use crate::formats::download::{Content, Matched, ProblemNames};
use crate::model::command_line;
use crate::model::{BuildRules, Message, Standing, some_of};
use crate::system::decode::Stated;

pub struct Chooser<'a> {
    pub names: ProblemNames<'a>,
    /// Each problem's.
    pub languages: Vec<&'a Languages>,
    pub build_rules: Vec<&'a BuildRules>,
    pub encoding: Stated,
}

#[derive(Default)]
pub struct Choice {
    pub standing: Standing,
    pub work: Option<Chosen>,
    pub notes: Vec<Message>,
    /// A flag that would settle it, if it is ambiguous.
    pub settled_by: Option<String>,
    /// The places of the decisions that it follows.
    pub follows: Vec<usize>,
}

#[derive(PartialEq)]
pub enum Chosen {
    /// Paths and contents, the entry point first.
    Sources(Vec<(String, Vec<u8>)>),
    Executable(String, PathBuf),
}

/// One student's files, as they bear on one problem. Files are given by their places.
struct Pile<'a> {
    files: &'a [File<'a>],
    languages: &'a [&'a Languages],
    problem: usize,
    /// `ID`, and `ID:PROBLEM`.
    keys: [String; 2],
    /// Those that are for this problem.
    own: Vec<usize>,
    /// Those that may be.
    loose: Vec<usize>,
    has_copy_numbers: bool,
}

impl Chooser<'_> {
    /// One choice per problem. Each of a person's decisions is `ID` or `ID:PROBLEM`, and the end of a
    /// file's path.
    pub fn choose(&self, matched: &Matched, decided: &[(String, String)]) -> Vec<Choice> {
        let (names, id) = (self.names, &matched.student.id);
        let mut files = student_files::read(matched, names, &self.languages, self.encoding);
        super::called::settle(&mut files, &self.build_rules, &self.languages, self.encoding);
        let keys =
            Vec::from_iter(names.0.iter().map(|problem| [id.clone(), format!("{id}:{problem}")]));
        let mut given = Vec::new();
        for (problem, [_, key]) in keys.iter().enumerate() {
            for (_, end) in decided.iter().filter(|it| it.0 == *key) {
                given.extend(
                    meant_by(end, &files, 0..files.len()).into_iter().map(|at| (at, problem)),
                );
            }
        }
        for &(at, _) in &given {
            files[at].problems = given.iter().filter(|it| it.0 == at).map(|it| it.1).collect();
            (files[at].is_unsettled, files[at].is_deduced, files[at].is_vague) =
                (false, false, false);
        }
        let has_copy_numbers = matched.senders.iter().any(|it| it.has_copy_numbers);
        let choose = |(problem, keys)| {
            let may_be_for_it = |&at: &usize| {
                files[at].problems.is_empty() || files[at].problems.contains(&problem)
            };
            let (loose, own) =
                (0..files.len()).filter(may_be_for_it).partition(|&at| files[at].is_unsettled);
            let mut choice = Pile {
                files: &files,
                languages: &self.languages,
                problem,
                keys,
                own,
                loose,
                has_copy_numbers,
            }
            .choose(decided);
            if let Some((doubt, flag)) = matched.doubt.clone() {
                let (notes, settled_by) = (vec![doubt], Some(flag));
                return Choice {
                    standing: Standing::Ambiguous,
                    work: None,
                    notes,
                    settled_by,
                    ..choice
                };
            }
            choice.notes.extend(
                matched.senders.iter().flat_map(|it| &it.notes).chain(&matched.notes).cloned(),
            );
            choice
        };
        keys.into_iter().enumerate().map(choose).collect()
    }
}

/// The files whose path is `end`, or else ends with it.
fn meant_by(end: &str, files: &[File], among: impl Iterator<Item = usize> + Clone) -> Vec<usize> {
    let end = end.replace('\\', "/");
    let usable = among
        .filter(|&at| files[at].is_source() || matches!(files[at].content, Content::Executable(_)));
    let fitting = |fits: &dyn Fn(&str) -> bool| {
        Vec::from_iter(
            usable.clone().filter(|&at| fits(&files[at].path) || fits(&files[at].own_path)),
        )
    };
    let exact = fitting(&|path| path == end);
    if exact.is_empty() { fitting(&|path| path.ends_with(&format!("/{end}"))) } else { exact }
}

fn without_work(standing: Standing, why: Message) -> Choice {
    Choice { standing, notes: vec![why], ..Choice::default() }
}

impl Pile<'_> {
    fn paths(&self, places: &[usize]) -> Message {
        some_of(&Vec::from_iter(places.iter().map(|&at| &self.files[at].path)))
    }

    fn having(&self, places: &[usize], test: impl Fn(&File) -> bool) -> Vec<usize> {
        places.iter().copied().filter(|&at| test(&self.files[at])).collect()
    }

    /// A person must choose among `rivals`, and is shown the flag for the likeliest.
    fn in_doubt(&self, why: Message, rivals: &[usize]) -> Choice {
        let files = rivals.iter().map(|&at| &self.files[at]);
        let file = files.min_by_key(|it| it.unlikeliness()).unwrap_or(&self.files[0]);
        let [key, path] = [&self.keys[usize::from(file.is_unsettled)], &file.path]
            .map(|it| command_line::quote(it));
        Choice {
            settled_by: Some(format!("--choose {key}={path}")),
            ..without_work(Standing::Ambiguous, why)
        }
    }

    fn choose(&self, decisions: &[(String, String)]) -> Choice {
        let own = decisions.iter().enumerate().filter(|(_, it)| self.keys.contains(&it.0));
        let meant =
            own.map(|(place, it)| (place, meant_by(&it.1, self.files, self.own.iter().copied())));
        let (follows, decided): (Vec<_>, Vec<_>) = meant.filter(|it| !it.1.is_empty()).unzip();
        let choice = match decided.concat() {
            decided if decided.is_empty() => self.undecided(),
            decided => self.as_decided(&decided),
        };
        Choice { follows, ..choice }
    }

    /// A helper that is named is built in place of the student's other helpers.
    fn as_decided(&self, decided: &[usize]) -> Choice {
        let is_linked =
            |file: &File| file.code.iter().any(|it| it.language.syntax.imports.is_empty());
        let (helpers, mut programs): (Vec<_>, Vec<_>) = decided
            .iter()
            .partition(|&&at| self.files[at].is(Part::Helper) && is_linked(&self.files[at]));
        if programs.is_empty() {
            programs = self.programs(&self.having(&self.own, |it| it.is_source()));
        }
        match (&programs[..], &helpers[..]) {
            (&[program], [_, ..]) => self.starting_at(program, Some(&helpers)),
            _ => self.one_of(decided, true),
        }
    }

    fn undecided(&self) -> Choice {
        let (sources, loose_sources) = (
            self.having(&self.own, |it| it.is_source()),
            self.having(&self.loose, |it| it.is_source()),
        );
        let programs = self.programs(&sources);
        let is_a_rival = |file: &File| {
            file.is(Part::Program) && (programs.is_empty() || file.problems.contains(&self.problem))
        };
        let mut rivals = self.having(&self.programs(&loose_sources), is_a_rival);
        if sources.is_empty() && rivals.is_empty() {
            // With a driver, no source has a `main`. One that another file uses is that one's.
            let used = BTreeSet::from_iter(
                self.files.iter().flat_map(|it| &it.code).flat_map(|it| &it.uses),
            );
            rivals =
                self.having(&loose_sources, |it| it.is(Part::Helper) && !it.bytes().is_empty());
            rivals.retain(|at| !used.contains(at));
        }
        if !rivals.is_empty() {
            let why = message!("named-for-no-problem", files = self.paths(&rivals));
            return self.in_doubt(why, &rivals);
        }
        let at_hand = if self.own.is_empty() { &self.loose } else { &self.own };
        let unreadable = at_hand.iter().find_map(|&at| match self.files[at].content {
            Content::Unreadable(fault) => {
                Some(message!("entry-fault", path = self.files[at].path, fault))
            }
            _ if sources.is_empty() => None,
            _ => {
                let stem = self.files[at].disguised(self.languages)?;
                let is_its_source = |&it: &usize| {
                    self.files[it].path.rsplit_once('.').is_some_and(|it| it.0 == stem)
                };
                let fault = message!("not-saved-as-source");
                (!sources.iter().any(is_its_source))
                    .then(|| message!("entry-fault", path = self.files[at].path, fault))
            }
        });
        let executables = self.having(&self.own, |it| matches!(it.content, Content::Executable(_)));
        let wanted = self.having(&sources, |it| !it.is(Part::Aside));
        let rivals = [programs, wanted, sources, executables].into_iter().find(|it| !it.is_empty());
        match (unreadable, rivals) {
            (None, Some(rivals)) => self.one_of(&rivals, false),
            // What could not be read may be the real solution.
            (Some(why), Some(rivals)) => self.in_doubt(
                message!("unreadable-beside-sources", why, files = self.paths(&rivals)),
                &rivals,
            ),
            (Some(why), None) => without_work(Standing::Unreadable, why),
            _ if !self.own.is_empty() => without_work(
                Standing::Unreadable,
                message!("no-source-among", files = self.paths(&self.own)),
            ),
            _ if self.loose.is_empty() => {
                Choice { standing: Standing::Missing, ..Choice::default() }
            }
            _ => {
                let is_all = self.loose.len() == self.files.len();
                let standing = if is_all { Standing::Unreadable } else { Standing::Missing };
                without_work(standing, message!("files-not-used", files = self.paths(&self.loose)))
            }
        }
    }

    /// Those of `sources` that could each be the solution.
    fn programs(&self, sources: &[usize]) -> Vec<usize> {
        let id = |file: &File| {
            file.code.as_ref().map(|code| code.language.id.clone()).unwrap_or_default()
        };
        let others = self.having(sources, |it| !it.is_for_building());
        let sources = if others.is_empty() { sources } else { &others };
        let ids = BTreeSet::from_iter(sources.iter().map(|&at| id(&self.files[at])));
        self.having(sources, |it| {
            it.is(Part::Program) && !gives_way(&id(it), ids.iter().map(String::as_str))
        })
    }

    fn one_of(&self, rivals: &[usize], is_decided: bool) -> Choice {
        let (first, files) = (rivals[0], self.paths(rivals));
        let differs = |&at: &usize| {
            let texts = |entry: usize| {
                let folder = |at: usize| self.files[at].path.rsplit_once('/').map(|it| it.0);
                let helpers = self.having(&self.own, |it| it.is(Part::Helper)).into_iter();
                let beside = helpers.filter(|&at| folder(at) == folder(entry));
                Vec::from_iter(
                    self.usage()
                        .reach(beside.chain([entry]))
                        .into_iter()
                        .map(|at| self.files[at].bytes()),
                )
            };
            self.files[at].bytes() != self.files[first].bytes()
                || BTreeSet::from_iter(texts(at)) != BTreeSet::from_iter(texts(first))
        };
        match (self.files[first].content, rivals.len()) {
            (Content::Executable(on_disk), 1) => Choice {
                work: Some(Chosen::Executable(self.files[first].path.clone(), on_disk.clone())),
                ..Choice::default()
            },
            (Content::Executable(_), _) => {
                self.in_doubt(message!("several-executables", files), rivals)
            }
            _ if rivals[1..].iter().any(differs) => {
                self.in_doubt(message!("several-solutions", files), rivals)
            }
            _ => self.starting_at(first, is_decided.then_some(&[])),
        }
    }

    fn usage(&self) -> Usage {
        Usage(
            self.files
                .iter()
                .map(|it| it.code.as_ref().map_or(Vec::new(), |code| code.uses.clone()))
                .collect(),
        )
    }

    /// If a person has `decided`, it lists the helpers that they named.
    fn starting_at(&self, first: usize, decided: Option<&[usize]>) -> Choice {
        let (files, entry, used) = (self.files, &self.files[first], self.usage().reach([first]));
        // The compiler is the judge of whether a helper is needed.
        let may_help = |file: &File| file.family() == entry.family() && file.is(Part::Helper);
        let helpers = [
            self.having(&self.own, may_help),
            self.having(&self.loose, |it| {
                may_help(it)
                    && (!it.is_source()
                        || it
                            .code
                            .as_ref()
                            .is_some_and(|code| code.language.syntax.imports.is_empty()))
            }),
        ];
        let (mut chosen, mut seen) = (vec![first], BTreeSet::from([first]));
        let own =
            self.own.iter().filter(|at| used.contains(at) || helpers[0].binary_search(at).is_ok());
        let named = decided.filter(|it| !it.is_empty());
        let is_wanted =
            |at: &&usize| named.is_none_or(|it| it.contains(at) || !files[**at].is_source());
        let others = own.chain(&helpers[1]).chain(&used).chain(named.unwrap_or_default());
        chosen.extend(others.filter(is_wanted).filter(|&&at| seen.insert(at)));
        let is_another_version = |&at: &usize| {
            let is_of = |&own: &usize| {
                own != at
                    && files[own].bytes() != files[at].bytes()
                    && unnumbered(&files[own].path) == unnumbered(&files[at].path)
            };
            files[at].code.is_some()
                && !files[at].path.contains('/')
                && !used.contains(&at)
                && used.iter().any(is_of)
        };
        let versions = Vec::from_iter(self.own.iter().copied().filter(is_another_version));
        if self.has_copy_numbers && decided.is_none() && !versions.is_empty() {
            return self
                .in_doubt(message!("another-version", files = self.paths(&versions)), &[first]);
        }
        // Beside a program that reads no input, such as a template, a text may be the real one.
        let reads_input = chosen.iter().flat_map(|&at| &files[at].code).any(|it| it.reads_input);
        let may_be_code = |it: &File| it.is_source() || !reads_input && it.path.ends_with(".txt");
        let (own_left, loose_left) = (
            self.having(&self.own, |it| may_be_code(it) && !it.is_for_building()),
            self.having(&self.loose, |it| {
                !it.is_for_building() && it.is(Part::Program) && it.problems.is_empty()
            }),
        );
        let left_out =
            Vec::from_iter(own_left.into_iter().chain(loose_left).filter(|at| !seen.contains(at)));
        let notes = [
            (entry.is_vague && !entry.is_deduced)
                .then(|| message!("problem-by-number", file = entry.path)),
            entry.is_deduced.then(|| message!("problem-deduced", file = entry.path)),
            (!left_out.is_empty()).then(|| {
                match decided.is_some() || left_out.iter().all(|&at| files[at].is(Part::Aside)) {
                    true => message!("files-left-out", files = self.paths(&left_out)),
                    false => message!("files-passed-over", files = self.paths(&left_out)),
                }
            }),
        ];
        let folders = entry.own_path.match_indices('/').map(|(at, _)| &entry.own_path[..=at]);
        let wrapper = folders
            .rev()
            .find(|folder| chosen.iter().all(|&at| files[at].own_path.starts_with(folder)));
        let staged = |&at: &usize| {
            (
                files[at].own_path[wrapper.map_or(0, str::len)..].to_owned(),
                files[at].bytes().to_vec(),
            )
        };
        Choice {
            work: Some(Chosen::Sources(chosen.iter().map(staged).collect())),
            notes: notes.into_iter().flatten().collect(),
            ..Choice::default()
        }
    }
}
