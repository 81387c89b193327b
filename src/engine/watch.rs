//! `--watch`: judges again whenever a file changes.
//!
//! Files are polled. That sees every editor's way of saving, and works on the network and Windows
//! drives where change notifications do not.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::Session;
use super::run::RunRequest;
use crate::model::{Error, Event, Record, Status, Submission};
use crate::system::process::Cancel;
use crate::system::{atomic, names, os};

const POLL: Duration = Duration::from_millis(100);

/// `None` for a file that is not there.
type Stamp = Option<[i64; 3]>;

pub struct Watch(Mutex<State>);

#[derive(Default)]
struct State {
    stamps: BTreeMap<PathBuf, Stamp>,
    changed: bool,
    failed: HashSet<String>,
}

impl Watch {
    pub fn new(request: &RunRequest) -> Self {
        let given = || request.submissions.iter().filter_map(Submission::path);
        // The folder of a source is where a header that is missing now would appear.
        let includes = |path: &&Path| path.is_file() && names::extension(path).starts_with('c');
        let paths = given()
            .chain(given().filter(includes).map(atomic::folder_of))
            .chain([&*request.problem]);
        let stamps = paths.map(Path::to_owned).map(|path| (path, None)).collect();
        Self(Mutex::new(State { stamps, ..State::default() }))
    }

    /// Calls `round` now and after each change, until an interrupt. A change cancels the round
    /// that is under way. Only the first round's error is fatal: later ones come of saving.
    pub fn repeat(
        &self,
        session: &Session,
        round: impl Fn(&Session) -> Result<Status, Error>,
    ) -> Result<Status, Error> {
        self.look();
        for number in 0.. {
            self.state().changed = false;
            let this_round = session.child();
            let cancel = &this_round.cancel;
            std::thread::scope(|scope| {
                scope.spawn(|| self.cancel_on_change(cancel));
                let result = round(&this_round).map(drop).or_else(|error| match error.status {
                    Status::Interrupted => Ok(()),
                    _ if number == 0 => Err(error),
                    _ => {
                        session.tell(Event::Error { message: error.message });
                        Ok(())
                    }
                });
                match result {
                    Err(_) => cancel.set(),
                    Ok(()) if cancel.is_set() => {}
                    Ok(()) => session.note(message!("watching")),
                }
                result
            })?;
            if session.cancel.is_set() {
                break;
            }
            // An editor may save in several steps.
            while {
                std::thread::sleep(POLL / 2);
                self.look()
            } {}
        }
        Ok(Status::Interrupted)
    }

    /// Watches these files too.
    pub fn follow(&self, paths: &[&Path]) {
        let mut state = self.state();
        for &path in paths {
            state.stamps.entry(path.to_owned()).or_insert_with(|| stamp(path));
        }
    }

    pub fn failed_before(&self, case: &str) -> bool {
        self.state().failed.contains(case)
    }

    /// Notes which cases failed, and says whether a file has changed since they were read.
    pub fn is_outdated(&self, records: &[Record]) -> bool {
        let mut state = self.state();
        let ran =
            || records.iter().flat_map(|record| &record.cases).filter(|case| case.usage.is_some());
        for case in ran() {
            state.failed.remove(&case.name);
        }
        state
            .failed
            .extend(ran().filter(|case| case.verdict.is_failure()).map(|case| case.name.clone()));
        state.changed
    }

    fn cancel_on_change(&self, cancel: &Cancel) {
        let mut next = Instant::now();
        while !cancel.is_set() {
            std::thread::sleep(POLL / 4);
            let start = Instant::now();
            if start >= next {
                if self.look() {
                    self.state().changed = true;
                    cancel.set();
                }
                // Thousands of cases must not keep a core busy.
                next = start + POLL.max(start.elapsed() * 20);
            }
        }
    }

    /// Whether anything differs from the last look.
    fn look(&self) -> bool {
        let mut state = self.state();
        state.stamps.iter_mut().fold(false, |changed, (path, before)| {
            let now = stamp(path);
            changed | (std::mem::replace(before, now) != now)
        })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A folder counts by how many sources and cases it has: its time changes with every swap file
/// and report written there.
fn stamp(path: &Path) -> Stamp {
    let data = path.metadata().ok()?;
    if !data.is_dir() {
        return Some(os::change_stamp(&data));
    }
    let walk = walkdir::WalkDir::new(path).min_depth(1).max_depth(16).into_iter();
    let entries =
        walk.filter_entry(|entry| !names::is_litter(entry.file_name())).flatten().take(10_000);
    let is_report = |path: &Path| {
        ["json", "csv", "xml", "md", "html"].contains(&names::extension(path).as_str())
    };
    Some([entries.filter(|entry| !is_report(entry.path())).count() as i64, 0, 0])
}
