//! Reads a folder or a ZIP, and the ZIPs inside it, within stated limits.

use std::collections::HashSet;
use std::io::{Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;

use super::sender::{Content, Item};
use crate::model::notebook;
use crate::model::units::{GIB, MIB};
use crate::model::{Message, reason};
use crate::system::RealPath;
use crate::system::files::decode::Stated;
use crate::system::files::{self, unzip};
use crate::system::{names, os};

const MAX_ENTRIES: usize = 200_000;
const MAX_INNER_ENTRIES: usize = 20_000;
const MAX_DEPTH: usize = 32;
const MAX_NESTING: usize = 3;
const MAX_SOURCE: u64 = 4 * MIB;
const MAX_INNER_ARCHIVE: u64 = 128 * MIB;
/// For all that is unpacked from one student's archive, and for all source in the download.
const MAX_INNER_TOTAL: u64 = 256 * MIB;
const MAX_STUDENT_SOURCE: u64 = 16 * MIB;
const MAX_TOTAL: u64 = GIB;
const OTHER_ARCHIVES: [&str; 9] = ["7z", "rar", "tar", "gz", "tgz", "xz", "bz2", "alz", "egg"];
pub const GRADESCOPE: &str = "submission_metadata.yml";

/// What is worth reading.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    /// By an extension.
    pub is_source: &'a dyn Fn(&str) -> bool,
    /// Whether a name is a problem's or a student's, which a build folder's may be too.
    pub is_known: &'a dyn Fn(&str) -> bool,
}

struct Reader<'a> {
    wanted: Wanted<'a>,
    encoding: Stated,
    items: Vec<Item>,
    /// The bytes of source held.
    held: u64,
}

/// What is left for the archive of one student.
struct Allowance {
    entries: usize,
    bytes: u64,
    source: u64,
}

pub fn read(
    path: &Path,
    skipped: &[PathBuf],
    wanted: Wanted,
    encoding: Stated,
) -> Result<Vec<Item>, Message> {
    let mut reader = Reader { wanted, encoding, items: Vec::new(), held: 0 };
    let result = match path.metadata() {
        Ok(data) if data.is_dir() => reader.folder(path, skipped),
        Ok(data) if data.is_file() => std::fs::File::open(path)
            .map_err(|error| reason(&error))
            .and_then(|file| reader.archive(std::io::BufReader::new(file), "", None, 0)),
        Ok(_) => Err(message!("not-a-folder-or-zip")),
        Err(error) => Err(reason(&error)),
    };
    result.map(|()| reader.items).map_err(|fault| fault.at(names::readable(path)))
}

impl Wanted<'_> {
    fn is_litter(&self, name: &str) -> bool {
        // Moodle gives a student with one name a dot for the other.
        names::is_litter(name.as_ref()) && !name.starts_with(". ")
            || names::is_generated(name.as_ref()) && !(self.is_known)(name)
            || ["thumbs.db", "desktop.ini"].contains(&name.to_lowercase().as_str())
    }
}

