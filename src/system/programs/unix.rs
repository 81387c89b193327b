//! Where Linux and macOS keep programs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::reply;

const IS_MACOS: bool = cfg!(target_os = "macos");

/// The PATH of a program with a clean environment.
pub fn system_path() -> OsString {
    let homebrew = if IS_MACOS { "/opt/homebrew/bin:" } else { "" };
    format!("{homebrew}/usr/local/bin:/usr/bin:/bin").into()
}

/// Where a shell would look for `name`, in order.
pub(super) fn places(name: &str) -> Vec<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_else(system_path);
    std::env::split_paths(&folders).map(|folder| folder.join(name)).collect()
}

/// The files that `path` may mean as a command.
pub(super) fn spellings(path: PathBuf) -> Vec<PathBuf> {
    vec![path]
}

/// The arguments that have the system's shell run `line`.
pub fn in_a_shell(line: &str) -> Vec<OsString> {
    vec!["/bin/sh".into(), "-c".into(), line.into()]
}

/// The compilers in macOS's `/usr/bin` only look for the real ones, with services and a cache
/// that a sandbox does not have.
pub fn behind_a_stub(found: PathBuf) -> PathBuf {
    let real = || match found.strip_prefix("/usr/bin").ok().filter(|_| IS_MACOS)?.to_str()? {
        name @ ("java" | "javac") => {
            let home = std::env::var("JAVA_HOME").ok();
            Some(format!("{}/bin/{name}", home.or_else(|| reply("/usr/libexec/java_home", &[]))?))
        }
        name => reply("/usr/bin/xcrun", &["--find", name]),
    };
    real().map_or(found, PathBuf::from)
}

/// What a compiler needs in its environment, and would get from such a stub.
pub fn environment_of(_tool: &Path) -> Vec<(OsString, OsString)> {
    static SDK: LazyLock<Option<String>> = LazyLock::new(|| {
        // Without Apple's tools, `xcrun` would open a dialog.
        IS_MACOS.then(|| reply("/usr/bin/xcode-select", &["--print-path"]))??;
        reply("/usr/bin/xcrun", &["--show-sdk-path"])
    });
    SDK.iter().map(|sdk| ("SDKROOT".into(), sdk.into())).collect()
}
