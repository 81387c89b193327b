//! A student's files, each with what it is to a program and which problems it may be for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::engine::languages::language::source_extension;
use crate::engine::sources::entry::{self, Part};
use crate::engine::sources::recode::recode;
use crate::engine::sources::usage::Usage;
use crate::engine::{Language, Languages};
use crate::formats::download::{Content, Item, Matched, ProblemNames, around_copy_number};
use crate::model::Source;
use crate::system::decode::Stated;

pub struct File<'a> {
    /// The index of the sender that it came from.
    pub sender: usize,
    /// As the instructor knows it, and names it in `--choose`.
    pub path: String,
    /// As the student's other files know it.
    pub own_path: String,
    pub content: &'a Content,
    /// `None` unless it is a source or a header.
    pub code: Option<Code<'a>>,
    pub problems: BTreeSet<usize>,
    /// Its name alone does not say which problem it is for.
    pub is_unsettled: bool,
    /// The student's other files ruled out the other problems that its name fits.
    pub is_deduced: bool,
    /// Its problem was told by a number that could be something else's.
    pub is_vague: bool,
}

pub struct Code<'a> {
    pub language: &'a Language,
    pub is_header: bool,
    pub part: Part,
    pub reads_input: bool,
    /// The places of the files that it uses.
    pub uses: Vec<usize>,
}

impl File<'_> {
    pub fn bytes(&self) -> &[u8] {
        if let Content::Text(bytes) = self.content { bytes } else { &[] }
    }

    pub fn is_source(&self) -> bool {
        self.code.as_ref().is_some_and(|code| !code.is_header)
    }

    pub fn is(&self, part: Part) -> bool {
        self.code.as_ref().is_some_and(|code| code.part == part)
    }

    pub fn source(&self, encoding: Stated) -> Option<Source> {
        let syntax = self.code.as_ref()?.language.syntax.clone();
        let (text, _) = recode(self.bytes(), &syntax, encoding);
        Some(Source { staged: self.own_path.clone(), shown: String::new(), text, syntax })
    }

    /// It is a shell script like `build.sh`.
    pub fn is_for_building(&self) -> bool {
        let name = self.path.rsplit('/').next().unwrap_or_default().to_lowercase();
        self.code.as_ref().is_some_and(|code| code.language.id == "shell")
            && ["build", "compile", "make", "run", "setup", "test"]
                .iter()
                .any(|it| name.starts_with(it))
    }

    /// For code that was saved as text, like `a.py.txt`: its `a`.
    pub fn disguised(&self, languages: &[&Languages]) -> Option<&str> {
        let (stem, extension) = self.path.strip_suffix(".txt")?.rsplit_once('.')?;
        language_of(languages, extension).map(|_| stem)
    }

    /// The less, the more likely it is the solution.
    pub fn unlikeliness(&self) -> (bool, bool, bool) {
        let path = self.path.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| path.contains(word));
        let reads_input = self.code.as_ref().is_some_and(|code| code.reads_input);
        (
            !reads_input,
            has(&["old", "copy", "backup", "복사본", "("]),
            !has(&["main", "final", "sol"]),
        )
    }

    /// Files of one family can be built together.
    pub fn family(&self) -> Option<(usize, &str)> {
        let language = self.code.as_ref()?.language;
        Some((self.sender, if language.syntax.has_includes { "c" } else { &language.id }))
    }
}

/// The language of a file with this extension, and whether it is one of its headers.
pub fn language_of<'a>(
    languages: &[&'a Languages],
    extension: &str,
) -> Option<(&'a Language, bool)> {
    let of_source = languages.iter().find_map(|all| all.for_extension(extension));
    let mut all = languages.iter().flat_map(|languages| languages.all());
    of_source
        .map(|it| (it, false))
        .or_else(|| Some((all.find(|it| it.headers.iter().any(|it| it == extension))?, true)))
}

