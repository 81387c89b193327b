//! File names: how they read, how they sort, and which are litter.

use std::cmp::Ordering;
use std::ffi::OsStr;

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

pub trait RealPath {
    /// The path without links. Unlike `canonicalize`, it has no `\\?\` on Windows, which few
    /// programs accept.
    fn real(&self) -> std::io::Result<PathBuf>;
}

impl RealPath for Path {
    fn real(&self) -> std::io::Result<PathBuf> {
        dunce::canonicalize(self)
    }
}

/// A path as its owner sees it: CP949 decoded, and Hangul composed as macOS does not. Its parts
/// are joined by `/` on every platform.
pub fn readable(path: impl AsRef<OsStr>) -> String {
    let is_plain = |text: &&str| text.is_ascii() && MAIN_SEPARATOR == '/';
    if let Some(text) = path.as_ref().to_str().filter(is_plain) {
        return text.to_owned();
    }
    let parts =
        path.as_ref().as_encoded_bytes().split(|&byte| std::path::is_separator(byte.into()));
    Vec::from_iter(parts.map(|part| super::decode::text(part, None).0)).join("/").nfc().collect()
}

/// Whether Windows takes `name` for a plain file of just that name.
pub fn suits_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_port = matches!(stem.as_bytes(), [b'C', b'O', b'M', n] | [b'L', b'P', b'T', n] if n.is_ascii_digit());
    let is_device = is_port || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*stem);
    let is_cut_short = name.ends_with(['.', ' ']) && name != ".";
    !(is_device || is_cut_short || name.contains(|c| c < ' ' || r#"<>:"\|?*"#.contains(c)))
}

/// The extension in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().map(|text| text.to_string_lossy().to_lowercase()).unwrap_or_default()
}

/// `a/b/../c` as `a/c`, going by the text alone.
pub fn without_parent_steps(path: &Path) -> PathBuf {
    let mut short = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir && short.file_name().is_some() {
            short.pop();
        } else {
            short.push(part);
        }
    }
    short
}

/// `path` from the root, going by the text alone.
pub fn whole(path: &Path) -> PathBuf {
    without_parent_steps(&std::path::absolute(path).unwrap_or_default())
}

/// Hidden files, and what editors and archivers leave behind.
pub fn is_litter(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(b".") || name.ends_with(b"~") || name == b"__MACOSX"
}

/// What build tools and package managers leave in a project.
pub fn is_generated(name: &OsStr) -> bool {
    [
        "node_modules",
        "__pycache__",
        "venv",
        "target",
        "CMakeFiles",
        "site-packages",
        "cmake-build-relwithdebinfo",
        "cmake-build-minsizerel",
        "cmake-build-debug",
        "cmake-build-release",
    ]
    .iter()
    .any(|known| name == *known)
}

/// Orders runs of digits by value, so `2` comes before `10`. Ties such as `02` and `2` fall back
/// to byte order, which makes the order total.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

/// Each piece sorts by its first byte, with all numbers alike, and then by value.
fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
    name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|piece| {
        let digits = &piece[piece.iter().take_while(|&&byte| byte == b'0').count()..];
        match piece[0] {
            b'0'..=b'9' => (b'0', digits.len(), digits),
            // A folder's files stay together, ahead of names that only start like the folder.
            b'/' => (0, 0, piece),
            byte => (byte, 0, piece),
        }
    })
}

/// Notepad saves `1.in` as `1.in.txt`, and some contests name their files so.
pub fn without_txt(path: &Path) -> PathBuf {
    if extension(path) == "txt" { path.with_extension("") } else { path.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value_with_a_tie_break() {
        let sorted = ["02", "2", "10", "99999999999999999999999", "a/2", "a/10", "a-1", "a.1", "b"];
        let mut names = sorted;
        names.reverse();
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, sorted);
    }

    #[test]
    fn windows_has_names_that_are_no_files() {
        let bad =
            ["aux.c", "CON", "nul .txt", "Com1.h", "a.", "a ", "..", "c:a", "a\\b", "a?", "a\n"];
        assert_eq!(bad.map(suits_windows), [false; 11]);
        assert_eq!(["auxiliary.c", "com10", ".a", ".", "가 나.c"].map(suits_windows), [true; 5]);
    }

    #[test]
    #[cfg(unix)]
    fn korean_names_read_the_same_from_every_system() {
        use std::os::unix::ffi::OsStrExt;
        assert_eq!(
            readable(OsStr::from_bytes(b"\xC8\xAB\xB1\xE6/\xE1\x84\x80\xE1\x85\xA1")),
            "홍길/가"
        );
    }
}
