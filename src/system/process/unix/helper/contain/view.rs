//! What a contained program can see of the host's files. Both levels enforce this one list.

use std::path::{Path, PathBuf};

use crate::model::Place;
use crate::system::process::protocol::Setup;
use crate::system::process::work_folder::Workdir;
use crate::system::programs::{SYSTEM_FOLDERS, own_binary};

pub const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

/// What the loader and the runtimes need of `/etc`. A `*` ends a prefix.
const SETTINGS: [&str; 7] =
    ["ld.so.cache", "ld-musl-*", "alternatives", "crypto-policies", "java*", "python3*", "pypy3*"];

pub struct View<'a> {
    /// In order, so that a folder comes before what is inside it.
    pub readable: Vec<PathBuf>,
    /// Each lies strictly inside something readable, and may have readable paths inside it again.
    pub hidden: Vec<&'a Path>,
    /// A compiler's folder.
    pub writable: Option<&'a Path>,
    pub workdir: &'a Workdir,
    /// The program is a built-in solver, which is this binary.
    pub own_binary: Option<PathBuf>,
}

impl<'a> View<'a> {
    pub fn new(setup: &'a Setup, workdir: &'a Workdir) -> Self {
        let program = &setup.program;
        let settings = std::fs::read_dir("/etc").into_iter().flatten().flatten().filter(|entry| {
            let name = entry.file_name();
            let name = name.to_string_lossy();
            SETTINGS
                .iter()
                .any(|s| s.strip_suffix('*').map_or(name == *s, |start| name.starts_with(start)))
        });
        let fixed = SYSTEM_FOLDERS.iter().chain(&["/etc/ssl/openssl.cnf"]).map(PathBuf::from);
        let mut readable: Vec<_> =
            fixed.chain(settings.map(|entry| entry.path())).filter(|path| path.exists()).collect();
        readable.extend(program.reads.iter().map(PathBuf::from));
        readable.sort();
        readable.dedup();

        let hidden = setup.isolation.hidden.iter().map(Path::new).filter(|hidden| {
            readable.iter().any(|path| hidden.starts_with(path))
                && !readable.iter().any(|path| path == hidden)
        });
        Self {
            hidden: hidden.collect(),
            readable,
            writable: match &program.place {
                Place::Folder(folder) => Some(Path::new(folder)),
                _ => None,
            },
            workdir,
            own_binary: own_binary().ok().filter(|binary| binary.as_os_str() == program.argv[0]),
        }
    }
}
