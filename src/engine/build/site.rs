//! What all the builds of one command share.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::cache::{Cache, CacheEntry};
use super::fault::Fault;
use super::toolchain::Toolchain;
use crate::engine::Language;
use crate::engine::languages::template::Values;
use crate::engine::sources::layout::Sources;
use crate::system::Digest;
use crate::system::process::{Cancel, Isolation, Sandbox};

/// What was built uncontained may hold any file, so it is never used for a contained run.
pub fn key_for(site: &BuildSite, kind: &str, toolchain: &Toolchain) -> Digest {
    let mut key = toolchain.identity.clone();
    key.add(CACHE_FORMAT)
        .add(kind)
        .add(&toolchain.version)
        .add([u8::from(site.isolation.level == Sandbox::None) + 2 * u8::from(!site.is_fast)]);
    key
}

/// The compiler works in the build folder and is given relative paths, so that its result does
/// not depend on where that is. Nor may it depend on the limits.
pub fn compile_values<'a>(sources: &'a Sources, flags: &'a [OsString]) -> Values<'a> {
    let Sources { compiled, main, class, .. } = sources;
    Values { build: Path::new("."), sources: compiled, flags, main, class, memory: 2048, stack: 64 }
}

pub fn environment(language: &Language, values: Values) -> Vec<(OsString, OsString)> {
    language
        .env
        .iter()
        .map(|(name, value)| (name.into(), value.fill(values).join(" ".as_ref())))
        .collect()
}

/// Values that are each worked out once. Only those who want the same one wait for it.
pub struct Memo<T>(Mutex<HashMap<String, Arc<OnceLock<T>>>>);

impl<T: Clone> Memo<T> {
    pub fn get(&self, name: String, make: impl FnOnce() -> T) -> T {
        let slot =
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(name).or_default().clone();
        slot.get_or_init(make).clone()
    }
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

pub struct BuildSite {
    pub isolation: Isolation,
    pub cache: Cache,
    pub cancel: Cancel,
    pub toolchains: Memo<Result<Arc<Toolchain>, Fault>>,
    /// Whether the fast paths are on.
    pub is_fast: bool,
    /// By key. `None` while it is being made, and if it could not be.
    pub shared_work: Mutex<HashMap<String, Option<Arc<CacheEntry>>>>,
}

/// Part of every key. Raise it when the same inputs should no longer share an entry.
const CACHE_FORMAT: &str = "1";
