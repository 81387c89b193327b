//! A program's source files: which are compiled, and which starts it.

use std::path::Path;

use super::tree::{self, SourceTree};
use super::{entry, java};
use crate::engine::Language;
use crate::model::tokens::is_in_word;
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
    /// For the compiler, after the language's.
    pub flags: Vec<String>,
    /// Further files for the build folder, byte for byte.
    pub extras: Vec<(String, Vec<u8>)>,
    /// Files for the work folder of each run.
    pub work_files: Vec<(String, Vec<u8>)>,
}

impl Sources {
    pub fn new(language: &Language, tree: SourceTree) -> Result<Self, Message> {
        let SourceTree { sources: mut files, notes, extras, work_files, entry, .. } = tree;
        let named = entry.as_ref().map(|entry| {
            let starts = |file: &Source| {
                file.staged == *entry
                    || Path::new(&file.staged).with_extension("") == Path::new(entry)
            };
            files.iter().position(starts)
        });
        if let Some(Some(index)) = named {
            files[..=index].rotate_right(1);
        }
        let starts_at_first = named.flatten().is_some();
        let class =
            if language.uses("class") { name_java_files(&mut files)? } else { String::new() };
        let included: Vec<_> = files
            .iter()
            .filter(|_| !language.headers.is_empty())
            .flat_map(tree::includes)
            .collect();
        let is_compiled = |file: &&Source| {
            files.len() == 1
                || !language.headers.iter().any(|header| header == file.extension())
                    && !included.iter().any(|path| path == Path::new(&file.staged))
        };
        let compiled: Vec<_> = files.iter().filter(is_compiled).collect();
        let main = match compiled[..] {
            [] => return Err(message!("no-source-in-language", language = language.name)),
            [_, _, ..] if language.uses("main") && !starts_at_first => entry::of_folder(&compiled)?,
            [first, ..] => first,
        };
        // Where one file starts the program, another that none mentions is no part of it.
        let is_used = |file: &&&Source| {
            let stem = file.stem();
            let mentions = |other: &Source| {
                other.staged != file.staged
                    && other.code(true).split(|c| !is_in_word(c) || c == '$').any(|it| it == stem)
            };
            !language.uses("main") || file.staged == main.staged || files.iter().any(mentions)
        };
        Ok(Self {
            language: language.clone(),
            main: main.staged.clone(),
            compiled: compiled.iter().filter(is_used).map(|file| file.staged.clone()).collect(),
            class,
            notes,
            flags: Vec::new(),
            extras,
            work_files,
            files,
        })
    }

    pub fn hello(language: &Language) -> Option<Self> {
        let (mut tree, staged) =
            (SourceTree::new(language, None), format!("main.{}", language.extensions.first()?));
        tree.add_bytes(language.hello.as_ref()?.as_bytes(), staged.clone(), staged).ok()?;
        Self::new(language, tree).ok()
    }

    /// A folder with a `run` script, or a `build` script that makes one.
    pub fn scripted(extras: Vec<(String, Vec<u8>)>) -> Self {
        let language = Language::of_scripts(extras.iter().any(|file| file.0 == "build"));
        let (files, compiled, main, class, notes, flags, work_files) = Default::default();
        Self { language, files, compiled, main, class, notes, flags, extras, work_files }
    }
}

/// Names each file for its public class, as `javac` demands, and returns the class to run.
fn name_java_files(files: &mut [Source]) -> Result<String, Message> {
    let (mut mains, mut public_mains) = (Vec::new(), Vec::new());
    let single = files.len() == 1;
    for (index, file) in files.iter_mut().enumerate() {
        let outline = java::outline(file);
        let own = (!single).then(|| file.stem().to_owned());
        let name = outline.public_type.clone().or(own).unwrap_or("Main".into());
        // Two files may declare the same class; the compiler is the one to say so.
        file.staged = if single { format!("{name}.java") } else { format!("{index}/{name}.java") };
        public_mains.extend(
            outline.mains.iter().filter(|main| main.rsplit('.').next() == Some(&name)).cloned(),
        );
        mains.extend(outline.mains);
    }
    let named_main: Vec<_> =
        mains.iter().filter(|main| main.rsplit('.').next() == Some("Main")).cloned().collect();
    match [&named_main, &public_mains, &mains].into_iter().find(|classes| classes.len() == 1) {
        Some(classes) => Ok(classes[0].clone()),
        None if single || mains.is_empty() => Ok(mains.first().cloned().unwrap_or_default()),
        None => Err(message!("several-main-methods", classes = some_of(&mains))),
    }
}
