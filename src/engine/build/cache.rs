//! The build cache: folders named by the digest of all that went into them.
//!
//! An entry is made under another name and renamed once complete, so it is whole or absent.
//! Whoever uses one holds a shared lock on its `note`, and eviction takes only what it can lock.
//! A program is shown its own entry's `files` and nothing else, so it cannot reach a lock.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::system::RealPath;
use crate::system::files::names;
use crate::system::os;

const DRAFT: &str = "draft-";
/// Even an empty entry takes a few blocks.
const EMPTY_ENTRY: u64 = 16 * 1024;

pub struct Cache {
    root: PathBuf,
    limit: u64,
    /// The bytes added since it was last trimmed.
    grown: AtomicU64,
    /// Set if the cache lasts only as long as this process.
    temporary: Option<TempDir>,
}

/// A finished entry, safe from eviction for as long as this lives.
pub struct CacheEntry {
    pub files: PathBuf,
    /// What its maker wanted remembered.
    pub note: String,
    _lock: File,
}

/// An entry being made. Dropped unpublished, it vanishes.
pub struct Draft {
    pub files: PathBuf,
    folder: TempDir,
    lock: File,
}

impl Cache {
    /// `limit` is the size in bytes that trimming brings it back under.
    pub fn at(folder: &Path, limit: u64) -> Self {
        Self { root: folder.join("builds"), limit, grown: 0.into(), temporary: None }
    }

    /// Makes it ready for use.
    pub fn open(mut self) -> io::Result<Self> {
        let root = &self.root;

        // A cache that another user can write to would run that user's programs as ours.
        if !os::create_private_folder(root)? {
            return Err(io::Error::from(message!("cache-of-another-user")));
        }
        os::may_write(root)?;
        self.root = os::for_old_tools(root.real()?);
        Ok(self)
    }

    pub fn temporary() -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("grader-").tempdir()?;
        let mut cache = Self::at(folder.path(), u64::MAX).open()?;
        cache.temporary = Some(folder);
        Ok(cache)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn get(&self, key: &str) -> Option<CacheEntry> {
        self.entry(self.root.join(key))
    }

    fn entry(&self, folder: PathBuf) -> Option<CacheEntry> {
        // Windows lets only a writer set a file's time.
        let mut lock = File::options().read(true).write(true).open(folder.join("note")).ok()?;
        os::share(&lock);
        let mut text = String::new();
        lock.read_to_string(&mut text).ok()?;
        let (size, note) = text.split_once('\n').unwrap_or_default();
        let files = folder.join("files");
        if size.parse() != Ok(size_of(&files)) {
            // It was evicted just now, or a power cut or a cleaner has damaged it.
            drop(lock);
            self.evict(&folder);
            return None;
        }
        let _ = lock.set_modified(SystemTime::now());
        Some(CacheEntry { files, note: note.to_owned(), _lock: lock })
    }

    pub fn draft(&self) -> io::Result<Draft> {
        let folder = tempfile::Builder::new().prefix(DRAFT).tempdir_in(&self.root)?;
        let lock = File::options()
            .read(true)
            .write(true)
            .create_new(true)
            .open(folder.path().join("note"))?;
        os::share(&lock);
        let files = folder.path().join("files");
        fs::create_dir(&files)?;
        Ok(Draft { files, folder, lock })
    }

    pub fn publish(&self, mut draft: Draft, key: &str, note: &str) -> io::Result<CacheEntry> {
        draft.make_plain()?;
        let size = size_of(&draft.files);
        write!(draft.lock, "{size}\n{note}")?;
        self.grown.fetch_add(size + EMPTY_ENTRY, Relaxed);
        let folder = self.root.join(key);
        let rename = || fs::rename(draft.folder.path(), &folder);
        if rename().is_err() {
            // Another process may have made the same entry meanwhile, and either will do.
            if let Some(theirs) = self.get(key) {
                return Ok(theirs);
            }
            // Windows moves no folder in which a file is open. If it still cannot, the draft
            // serves where it is, and is evicted in its turn.
            drop(draft.lock);
            let place =
                os::patiently(rename).map_or(draft.folder.path().into(), |()| folder.clone());
            let _ = draft.folder.keep();
            return self.entry(place).ok_or(io::ErrorKind::NotFound.into());
        }
        let _ = draft.folder.keep();
        Ok(CacheEntry { files: folder.join("files"), note: note.to_owned(), _lock: draft.lock })
    }

