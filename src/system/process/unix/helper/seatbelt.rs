//! macOS's sandbox. Each run goes through `sandbox-exec`, with a profile in which the last rule
//! that fits a file decides.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::model::{Place, Program};
use crate::system::RealPath;
use crate::system::process::error::doing;
use crate::system::process::protocol::Setup;
use crate::system::process::work_folder::Workdir;

const TOOL: &str = "/usr/bin/sandbox-exec";

/// The two services tell a runtime its user's name and folders.
const BASE: &str = r#"(version 1)
(deny default)
(allow process-exec sysctl-read ipc-posix-sem file-read-metadata file-read-xattr file-read-data)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo" "com.apple.bsd.dirhelper"))
(allow file-write-data (literal "/dev/null") (subpath "/dev/fd"))
"#;

/// Where people keep their files.
const PRIVATE: [&str; 5] =
    ["/Users", "/Volumes", "/private/tmp", "/private/var/tmp", "/private/var/folders"];

/// The words that go before the program's own. They are tried first, on a file that must be closed.
pub fn prefix(setup: &Setup, workdir: &Workdir) -> io::Result<Vec<OsString>> {
    let own = [&setup.program.argv[0]].into_iter().chain(&setup.program.reads);
    let reads = Vec::from_iter(own.flat_map(|path| Path::new(path).real()));
    let words = words(&setup.program, &reads, &setup.isolation.hidden, workdir);
    let closed = workdir.top.join("closed");
    std::fs::write(&closed, "\n")?;
    let trial = r#"read line < "$0" || echo > "$0" || { echo > trial && echo holds; }"#;
    let mut command = Command::new(TOOL);
    command.args(&words[1..]).args(["/bin/sh", "-c", trial]).arg(closed).current_dir(&workdir.work);
    let tried = command.output().map_err(doing(message!("step-start", path = TOOL)))?;
    let said = String::from_utf8_lossy(&tried.stderr).lines().last().unwrap_or("").to_owned();
    if tried.stdout == b"holds\n" { Ok(words) } else { Err(message!("trial-failed", said).into()) }
}

/// Paths are passed as parameters, so that no name can change the profile.
fn words(
    program: &Program,
    reads: &[PathBuf],
    hidden: &[OsString],
    workdir: &Workdir,
) -> Vec<OsString> {
    const HIDE: &str = "deny file-read-data";
    const READ: &str = "allow file-read-data";
    const WRITE: &str = "allow file-read-data file-write*";
    let closed = PRIVATE.map(Path::new).into_iter().chain(hidden.iter().map(Path::new));
    let mut rules = Vec::from_iter(closed.chain([&*workdir.top]).map(|path| (path, HIDE)));
    rules.extend(reads.iter().chain([&workdir.feed]).map(|path| (&**path, READ)));
    rules.push((&workdir.work, WRITE));
    if let Place::Folder(folder) = &program.place {
        rules.push((folder.as_ref(), WRITE));
    }
    rules.sort_by_key(|rule| rule.0);
    let (mut words, mut profile) = (vec![TOOL.into()], BASE.to_owned());
    for (number, (path, rule)) in rules.into_iter().enumerate() {
        profile += &format!("({rule} (subpath (param \"P{number}\")))\n");
        let name = OsString::from(format!("P{number}="));
        words.extend(["-D".into(), [&name, path.as_os_str()].into_iter().collect()]);
    }
    if program.processes > 1 {
        profile += "(allow process-fork)\n";
    }
    words.into_iter().chain(["-p".into(), profile.into()]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_rule_that_fits_opens_only_the_build_and_the_work_folder() {
        let [top, work, feed] = ["/t", "/t/work", "/t/feed"].map(PathBuf::from);
        let reads = ["/Users/a\") b/cache/1", "/opt/python"].map(PathBuf::from);
        let hidden = ["/opt/python/cases", "/Users/a\") b/cache", "/Users/a\") b"].map(Into::into);
        let program = Program::new(Vec::new(), Place::Scratch);
        let words = words(&program, &reads, &hidden, &Workdir { top, work, feed });
        let words = Vec::from_iter(words.iter().map(|word| word.to_str().unwrap()));
        let profile = words.last().unwrap();
        let rule = |file: &str| {
            let mut places =
                words[2..words.len() - 2].iter().step_by(2).flat_map(|it| it.split_once('='));
            let (name, _) = places.rfind(|place| Path::new(file).starts_with(place.1)).unwrap();
            let line = profile.lines().find(|line| line.contains(&format!("\"{name}\""))).unwrap();
            line[1..].split(" (").next().unwrap()
        };
        for closed in ["/Users/c/a", "/Users/a\") b/cache/2/a", "/opt/python/cases/1.out", "/t/a"] {
            assert_eq!(rule(closed), "deny file-read-data");
        }
        assert_eq!(rule("/Users/a\") b/cache/1/main"), "allow file-read-data");
        assert_eq!(rule("/t/work/a"), "allow file-read-data file-write*");
        assert!(!profile.contains("/Users") && !profile.contains("process-fork"));
    }
}
