//! Finds a language's real programs, and what a sandbox must show for them to work.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::engine::Language;
use crate::engine::sources::executable;
use crate::model::{BUILT_IN, Locate};
use crate::system::RealPath;
use crate::system::programs::{
    self, behind_a_stub, follow, installation, is_dedicated, is_system, on_path,
};
use crate::system::{Digest, os};

#[derive(Clone, Default)]
pub struct Toolchain {
    /// Each tool's name in the language's commands, and its path.
    pub tools: Vec<(String, PathBuf)>,
    pub reads: Vec<OsString>,
    /// Changes when any of the tools' files does.
    pub identity: Digest,
    pub version: String,
    pub env: Vec<(OsString, OsString)>,
}

impl Toolchain {
    /// Everything but the version. The error is the tool that is missing.
    pub fn find(language: &Language) -> Result<Self, String> {
        let mut toolchain = Self::default();
        for name in language.tools() {
            // `java` must be the one that goes with `javac`.
            let sibling =
                toolchain.tools.first().and_then(|first| programs::beside(&first.1, name));
            let found = sibling.or_else(|| on_path(name)).map(behind_a_stub).ok_or(name)?;
            let (path, folders) = ask(name, &found).unwrap_or_else(|| (follow(found), Vec::new()));
            toolchain.add(name, path, folders).map_err(|_| name)?;
        }
        toolchain.reads.extend(language.reads.iter().flat_map(|path| path.real()).map(Into::into));
        Ok(toolchain)
    }

    /// For a script, whose interpreter is at `path`.
    pub fn of_interpreter(path: &Path) -> std::io::Result<Self> {
        let mut toolchain = Self::default();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let on_path = on_path(&name).is_some_and(|found| found == path);
        let asked = on_path.then(|| ask(&name, path)).flatten();
        let (path, folders) = asked.unwrap_or_else(|| (follow(path.to_owned()), Vec::new()));
        toolchain.add(&name, path, folders)?;
        Ok(toolchain)
    }

    fn add(&mut self, name: &str, path: PathBuf, folders: Vec<PathBuf>) -> std::io::Result<()> {
        // A program from Windows's Store has no real path.
        let (data, real) = (path.metadata()?, path.real().unwrap_or(path.clone()));
        self.env.extend(programs::environment_of(&path));
        self.identity.add(real.as_os_str().as_encoded_bytes());
        self.identity.add(format!("{} {:?}", data.len(), data.modified()?));
        // A link outside every installation is not in the sandbox to be followed.
        let path =
            if is_system(&path) || installation(&path).is_some() { path } else { real.clone() };
        let folders =
            folders.into_iter().flat_map(|folder| folder.real()).filter(|f| is_dedicated(f));
        let own = [&path, &real].map(|path| installation(path).unwrap_or(&real).to_owned());
        self.reads
            .extend(own.into_iter().chain(folders).filter(|path| !is_system(path)).map(Into::into));
        self.tools.push((name.to_owned(), path));
        Ok(())
    }

    /// Puts the tool's path in place of its name.
    pub fn resolve(&self, mut argv: Vec<OsString>) -> Vec<OsString> {
        if let Some((_, path)) = self.tools.iter().find(|tool| argv[0] == *tool.0) {
            argv[0] = path.into();
        }
        argv
    }

    /// With a PATH on which the tools find each other.
    pub fn environment(&self) -> impl Iterator<Item = (OsString, OsString)> {
        let path = programs::search_path(self.tools.iter().filter_map(|tool| tool.1.parent()));
        std::iter::once(("PATH".into(), path)).chain(self.env.clone())
    }
}

fn ask(name: &str, found: &Path) -> Option<(PathBuf, Vec<PathBuf>)> {
    let family = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let mut known = BUILT_IN.values().flat_map(|language| &language.locate);
    let Locate { ask, then, .. } = known.find(|locate| locate.tool == family)?;
    let real = found.real().unwrap_or(found.to_owned());
    let named_alike = real.file_name()?.as_encoded_bytes().starts_with(family.as_bytes());
    if named_alike
        && is_system(found)
        && matches!(executable::start(&real), Ok(executable::Start::Binary))
    {
        return None;
    }
    // Asked from the root: in a stranger's folder, a `rust-toolchain.toml` could name any program.
    let reply =
        Command::new(found).args(ask).current_dir("/").stdin(Stdio::null()).output().ok()?;
    let lines = reply.stdout.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let mut lines = lines.map(|line| PathBuf::from(os::string_of(line)));
    let path = lines.next().map(|first| then.iter().fold(first, |path, way| path.join(way)))?;
    let path = path.parent()?.real().ok()?.join(path.file_name()?);
    Some((programs::beside(&path, path.file_name()?.to_str()?)?, lines.collect()))
}
