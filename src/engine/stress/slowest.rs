//! Looks for the valid input on which a program takes longest.

use std::path::PathBuf;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::search::Stress;
use crate::engine::judge::{Worker, attempt, case, data};
use crate::model::random::Random;
use crate::model::{Case, CaseRecord, Error, Event, FULL_SIZE, Invocation, Stage, Verdict};

/// So many of the slowest are timed again, alone, since a neighbour can slow a run.
const FINALISTS: usize = 4;

pub struct Slowest {
    pub input: Vec<u8>,
    pub recipe: Invocation,
    pub record: CaseRecord,
    pub limit: Duration,
    pub inputs: u32,
    /// The problem's own slowest case, with its time.
    pub stored: Option<(String, Duration)>,
    /// With whether an answer was saved too.
    pub saved: Option<(PathBuf, bool)>,
}

fn timed(worker: &mut Worker, stress: &Stress, case: &Case) -> Result<CaseRecord, Error> {
    Ok(case::record_of(
        &attempt::attempt(worker, stress.submission, case, None)?,
        stress.submission,
        case,
    )?)
}

fn cpu(record: &CaseRecord) -> Duration {
    record.usage.unwrap_or_default().cpu
}

/// It ends early at an input on which the program fails.
pub fn search(stress: &Stress, seed: u32, time: Duration) -> Result<(Slowest, Case), Error> {
    let (judge, start, next, made) =
        (stress.judge, Instant::now(), AtomicU32::new(0), AtomicU32::new(0));
    let (cases, _stage) =
        (&stress.programs.problem.cases, judge.session.stage(Stage::Searching, None));
    let stored = judge.map(cases.len(), |worker, at| {
        let record =
            (start.elapsed() < time / 3).then(|| timed(worker, stress, &cases[at]).ok())??;
        Some((cases[at].name.clone(), cpu(&record)))
    });
    // Each with its generator, the slowest first.
    let best = Mutex::new(Vec::<(CaseRecord, usize, Invocation, Case)>::new());
    let best = || best.lock().unwrap_or_else(PoisonError::into_inner);
    let ended = judge.on_each(|worker| -> Result<(), Error> {
        loop {
            let index = next.fetch_add(1, Relaxed);
            let leader = best().first().map(|it| (it.0.verdict, it.1));
            if judge.cancel().is_set()
                || leader.is_some_and(|it| it.0 != Verdict::Accepted)
                || index > 0 && start.elapsed() >= time
            {
                return Ok(());
            }
            // Half of the inputs come from the generator that leads, and most are of the full size.
            let (seed, random) =
                (seed.wrapping_add(index) & (u32::MAX >> 1), &mut Random::new(index.into()));
            let generator = leader
                .filter(|_| random.percent(50))
                .map_or(seed as usize % stress.generators.len(), |it| it.1);
            let recipe = stress.generators[generator].filled(
                seed,
                if random.percent(75) { FULL_SIZE } else { random.within(50..=99) as u8 },
            );
            let case = stress.case_of(stress.made_by(worker, &recipe)?);
            let record = timed(worker, stress, &case)?;
            let inputs = made.fetch_add(1, Relaxed).into();
            judge
                .session
                .tell(Event::Searched { inputs, elapsed_ms: start.elapsed().as_millis() as u64 });
            let rank =
                |it: &CaseRecord| std::cmp::Reverse((it.verdict != Verdict::Accepted, cpu(it)));
            let is_a_finalist =
                best().get(FINALISTS - 1).is_none_or(|last| rank(&record) < rank(&last.0));
            if is_a_finalist && stress.programs.validate(worker, &case)?.is_ok() {
                let mut best = best();
                best.push((record, generator, recipe, case));
                best.sort_by_key(|it| rank(&it.0));
                best.truncate(FINALISTS);
            }
        }
    });
    ended.into_iter().collect::<Result<(), _>>()?;
    let mut finalists = std::mem::take(&mut *best());
    if finalists.first().is_some_and(|it| it.0.verdict == Verdict::Accepted) {
        let again = judge.on_first(1, |worker| {
            finalists.iter().map(|it| timed(worker, stress, &it.3)).collect::<Result<Vec<_>, _>>()
        });
        finalists
            .iter_mut()
            .zip(again.into_iter().next().transpose()?.into_iter().flatten())
            .for_each(|(it, record)| it.0 = record);
        finalists.sort_by_key(|it| std::cmp::Reverse(cpu(&it.0)));
    }
    let (record, _, recipe, case) = finalists
        .into_iter()
        .next()
        .ok_or_else(|| Error::unavailable(message!("no-valid-input-made")))?;
    let (input, limit) = (data::cleaned(&case.input, true)?, stress.submission.build.limits.time);
    let stored = stored.into_iter().flatten().max_by_key(|it| it.1);
    Ok((
        Slowest { input, recipe, record, limit, inputs: made.into_inner(), stored, saved: None },
        case,
    ))
}
