//! Picks the files that make up a student's program for each problem.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::engine::languages::set::gives_way;
use crate::engine::sources::entry;
use crate::engine::sources::recode::recode;
use crate::engine::{Language, Languages};
use crate::formats::download::matching::Matched;
use crate::formats::download::problem_names::ProblemNames;
use crate::formats::download::sender::{Content, Item};
use crate::model::{Message, Source, Standing, some_of};
use crate::system::files::decode::Stated;
use crate::system::names;

#[derive(Clone, PartialEq)]
enum FileKind {
    /// With its language's id.
    Source(String),
    Header,
}

pub struct Chooser<'a> {
    /// The problems' ids.
    pub problems: Vec<&'a str>,
    /// Each problem's.
    pub languages: Vec<&'a Languages>,
    pub encoding: Stated,
    /// A person's decisions: a student's id, and the end of a file's path.
    pub decided: &'a [(String, String)],
}

pub struct Choice {
    pub standing: Standing,
    pub work: Option<Chosen>,
    pub notes: Vec<Message>,
}

pub enum Chosen {
    /// Paths and contents, the entry point first.
    Sources(Vec<(String, Vec<u8>)>),
    Executable(String, PathBuf),
}

/// A file with the index of the sender that it came from.
type Sent<'a> = (usize, &'a Item);

fn without_work(standing: Standing, why: Message) -> Choice {
    Choice { standing, work: None, notes: vec![why] }
}

fn paths(files: &[Sent]) -> Message {
    some_of(&files.iter().map(|file| file.1.path.clone()).collect::<Vec<_>>())
}

