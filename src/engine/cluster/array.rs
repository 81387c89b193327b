//! Sees a job array through: submits the shards, follows them, and submits lost ones again.
//!
//! Slurm's word that a task has ended well is never taken. A shard is finished when its log has a
//! verdict for everything that the manifest gives it.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::case_counter::CaseCounter;
use super::slurm::{self, QueuedTask};
use super::{ArrayFolder, ArrayManifest};
use crate::engine::Session;
use crate::formats::log::{Class, Keep, Log, Results, Shard};
use crate::model::{Error, Event, Message, some_of};
use crate::system::files::names::readable;

/// For how long the controller may fail to answer.
const PATIENCE: Duration = Duration::from_secs(600);

pub struct Array<'a> {
    pub log: &'a mut Log,
    pub options: &'a [String],
    /// The binary, and then what else the nodes must see.
    pub paths: Vec<PathBuf>,
    /// How many times a lost shard is submitted again.
    pub retries: u32,
    pub session: &'a Session,
    /// How many cases it has added to the log.
    pub judged: usize,
    /// Its run has just been frozen, so there is no need to ask the queue about it.
    pub is_new: bool,
}

impl Array<'_> {
    /// The run that is already working on `manifest`, or a new one. `None` if nothing is left to judge.
    pub fn prepare(
        &mut self,
        out: &Path,
        manifest: &ArrayManifest,
        keeps_shards: bool,
    ) -> Result<Option<ArrayFolder>, Error> {
        let mut current = None;
        for run in ArrayFolder::all(out) {
            let is_running = !slurm::tasks(&run)?.is_empty();
            let fits = |old: ArrayManifest| {
                old.grader == manifest.grader
                    && old.class == manifest.class
                    && old.settings == manifest.settings
                    && (keeps_shards || old.shards == manifest.shards)
            };
            if is_running && current.is_none() && run.manifest().is_ok_and(fits) {
                self.session.note(message!("array-picked-up", array = run.name()));
                current = Some(run);
                continue;
            }
            if is_running {
                self.session.note(message!("array-cancelled", array = run.name()));
                slurm::cancel(&run)?;
            }
            self.salvage(&run, &manifest.class)?;
            run.remove();
        }
        if current.is_some() || lacking(&self.log.results, manifest).is_empty() {
            return Ok(current);
        }
        self.is_new = true;
        ArrayFolder::freeze(out, manifest).map(Some)
    }

    /// Returns when every shard is in the log, or at a cancellation.
    pub fn follow(&mut self, run: &ArrayFolder) -> Result<(), Error> {
        let manifest = run.manifest()?;
        let mut open = lacking(&self.log.results, &manifest);
        let (shards, mut tally) = (open.len(), CaseCounter::default());
        let (mut submissions, mut tasks) = (HashMap::<u32, u32>::new(), Vec::<QueuedTask>::new());
        let (start, mut next_ask, mut answered) = (Instant::now(), Instant::now(), Instant::now());
        let (mut waiting_for, mut failed, mut refusal) = (String::new(), Vec::new(), None);
        while !self.session.cancel.is_set() {
            // The queue comes before the files: a task that has left it has written all that it will.
            let asked = (Instant::now() >= next_ask).then(|| {
                if std::mem::take(&mut self.is_new) { Ok(Vec::new()) } else { slurm::tasks(run) }
            });
            self.collect(run, &manifest, &mut open, &mut tally)?;
            if open.is_empty() {
                break;
            }
            if let Some(asked) = asked {
                next_ask = Instant::now()
                    + (start.elapsed() / 20).clamp(Duration::from_secs(1), Duration::from_secs(30));
                match asked {
                    Err(error) if answered.elapsed() > PATIENCE => return Err(error),
                    Err(_) => continue,
                    Ok(now) => (tasks, answered) = (now, Instant::now()),
                }
                for QueuedTask { index, reason, .. } in
                    tasks.extract_if(.., |task| task.is_stuck() && slurm::cancel_task(task).is_ok())
                {
                    self.session.warn(message!("task-stuck", index, reason));
                }
                tasks.iter().for_each(|task| _ = submissions.entry(task.index).or_insert(1));
                let lost = open
                    .keys()
                    .copied()
                    .filter(|&index| tasks.iter().all(|task| task.index != index));
                let (again, given_up): (Vec<_>, Vec<_>) = lost.partition(|index| {
                    !run.is_refused(*index)
                        && submissions.get(index).is_none_or(|&times| times <= self.retries)
                });
                given_up.iter().for_each(|index| _ = open.remove(index));
                failed.extend(given_up);
                match self.submit(run, &again, submissions.is_empty()) {
                    Ok(()) => refusal = None,
                    Err(error) if submissions.is_empty() => {
                        self.salvage(run, &manifest.class)?;
                        run.remove();
                        return Err(error);
                    }
                    // The other tasks go on meanwhile, and the queue may soon have room.
                    Err(error) => {
                        self.session.note(error.message.clone());
                        (refusal, next_ask) = (Some(error), next_ask + Duration::from_secs(5));
                    }
                }
                again.iter().for_each(|&index| *submissions.entry(index).or_default() += 1);
                let all_wait = tasks.iter().all(|task| task.is_pending);
                let reason = tasks.first().filter(|_| all_wait).map(|task| &task.reason);
                if let Some(reason) =
                    reason.filter(|reason| **reason != waiting_for && *reason != "None")
                {
                    waiting_for = reason.clone();
                    self.session.note(message!("array-waiting", reason));
                }
            }
            let running = tasks
                .iter()
                .filter(|task| !task.is_pending && open.contains_key(&task.index))
                .count();
            let finished = shards - open.len() - failed.len();
            let cases = tally.cases();
            let message = message!("array-progress", finished, shards, running, cases);
            self.session.tell(Event::Progress { message });
            let nap = Instant::now()
                + (start.elapsed() / 100).clamp(Duration::from_millis(100), Duration::from_secs(5));
            while Instant::now() < nap && !self.session.cancel.is_set() {
                std::thread::sleep(Duration::from_millis(25));
            }
        }
        if failed.is_empty() || self.session.cancel.is_set() {
            return Ok(());
        }
        self.salvage(run, &manifest.class)?;
        let times = submissions.get(&failed[0]).copied().unwrap_or(1);
        Err(Error::unavailable(why_lost(run, &failed, manifest.shards, times, refusal)))
    }

    /// Cancels what is left of it, keeps what it has judged, and clears its folder away.
    pub fn end(&mut self, run: ArrayFolder, class: &Class) -> Result<(), Error> {
        let cancelled = slurm::cancel(&run);
        self.salvage(&run, class)?;
        cancelled.map(|()| run.remove())
    }

    fn submit(&self, run: &ArrayFolder, indices: &[u32], is_first: bool) -> Result<(), Error> {
        if indices.is_empty() {
            return Ok(());
        }
        let mut paths = self.paths.clone();
        paths.insert(1, run.folder.clone());
        let job = slurm::submit(run, indices, self.options, &paths)?;
        let numbers: Vec<_> = indices.iter().map(u32::to_string).collect();
        self.session.note(match is_first {
            true => {
                message!("array-submitted", job, shards = indices.len(), array = run.name())
            }
            false => message!("shard-lost", job, shards = some_of(&numbers)),
        });
        Ok(())
    }

    /// Takes in the shards that have been finished.
    fn collect(
        &mut self,
        run: &ArrayFolder,
        manifest: &ArrayManifest,
        open: &mut BTreeMap<u32, Shard>,
        tally: &mut CaseCounter,
    ) -> Result<(), Error> {
        for (index, folder) in run.tries() {
            let Some(&shard) = open.get(&index) else { continue };
            let is_done = ArrayFolder::is_done(&folder);
            tally.read(index, &folder);
            // On a network file system the mark may show before the last lines do.
            let results = is_done.then(|| Results::load(&folder).ok()).flatten();
            if let Some(results) = results.filter(|results| results.covers(&manifest.class, shard))
            {
                self.judged += self.log.absorb(results, &manifest.class, shard, Keep::Own)?;
                open.remove(&index);
                let _ = std::fs::remove_dir_all(folder);
            }
        }
        Ok(())
    }

    /// Takes in whatever its tasks have judged, finished or not.
    fn salvage(&mut self, run: &ArrayFolder, class: &Class) -> Result<(), Error> {
        for results in run.tries().into_iter().flat_map(|(_, folder)| Results::load(&folder)) {
            self.judged += self.log.absorb(results, class, Shard::WHOLE, Keep::Own)?;
        }
        Ok(())
    }
}

