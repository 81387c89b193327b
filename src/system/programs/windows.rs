//! Where Windows's installers put programs. `unix.rs` says what each function is for.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use find_msvc_tools::Tool;

use crate::system::names;
use crate::system::os::{RUNNABLE, may_execute};

/// They make `cmd` take the line between the next quotes as it stands.
pub const SHELL_OPTIONS: &str = "/d /s /c";

/// What a program is called here, in order of preference.
const OTHER_NAMES: [(&str, &[&str]); 2] =
    [("python3", &["python", "py", "python3"]), ("pypy3", &["pypy3", "pypy"])];

/// Many installers leave the PATH alone. Each is a variable, a folder under it, how the names of
/// the installations in that start, and the way from one to its programs.
const INSTALLATIONS: [(&str, &str, &str, &str); 13] = [
    ("SystemDrive", r"\", "msys64", r"ucrt64\bin"),
    ("SystemDrive", r"\", "msys64", r"mingw64\bin"),
    ("SystemDrive", r"\", "mingw", "bin"),
    ("SystemDrive", r"\", "w64devkit", "bin"),
    ("ProgramFiles", "", "codeblocks", r"MinGW\bin"),
    ("ProgramFiles", "Java", "jdk", "bin"),
    ("ProgramFiles", "Eclipse Adoptium", "jdk", "bin"),
    ("ProgramFiles", "Microsoft", "jdk", "bin"),
    ("USERPROFILE", ".jdks", "", "bin"),
    ("LOCALAPPDATA", r"Programs\Python", "python3", ""),
    ("USERPROFILE", "", "anaconda3", ""),
    ("ProgramFiles", "", "nodejs", ""),
    ("ProgramFiles", "", "git", "bin"),
];

static FOLDERS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let installed = INSTALLATIONS.iter().filter_map(|&(variable, inside, start, programs)| {
        let entries = Path::new(&env::var_os(variable)?).join(inside).read_dir().ok()?.flatten();
        let named = entries.map(|it| (names::readable(it.file_name()).to_lowercase(), it.path()));
        let mut found = Vec::from_iter(named.filter(|it| it.0.starts_with(start)));
        found.sort_by(|older, newer| names::natural_order(&newer.0, &older.0));
        Some(found.into_iter().map(move |it| it.1.join(programs)))
    });
    let java = env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin"));
    env::split_paths(&system_path()).chain(java).chain(installed.flatten()).collect()
});

static VISUAL_STUDIO: LazyLock<Option<Tool>> =
    LazyLock::new(|| find_msvc_tools::find_tool(env::consts::ARCH, "cl.exe"));

/// The user's own, since programs find their DLLs on it.
pub fn system_path() -> OsString {
    env::var_os("PATH").unwrap_or_default()
}

pub(super) fn places(name: &str) -> Vec<PathBuf> {
    let (own, others) = ([name], OTHER_NAMES.iter().find(|it| it.0 == name));
    let names = others.map_or(&own[..], |it| it.1).iter();
    let all = names.flat_map(|name| FOLDERS.iter().flat_map(move |it| spellings(it.join(name))));
    let is_in = |path: &Path, folder: &str| {
        path.parent().and_then(Path::file_name).is_some_and(|it| it.eq_ignore_ascii_case(folder))
    };
    // Windows's own `bash` starts Linux, and the Store's `python` may be only an advertisement.
    let is_linux =
        |it: &Path| name == "bash" && (is_in(it, "System32") || is_in(it, "WindowsApps"));
    let mut places = Vec::from_iter(all.filter(|path| !is_linux(path)));
    places.sort_by_key(|path| is_in(path, "WindowsApps"));
    if name == "cl" {
        places.splice(..0, VISUAL_STUDIO.iter().map(|tool| tool.path().to_owned()));
    }
    places
}

pub(super) fn spellings(path: PathBuf) -> Vec<PathBuf> {
    let with = |extension| [path.as_os_str(), ".".as_ref(), extension].into_iter().collect();
    let all = || RUNNABLE.map(|it| OsString::into(with(it.as_ref()))).into();
    if may_execute(&path) { vec![path.clone()] } else { all() }
}

pub fn in_a_shell(line: &str) -> Vec<OsString> {
    let shell = env::var_os("ComSpec").unwrap_or("cmd.exe".into());
    vec![shell, SHELL_OPTIONS.into(), format!("\"{line}\"").into()]
}

pub fn behind_a_stub(found: PathBuf) -> PathBuf {
    found
}

/// Visual Studio's compiler needs what its developer prompt sets.
pub fn environment_of(tool: &Path) -> Vec<(OsString, OsString)> {
    if !tool.file_stem().is_some_and(|name| name.eq_ignore_ascii_case("cl")) {
        return Vec::new();
    }
    let all =
        Vec::from_iter(VISUAL_STUDIO.iter().flat_map(Tool::env).cloned().chain(env::vars_os()));
    let first = |name| all.iter().find(|it| it.0.eq_ignore_ascii_case(name)).cloned();
    ["INCLUDE", "LIB"].into_iter().filter_map(first).collect()
}
