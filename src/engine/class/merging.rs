//! Gives a class's grades again from its log, or from the logs of its shards.

use std::path::{Path, PathBuf};

use super::decisions::Amendments;
use super::doubts::lost_work;
use super::grading::Grading;
use super::policy::policy_for;
use crate::engine::Session;
use crate::engine::cluster::merge::{Merged, merge};
use crate::formats::log::lines::Class;
use crate::formats::log::{Decisions, Keep, Log, Results, Shard};
use crate::model::{Error, some_of};
use crate::system::{files, names};

pub struct ReportRequest {
    pub folders: Vec<PathBuf>,
    pub out: Option<PathBuf>,
    pub amendments: Amendments,
}

pub enum Logs {
    /// One log of the whole class.
    Whole(Log, Class),
    Shards(Merged),
}

/// With the folder that the reports go to. Nothing is written yet.
pub fn read(
    ReportRequest { folders, out, .. }: &ReportRequest,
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
pub fn grade(
    request: &ReportRequest,
    logs: Logs,
    folder: &Path,
    session: &Session,
) -> Result<(Log, Grading), Error> {
    let decide = |earlier: Decisions, class: &Class| -> Result<_, Error> {
        let decisions = request.amendments.apply(earlier.clone(), session)?;
        if decisions.matching != earlier.matching {
            return Err(message!("forget-needs-downloads").into());
        }
        Ok((policy_for(class, &decisions, &earlier, session)?, decisions))
    };
    let Merged { class, mut results, .. } = match logs {
        Logs::Shards(merged) => merged,
        Logs::Whole(mut log, class) => {
            let (policy, decisions) = decide(log.results.decisions.clone(), &class)?;
            let is_new = decisions != log.results.decisions;
            let is_kept = is_new && files::is_same(folder, &request.folders[0]);
            if is_kept {
                log.begin(&class, Shard::WHOLE)?;
                log.decide(&decisions)?;
            } else if is_new {
                session.note(message!(
                    "decisions-not-kept",
                    folder = names::readable(&request.folders[0])
                ));
                log.results.decisions = decisions;
            }
            let grading = Grading::new(class, Shard::WHOLE, policy, &log.results, session)?;
            return Ok((log, Grading { is_rewrite: !is_kept, ..grading }));
        }
    };
    let (mut log, path) = (Log::open(folder, true)?, names::readable(folder));
    if log.results.class.as_ref().is_some_and(|old| !old.shares_a_problem(&class)) {
        return Err(message!("out-of-another-problem", path).into());
    }
    if log.results.has_left(&class) {
        return Err(message!("out-is-newer", path).into());
    }
    let mut earlier = log.results.decisions.clone();
    earlier.absorb(std::mem::take(&mut results.decisions));
    let (policy, decisions) = decide(earlier, &class)?;
    log.results.class.iter().flat_map(|old| lost_work(old, &class)).for_each(|it| session.warn(it));
    log.begin(&class, Shard::WHOLE)?;
    log.decide(&decisions)?;
    log.absorb(results, &class, Shard::WHOLE, Keep::Other)?;
    let grading = Grading::new(class, Shard::WHOLE, policy, &log.results, session)?;
    Ok((log, grading))
}
