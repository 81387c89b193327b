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
use crate::ladders::{self, Family, shrink};
use crate::model::{FULL_SIZE, Origin, Verdict};

/// How many fresh inputs are generated in search of a smaller one, with a validator and without.
const FRESH: [usize; 2] = [120, 1500];

/// Gives the input at an index in a list of tries, if there is one there.
type Source<'a> = &'a (dyn Fn(&mut Worker, usize) -> Option<Vec<u8>> + Sync);

struct Shrinker<'a> {
    stress: &'a Stress<'a>,
    best: Find,
    /// Digests of the inputs that have been tried.
    seen: Mutex<HashSet<String>>,
    tell: &'a (dyn Fn(&Find) + Sync),
}

impl Stress<'_> {
    /// The smallest input found within `time`, and whether the work was finished by then. `tell`
    /// hears of each smaller one.
    pub fn shrink(
        &self,
        find: Find,
        time: Duration,
        tell: &(dyn Fn(&Find) + Sync),
    ) -> (Find, bool) {
        let mut shrinker = Shrinker { stress: self, best: find, seen: Mutex::default(), tell };
        let end = Instant::now() + time;
        // These steps only look for luck, and must leave a slow program time for the others.
        let briefly = || end.min(Instant::now() + time / 8);
        match self.programs.problem.validators.first().map(|validator| &validator.program.origin) {
            None => shrinker.regenerate(FRESH[1], end.min(Instant::now() + time / 3)),
            Some(Origin::Builtin(name)) => {
                let family = ladders::family(name).ok();
                while let Some(family) = family {
                    shrinker.until_stuck(end, |input| ladders(family, input, shrink::simpler));
                    let tries = ladders(family, &shrinker.best.input, shrink::unrelated);
                    if shrinker
                        .first_failing(0..tries.len(), briefly(), &|_, index| {
                            Some(tries[index].clone())
                        })
                        .is_none()
                    {
                        break;
                    }
                }
            }
            Some(_) => {
                shrinker.regenerate(FRESH[0], briefly());
                shrinker.by_text(end);
            }
        }
        (shrinker.best, Instant::now() < end && !self.judge.cancel().is_set())
    }
}

fn ladders(
    family: &Family,
    input: &[u8],
    tries: fn(&ladders::ladder::Ladder) -> Vec<ladders::ladder::Ladder>,
) -> Vec<Vec<u8>> {
    let Ok(ladder) = (family.parse)(input) else { return Vec::new() };
    // Judged as read back: a format may have no way to say that there are fewer rows.
    let is_simpler = |text: &Vec<u8>| {
        (family.parse)(text)
            .is_ok_and(|other| shrink::complexity(&other) < shrink::complexity(&ladder))
    };
    tries(&ladder)
        .iter()
        .map(|other| (family.write)(other).into_bytes())
        .filter(is_simpler)
        .collect()
}

impl Shrinker<'_> {
    /// Generates more inputs, smallest sizes first, and keeps any that is shorter.
    fn regenerate(&mut self, count: usize, end: Instant) {
        let (stress, mut from) = (self.stress, 0);
        loop {
            let length = self.best.input.len();
            let source = |worker: &mut Worker, index: usize| {
                let size = 1 + index * index * usize::from(FULL_SIZE) / (count * count);
                let recipe = stress.generators[index % stress.generators.len()]
                    .filled(index as u32 + 1, size as u8);
                stress
                    .programs
                    .generate(worker, &recipe)
                    .ok()?
                    .ok()
                    .filter(|input| input.len() < length)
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
        source: Source,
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
        (self.tell)(&self.best);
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