impl Reader<'_> {
    fn folder(&mut self, top: &Path, skipped: &[PathBuf]) -> Result<(), Message> {
        let top = top.real().map_err(|error| reason(&error))?;
        let rules = self.wanted;
        let wanted = |entry: &walkdir::DirEntry| {
            !(rules.is_litter(&names::readable(entry.file_name()))
                || files::is_python_environment(entry)
                || skipped.iter().any(|path| path == entry.path()))
        };
        let walk = WalkDir::new(&top).min_depth(1).max_depth(MAX_DEPTH).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(wanted) {
            let relative = |path: &Path| names::readable(path.strip_prefix(&top).unwrap_or(path));
            match entry {
                Err(error) => {
                    let why = error.io_error().map_or(message!("entry-unreadable"), reason);
                    self.push(
                        relative(error.path().filter(|path| *path != top).ok_or(why.clone())?),
                        Content::Unreadable(why),
                    );
                }
                Ok(entry) if entry.file_type().is_dir() && entry.depth() == MAX_DEPTH => self.push(
                    relative(entry.path()),
                    Content::Unreadable(message!("entry-too-deep", most = MAX_DEPTH)),
                ),
                Ok(entry) if entry.file_type().is_dir() => {
                    self.push(relative(entry.path()) + "/", Content::Nothing)
                }
                // A link could lead to the answers, or to a classmate's work.
                Ok(entry) if !entry.file_type().is_file() => {
                    self.push(relative(entry.path()), Content::Other)
                }
                Ok(entry) => self.file_on_disk(entry.path(), relative(entry.path())),
            }
            self.within_limits()?;
        }
        Ok(())
    }

    fn file_on_disk(&mut self, path: &Path, name: String) {
        let opened = std::fs::File::open(path).and_then(|file| Ok((file.metadata()?, file)));
        match opened {
            Err(error) => self.push(name, Content::Unreadable(reason(&error))),
            Ok((data, mut file)) => {
                let mut start = [0; 4];
                let runs = os::is_marked_executable(&data)
                    && !(self.wanted.is_source)(&names::extension(path))
                    && file.read_exact(&mut start).is_ok();
                if runs && (files::is_binary_program(&start) || start.starts_with(b"#!")) {
                    return self.push(name, Content::Executable(path.to_owned()));
                }
                let _ = file.rewind();
                self.file(name, data.len(), &mut file, &mut None, 0);
            }
        }
    }

    /// `allowance` is `None` for a file of the download itself, outside any student's archive.
    fn file(
        &mut self,
        name: String,
        length: u64,
        content: &mut dyn Read,
        allowance: &mut Option<&mut Allowance>,
        depth: usize,
    ) {
        let extension = names::extension(Path::new(&name));
        let most = match extension.as_str() {
            "zip" => MAX_INNER_ARCHIVE,
            _ if depth <= 1 && name.ends_with(GRADESCOPE) => MAX_INNER_ARCHIVE,
            notebook::EXTENSION => notebook::MAX_BYTES,
            _ if (self.wanted.is_source)(&extension) => MAX_SOURCE,
            _ if OTHER_ARCHIVES.contains(&extension.as_str()) => {
                return self.push(name, Content::Unreadable(message!("archive-not-zip")));
            }
            _ => return self.push(name, Content::Other),
        };
        let is_packed = ["zip", notebook::EXTENSION].contains(&&*extension);
        let room = allowance
            .as_ref()
            .map_or(u64::MAX, |left| if is_packed { left.bytes } else { left.source });
        let mut bytes = Vec::new();
        // The length that an archive states may be a lie.
        let read = if length > most.min(room) {
            Ok(0)
        } else {
            content.take(most.min(room) + 1).read_to_end(&mut bytes)
        };
        let length = length.max(bytes.len() as u64);
        if let Some(left) = allowance {
            *(if is_packed { &mut left.bytes } else { &mut left.source }) =
                room.saturating_sub(bytes.len() as u64);
        }
        let fault = match read {
            Err(error) => message!("entry-damaged", error = error.to_string()),
            Ok(_) if length > most => message!("entry-too-large", most),
            Ok(_) if length > room => message!("archive-unpacks-too-much"),
            Ok(_) if extension == notebook::EXTENSION => match notebook::script(&bytes) {
                Ok(script) => {
                    self.held += script.len() as u64;
                    return self.push(name, Content::Text(script));
                }
                Err(fault) => fault,
            },
            Ok(_) if extension != "zip" => {
                self.held += length;
                return self.push(name, Content::Text(bytes));
            }
            Ok(_) if depth >= MAX_NESTING => {
                message!("archive-too-nested", most = MAX_NESTING)
            }
            Ok(_) => {
                let mut own = Allowance {
                    entries: MAX_INNER_ENTRIES,
                    bytes: MAX_INNER_TOTAL,
                    source: MAX_STUDENT_SOURCE,
                };
                let left = allowance.as_deref_mut().unwrap_or(&mut own);
                self.push(format!("{name}/"), Content::Nothing);
                match self.archive(Cursor::new(bytes), &format!("{name}/"), Some(left), depth + 1) {
                    Ok(()) => return,
                    Err(fault) => fault,
                }
            }
        };
        self.push(name, Content::Unreadable(fault));
    }

    fn archive(
        &mut self,
        file: impl Read + Seek,
        prefix: &str,
        mut allowance: Option<&mut Allowance>,
        depth: usize,
    ) -> Result<(), Message> {
        let mut archive = ZipArchive::new(file)
            .map_err(|error| message!("zip-unreadable", error = error.to_string()))?;
        let most = allowance.as_ref().map_or(MAX_ENTRIES, |left| left.entries);
        if archive.len() > most {
            return Err(message!("archive-too-many-files", files = most));
        }
        if let Some(left) = &mut allowance {
            left.entries -= archive.len();
        }

        let all = unzip::names(&mut archive, self.encoding);
        let environments =
            HashSet::<_>::from_iter(all.iter().filter_map(|it| it.strip_suffix("/pyvenv.cfg")));
        for (index, name) in all.iter().enumerate() {
            let is_in_environment =
                name.match_indices('/').any(|(at, _)| environments.contains(&name[..at]));
            let parts: Vec<_> =
                name.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect();
            if parts.is_empty()
                || is_in_environment
                || parts.iter().any(|part| self.wanted.is_litter(part))
            {
                continue;
            }
            let path = format!("{prefix}{}", parts.join("/"));
            match archive.by_index(index) {
                // It could otherwise put a file among a classmate's.
                _ if name.split('/').any(|part| part == "..") => {
                    self.push(path, Content::Unreadable(message!("entry-leaves-folder")))
                }
                _ if name.ends_with('/') => self.push(path + "/", Content::Nothing),
                Err(error) => self.push(
                    path,
                    Content::Unreadable(message!("entry-not-unpacked", error = error.to_string())),
                ),
                Ok(entry) if entry.is_symlink() => self.push(path, Content::Other),
                Ok(mut entry) => self.file(path, entry.size(), &mut entry, &mut allowance, depth),
            }
            if depth == 0 {
                self.within_limits()?;
            }
        }
        Ok(())
    }

    fn push(&mut self, path: String, content: Content) {
        self.items.push(Item { path, content });
    }

    fn within_limits(&self) -> Result<(), Message> {
        if self.items.len() > 5 * MAX_ENTRIES || self.held > MAX_TOTAL {
            return Err(message!("download-too-large", files = 5 * MAX_ENTRIES, most = MAX_TOTAL));
        }
        Ok(())
    }
}
