//! Runs suspects on a problem's cases, and looks for inputs that expose those that pass them all.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::time::{Duration, Instant};

use super::suspect::{self, Fate, Run, Suspect};
use crate::engine::judge::{Worker, case, data, job};
use crate::engine::stress::search::{Find, Stress, Trial};
use crate::engine::stress::shrink;
use crate::engine::{Job, Judge, ProblemPrograms};
use crate::model::{Case, Error, Event, Stage, Verdict};

const FIRST_BATCH: u32 = 16;
const LARGEST_BATCH: u32 = 128;
/// All the shrinking together takes about so long, and one input's at most a tenth of it.
const SHRINKING: Duration = Duration::from_secs(20);

pub struct Hunt<'h, 'a> {
    pub judge: &'h Judge,
    pub programs: &'h ProblemPrograms<'h>,
    pub originals: &'h [Job<'a>],
}

/// A valid input with its answer.
#[derive(Clone)]
pub struct Probe {
    pub case: Case,
    /// Each original's CPU time on it, if that passed.
    times: Vec<Option<Duration>>,
}

impl Probe {
    /// `None` if it says nothing about `suspect`.
    fn failure(&self, worker: &mut Worker, suspect: &Suspect) -> Option<Find> {
        let usual = suspect.original.map(|it| self.times[it]);
        let mut run = suspect::run(
            worker,
            &suspect.job,
            &self.case,
            usual.map_or(Some(None), |it| it.map(Some))?,
        )
        .ok()?;
        if matches!(run, Run::GivenUp) {
            run = suspect::run(worker, &suspect.job, &self.case, None).ok()?;
        }
        let Run::Failed(failed) = run else { return None };
        let (record, outcome) = Some(*failed).filter(|it| it.0.verdict != Verdict::JudgeError)?;
        let answer = self.case.answer.as_ref().and_then(|it| data::cleaned(it, true).ok());
        Some(Find { input: data::cleaned(&self.case.input, true).ok()?, answer, record, outcome })
    }
}

