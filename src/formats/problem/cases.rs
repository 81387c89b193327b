//! Finds the cases in a folder: each `NAME.in` with its `NAME.ans` or `NAME.out`, and those in
//! the other namings.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::bounds::{MAX_DEPTH, Walked};
use super::case_parts::Parts;
use super::error::Warnings;
use super::folder::entries;
use super::{Error, namings};
use crate::model::{Case, Data, some_of};
use crate::system::RealPath;
use crate::system::{files, names, os};
use names::{extension, is_litter, natural_order, without_txt};

pub struct Found {
    /// Relative to the case folder.
    pub path: PathBuf,
    pub data: Data,
}

#[derive(Default)]
struct Group {
    input: Option<Found>,
    ans: Option<Found>,
    out: Option<Found>,
}

/// The cases under `folder`, in order, leaving out the folders in `skipped`; and the real
/// paths of that folder and of whatever its links lead to.
pub fn discover(
    folder: &Path,
    skipped: &[PathBuf],
    warnings: &mut Warnings,
) -> Result<(Vec<Case>, Vec<PathBuf>), Error> {
    find(folder, skipped, None, warnings)
}

/// The same for our own format, in which a case may have arguments, files and an exit code.
pub fn discover_with_parts(
    folder: &Path,
    skipped: &[PathBuf],
    warnings: &mut Warnings,
) -> Result<(Vec<Case>, Vec<PathBuf>), Error> {
    find(folder, skipped, Some(Parts::default()), warnings)
}

fn find(
    folder: &Path,
    skipped: &[PathBuf],
    mut parts: Option<Parts>,
    warnings: &mut Warnings,
) -> Result<(Vec<Case>, Vec<PathBuf>), Error> {
    let mut places: Vec<_> = folder.real().into_iter().collect();
    let skipped: Vec<_> = skipped.iter().flat_map(|path| path.real()).collect();
    let is_skipped = |path: &Path| path.real().is_ok_and(|path| skipped.contains(&path));
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    let (mut files, mut others) = (Vec::new(), Vec::new());
    let mut walked = Walked::default();
    for entry in walk.filter_entry(|entry| {
        !(is_litter(entry.file_name())
            || entry.file_type().is_dir() && !skipped.is_empty() && is_skipped(entry.path())
            || parts
                .as_mut()
                .is_some_and(|it| it.take(folder, entry.path(), entry.file_type().is_dir())))
    }) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                walk_fault(folder, &error)?;
                continue;
            }
        };
        let path = entry.path();
        walked.meet(folder, entry.path_is_symlink() && entry.file_type().is_dir())?;
        if entry.depth() > MAX_DEPTH {
            let fault = message!("cases-too-deep", most = MAX_DEPTH);
            return Err(Error::new(path, fault));
        }
        let relative = path.strip_prefix(folder).unwrap_or(path).to_owned();
        let may_be_a_case = is_case_file(path) || namings::is_plausible(path);
        if entry.path_is_symlink() && (entry.file_type().is_dir() || may_be_a_case) {
            places.extend(path.real());
        }
        if entry.file_type().is_dir() || !is_case_file(path) {
            others.extend((may_be_a_case && entry.file_type().is_file()).then_some(relative));
            continue;
        }
        if !entry.file_type().is_file() {
            return Err(Error::new(path, message!("case-not-a-file")));
        }
        if is_program(path) {
            continue;
        }
        files.push(Found { path: relative, data: Data::File(entry.into_path()) });
    }
    let (cases, mut orphans) = pair(folder, files, warnings)?;
    let mut cases = namings::complete(folder, cases, &mut orphans, others, warnings)?;
    parts.map_or(Ok(()), |parts| parts.attach(folder, &mut cases, &mut orphans))?;
    let with_parts = cases.iter().filter(|case| case.rules.leaves.is_some());
    places.extend(with_parts.flat_map(Case::paths).flat_map(|path| path.real()));
    cases.sort_by(|a, b| natural_order(&a.name, &b.name));
    if !orphans.is_empty() {
        let orphans: Vec<_> = orphans.iter().map(names::readable).collect();
        warnings.push(message!(
            "answers-without-input",
            folder = names::readable(folder),
            answers = some_of(&orphans)
        ));
    }
    // What lies inside another of them is hidden with it.
    places.sort();
    places.dedup_by(|inner, outer| inner.starts_with(outer));
    Ok((cases, places))
}

