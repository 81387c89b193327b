//! What a case may have beside its input and its answer: `NAME.args`, `NAME.files/`,
//! `NAME.expected/` and `NAME.exit`.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::{Error, text_file};
use crate::model::units::GIB;
use crate::model::{Case, CaseRules, Data, Leaves};
use crate::system::files::names;

pub const MAX_FILES: usize = 1000;
const MAX_BYTES: u64 = GIB;
/// Windows allows little more.
const MAX_ARGUMENTS: usize = 30_000;

/// The parts that were found, by the name of their case.
#[derive(Default)]
pub struct Parts(BTreeMap<String, Vec<PathBuf>>);

impl Parts {
    /// Keeps `path`, which lies under `folder`, if it is a part, and says whether it is.
    pub fn take(&mut self, folder: &Path, path: &Path, is_folder: bool) -> bool {
        let plain = if is_folder { path.to_owned() } else { names::without_txt(path) };
        let is_one = match (&*names::extension(&plain), is_folder) {
            // A browser saves a page's pictures in such a folder.
            ("files", true) => !["htm", "html"].iter().any(|it| path.with_extension(it).exists()),
            ("expected", true) | ("args" | "exit", false) => true,
            _ => false,
        };
        if is_one {
            let name = plain.strip_prefix(folder).unwrap_or(&plain).with_extension("");
            self.0.entry(names::readable(name)).or_default().push(path.to_owned());
        }
        is_one
    }

    /// Adds the cases that have no input. Their answers are among the `orphans`.
    pub fn attach(
        self,
        folder: &Path,
        cases: &mut Vec<Case>,
        orphans: &mut Vec<PathBuf>,
    ) -> Result<(), Error> {
        if self.0.is_empty() {
            return Ok(());
        }
        let places = HashMap::<_, _>::from_iter(cases.iter().map(|it| it.name.clone()).zip(0..));
        let named =
            |path: PathBuf| (names::readable(names::without_txt(&path).with_extension("")), path);
        let mut answers = BTreeMap::from_iter(orphans.drain(..).map(named));
        for (name, paths) in self.0 {
            let rules = Arc::new(read(&paths)?);
            if let Some(&place) = places.get(&name) {
                cases[place].rules = rules;
                continue;
            }
            let answer = answers.remove(&name).map(|path| Data::File(folder.join(path)));
            let answer_place = rules.leaves.as_ref().map(|leaves| leaves.path("out"));
            cases.push(Case { rules, answer_place, ..Case::new(name, Data::EMPTY, answer) });
        }
        orphans.extend(answers.into_values());
        Ok(())
    }
}

fn read(paths: &[PathBuf]) -> Result<CaseRules, Error> {
    let (mut rules, mut leaves) = (CaseRules::default(), Leaves::default());
    let mut seen = HashMap::new();
    for path in paths {
        let plain = names::without_txt(path);
        let kind = names::extension(&plain);
        leaves.stem = plain.with_extension("");
        match &*kind {
            "args" => rules.arguments = arguments(path)?,
            "exit" => leaves.exit = exit_code(path)?,
            "files" => rules.files = files_in(path)?,
            _ => leaves.files = files_in(path)?,
        }
        if let Some(twin) = seen.insert(kind, path) {
            return Err(Error::new(
                path,
                message!("same-file-twice", twin = names::readable(twin)),
            ));
        }
    }
    leaves.files.retain(|(name, _)| !name.ends_with('/') && !name.ends_with(".gitkeep"));
    Ok(CaseRules { leaves: Some(leaves), ..rules })
}

fn arguments(path: &Path) -> Result<Vec<String>, Error> {
    let text = text_file::text(path)?.replace("\r\n", "\n").replace('\r', "\n");
    if text.len() > MAX_ARGUMENTS {
        return Err(Error::new(path, message!("file-too-large", most = MAX_ARGUMENTS)));
    }
    shell_words::split(&text).map_err(|_| Error::new(path, message!("arguments-unclosed")))
}

/// An empty file is there for `regen` to fill.
fn exit_code(path: &Path) -> Result<Option<i32>, Error> {
    let text = text_file::text(path)?;
    let code = text.trim().parse().ok().filter(|code| (-128..=255).contains(code));
    match code {
        None if !text.trim().is_empty() => Err(Error::new(path, message!("bad-exit-code"))),
        _ => Ok(code.map(|code: i32| code & 0xFF)),
    }
}

/// The name of an empty folder ends in a slash.
fn files_in(folder: &Path) -> Result<Vec<(String, PathBuf)>, Error> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_litter = [".ds_store", "thumbs.db", "desktop.ini", "__macosx"].contains(&&*name);
        !is_litter
            && !name.starts_with("._")
            && !name.starts_with(".grader-")
            && !name.ends_with('~')
    };
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let (mut files, mut bytes) = (Vec::<(String, PathBuf)>::new(), 0);
    for entry in walk.into_iter().filter_entry(is_wanted) {
        let entry = entry.map_err(|error| {
            let path = error.path().unwrap_or(folder).to_owned();
            Error::unreadable(&path, &error.into())
        })?;
        let mut name = names::readable(entry.path().strip_prefix(folder).unwrap_or(entry.path()));
        files.pop_if(|(last, _)| last.ends_with('/') && name.starts_with(last.as_str()));
        if entry.file_type().is_dir() {
            name.push('/');
        } else if !entry.file_type().is_file() {
            return Err(Error::new(entry.path(), message!("case-not-a-file")));
        }
        bytes += entry.metadata().map_or(0, |data| data.len());
        files.push((name, entry.into_path()));
        if files.len() > MAX_FILES || bytes > MAX_BYTES {
            let fault = message!("case-folder-too-large", files = MAX_FILES, most = MAX_BYTES);
            return Err(Error::new(folder, fault));
        }
    }
    Ok(files)
}