impl Hunt<'_, '_> {
    /// The case that has caught most for its time comes first. `times` are the originals'.
    pub fn on_cases(&self, suspects: &mut [Suspect], times: &[Vec<Duration>]) -> Result<(), Error> {
        let (problem, session) = (self.programs.problem, &self.judge.session);
        let catches = Vec::from_iter(problem.cases.iter().map(|_| AtomicU32::new(1)));
        let _stage = session.stage(Stage::Judging, Some(suspects.len()));
        let first_failure = |worker: &mut Worker, suspect: &Suspect| {
            let usual = |at: usize| suspect.original.map(|it| times[it][at]);
            let mut order = Vec::from_iter(0..problem.cases.len());
            order.sort_by_cached_key(|&at| {
                (usual(at).unwrap_or_default() + Duration::from_millis(3))
                    / catches[at].load(Relaxed)
            });
            for at in order {
                match suspect::run(worker, &suspect.job, &problem.cases[at], usual(at))? {
                    Run::Passed => continue,
                    Run::Failed(failed) if failed.0.verdict == Verdict::JudgeError => {
                        return Err(Error::unavailable(
                            failed.0.message.unwrap_or(failed.0.verdict.name()).at(&failed.0.name),
                        ));
                    }
                    _ => catches[at].fetch_add(1, Relaxed),
                };
                return Ok(Fate::Caught(problem.cases[at].name.clone()));
            }
            Ok(Fate::NotToldApart)
        };
        let fates = self.judge.map(suspects.len(), |worker, at| {
            let fate = first_failure(worker, &suspects[at]);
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

    /// Tries the same inputs on all the survivors, so that each is made and solved once. Gives how
    /// many were made, and for each suspect the one that it failed on.
    pub fn search(
        &self,
        suspects: &mut [Suspect],
        seed: u32,
        time: Duration,
    ) -> (usize, Vec<Option<Probe>>) {
        let (end, session) = (Instant::now() + time, &self.judge.session);
        let (made, mut exposing) = (AtomicUsize::new(0), vec![None; suspects.len()]);
        let (mut next, mut batch, _stage) =
            (seed, FIRST_BATCH, session.stage(Stage::Searching, None));
        loop {
            let is_open = |&at: &usize| matches!(suspects[at].finding.fate, Fate::NotToldApart);
            let (open, left) = (
                Vec::from_iter((0..suspects.len()).filter(is_open)),
                end.saturating_duration_since(Instant::now()),
            );
            if open.is_empty() || left.is_zero() || session.cancel.is_set() {
                return (made.into_inner(), exposing);
            }
            session.tell(Event::Progress {
                message: message!(
                    "telling-apart",
                    survivors = open.len(),
                    inputs = made.load(Relaxed)
                ),
            });
            let (stress, making_ends) = (
                Stress::new(self.judge, self.programs, &suspects[0].job),
                Instant::now() + left / 4,
            );
            let is_wanted =
                |original: usize| open.iter().any(|&at| suspects[at].original == Some(original));
            let probes = self.judge.map(batch as usize, |worker, at| {
                let seed = Some(next.wrapping_add(at as u32) & (u32::MAX >> 1))
                    .filter(|_| Instant::now() < making_ends)?;
                self.probe(worker, &stress, seed, is_wanted)
                    .inspect(|_| _ = made.fetch_add(1, Relaxed))
            });
            let mut probes = Vec::from_iter(probes.into_iter().flatten());
            probes.sort_by_key(|probe| data::size(&probe.case.input));
            // A slow survivor must leave time for the others.
            let share = left / open.len() as u32;
            let finds = self.judge.map(open.len(), |worker, at| {
                let own_end = end.min(Instant::now() + share);
                let mut in_time = probes.iter().take_while(|_| Instant::now() < own_end);
                in_time.find_map(|probe| {
                    Some((probe.failure(worker, &suspects[open[at]])?, probe.clone()))
                })
            });
            for (at, (find, probe)) in
                open.into_iter().zip(finds).filter_map(|(at, find)| Some((at, find?)))
            {
                (suspects[at].finding.fate, exposing[at]) =
                    (Fate::Missed(find.into()), Some(probe));
            }
            (next, batch) = (next.wrapping_add(batch), LARGEST_BATCH.min(2 * batch));
        }
    }

    fn probe(
        &self,
        worker: &mut Worker,
        stress: &Stress,
        seed: u32,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<Probe> {
        let mut case = stress.case_of(stress.input(worker, seed).ok()?);
        self.programs.validate(worker, &case).ok()?.ok()?;
        case.name = seed.to_string();
        case.answer = Some(self.programs.answer(worker, &case).ok()?.ok()??.into());
        let time = |(at, original): (usize, &Job)| {
            let (record, outcome) =
                is_wanted(at).then(|| case::try_judge(worker, original, &case).ok())??;
            let is_wrong = matches!(record.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
            if is_wrong && original.inquiries.swap(0, Relaxed) > 0 {
                let (solution, verdict) = (&original.submission.name, record.verdict);
                self.judge.session.warn(message!("right-solution-fails", solution, verdict));
            }
            (record.verdict == Verdict::Accepted).then_some(outcome.cpu)
        };
        Some(Probe { times: self.originals.iter().enumerate().map(time).collect(), case })
    }

    /// One that fails only in a bundle, or only now and then, is not called missed.
    pub fn confirm_and_shrink(&self, suspects: &mut [Suspect]) {
        let mut missed = Vec::from_iter(
            suspects.iter_mut().filter(|it| matches!(it.finding.fate, Fate::Missed(_))),
        );
        let (mut bundled, planned): (Vec<_>, Vec<_>) =
            missed.iter_mut().filter_map(|it| it.alone.take().map(|alone| (it, alone))).unzip();
        let stage = self.judge.session.stage(Stage::Building, None);
        let jobs = job::build(self.judge, &planned, self.programs.problem.settings.sanitize);
        bundled.iter_mut().zip(jobs).for_each(|(suspect, job)| suspect.job = job);
        drop(stage);
        let again = self.judge.map(missed.len(), |worker, at| {
            let Fate::Missed(find) = &missed[at].finding.fate else { return None };
            match Stress::new(self.judge, self.programs, &missed[at].job).trial(
                worker,
                find.input.clone(),
                false,
            ) {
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
    }

    /// Few of the `exposing` inputs, which together catch all that were missed. The later an input
    /// was found, the rarer is what it has, so it is kept first.
    pub fn covering(&self, suspects: &[Suspect], exposing: &[Option<Probe>]) -> Vec<Case> {
        let is_missed =
            |it: &(&Suspect, &Option<Probe>)| matches!(it.0.finding.fate, Fate::Missed(_));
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
                (open[at].1.case.name == probe.case.name
                    || probe.failure(worker, open[at].0).is_some())
                .then_some(())
            });
            let mut are_caught = are_caught.into_iter();
            open.retain(|_| are_caught.next().flatten().is_none());
            kept.push(probe.case.clone());
        }
        kept
    }
}