/// As [`discover`], for a format that keeps its cases in these two subfolders and no others.
pub fn discover_in(
    folder: &Path,
    subfolders: [&str; 2],
    warnings: &mut Warnings,
) -> Result<(Vec<Case>, Vec<PathBuf>), Error> {
    let mut elsewhere = entries(folder)?;
    elsewhere.retain(|path| !subfolders.iter().any(|name| path.ends_with(name)));
    discover(folder, &elsewhere, warnings)
}

/// Whether `path` is an input, or a folder with one close below it.
pub fn holds_inputs(path: &Path) -> bool {
    let walk = WalkDir::new(path).max_depth(3).into_iter().flatten();
    walk.take(1000).any(|entry| extension(entry.path()) == "in")
}

/// A broken link is only a fault if it could have been a case or a folder of them.
fn walk_fault(folder: &Path, error: &walkdir::Error) -> Result<(), Error> {
    let path = error.path().unwrap_or(folder);
    let Some(cause) = error.io_error() else {
        return Err(Error::new(path, message!("link-loop")));
    };
    if !path.is_symlink() || path.exists() {
        return Err(Error::unreadable(path, cause));
    }
    let harmless = path.file_name().is_some_and(is_litter)
        || (path.extension().is_some() && !is_case_file(path));
    if harmless { Ok(()) } else { Err(Error::new(path, message!("link-broken"))) }
}

fn is_case_file(path: &Path) -> bool {
    matches!(extension(&without_txt(path)).as_str(), "in" | "ans" | "out")
}

/// A program named `a.out` or `main.out`. The executable bit alone does not tell: on a Windows
/// drive every file has it.
fn is_program(path: &Path) -> bool {
    let executable = || path.metadata().is_ok_and(|data| os::is_marked_executable(&data));
    let mut start = [0; 4];
    extension(path) == "out"
        && (path.ends_with("a.out") || executable())
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && (files::is_binary_program(&start) || (start.starts_with(b"#!/") && executable()))
}

/// Pairs files by their whole path without the extension. With the answers that have no input.
pub fn pair(
    folder: &Path,
    files: Vec<Found>,
    warnings: &mut Warnings,
) -> Result<(Vec<Case>, Vec<PathBuf>), Error> {
    let mut groups: BTreeMap<String, Group> = BTreeMap::new();
    for file in files.into_iter().filter(|file| is_case_file(&file.path)) {
        let plain = without_txt(&file.path);
        let group = groups.entry(names::readable(plain.with_extension(""))).or_default();
        let slot = match extension(&plain).as_str() {
            "in" => &mut group.input,
            "ans" => &mut group.ans,
            _ => &mut group.out,
        };
        if let Some(twin) = slot {
            let twin = names::readable(&twin.path);
            let fault = message!("same-file-twice", twin);
            return Err(Error::new(&folder.join(file.path), fault));
        }
        *slot = Some(file);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by(|a, b| natural_order(&a.0, &b.0));

    let (mut cases, mut orphans, mut doubled) = (Vec::new(), Vec::new(), Vec::new());
    for (name, Group { input, ans, out }) in groups {
        if let (Some(_), Some(_), Some(out)) = (&input, &ans, &out) {
            doubled.push(names::readable(&out.path));
        }
        match (input, ans.or(out)) {
            (Some(input), answer) => {
                let mut case = Case::new(name, input.data, answer.map(|answer| answer.data));
                if extension(&input.path) == "txt" {
                    case.answer_place =
                        Some(folder.join(without_txt(&input.path).with_extension("out.txt")));
                }
                cases.push(case);
            }
            (None, answer) => orphans.extend(answer.map(|answer| answer.path)),
        }
    }
    let shown = names::readable(folder);
    if !doubled.is_empty() {
        warnings.push(message!("ans-preferred", shown, answers = some_of(&doubled)));
    }
    Ok((cases, orphans))
}
