//! Gives a program what its problem supplies: headers, constants and included files.

use std::path::{Path, PathBuf};

use super::imports::directive;
use crate::system::RealPath;

use super::tree::{MAX_BYTES, SourceTree};
use crate::engine::Language;
use crate::model::{BuildRules, Included, Message, Source, reason};
use crate::system::{atomic, names, programs};

const TESTLIB: &str = "testlib.h";
/// Where repositories keep it, from any folder above the program.
const TESTLIB_FOLDERS: [&str; 8] =
    ["", "files", "include", "common", "lib", "testlib", "third_party", "third_party/testlib"];
/// How far up it is looked for outside a repository.
const LOOSE_LEVELS: usize = 6;

/// For a program that belongs to the problem, and so may reach outside its own folder.
pub fn for_own_program(
    tree: &mut SourceTree,
    language: &Language,
    build_rules: &BuildRules,
) -> Result<(), Message> {
    let mut next = 0;
    while let Some(source) = tree.sources.get(next) {
        let (mut text, staged) =
            (build_rules.with_constants(&source.text), PathBuf::from(&source.staged));
        let folder = atomic::folder_of(&tree.paths[next]).to_owned();
        let directives: Vec<_> =
            text.lines().filter(|_| !language.headers.is_empty()).filter_map(directive).collect();
        for (written, name) in directives {
            let is_staged = |tree: &SourceTree, name: &Path| {
                let place = names::without_parent_steps(&staged.with_file_name(name));
                tree.sources.iter().any(|source| Path::new(&source.staged) == place)
            };
            let (quoted, name) = (written.starts_with('"'), Path::new(&name));
            let Some(file) = name.file_name().filter(|_| !(quoted && is_staged(tree, name))) else {
                continue;
            };
            let beside = quoted.then_some(&folder);
            let found = beside
                .into_iter()
                .chain(&build_rules.headers)
                .map(|folder| folder.join(name))
                .find(|path| name.is_relative() && path.is_file());
            let found = match found {
                None if file == TESTLIB => testlib(&folder, build_rules)?,
                found => found,
            };
            let Some(path) = found else { continue };
            let file = names::readable(file);
            text = text.replace(&written, &format!("\"{file}\""));
            if !is_staged(tree, Path::new(&file)) {
                tree.add(&path, names::readable(staged.with_file_name(&file)), file)?;
            }
        }
        tree.sources[next].text = text;
        next += 1;
    }
    Ok(())
}

/// `None` if the compiler has it anyway.
fn testlib(folder: &Path, build_rules: &BuildRules) -> Result<Option<PathBuf>, Message> {
    let real = folder.real().unwrap_or_default();
    let levels =
        real.ancestors().position(|above| above.join(".git").exists()).unwrap_or(LOOSE_LEVELS);
    let around = real
        .ancestors()
        .take(levels + 1)
        .flat_map(|above| TESTLIB_FOLDERS.map(|inner| above.join(inner)));
    // A package's own copy may be patched, so it comes before the user's.
    let own = std::iter::once(real.clone()).chain(build_rules.headers.iter().cloned());
    let found = own
        .chain(build_rules.testlib.clone())
        .chain(around)
        .map(|path| if path.is_file() { path } else { path.join(TESTLIB) })
        .find(|path| path.is_file());
    if found.is_some() || programs::has_header(TESTLIB) {
        return Ok(found);
    }
    Err(message!("testlib-missing", file = TESTLIB))
}

/// `files` as they are, but for the constants in those that are text.
pub fn verbatim(
    folder: &Path,
    files: &[PathBuf],
    build_rules: &BuildRules,
) -> Result<Vec<(String, Vec<u8>)>, Message> {
    const MOST: u64 = 16 * MAX_BYTES;
    if files.iter().flat_map(|file| file.metadata()).map(|data| data.len()).sum::<u64>() > MOST {
        return Err(message!("tool-folder-too-large", most = MOST));
    }
    let read = |path: &PathBuf| {
        let name = names::readable(path.strip_prefix(folder).unwrap_or(path));
        let bytes = std::fs::read(path)
            .map_err(|error| message!("could-not-read", path = name, reason = reason(&error)))?;
        Ok((name, build_rules.file_with_constants(bytes)))
    };
    files.iter().map(read).collect()
}

/// Holds a solution to the problem's terms, and lays the included files over its own.
pub fn for_solution(
    tree: &mut SourceTree,
    language: &Language,
    build_rules: &BuildRules,
) -> Result<(), Message> {
    let is_meant = |name: &String| language.id == *name || language.extensions.contains(name);
    if !build_rules.allowed.is_empty() && !build_rules.allowed.iter().any(is_meant) {
        return Err(message!(
            "language-not-allowed",
            language = language.name,
            allowed = build_rules.allowed
        ));
    }
    let bytes: u64 = tree.sources.iter().map(|source| source.text.len() as u64).sum();
    if let Some(most) = build_rules.source_limit.filter(|&most| bytes > most) {
        return Err(message!("source-limit", bytes, most));
    }
    let for_it = build_rules
        .included
        .iter()
        .find(|included| included.language.as_ref().is_some_and(is_meant));
    let Some(included) =
        for_it.or(build_rules.included.iter().find(|included| included.language.is_none()))
    else {
        return Ok(());
    };

    tree.is_fixed = true;
    let is_alone = tree.sources.len() == 1;
    let is_single =
        |first: &&mut Source| Path::new(&first.staged).with_extension("") == Path::new("main");
    if let Some(first) = tree
        .sources
        .first_mut()
        .filter(is_single)
        .filter(|first| !first.shown.ends_with(&format!("/{}", first.staged)) || is_alone)
    {
        first.staged = format!("{}.{}", name_for(first, included, build_rules), first.extension());
        tree.entry = Some(first.staged.clone());
    }
    for (name, bytes) in &included.files {
        if !language.takes(&names::extension(Path::new(name))) {
            tree.work_files.push((name.clone(), bytes.clone()));
            continue;
        }
        if let Some(index) = tree.sources.iter().position(|source| source.staged == *name) {
            tree.notes.push(message!(
                "included-file-wins",
                name,
                shown = tree.sources.remove(index).shown
            ));
        }
        tree.add_bytes(bytes, name.clone(), name.clone())?;
        if Path::new(name)
            .file_stem()
            .is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__")
        {
            tree.entry = Some(name.clone());
        }
    }
    Ok(())
}

/// The name by which included code refers to a submission's one file. The file's own name is a poor
/// guide, since an LMS or an instructor may have changed it.
fn name_for(source: &Source, included: &Included, build_rules: &BuildRules) -> String {
    let stem = |name: &str| Path::new(name).file_stem().map(names::readable).unwrap_or_default();
    let own = stem(&source.shown);
    let uploaded_once = own
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .strip_suffix('-')
        .unwrap_or(&own)
        .to_owned();
    let texts: Vec<_> =
        included.files.iter().map(|file| String::from_utf8_lossy(&file.1)).collect();
    let refers = |line: &&str| {
        ["import", "include", "require", "mod ", "source "].iter().any(|word| line.contains(word))
    };
    let lines = texts.iter().flat_map(|text| text.lines()).filter(refers);
    let words: Vec<_> =
        lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
    let mut names = build_rules.solution_names.iter().map(|name| stem(name)).chain([
        "solution".into(),
        "submission".into(),
        uploaded_once,
    ]);
    let is_free = |name: &str| included.files.iter().all(|file| stem(&file.0) != name);
    names.find(|name| words.contains(&name.as_str()) && is_free(name)).unwrap_or("submitted".into())
}
