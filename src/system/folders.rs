//! Where the user's settings and the cache are.

use std::path::PathBuf;

use etcetera::{BaseStrategy, choose_base_strategy};

pub fn cache() -> Option<PathBuf> {
    Some(choose_base_strategy().ok()?.cache_dir().join("grader"))
}

pub fn languages_file() -> Option<PathBuf> {
    Some(choose_base_strategy().ok()?.config_dir().join("grader").join("languages.toml"))
}