impl Chooser<'_> {
    /// One choice per problem.
    pub fn choose(&self, matched: &Matched) -> Vec<Choice> {
        let senders = matched.senders.iter().enumerate();
        let files = senders.flat_map(|(index, it)| it.items.iter().map(move |item| (index, item)));
        let files = files.filter(|file| !matches!(file.1.content, Content::Nothing));
        let problem_of = |item: &Item| match self.problems[..] {
            [_] => Some(0),
            _ => ProblemNames(&self.problems).problem_of(&item.path),
        };
        let files: Vec<_> = files.map(|file| (problem_of(file.1), file)).collect();
        let loose: Vec<_> =
            files.iter().filter(|file| file.0.is_none()).map(|file| file.1).collect();
        let choose = |problem: usize| {
            if let Some(doubt) = &matched.doubt {
                return without_work(Standing::Ambiguous, doubt.clone());
            }
            let mut own: Vec<_> =
                files.iter().filter(|file| file.0 == Some(problem)).map(|file| file.1).collect();
            if own.is_empty() {
                own = loose.clone();
                own.retain(|file| !matches!(file.1.content, Content::Other));
                own.retain(|file| self.kind_of(file.1) != Some(FileKind::Header));
                if own.iter().any(|file| self.kind_of(file.1).is_some()) {
                    return without_work(
                        Standing::Ambiguous,
                        message!("named-for-no-problem", files = paths(&own)),
                    );
                }
            } else {
                own.extend(
                    loose.iter().filter(|file| self.kind_of(file.1) == Some(FileKind::Header)),
                );
            }
            // As when a folder is judged alone: unit tests need libraries that a judge lacks.
            own.retain(|file| !format!("/{}", file.1.path).contains("/src/test/"));
            let mut choice = self.among(&own, &matched.student.id);
            if choice.standing == Standing::Missing && !loose.is_empty() {
                let nothing_else = files.iter().all(|file| file.0.is_none());
                choice.standing =
                    if nothing_else { Standing::Unreadable } else { Standing::Missing };
                choice.notes.push(message!("files-not-used", files = paths(&loose)));
            }
            choice.notes.extend(matched.senders.iter().flat_map(|sender| sender.notes.clone()));
            choice
        };
        (0..self.problems.len()).map(choose).collect()
    }

    fn language(&self, extension: &str) -> Option<&Language> {
        self.languages.iter().find_map(|all| all.for_extension(extension))
    }

    /// Whether a file with this extension is a source or a header.
    pub fn is_code(&self, extension: &str) -> bool {
        self.language(extension).is_some()
            || self.languages.iter().any(|all| all.is_header(extension))
    }

    fn kind_of(&self, item: &Item) -> Option<FileKind> {
        let extension = names::extension(Path::new(&item.path));
        let kind = self
            .language(&extension)
            .map_or(FileKind::Header, |it| FileKind::Source(it.id.clone()));
        (matches!(item.content, Content::Text(_)) && self.is_code(&extension)).then_some(kind)
    }

    /// The sources that are programs of their own. If none is, all are in doubt.
    fn programs<'a>(&self, sources: &[Sent<'a>]) -> Vec<Sent<'a>> {
        let read = |(_, item): &Sent| {
            let extension = names::extension(Path::new(&item.path));
            let syntax = self.language(&extension).map(|it| it.syntax.clone()).unwrap_or_default();
            let (text, _) = recode(bytes(item), &syntax, self.encoding);
            Source { staged: item.path.clone(), shown: String::new(), text, syntax }
        };
        let read: Vec<_> = sources.iter().filter(|_| sources.len() > 1).map(read).collect();
        let programs = entry::programs(&Vec::from_iter(&read));
        if programs.is_empty() {
            sources.to_vec()
        } else {
            programs.iter().map(|&at| sources[at]).collect()
        }
    }

    fn among(&self, files: &[Sent], student: &str) -> Choice {
        let having = |test: &dyn Fn(&Item) -> bool| {
            files.iter().copied().filter(|file| test(file.1)).collect::<Vec<_>>()
        };
        let is_decided = |item: &Item| {
            self.decided.iter().any(|(id, end)| {
                id == student && (item.path == *end || item.path.ends_with(&format!("/{end}")))
            })
        };
        let mut sources = having(&|item| matches!(self.kind_of(item), Some(FileKind::Source(_))));
        let is_script = |file: &Sent| {
            let name = file.1.path.rsplit('/').next().unwrap_or_default().to_lowercase();
            let for_building = ["build", "compile", "make", "run", "setup", "test"]
                .iter()
                .any(|start| name.starts_with(start));
            for_building
                && self.kind_of(file.1) == Some(FileKind::Source("shell".into()))
                && !is_decided(file.1)
        };
        if !sources.iter().all(is_script) {
            sources.retain(|file| !is_script(file));
        }
        let all_sources = sources.clone();
        let id_of = |file: &Sent| match self.kind_of(file.1) {
            Some(FileKind::Source(id)) => id,
            _ => String::new(),
        };
        let ids = Vec::from_iter(sources.iter().map(id_of));
        sources.retain(|file| {
            is_decided(file.1) || !gives_way(&id_of(file), ids.iter().map(String::as_str))
        });
        let decided: Vec<_> = sources.iter().copied().filter(|file| is_decided(file.1)).collect();
        let unreadable = files.iter().find_map(|(_, item)| match &item.content {
            Content::Unreadable(why) => {
                Some(message!("entry-fault", path = item.path, fault = why))
            }
            _ => None,
        });
        match (unreadable.filter(|_| decided.is_empty()), sources.is_empty()) {
            (Some(why), true) => return without_work(Standing::Unreadable, why),
            // What could not be read may be the real solution.
            (Some(why), false) => {
                return without_work(
                    Standing::Ambiguous,
                    message!("unreadable-beside-sources", why, files = paths(&sources)),
                );
            }
            (None, true) => {
                return match having(&|item| matches!(item.content, Content::Executable(_)))[..] {
                    [(_, Item { path, content: Content::Executable(on_disk) })] => Choice {
                        standing: Standing::Submitted,
                        work: Some(Chosen::Executable(path.clone(), on_disk.clone())),
                        notes: Vec::new(),
                    },
                    [_, _, ..] => without_work(
                        Standing::Ambiguous,
                        message!("several-executables", files = paths(files)),
                    ),
                    _ if files.is_empty() => {
                        Choice { standing: Standing::Missing, work: None, notes: Vec::new() }
                    }
                    _ => without_work(
                        Standing::Unreadable,
                        message!("no-source-among", files = paths(files)),
                    ),
                };
            }
            (None, false) => {}
        }

        let programs = self.programs(&sources);
        let rivals = if decided.is_empty() { &programs } else { &decided };
        let distinct: BTreeSet<_> = rivals.iter().map(|file| bytes(file.1)).collect();
        if distinct.len() > 1 {
            return without_work(
                Standing::Ambiguous,
                message!("several-solutions", files = paths(rivals)),
            );
        }
        let (sender, entry) = rivals[0];
        let family = |item: &Item| match self.kind_of(item) {
            Some(FileKind::Source(id)) if id == "c" => Some(FileKind::Source("cpp".into())),
            kind => kind,
        };
        let belongs = |&(from, item): &Sent| {
            from == sender
                && !programs.iter().any(|program| std::ptr::eq(program.1, item))
                && !std::ptr::eq(item, entry)
                && (family(item) == family(entry) || family(item) == Some(FileKind::Header))
        };
        let chosen: Vec<_> = [entry]
            .into_iter()
            .chain(files.iter().copied().filter(belongs).map(|file| file.1))
            .collect();
        let left_out: Vec<_> = all_sources
            .into_iter()
            .filter(|file| !chosen.iter().any(|item| std::ptr::eq(*item, file.1)))
            .collect();
        let wrapper = entry
            .path
            .match_indices('/')
            .map(|(at, _)| at + 1)
            .rfind(|&end| chosen.iter().all(|item| item.path.starts_with(&entry.path[..end])));
        let work = chosen
            .iter()
            .map(|item| (item.path[wrapper.unwrap_or(0)..].to_owned(), bytes(item).to_vec()));
        let notes = Vec::from_iter(
            (!left_out.is_empty()).then(|| message!("files-left-out", files = paths(&left_out))),
        );
        Choice { standing: Standing::Submitted, work: Some(Chosen::Sources(work.collect())), notes }
    }
}

fn bytes(item: &Item) -> &[u8] {
    if let Content::Text(bytes) = &item.content { bytes } else { &[] }
}
