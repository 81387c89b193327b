//! Runs suspects on a problem's cases, and confirms and condenses what a search has found.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::probe::Probe;
use super::suspect::{self, Fate, Run, Suspect};
use crate::engine::judge::{Worker, data, job};
use crate::engine::stress::search::{Find, Stress, Trial};
use crate::engine::stress::shrink;
use crate::engine::{Job, Judge, ProblemPrograms};
use crate::model::mutation::Kind;
use crate::model::{Case, Error, Event, Stage, Verdict};

/// All the shrinking together takes about so long, and one input's at most a tenth of it.
const SHRINKING: Duration = Duration::from_secs(20);

pub struct Hunt<'h, 'a> {
    pub judge: &'h Judge,
    pub programs: &'h ProblemPrograms<'h>,
    pub originals: &'h [Job<'a>],
    /// Each original's CPU time on each case.
    pub times: &'h [Vec<Duration>],
}

impl Hunt<'_, '_> {
    /// In a bundle, an array that is too small runs over into those of the other mutants unharmed.
    pub fn on_cases(&self, suspects: &mut [Suspect]) -> Result<(), Error> {
        self.try_cases(&mut Vec::from_iter(&mut *suspects))?;
        self.unbundle(suspects.iter_mut().filter(|it| {
            it.survives()
                && it.finding.change.as_ref().is_some_and(|it| it.kind == Kind::SmallerArray)
        }))
    }

    /// Builds each by itself, and tries the cases on that too.
    fn unbundle<'s, 'a: 's>(
        &self,
        suspects: impl Iterator<Item = &'s mut Suspect<'a>>,
    ) -> Result<(), Error> {
        let (mut bundled, planned): (Vec<_>, Vec<_>) =
            suspects.filter_map(|it| it.alone.take().map(|alone| (it, alone))).unzip();
        let stage = self.judge.session.stage(Stage::Building, None);
        let jobs = job::build(self.judge, &planned, self.programs.problem.settings.sanitize);
        drop(stage);
        for (suspect, job) in bundled.iter_mut().zip(jobs).filter(|it| it.1.build.ready.is_some()) {
            job.expect_failures();
            suspect.job = job;
        }
        self.try_cases(&mut bundled)
    }

    /// The case that has caught most for its time comes first.
    fn try_cases(&self, suspects: &mut [&mut Suspect]) -> Result<(), Error> {
        let (problem, session) = (self.programs.problem, &self.judge.session);
        let catches = Vec::from_iter(problem.cases.iter().map(|_| AtomicU32::new(1)));
        let _stage = session.stage(Stage::Judging, Some(suspects.len()));
        let first_failure = |worker: &mut Worker, suspect: &Suspect| {
            let usual = |at: usize| suspect.original.map(|it| self.times[it][at]);
            let mut order = Vec::from_iter(0..problem.cases.len());
            order.sort_by_cached_key(|&at| {
                (usual(at).unwrap_or_default() + Duration::from_millis(3))
                    / catches[at].load(Relaxed)
            });
            for at in order {
                match suspect::run(
                    worker,
                    &suspect.job,
                    &problem.cases[at],
                    usual(at).map(suspect::patience),
                )? {
                    Run::Passed => continue,
                    Run::Failed(failed) if failed.verdict == Verdict::JudgeError => {
                        return Err(Error::unavailable(
                            failed.message.unwrap_or(failed.verdict.name()).at(&failed.name),
                        ));
                    }
                    _ => catches[at].fetch_add(1, Relaxed),
                };
                return Ok(Fate::Caught(problem.cases[at].name.clone()));
            }
            Ok(Fate::NotToldApart)
        };
        let fates = self.judge.map(suspects.len(), |worker, at| {
            let fate = first_failure(worker, suspects[at]);
            session.tell(Event::CaseMade {
                problem: problem.id.clone(),
                case: suspects[at].finding.name.clone(),
            });
            Some(fate)
        });
        for (suspect, fate) in suspects.iter_mut().zip(fates) {
            suspect.finding.fate = fate.ok_or_else(Error::interrupted)??;
        }
        Ok(())
    }

    /// The CPU time of a right solution on `probe`, if it passes.
    pub fn time_on(&self, worker: &mut Worker, original: usize, probe: &Probe) -> Option<Duration> {
        probe.known[original].time(worker, self.judge, &self.originals[original], &probe.case)
    }

    /// One that fails only in a bundle, or only now and then, is not called missed.
    pub fn confirm_and_shrink(
        &self,
        suspects: &mut [Suspect],
        exposing: &[Option<Arc<Probe>>],
    ) -> Result<(), Error> {
        self.unbundle(
            suspects.iter_mut().zip(exposing).filter(|it| it.1.is_some()).map(|it| it.0),
        )?;
        let exposed = suspects.iter_mut().zip(exposing).filter(|it| it.0.survives());
        let (missed, probes): (Vec<_>, Vec<_>) =
            exposed.filter_map(|it| Some((it.0, it.1.as_ref()?))).unzip();
        let again = self.judge.map(missed.len(), |worker, at| {
            let input = data::cleaned(&probes[at].case.input, true).ok()?;
            match Stress::new(self.judge, self.programs, &missed[at].job)
                .trial(worker, input, false)
            {
                Ok(Trial::Failed(find)) if find.record.verdict != Verdict::JudgeError => {
                    Some(*find)
                }
                _ => None,
            }
        });
        let time = SHRINKING / missed.len().max(10) as u32;
        for (suspect, find) in missed.into_iter().zip(again) {
            let stress = Stress::new(self.judge, self.programs, &suspect.job);
            // Each try of an endless loop would take a whole time limit.
            let is_worth_it =
                |find: &Find| find.record.verdict != Verdict::TimeLimit || find.input.len() > 100;
            let shrunk = find
                .map(|find| if is_worth_it(&find) { shrink(&stress, find, time).0 } else { find });
            suspect.finding.fate =
                shrunk.map_or(Fate::NotToldApart, |find| Fate::Missed(find.into()));
        }
        Ok(())
    }

    /// Few of the `exposing` inputs, which together catch all that were missed. The later an input
    /// was found, the rarer is what it has, so it is kept first.
    pub fn covering(&self, suspects: &[Suspect], exposing: &[Option<Arc<Probe>>]) -> Vec<Case> {
        let is_missed =
            |it: &(&Suspect, &Option<Arc<Probe>>)| matches!(it.0.finding.fate, Fate::Missed(_));
        let mut open = Vec::from_iter(
            suspects
                .iter()
                .zip(exposing)
                .filter(is_missed)
                .filter_map(|it| Some((it.0, it.1.as_ref()?))),
        );
        open.sort_by_key(|it| (it.1.case.name.len(), it.1.case.name.clone()));
        let mut kept = Vec::new();
        while let Some((_, probe)) = open.pop() {
            let are_caught = self.judge.map(open.len(), |worker, at| {
                (open[at].1.case.name == probe.case.name || self.catches(worker, probe, open[at].0))
                    .then_some(())
            });
            let mut are_caught = are_caught.into_iter();
            open.retain(|_| are_caught.next().flatten().is_none());
            kept.push(probe.case.clone());
        }
        kept
    }

    fn catches(&self, worker: &mut Worker, probe: &Probe, suspect: &Suspect) -> bool {
        let patience = match suspect.original.map(|it| self.time_on(worker, it, probe)) {
            Some(None) => return false,
            usual => usual.flatten().map(suspect::patience),
        };
        suspect::run(worker, &suspect.job, &probe.case, patience).is_ok_and(|it| it.shows_a_fault())
    }
}
