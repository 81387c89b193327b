//! Work that many builds or runs would repeat, done once and kept in the cache. Whatever cannot
//! be done only makes them slower.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::ffi::OsString;
use std::sync::{Arc, Mutex, PoisonError};

use super::cache::{CacheEntry, Draft};
use super::fault::Fault;
use super::site::BuildSite;
use super::step::{Step, run_step};
use super::toolchain::Toolchain;
use crate::engine::Language;
use crate::system::Digest;

#[derive(Clone, Copy, PartialEq)]
pub enum When {
    AtOnce,
    /// It costs more than it saves one build. So it waits until a later command wants it too, or
    /// this one wants it a third time.
    Repeatedly,
}

/// Nobody waits for it: while one worker makes it, the others do without.
pub fn get(
    site: &BuildSite,
    mut key: Digest,
    when: When,
    make: impl FnOnce(&Draft) -> Result<(), Fault>,
) -> Option<Arc<CacheEntry>> {
    let (key, mark) = (key.hex(), key.add("wanted").hex());
    let all = || site.shared_work.lock().unwrap_or_else(PoisonError::into_inner);
    match all().entry(key.clone()) {
        Entry::Occupied(known) => return known.get().clone(),
        Entry::Vacant(place) => match site.cache.get(&key) {
            Some(entry) => return place.insert(Some(Arc::new(entry))).clone(),
            None if when == When::AtOnce || is_wanted_repeatedly(site, &mark) => place.insert(None),
            None => return None,
        },
    };
    let draft = site.cache.draft().ok()?;
    make(&draft).ok()?;
    let entry = Arc::new(site.cache.publish(draft, &key, "").ok()?);
    all().insert(key, Some(entry.clone()));
    Some(entry)
}

/// The first command that wants it leaves a `mark` in the cache.
fn is_wanted_repeatedly(site: &BuildSite, mark: &str) -> bool {
    /// A command may set up several sites, as `--watch` does for each run.
    static COUNTS: Mutex<BTreeMap<String, u32>> = Mutex::new(BTreeMap::new());
    let mut counts = COUNTS.lock().unwrap_or_else(PoisonError::into_inner);
    let count = counts.entry(mark.to_owned()).or_insert_with(|| match site.cache.get(mark) {
        Some(_) => 2,
        None => {
            let _ = site.cache.draft().and_then(|draft| site.cache.publish(draft, mark, ""));
            0
        }
    });
    *count = count.saturating_add(1);
    *count >= 3
}

/// Runs a tool in the folder of `draft`.
pub fn run_in(
    site: &BuildSite,
    draft: &Draft,
    (language, toolchain): (&Language, &Toolchain),
    argv: Vec<OsString>,
    env: Vec<(OsString, OsString)>,
) -> Result<(), Fault> {
    draft.make_plain()?;
    let (folder, time) = (Some(draft.files.as_path()), language.compile_time);
    let finished = run_step(site, Step { toolchain, argv, env, folder, reads: None, time })?;
    finished.failure.map_or(Ok(()), |failure| Err(Fault::broken(failure)))
}
