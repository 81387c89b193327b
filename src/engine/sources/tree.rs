//! A submission's source files in memory, whether they came from a file, a folder or a download.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use files::decode::Stated;
use walkdir::WalkDir;

use super::imports::included;
use super::recode::recode;
use crate::engine::Language;
use crate::engine::languages::language::source_extension;
use crate::model::units::MIB;
use crate::model::{Message, Source, Syntax, notebook, reason};
use crate::system::RealPath;
use crate::system::{files, names};

const MAX_DEPTH: usize = 32;
const MAX_FILES: usize = 1000;
pub const MAX_BYTES: u64 = 16 * MIB;

#[derive(Default)]
pub struct SourceTree {
    pub sources: Vec<Source>,
    /// The files on disk that they came from.
    pub paths: Vec<PathBuf>,
    pub notes: Vec<Message>,
    /// The staged name of the file that starts the program, where that is known.
    pub entry: Option<String>,
    /// The problem has a hand in it, so no file may be left out.
    pub is_fixed: bool,
    /// It is a driver that starts the program, whatever `main` the submission has.
    pub is_called: bool,
    pub extras: Vec<(String, Vec<u8>)>,
    pub work_files: Vec<(String, Vec<u8>)>,
    syntax: Arc<Syntax>,
    encoding: Stated,
}

/// The regular files in a folder. A submission's links are not followed: one could lead to the
/// answers.
pub fn files_in(folder: &Path, follow_links: bool) -> Result<Vec<PathBuf>, Message> {
    let walk = WalkDir::new(folder)
        .min_depth(1)
        .follow_links(follow_links)
        .sort_by_file_name()
        .into_iter();
    let wanted = |entry: &walkdir::DirEntry| {
        let is_for_tests =
            entry.path().ends_with("src/test") && entry.path().with_file_name("main").is_dir();
        let is_named_so = is_for_tests || names::is_generated(entry.file_name());
        !(names::is_litter(entry.file_name()) || files::is_python_environment(entry) || is_named_so)
    };
    let mut files = Vec::new();
    for (count, entry) in walk.filter_entry(wanted).enumerate() {
        let entry = entry.map_err(Message::text)?;
        if entry.depth() > MAX_DEPTH {
            return Err(message!("submission-too-deep", most = MAX_DEPTH));
        }
        files.extend(entry.file_type().is_file().then(|| entry.into_path()));
        if count > 20 * MAX_FILES {
            return Err(message!("submission-too-many-files", files = 20 * MAX_FILES));
        }
    }
    Ok(files)
}

impl SourceTree {
    pub fn new(language: &Language, encoding: Stated) -> Self {
        Self { syntax: language.syntax.clone(), encoding, ..Self::default() }
    }

    /// Paths and contents, of which the first starts the program.
    pub fn add_download(&mut self, files: &[&(String, Vec<u8>)]) -> Result<(), Message> {
        for (name, bytes) in files {
            let path = Path::new(if files.len() == 1 { "main" } else { name });
            let staged = names::readable(path.with_extension(source_extension(Path::new(name))));
            if staged.split('/').any(|part| part.len() > 200 || part.contains('\0')) {
                return Err(message!("unusable-name", name));
            }
            self.add_bytes(bytes, staged, name.clone())?;
        }
        self.entry = self.sources.first().map(|first| first.staged.clone());
        Ok(())
    }

