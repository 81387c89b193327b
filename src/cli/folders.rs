//! Where the user's settings and the cache are.

use std::path::PathBuf;

use super::Error;
use crate::model::units::{GIB, parse_size};

pub fn cache() -> Option<PathBuf> {
    base("XDG_CACHE_HOME", ".cache")
}

pub fn languages_file() -> Option<PathBuf> {
    Some(base("XDG_CONFIG_HOME", ".config")?.join("languages.toml"))
}

pub fn cache_limit() -> Result<u64, Error> {
    let Ok(text) = std::env::var("GRADER_CACHE_LIMIT") else { return Ok(2 * GIB) };
    parse_size(&text).map_err(|fault| Error::BadInput(format!("GRADER_CACHE_LIMIT: {fault}")))
}

/// The XDG rules: a relative path in the variable is ignored.
fn base(variable: &str, in_home: &str) -> Option<PathBuf> {
    let set = std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    Some(set.or_else(|| Some(std::env::home_dir()?.join(in_home)))?.join("grader"))
}
