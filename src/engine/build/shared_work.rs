//! Work that many builds or runs would repeat, done once and kept in the cache. Whatever cannot
//! be done only makes them slower.

use std::ffi::OsString;
use std::sync::{Arc, PoisonError};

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
    const DUE: u32 = 3;
    let (key, mark) = (key.hex(), key.add("wanted").hex());
    let all = || site.shared_work.lock().unwrap_or_else(PoisonError::into_inner);
    let first_look = || {
        let entry = site.cache.get(&key).map(Arc::new);
        let is_due = entry.is_some() || when == When::AtOnce || site.cache.get(&mark).is_some();
        if !is_due {
            let _ = site.cache.draft().and_then(|draft| site.cache.publish(draft, &mark, ""));
        }
        (if is_due { DUE - 1 } else { 0 }, entry)
    };
    match all().entry(key.clone()).or_insert_with(first_look) {
        (_, Some(entry)) => return Some(entry.clone()),
        (wanted, None) => {
            *wanted = wanted.saturating_add(1);
            (*wanted == DUE).then_some(())?;
        }
    }
    let draft = site.cache.draft().ok()?;
    make(&draft).ok()?;
    let entry = Arc::new(site.cache.publish(draft, &key, "").ok()?);
    all().insert(key, (DUE, Some(entry.clone())));
    Some(entry)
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
