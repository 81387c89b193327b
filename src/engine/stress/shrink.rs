//! Makes a failing input smaller, keeping it valid and failing in the same way.

use std::collections::HashSet;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::document::Document;
use super::edits;
use super::plain_arguments;
use super::search::{Find, Stress, Trial};
use crate::engine::judge::Worker;
use crate::model::description::{Boldness, Description, tidied};
use crate::model::{Event, FULL_SIZE, Origin, Stage, Verdict};

/// How many fresh inputs are generated in search of a smaller one, and how many if that is the only way.
const FRESH: usize = 120;
const MOST_FRESH: usize = 1500;

/// Gives the input at an index in a list of tries, if there is one there.
type Tries<'a> = &'a (dyn Fn(&mut Worker, usize) -> Option<Vec<u8>> + Sync);

struct Shrinking<'a> {
    stress: &'a Stress<'a>,
    best: Find,
    /// Digests of the inputs that have been tried.
    seen: Mutex<HashSet<String>>,
}

/// The smallest input found within `time`, and whether the work was finished by then. That is
/// `None` if nothing can say which inputs are valid.
pub fn shrink(stress: &Stress, find: Find, time: Duration) -> (Find, Option<bool>) {
    let mut shrinking = Shrinking { stress, best: find, seen: Mutex::default() };
    let _stage = stress.judge.session.stage(Stage::Shrinking, None);
    shrinking.announce();
    let end = Instant::now() + time;
    // These steps only look for luck, and must leave a slow program time for the others.
    let briefly = || end.min(Instant::now() + time / 8);
    let problem = stress.programs.problem;
    let validator = problem.programs.validators.first().map(|validator| &validator.program.origin);
    let described = problem.programs.description.as_deref();
    let mut can_shrink = validator.is_some();
    if let Some(description) = described {
        shrinking.regenerate_from(description, briefly());
        can_shrink |= shrinking.by_description(description, end);
    }
    match validator {
        None if described.is_some() => {}
        None => {
            let inputs = shrinking.regenerate(FRESH, briefly());
            can_shrink = shrinking.by_guess(inputs, end);
            if !can_shrink {
                shrinking.regenerate(MOST_FRESH, end.min(Instant::now() + time / 3));
            }
        }
        Some(_) if described.is_some_and(|it| !it.is_a_guess()) => {}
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
            shrinking.regenerate(FRESH, briefly());
            shrinking.until_stuck(end, super::simpler_arguments::of);
        }
        Some(_) => {
            shrinking.regenerate(FRESH, briefly());
            shrinking.by_text(end);
        }
    }
    stress.submission.patience.store(u64::MAX, Relaxed);
    (shrinking.best, can_shrink.then(|| Instant::now() < end && !stress.judge.cancel().is_set()))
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

    /// A large input is slow to shrink, so a smaller one that fails is looked for first.
    fn regenerate_from(&mut self, description: &Description, end: Instant) {
        let (stress, length) = (self.stress, self.best.input.len());
        let source = |_: &mut Worker, index: usize| {
            let text = description
                .generate(index as u64, (4 + index * index * 90 / (FRESH * FRESH)) as u8)
                .ok()?;
            stress.input_of(description, text).filter(|input| input.len() < length / 2)
        };
        self.first_failing(0..if length > 2000 { FRESH } else { 0 }, end, &source);
    }

    /// Says whether the description fits the failing input.
    fn by_description(&mut self, description: &Description, end: Instant) -> bool {
        let (stress, mut from) = (self.stress, 0);
        let is_plain =
            description.is_a_guess() && stress.programs.problem.build_rules.function.is_some();
        loop {
            let input = &self.best.input;
            let shrinks = match is_plain {
                true => plain_arguments::from_json(input).and_then(|it| description.shrinks(&it)),
                false => description
                    .shrinks(input)
                    .or_else(|| description.shrinks(tidied(input).as_bytes())),
            };
            let Some(shrinks) = shrinks else { return false };
            let source =
                |_: &mut Worker, index: usize| stress.input_of(description, shrinks.get(index)?);
            // After a cut, the list of edits is a new one, and its first edits cut the most.
            let length = input.len();
            match self.first_failing(from..shrinks.count(), end, &source) {
                Some(index) => {
                    from = if self.best.input.len() < length * 3 / 4 { 0 } else { index }
                }
                None if from == 0 => return true,
                None => from = 0,
            }
        }
    }

    /// Through a description that is guessed from the generator's own `inputs`.
    fn by_guess(&mut self, mut inputs: Vec<Vec<u8>>, end: Instant) -> bool {
        let problem = self.stress.programs.problem;
        inputs.sort_by_key(Vec::len);
        inputs.dedup();
        let stride = inputs.len() / 50 + 1;
        let mut inputs =
            Vec::from_iter(inputs.into_iter().step_by(stride).chain([self.best.input.clone()]));
        if problem.build_rules.function.is_some() {
            inputs = inputs.iter().filter_map(|it| plain_arguments::from_json(it)).collect();
        }
        let guess =
            (inputs.len() > 2).then(|| Description::guess(&inputs, Boldness::FromGenerator).ok());
        let Some(guess) = guess.flatten().filter(|guess| self.by_description(guess, end)) else {
            return false;
        };
        self.stress.guess.set(Arc::new(guess)).is_ok()
    }

    /// Generates more inputs, smallest sizes first, and keeps any that is shorter. Returns the
    /// small ones among them.
    fn regenerate(&mut self, count: usize, end: Instant) -> Vec<Vec<u8>> {
        let (stress, mut from, made) = (self.stress, 0, Mutex::new(Vec::new()));
        loop {
            let length = self.best.input.len();
            let source = |worker: &mut Worker, index: usize| {
                let size = 1 + index * index * usize::from(FULL_SIZE) / (count * count);
                let recipe = stress.generators[index % stress.generators.len()]
                    .filled(index as u32 + 1, size as u8);
                let input = stress.programs.generate(worker, &recipe).ok()?.ok()?;
                made.lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .extend((input.len() < 16_000).then(|| input.clone()));
                (input.len() < length).then_some(input)
            };
            let Some(index) = self.first_failing(from..count, end, &source) else { break };
            from = index + 1;
        }
        made.into_inner().unwrap_or_else(PoisonError::into_inner)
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
                Ok(Trial::Failed(find))
                    if fails_alike(&find, &self.best) && !self.stress.is_doubtful(&find) =>
                {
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
