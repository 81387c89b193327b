//! Landlock rulesets.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, Scope,
};

use super::view::{DEVICES, View};
use crate::system::RealPath;
use crate::system::process::unix::helper::calls::{checked, doing};

/// The kernel's Landlock version, as far as it is used here. 0 if there is none.
fn version() -> i32 {
    const QUERY_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory.
    let version =
        unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, QUERY_VERSION) };
    // The tests stand in for older kernels this way.
    let ceiling =
        std::env::var("GRADER_TEST_LANDLOCK").ok().filter(|_| cfg!(feature = "internals"));
    (version as i32).clamp(0, ceiling.and_then(|text| text.parse().ok()).unwrap_or(6))
}

pub fn confines_signals() -> bool {
    version() >= 6
}

/// A ruleset under construction.
pub struct Rules {
    ruleset: RulesetCreated,
    abi: ABI,
}

impl Rules {
    fn new() -> io::Result<Option<Self>> {
        let abi = ABI::from(version());
        if abi == ABI::Unsupported {
            return Ok(None);
        }
        let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(abi));
        if confines_signals() {
            ruleset = ruleset.and_then(|ruleset| ruleset.scope(Scope::from_all(abi)));
        }
        let ruleset = ruleset.and_then(Ruleset::create).map_err(io::Error::other);
        Ok(Some(Self { ruleset: ruleset.map_err(doing(message!("step-ruleset")))?, abi }))
    }

    fn allow(&mut self, path: &Path, access: impl Into<BitFlags<AccessFs>>) -> io::Result<()> {
        let mut access = access.into() & AccessFs::from_all(self.abi);
        if !path.is_dir() {
            access &= AccessFs::from_file(self.abi);
        }
        let rule = PathBeneath::new(PathFd::new(path).map_err(io::Error::other)?, access);
        (&mut self.ruleset).add_rule(rule).map(drop).map_err(io::Error::other)
    }

    /// Landlock can only add rights, so a folder that holds something hidden is allowed entry by
    /// entry. Its names can still be listed.
    fn allow_reading(&mut self, path: &Path, hidden: &[&Path]) -> io::Result<()> {
        if hidden.contains(&path) {
            return Ok(());
        }
        if !hidden.iter().any(|hidden| hidden.starts_with(path)) {
            return self.allow(path, AccessFs::from_read(self.abi));
        }
        self.allow(path, AccessFs::ReadDir)?;
        for entry in path.read_dir()? {
            let entry = entry?;
            if !entry.file_type()?.is_symlink() {
                self.allow_reading(&entry.path(), hidden)?;
            }
        }
        Ok(())
    }

    /// What a program reaches through `/proc/self` and not by a path.
    fn allow_linked(&mut self, view: &View) -> io::Result<()> {
        self.allow(&view.workdir.feed, AccessFs::ReadFile)?;
        view.own_binary
            .iter()
            .try_for_each(|binary| self.allow(binary, AccessFs::from_read(self.abi)))
    }

    fn finish(self) -> io::Result<OwnedFd> {
        Option::from(self.ruleset).ok_or_else(absent)
    }
}

fn absent() -> io::Error {
    io::Error::from(message!("no-landlock"))
}

/// For the `landlock` level, where the ruleset is all that stands before the host's files.
pub fn for_host(view: &View) -> io::Result<OwnedFd> {
    let mut rules = Rules::new()?.ok_or_else(absent)?;
    for path in &view.readable {
        // A rule on `/bin` would really be a rule on `/usr/bin`, with nothing hidden in it.
        rules.allow_reading(&path.real()?, &view.hidden)?;
    }
    rules.allow(Path::new("/proc"), AccessFs::ReadFile | AccessFs::ReadDir)?;
    for device in DEVICES {
        rules.allow(Path::new(device), AccessFs::ReadFile | AccessFs::WriteFile)?;
    }
    let special = AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock;
    for folder in view.writable.into_iter().chain([view.workdir.work.as_path()]) {
        rules.allow(folder, AccessFs::from_all(rules.abi) & !special)?;
    }
    rules.allow_linked(view)?;
    rules.finish()
}

/// For the `namespaces` level, where the mounts do the work. This closes the links in `/proc`
/// that lead out of them: a program whose interpreter is `/proc/self/exe` would get `grader`.
pub fn beyond_the_root(view: &View) -> io::Result<Option<Rules>> {
    let mut rules = Rules::new()?;
    rules.iter_mut().try_for_each(|rules| rules.allow_linked(view))?;
    Ok(rules)
}

pub fn with_new_root(mut rules: Rules) -> io::Result<OwnedFd> {
    rules.allow(Path::new("/"), AccessFs::from_all(rules.abi))?;
    rules.finish()
}

pub fn restrict_self(ruleset: &OwnedFd) -> io::Result<()> {
    // SAFETY: the call takes no pointers.
    checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) })
        .map(drop)
}
