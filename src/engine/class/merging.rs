//! Gives a class's grades again from its log, or from the logs of its shards.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::grading::Grading;
use crate::engine::Session;
use crate::engine::cluster::merge::{Merged, merge};
use crate::formats::log::lines::Class;
use crate::formats::log::{Keep, Log, Results, Shard};
use crate::model::{Error, some_of};
use crate::system::{files, names};

#[derive(Serialize, Deserialize)]
pub struct ReportRequest {
    pub folders: Vec<PathBuf>,
    pub out: Option<PathBuf>,
}

pub enum Logs {
    /// One log of the whole class.
    Whole(Log, Class),
    Shards(Merged),
}

/// With the folder that the reports go to. Nothing is written yet.
pub fn read(
    ReportRequest { folders, out }: &ReportRequest,
    session: &Session,
) -> Result<(Logs, PathBuf), Error> {
    if let [only] = &folders[..] {
        let log = Log::open(only, false).map_err(|error| error.message)?;
        log.results.check_class(only)?;
        if let Some(class) = log.results.class.clone().filter(|_| !log.results.is_partial()) {
            return Ok((Logs::Whole(log, class), out.as_ref().unwrap_or(only).clone()));
        }
    }
    // A pattern like `grades/*` also takes in the result of an earlier merge.
    let is_earlier_merge = |folder: &PathBuf| {
        out.as_ref().is_some_and(|out| files::is_same(out, folder))
            && Results::load(folder)
                .is_ok_and(|results| results.shards.iter().all(|shard| *shard == Shard::WHOLE))
    };
    let shards: Vec<_> =
        folders.iter().filter(|folder| !is_earlier_merge(folder)).cloned().collect();
    let merged = merge(if shards.is_empty() { folders } else { &shards })?;
    let ((Some(folder), _) | (None, [folder])) = (out, &folders[..]) else {
        return Err(message!("merge-needs-out").into());
    };
    if !merged.disputed.is_empty() {
        session.warn(message!("verdicts-disputed", students = some_of(&merged.disputed)));
    }
    Ok((Logs::Shards(merged), folder.clone()))
}

/// Shards are first merged into a log in `folder`.
pub fn grade(logs: Logs, folder: &Path, session: &Session) -> Result<(Log, Grading), Error> {
    let Merged { class, results, .. } = match logs {
        Logs::Shards(merged) => merged,
        Logs::Whole(log, class) => {
            let grading = Grading::new(class, Shard::WHOLE, &log.results, session);
            return Ok((log, Grading { is_rewrite: true, ..grading }));
        }
    };
    let (mut log, path) = (Log::open(folder, true)?, names::readable(folder));
    let is_other = |old: &Class| {
        old.problems.iter().all(|old| class.problems.iter().all(|new| new.id != old.id))
    };
    if log.results.class.as_ref().is_some_and(is_other) {
        return Err(message!("out-of-another-problem", path).into());
    }
    if log.results.has_left(&class) {
        return Err(message!("out-is-newer", path).into());
    }
    log.begin(&class, Shard::WHOLE)?;
    log.absorb(&results, &class, Shard::WHOLE, Keep::Other)?;
    drop(results);
    let grading = Grading::new(class, Shard::WHOLE, &log.results, session);
    Ok((log, grading))
}