/// The shards that have something left to judge, by their index.
fn lacking(
    results: &Results,
    ArrayManifest { class, shards, .. }: &ArrayManifest,
) -> BTreeMap<u32, Shard> {
    let lacks = |(work, problem): (&str, usize)| {
        class.problems[problem].cases.iter().any(|case| !results.judged.is_done(work, &case.digest))
    };
    let students = class.students.iter().filter(|entry| entry.keys().any(lacks));
    students
        .map(|entry| Shard::of(&entry.student.id, *shards))
        .map(|shard| (shard.index, shard))
        .collect()
}

fn why_lost(
    run: &ArrayFolder,
    failed: &[u32],
    count: u32,
    times: u32,
    refusal: Option<Error>,
) -> Message {
    let shards: Vec<_> = failed.iter().map(|&index| Shard { index, count }.to_string()).collect();
    let reason = match run.latest_output(failed[0]) {
        None => message!("shard-never-started", out = readable(run.out())),
        Some(path) => {
            let said =
                String::from_utf8_lossy(&std::fs::read(&path).unwrap_or_default()).into_owned();
            let last =
                said.lines().rfind(|line| line.contains("error")).or(said.lines().next_back());
            message!(
                "task-output-ends",
                path = readable(&path),
                last = last.map(Message::text).unwrap_or(message!("task-killed"))
            )
        }
    };
    let reason = refusal.map_or(reason, |refusal| refusal.message);
    message!("shard-given-up", times, reason, shards = some_of(&shards))
}