    /// One file under a plain name, with the headers that it includes from its own folder.
    pub fn add_file(
        &mut self,
        path: &Path,
        shown: &str,
        language: &Language,
    ) -> Result<(), Message> {
        let own = names::extension(path);
        let mut known =
            language.extensions.iter().chain(language.headers.iter().filter(|_| self.is_called));
        let extension = known.find(|known| **known == own).or(language.extensions.first());

        self.add(path, format!("main.{}", extension.unwrap_or(&own)), shown.to_owned())?;

        let folder = files::atomic::folder_of(path);
        let real_folder = folder.real().map_err(|error| reason(&error))?;
        let mut next = 0;
        while let Some(source) = self.sources.get(next).filter(|_| !language.headers.is_empty()) {
            next += 1;
            for header in includes(source).iter().map(|header| as_on_disk(folder, header)) {
                let (path, staged) = (folder.join(&header), names::readable(&header));
                let its_own = header.is_relative()
                    && !header.starts_with("..")
                    && language.headers.contains(&names::extension(&header))
                    && path
                        .real()
                        .is_ok_and(|real| real == real_folder.join(&header) && real.is_file());
                if its_own && self.sources.iter().all(|source| source.staged != staged) {
                    let shown = Path::new(shown).with_file_name(&header);
                    self.add(&path, staged, names::readable(shown))?;
                }
            }
        }
        Ok(())
    }

    /// Sources and headers, under the names that they import each other by.
    pub fn add_folder(
        &mut self,
        folder: &Path,
        files: &[PathBuf],
        shown: &str,
    ) -> Result<(), Message> {
        for path in files {
            let relative = path.strip_prefix(folder).unwrap_or(path);
            let shown = format!("{}/{}", shown.trim_end_matches('/'), names::readable(relative));
            self.add(
                path,
                names::readable(relative.with_extension(source_extension(path))),
                shown,
            )?;
        }
        Ok(())
    }

    pub fn add(&mut self, path: &Path, staged: String, shown: String) -> Result<(), Message> {
        let is_a_notebook = names::extension(path) == notebook::EXTENSION;
        let most = if is_a_notebook { notebook::MAX_BYTES } else { MAX_BYTES };
        let mut bytes = Vec::new();
        let read =
            std::fs::File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
        read.map_err(|error| message!("could-not-read", path = shown, reason = reason(&error)))?;
        self.paths.push(path.to_owned());
        if is_a_notebook && bytes.len() as u64 <= most {
            bytes = notebook::script(&bytes)?;
        }
        self.add_bytes(&bytes, staged, shown)
    }

    pub fn add_bytes(
        &mut self,
        bytes: &[u8],
        staged: String,
        shown: String,
    ) -> Result<(), Message> {
        let room = MAX_BYTES
            .saturating_sub(self.sources.iter().map(|source| source.text.len() as u64).sum());
        if bytes.len() as u64 > room || self.sources.len() == MAX_FILES {
            return Err(message!("submission-too-large", most = MAX_BYTES, files = MAX_FILES));
        }
        if let Some(twin) = self.sources.iter().find(|source| source.staged == staged) {
            return Err(message!("same-name-twice", shown, other = twin.shown));
        }
        let is_a_notebook = names::extension(Path::new(&shown)) == notebook::EXTENSION;
        self.notes.extend(is_a_notebook.then(|| message!("notebook-judged", shown)));
        let (text, encoding) = recode(bytes, &self.syntax, self.encoding);
        self.notes.extend(encoding.map(|name| message!("source-recoded", shown, name)));
        self.sources.push(Source { staged, shown, text, syntax: self.syntax.clone() });
        Ok(())
    }
}

/// What `source` includes in quotes, relative to the build folder.
pub fn includes(source: &Source) -> Vec<PathBuf> {
    let place = |name: String| {
        let path = names::without_parent_steps(&Path::new(&source.staged).with_file_name(name));
        path.strip_prefix(".").map_or(path.clone(), Path::to_owned)
    };
    included(source).into_iter().map(place).collect()
}

/// `path` under `folder` as it is written there, which may be in another letter case.
fn as_on_disk(folder: &Path, path: &Path) -> PathBuf {
    path.iter().fold(PathBuf::new(), |found, name| {
        let entries = folder.join(&found).read_dir().into_iter().flatten().flatten();
        let mut alike = entries.map(|it| it.file_name()).filter(|it| it.eq_ignore_ascii_case(name));
        let is_there = folder.join(&found).join(name).exists();
        found.join((!is_there).then(|| alike.next()).flatten().unwrap_or(name.to_owned()))
    })
}