pub fn read<'a>(
    matched: &'a Matched,
    problems: ProblemNames,
    languages: &[&'a Languages],
    encoding: Stated,
) -> Vec<File<'a>> {
    let mut files = Vec::new();
    for (index, sender) in matched.senders.iter().enumerate() {
        let items = Vec::from_iter(
            sender.items.iter().filter(|it| !matches!(it.content, Content::Nothing)),
        );
        for Item { path, content } in &items {
            let language = language_of(languages, &source_extension(Path::new(path)));
            let language = language.filter(|_| matches!(content, Content::Text(_)));
            let is_its_export = |stem: &str| {
                let mut others = items.iter().filter_map(|it| it.path.rsplit_once('.'));
                others.any(|it| it.0 == stem && language_of(languages, it.1).is_some())
            };
            if path.strip_suffix(".ipynb").is_some_and(is_its_export) {
                continue;
            }
            let is_several = problems.0.len() > 1;
            let named = if is_several {
                problems.problems_of(path, sender.has_copy_numbers)
            } else {
                [0].into()
            };
            let may_be_a_copy =
                is_several && sender.has_copy_numbers && problems.hangs_on_copy_number(path);
            let is_prefixed = matched.senders.len() > 1 && !path.starts_with(&sender.id);
            files.push(File {
                sender: index,
                path: if is_prefixed { format!("{}/{path}", sender.id) } else { path.clone() },
                own_path: Some(path)
                    .filter(|_| sender.has_copy_numbers)
                    .and_then(|it| former_name(it, &items, problems))
                    .unwrap_or(path.clone()),
                content,
                code: language.map(|(language, is_header)| Code {
                    language,
                    is_header,
                    part: Part::Program,
                    reads_input: false,
                    uses: Vec::new(),
                }),
                is_unsettled: named.len() != 1
                    || may_be_a_copy && other_versions(path, &items).next().is_none(),
                is_deduced: false,
                is_vague: is_several && problems.is_vague(path, sender.has_copy_numbers),
                problems: named,
            });
        }
    }
    find_parts(&mut files, encoding);
    rule_out_problems(&mut files);
    files
}

/// `a.c` for `a-1.c`, and for `a.c` too.
pub fn unnumbered(path: &str) -> String {
    let upload = path.split('/').next().unwrap_or_default();
    around_copy_number(upload)
        .map_or(upload.to_owned(), |(base, extension)| format!("{base}{extension}"))
}

fn other_versions<'a>(path: &'a str, items: &'a [&Item]) -> impl Iterator<Item = &'a &'a Item> {
    let (upload, first) = (path.split('/').next(), unnumbered(path));
    items
        .iter()
        .filter(move |it| it.path.split('/').next() != upload && unnumbered(&it.path) == first)
}

/// The name that an upload had before Canvas numbered it, unless the number may be the student's.
fn former_name(path: &str, items: &[&Item], problems: ProblemNames) -> Option<String> {
    let (_, extension) =
        around_copy_number(path).filter(|_| items.len() > 1 && !path.contains('/'))?;
    let (former, stem) = (unnumbered(path), path.strip_suffix(extension)?);
    let is_mentioned = items.iter().any(|it| {
        it.path != path && matches!(&it.content, Content::Text(text) if memchr::memmem::find(text, stem.as_bytes()).is_some())
    });
    let is_for_the_same = problems.0.len() == 1
        || problems.problems_of(&former, false) == problems.problems_of(path, true);
    (is_for_the_same && !is_mentioned && other_versions(path, items).next().is_none())
        .then_some(former)
}

fn find_parts(files: &mut [File], encoding: Stated) {
    let mut families = BTreeMap::<_, Vec<usize>>::new();
    for (at, file) in files.iter().enumerate() {
        if let Some((sender, family)) = file.family() {
            families.entry((sender, family.to_owned())).or_default().push(at);
        }
    }
    if files.len() < 2 {
        return;
    }
    for places in families.into_values() {
        let sources = Vec::from_iter(places.iter().filter_map(|&at| files[at].source(encoding)));
        let sources = Vec::from_iter(&sources);
        let usage = Usage::of(&sources);
        for (index, part) in entry::parts(&sources, &usage).into_iter().enumerate() {
            if let (Some(code), uses) = (&mut files[places[index]].code, &usage.0[index]) {
                code.reads_input = entry::reads_input(sources[index]);
                code.part = if code.is_header { Part::Helper } else { part };
                code.uses = uses.iter().map(|&used| places[used]).collect();
            }
        }
    }
}

/// `sum-2.c` may be for `sum` or for `sum-2`. Beside a `sum.c`, it is for the second.
fn rule_out_problems(files: &mut [File]) {
    let settled = files.iter().filter(|file| file.is(Part::Program) && !file.is_unsettled);
    let taken = BTreeSet::from_iter(settled.flat_map(|file| file.problems.clone()));
    for file in files.iter_mut().filter(|file| file.is(Part::Program) && file.problems.len() > 1) {
        let left = &file.problems - &taken;
        if left.len() == 1 {
            (file.problems, file.is_unsettled, file.is_deduced) = (left, false, true);
        }
    }
}