    pub fn size(&self) -> u64 {
        size_of(&self.root)
    }

    /// For the middle of a long run. Trimming looks at every entry, so it must not be done often.
    pub fn trim_now_and_then(&self) {
        if self.grown.load(Relaxed) > self.limit / 16 {
            self.trim();
        }
    }

    /// Evicts abandoned drafts, and the entries used longest ago until the rest fit the limit.
    fn trim(&self) {
        if self.grown.swap(0, Relaxed) == 0 {
            return;
        }
        let survey = |entry: fs::DirEntry| {
            let (folder, note) = (entry.path(), entry.path().join("note"));
            let used = note
                .metadata()
                .or_else(|_| entry.metadata())
                .and_then(|data| data.modified())
                .ok()?;
            let size = fs::read_to_string(note)
                .ok()
                .and_then(|text| text.lines().next()?.parse::<u64>().ok());
            Some((used, size, folder))
        };
        let mut entries: Vec<_> =
            fs::read_dir(&self.root).into_iter().flatten().flatten().filter_map(survey).collect();
        entries.sort();
        let weight = |size: Option<u64>| size.unwrap_or(0) + EMPTY_ENTRY;
        let mut total: u64 = entries.iter().map(|entry| weight(entry.1)).sum();
        for (used, size, folder) in entries {
            let settled = used.elapsed().is_ok_and(|age| age > Duration::from_secs(60));
            if (if size.is_none() { settled } else { total > self.limit }) && self.evict(&folder) {
                total -= weight(size);
            }
        }
    }

    fn evict(&self, folder: &Path) -> bool {
        let lock = File::options().write(true).open(folder.join("note"));
        if lock.as_ref().is_ok_and(|lock| !os::claim(lock)) {
            return false;
        }
        // Moved away first, so that nobody finds half of it.
        let bin = tempfile::Builder::new().prefix(DRAFT).tempdir_in(&self.root);
        bin.and_then(|bin| fs::rename(folder, bin.path().join("evicted")))
            .or_else(|_| fs::remove_dir_all(folder))
            .is_ok()
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        self.trim();
    }
}

impl Draft {
    pub fn copy(&self, name: &str, mut content: impl Read) -> io::Result<()> {
        let mut file =
            os::create_inside(&self.files, name).map_err(|error| match error.kind() {
                io::ErrorKind::AlreadyExists => message!("names-alike", name).into(),
                _ => error,
            })?;
        io::copy(&mut content, &mut file).map(drop)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> io::Result<()> {
        self.copy(name, content.as_ref())
    }

    /// Leaves only files and folders, ours and open to all: a contained compiler runs as another
    /// user or cannot set modes, and a contained program may run as another user too.
    pub fn make_plain(&self) -> io::Result<()> {
        for entry in WalkDir::new(&self.files) {
            let entry = entry?;
            if entry.file_type().is_dir() || entry.file_type().is_file() {
                os::open_to_all(entry.path())?;
            } else {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }
}

/// One more than the bytes in it, or 0 if it is not there.
fn size_of(folder: &Path) -> u64 {
    let sizes = WalkDir::new(folder).into_iter().flatten().flat_map(|entry| entry.metadata());
    sizes.map(|data| if data.is_file() { data.len() } else { 0 }).sum::<u64>()
        + u64::from(folder.is_dir())
}

impl CacheEntry {
    /// Each of its files, with its path.
    pub fn contents(&self) -> io::Result<Vec<(String, Vec<u8>)>> {
        let files =
            WalkDir::new(&self.files).into_iter().flatten().filter(|it| it.file_type().is_file());
        let name = |path: &Path| names::readable(path.strip_prefix(&self.files).unwrap_or(path));
        files.map(|file| Ok((name(file.path()), fs::read(file.path())?))).collect()
    }
}
