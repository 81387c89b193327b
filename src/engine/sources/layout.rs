//! A program's source files: which are compiled, and which starts it.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::tree::{self, SourceTree};
use super::usage::Usage;
use super::{entry, java, portable};
use crate::engine::Language;
use crate::model::build_rules::Library;
use crate::model::{Message, Source, some_of};

#[derive(Clone)]
pub struct Sources {
    pub language: Language,
    pub files: Vec<Source>,
    /// The staged names that the compiler is given.
    pub compiled: Vec<String>,
    pub main: String,
    /// Empty if no class has a `main` method, or the language has no classes.
    pub class: String,
    pub notes: Vec<Message>,
    /// What to build if all that is `compiled` does not build: ever fewer of those files.
    pub fallbacks: Vec<Vec<String>>,
    pub libraries: Vec<Library>,
    /// For the compiler, after the language's.
    pub flags: Vec<String>,
    /// Further files for the build folder, byte for byte.
    pub extras: Vec<(String, Vec<u8>)>,
    /// Files for the work folder of each run.
    pub work_files: Vec<(String, Vec<u8>)>,
    /// Why it is a `CE`, whatever the compiler would say.
    pub rejection: Option<Message>,
    /// Some of its files call the submission's functions, and are not the submission's.
    pub driven: Option<Arc<Driven>>,
}

pub struct Driven {
    /// The names of the files that call.
    pub files: Vec<String>,
    /// The function that a problem with `[function]` calls.
    pub function: Option<String>,
    /// The same driver with a right solution, and that one's name.
    pub solver: Option<(String, Sources)>,
    /// The same driver with nothing handed in, if there is no such solution.
    pub stub: Option<Sources>,
}

impl Driven {
    /// Python's last words, if they say that one of the driver's own names does not exist.
    pub fn own_exception(&self, stderr: &str) -> Option<String> {
        let frame = stderr.lines().rfind(|line| line.starts_with("  File \""))?;
        let is_in_it =
            self.files.iter().any(|file| frame.starts_with(&format!("  File \"{file}\"")));
        let last = stderr.lines().next_back().filter(|_| is_in_it)?;
        let is_its_own = ["NameError", "ModuleNotFoundError"].iter().any(|it| last.starts_with(it));
        is_its_own.then(|| format!("{}: {last}", frame.trim()))
    }
}

impl Sources {
    pub fn new(language: &Language, tree: SourceTree) -> Result<Self, Message> {
        let SourceTree {
            sources: mut files,
            mut notes,
            extras,
            work_files,
            entry,
            is_fixed,
            is_called,
            ..
        } = tree;
        let starts = |file: &Source| {
            entry.as_ref().is_some_and(|it| {
                file.staged == *it || Path::new(&file.staged).with_extension("") == Path::new(it)
            })
        };
        let named =
            files.iter().position(starts).map(|index| files[..=index].rotate_right(1)).map(|()| 0);
        let is_header = |file: &Source| language.headers.iter().any(|it| it == file.extension());
        if named.is_none()
            && files.iter().any(|it| !is_header(it) && !entry::is_left_by_a_tool(it.stem()))
        {
            files.retain(|file| !entry::is_left_by_a_tool(file.stem()));
        }
        let mut included = Vec::new();
        if language.syntax.has_includes {
            notes.extend(portable::find_headers(&mut files));
            included.extend(files.iter().flat_map(tree::includes));
        }
        if language.id == "c" {
            notes.extend(files.iter_mut().filter_map(portable::settle_exit_code));
        }
        let is_compiled = |&at: &usize| {
            files.len() == 1
                || !is_header(&files[at])
                    && !included.iter().any(|it| it == Path::new(&files[at].staged))
        };
        let mut compiled = Vec::from_iter((0..files.len()).filter(is_compiled));
        // A second copy of a file would define everything twice.
        let mut texts = HashSet::new();
        compiled.retain(|&at| is_fixed || language.uses("main") || texts.insert(&files[at].text));
        let &first =
            compiled.first().ok_or(message!("no-source-in-language", language = language.name))?;
        let (all, is_alone) = (Vec::from_iter(&files), compiled.len() == 1);
        let usage = if is_alone { Usage(vec![Vec::new(); all.len()]) } else { Usage::of(&all) };
        let main =
            named.or(is_alone.then_some(first)).map_or_else(|| entry::of_folder(&all, &usage), Ok);
        if let (Ok(&main), false) = (main.as_ref(), is_fixed || language.syntax.has_includes) {
            let others = Vec::from_iter(usage.reach([main]).into_iter().filter(|&at| at != main));
            let is_by_imports =
                !language.syntax.imports.is_empty() && !entry::is_named_main(all[main]);
            let is_inferred = others.iter().any(|&at| is_by_imports || entry::has_main(all[at]));
            notes.extend(is_inferred.then(|| message!("starts-at", file = all[main].shown)));
        }
        let mut fallbacks = Vec::new();
        match main.clone() {
            // Where one file starts the program, it brings in the others itself.
            main if language.uses("main") => {
                let used = usage.reach([main?]);
                compiled.retain(|at| used.contains(at));
            }
            Ok(main) if !is_fixed && !is_alone => {
                let by_name = usage.reach([main]);
                let sets = [usage.with_definitions(&all).reach([main]), by_name, [main].into()];
                fallbacks.extend(sets.map(|set| {
                    Vec::from_iter(compiled.iter().copied().filter(|at| set.contains(at)))
                }));
                fallbacks.retain(|fewer| *fewer != compiled && !fewer.is_empty());
                fallbacks.dedup();
            }
            _ => {}
        }
        let chosen = main.as_ref().ok().copied().filter(|_| !is_fixed);
        let class = match language.uses("class").then(|| name_java_files(&mut files, chosen)) {
            Some(Err(_)) if is_called => String::new(),
            class => class.transpose()?.unwrap_or_default(),
        };
        let staged =
            |places: &Vec<usize>| places.iter().map(|&at| files[at].staged.clone()).collect();
        Ok(Self {
            language: language.clone(),
            main: files[main.ok().filter(|it| compiled.contains(it)).unwrap_or(first)]
                .staged
                .clone(),
            compiled: staged(&compiled),
            fallbacks: fallbacks.iter().map(staged).collect(),
            rejection: None,
            driven: None,
            libraries: Vec::new(),
            class,
            notes,
            flags: Vec::new(),
            extras,
            work_files,
            files,
        })
    }

