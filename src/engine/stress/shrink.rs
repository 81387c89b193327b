//! Makes a failing input smaller, keeping it valid and failing in the same way.

use std::collections::HashSet;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::document::Document;
use super::edits;
use super::search::{Find, Stress, Trial};
use crate::engine::judge::Worker;
use crate::model::{Event, FULL_SIZE, Origin, Stage, Verdict};

/// How many fresh inputs are generated in search of a smaller one, with a validator and without.
const FRESH: [usize; 2] = [120, 1500];

/// Gives the input at an index in a list of tries, if there is one there.
type Tries<'a> = &'a (dyn Fn(&mut Worker, usize) -> Option<Vec<u8>> + Sync);

struct Shrinking<'a> {
    stress: &'a Stress<'a>,
    best: Find,
    /// Digests of the inputs that have been tried.
    seen: Mutex<HashSet<String>>,
}

/// The smallest input found within `time`, and whether the work was finished by then.
pub fn shrink(stress: &Stress, find: Find, time: Duration) -> (Find, bool) {
    let mut shrinking = Shrinking { stress, best: find, seen: Mutex::default() };
    let _stage = stress.judge.session.stage(Stage::Shrinking, None);
    shrinking.announce();
    let end = Instant::now() + time;
    // These steps only look for luck, and must leave a slow program time for the others.
    let briefly = || end.min(Instant::now() + time / 8);
    let problem = stress.programs.problem;
    match problem.programs.validators.first().map(|validator| &validator.program.origin) {
        None => shrinking.regenerate(FRESH[1], end.min(Instant::now() + time / 3)),
        Some(Origin::Builtin(name)) => {
            let shrinker = (problem.builtins.shrinker)(name).ok();
            while let Some(shrinker) = shrinker {
                shrinking.until_stuck(end, |input| shrinker.simpler(input));
                let tries = shrinker.unrelated(&shrinking.best.input);
                if shrinking
                    .first_failing(0..tries.len(), briefly(), &|_, index| {
                        Some(tries[index].clone())
                    })
                    .is_none()
                {
                    break;
                }
            }
        }
        Some(_) if problem.build_rules.function.is_some() => {
            shrinking.regenerate(FRESH[0], briefly());
            shrinking.until_stuck(end, super::simpler_arguments::of);
        }
        Some(_) => {
            shrinking.regenerate(FRESH[0], briefly());
            shrinking.by_text(end);
        }
    }
    stress.submission.patience.store(u64::MAX, Relaxed);
    (shrinking.best, Instant::now() < end && !stress.judge.cancel().is_set())
}

impl Shrinking<'_> {
    fn announce(&self) {
        // A smaller input that takes far longer than the best is not worth the wait.
        if self.best.record.verdict != Verdict::TimeLimit {
            let patience = self.best.outcome.cpu * 4 + Duration::from_millis(100);
            self.stress.submission.patience.store(patience.as_millis() as u64, Relaxed);
        }
        let (verdict, (lines, bytes)) = (self.best.record.verdict, self.best.extent());
        self.stress.judge.session.tell(Event::FailingInput { verdict, lines, bytes });
    }
    /// Generates more inputs, smallest sizes first, and keeps any that is shorter.
    fn regenerate(&mut self, count: usize, end: Instant) {
        let (stress, mut from) = (self.stress, 0);
        loop {
            let length = self.best.input.len();
            let source = |worker: &mut Worker, index: usize| {
                let size = 1 + index * index * usize::from(FULL_SIZE) / (count * count);
                let recipe = stress.generators[index % stress.generators.len()]
                    .filled(index as u32 + 1, size as u8);
                let made = stress.programs.generate(worker, &recipe).ok()?;
                made.ok().filter(|input| input.len() < length)
            };
            let Some(index) = self.first_failing(from..count, end, &source) else { return };
            from = index + 1;
        }
    }

    fn until_stuck(&mut self, end: Instant, tries: impl Fn(&[u8]) -> Vec<Vec<u8>>) {
        loop {
            let tries = tries(&self.best.input);
            if self
                .first_failing(0..tries.len(), end, &|_, index| Some(tries[index].clone()))
                .is_none()
            {
                return;
            }
        }
    }

    /// After a success it goes on from the same place in the new list, since what came before has
    /// mostly just failed. It ends when a whole list brings nothing.
    fn by_text(&mut self, end: Instant) {
        let mut from = 0;
        loop {
            let input = self.best.input.clone();
            let Some(document) = Document::parse(&input) else { return };
            let edits = edits::edits(&document);
            let source = |_: &mut Worker, index: usize| {
                let edited = edits[index](&document).write();
                ((edited.len(), &edited) < (input.len(), &input)).then_some(edited)
            };
            match self.first_failing(from..edits.len(), end, &source) {
                Some(index) => from = index,
                None if from == 0 => return,
                None => from = 0,
            }
        }
    }

    /// Tries inputs in parallel, and adopts the first in order that fails as the best does. So the
    /// result does not depend on which worker is quicker.
    fn first_failing(
        &mut self,
        indices: std::ops::Range<usize>,
        end: Instant,
        source: Tries,
    ) -> Option<usize> {
        let first = AtomicUsize::new(usize::MAX);
        let finds = self.stress.judge.map(indices.len(), |worker, offset| {
            let index = indices.start + offset;
            if index > first.load(Relaxed) || Instant::now() >= end {
                return None;
            }
            let input = source(worker, index)?;
            let digest = crate::formats::generated_lock::digest(&input);
            let seen = || self.seen.lock().unwrap_or_else(PoisonError::into_inner);
            if seen().contains(&digest) {
                return None;
            }
            match self.stress.trial(worker, input, true) {
                Ok(Trial::Failed(find)) if fails_alike(&find, &self.best) => {
                    first.fetch_min(index, Relaxed);
                    Some((index, *find))
                }
                _ => {
                    seen().insert(digest);
                    None
                }
            }
        });
        let index;
        (index, self.best) = finds.into_iter().flatten().next()?;
        self.announce();
        Some(index)
    }
}

fn fails_alike(find: &Find, original: &Find) -> bool {
    let (now, before) = (find.outcome, original.outcome);
    find.record.verdict == original.record.verdict
        && match find.record.verdict {
            Verdict::RuntimeError => now.exit == before.exit,
            // One that only just passes the limit would not fail again on every machine.
            Verdict::TimeLimit => now.stop == before.stop || before.stop.is_none(),
            _ => true,
        }
}