    /// With only the `kept` ones of the files that are compiled, and a note of the others.
    pub fn narrowed(&self, kept: &[String]) -> Self {
        let is_kept =
            |file: &Source| kept.contains(&file.staged) || !self.compiled.contains(&file.staged);
        let (files, dropped): (Vec<_>, Vec<_>) = self.files.iter().cloned().partition(is_kept);
        let mut fewer =
            Self { files, compiled: kept.to_vec(), fallbacks: Vec::new(), ..self.clone() };
        let files = some_of(&Vec::from_iter(dropped.iter().map(|file| &file.shown)));
        fewer.notes.push(message!("built-without", files));
        fewer
    }

    pub fn hello(language: &Language) -> Option<Self> {
        let (mut tree, staged) =
            (SourceTree::new(language, None), format!("main.{}", language.extensions.first()?));
        tree.add_bytes(language.hello.as_ref()?.as_bytes(), staged.clone(), staged).ok()?;
        Self::new(language, tree).ok()
    }

    /// Files that are not to be built at all.
    pub fn rejected(language: &Language, tree: SourceTree, rejection: Option<Message>) -> Self {
        let (files, notes) = (tree.sources, tree.notes);
        Self { language: language.clone(), files, notes, rejection, ..Self::scripted(Vec::new()) }
    }

    /// Adds a file of ours to every build.
    pub fn add_compiled(&mut self, name: &str, text: &str) {
        self.extras.push((name.to_owned(), text.into()));
        for compiled in self.fallbacks.iter_mut().chain([&mut self.compiled]) {
            compiled.push(name.to_owned());
        }
    }

    /// A folder with a `run` script, or a `build` script that makes one.
    pub fn scripted(extras: Vec<(String, Vec<u8>)>) -> Self {
        let language = Language::of_scripts(extras.iter().any(|file| file.0 == "build"));
        let (files, compiled, main, class, notes, flags, work_files) = Default::default();
        let (fallbacks, libraries) = Default::default();
        Self {
            rejection: None,
            driven: None,
            language,
            fallbacks,
            libraries,
            files,
            compiled,
            main,
            class,
            notes,
            flags,
            extras,
            work_files,
        }
    }
}

/// Names each file for its public class, as `javac` demands, and returns the class to run: one in
/// the file `main`, if that has any.
fn name_java_files(files: &mut [Source], main: Option<usize>) -> Result<String, Message> {
    let (mut mains, mut public_mains) = (Vec::new(), Vec::new());
    let single = files.len() == 1;
    let main = main.filter(|&at| single || !java::outline(&files[at]).mains.is_empty());
    for (index, file) in files.iter_mut().enumerate() {
        let outline = java::outline(file);
        let own = (!single).then(|| file.stem().to_owned());
        let name = outline.public_type.clone().or(own).unwrap_or("Main".into());
        // Two files may declare the same class; the compiler is the one to say so.
        file.staged = if single { format!("{name}.java") } else { format!("{index}/{name}.java") };
        if main.is_some_and(|main| main != index) {
            continue;
        }
        public_mains.extend(
            outline.mains.iter().filter(|main| main.rsplit('.').next() == Some(&name)).cloned(),
        );
        mains.extend(outline.mains);
    }
    let named_main: Vec<_> =
        mains.iter().filter(|main| main.rsplit('.').next() == Some("Main")).cloned().collect();
    match [&named_main, &public_mains, &mains].into_iter().find(|classes| classes.len() == 1) {
        Some(classes) => Ok(classes[0].clone()),
        None if main.is_some() || single || mains.is_empty() => {
            Ok(mains.first().cloned().unwrap_or_default())
        }
        None => Err(message!("several-main-methods", classes = some_of(&mains))),
    }
}
