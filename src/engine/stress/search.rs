//! Runs generated inputs until a submission fails on one.
//!
//! Everything about a try follows from its seed, so `--seed` with a failing try's seed finds the
//! same input first.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::doubt::Examples;
use super::growth::{self, Growth};
use super::plain_arguments;
use crate::engine::judge::attempt;
use crate::engine::judge::{Worker, case, data};
use crate::engine::{Job, Judge, ProblemPrograms};
use crate::model::description::{Description, size_for};
use crate::model::random::Random;
use crate::model::units::MIB;
use crate::model::{
    Case, CaseRecord, Data, Error, Event, FULL_SIZE, Invocation, Message, Outcome, Verdict,
};
use crate::system::Digest;

/// Sizes, each with the share of tries that it gets in percent. Most faults show on small inputs,
/// and the rest only at the very bounds.
const SIZES: [(usize, usize, usize); 5] =
    [(1, 10, 20), (11, 30, 30), (31, 89, 18), (90, 99, 7), (100, 100, 25)];
/// So many of the first inputs are validated, and after them only those that fail.
const VALIDATED: u32 = 20;
/// How often a search says how far it has come.
const REPORT_MS: u64 = 200;

pub struct Stress<'a> {
    pub judge: &'a Judge,
    pub programs: &'a ProblemPrograms<'a>,
    pub submission: &'a Job<'a>,
    /// The commands that have a `{seed}`.
    pub generators: Vec<&'a Invocation>,
    pub began: Instant,
    pub tries: AtomicU64,
    /// How many inputs the reference could not solve within the limits.
    pub too_hard: AtomicU64,
    /// How many of a description's inputs the problem's own programs would not take.
    pub refused: AtomicU64,
    pub first_refusal: OnceLock<Message>,
    pub guess: OnceLock<Arc<Description>>,
    /// The digests of the first inputs.
    pub first_inputs: Mutex<Vec<String>>,
    /// The [`words_digest`]s of inputs that must never be found.
    pub hidden: Option<&'a HashSet<String>>,
    /// If set, a failure that they cast doubt on does not end the search or a step of shrinking.
    pub examples: Option<&'a Examples>,
    pub first_doubtful: Mutex<Option<FailedTry>>,
}

/// The same however the words are spaced.
pub fn words_digest(input: &[u8]) -> String {
    let words = input.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    words.fold(&mut Digest::default(), Digest::add).hex()
}

/// An input that the submission fails on.
pub struct Find {
    pub input: Vec<u8>,
    /// `None` if there is no reference.
    pub answer: Option<Vec<u8>>,
    pub record: CaseRecord,
    pub outcome: Outcome,
}

impl Find {
    pub fn doubt(&self, examples: &Examples) -> Option<Message> {
        examples.doubt(&self.input, self.answer.as_deref(), &self.record)
    }

    /// How many lines and bytes the input has.
    pub fn extent(&self) -> (usize, usize) {
        (self.input.split_inclusive(|&byte| byte == b'\n').count(), self.input.len())
    }
}

pub enum Trial {
    Passed,
    Failed(Box<Find>),
    /// A brute-force reference ran out of time or memory.
    TooHard,
    /// A description's input that the validator refuses, or a guessed one that the reference does.
    Refused,
    /// The input is invalid, or a program of the problem's own failed on it.
    Unusable(Message),
}

/// Where an input came from.
pub enum Provenance {
    Recipe(Invocation),
    /// By its name.
    Case(String),
}

pub struct FailedTry {
    pub seed: u32,
    pub provenance: Provenance,
    /// `Failed` or `Unusable`.
    pub trial: Trial,
}

impl<'a> Stress<'a> {
    pub fn new(
        judge: &'a Judge,
        programs: &'a ProblemPrograms<'a>,
        submission: &'a Job<'a>,
    ) -> Self {
        let own = &programs.problem.programs;
        let guess = own.description.clone().filter(|it| it.is_a_guess());
        let (tries, too_hard, refused, first_refusal, first_inputs, hidden) = Default::default();
        let (examples, first_doubtful) = Default::default();
        let (generators, guess) =
            (own.generators.iter().collect(), guess.map(OnceLock::from).unwrap_or_default());
        Self {
            judge,
            programs,
            submission,
            generators,
            began: Instant::now(),
            tries,
            too_hard,
            refused,
            first_refusal,
            guess,
            first_inputs,
            hidden,
            examples,
            first_doubtful,
        }
    }

    pub fn is_doubtful(&self, find: &Find) -> bool {
        self.examples.and_then(|it| find.doubt(it)).is_some()
    }

    /// The smallest of the problem's own cases that fails, if one is found within `time`.
    pub fn stored(&self, seed: u32, time: Duration) -> Option<FailedTry> {
        let (start, problem) = (Instant::now(), self.programs.problem);
        let mut cases =
            Vec::from_iter(problem.cases.iter().map(|case| (data::size(&case.input), case)));
        cases.retain(|(size, case)| {
            (1..=MIB).contains(size)
                && case.rules.arguments.is_empty()
                && case.rules.leaves.is_none()
        });
        cases.sort_by_key(|case| case.0);
        let first = AtomicUsize::new(usize::MAX);
        let finds = self.judge.map(cases.len(), |worker, index| {
            let case = cases
                .get(index)
                .filter(|_| index < first.load(Relaxed) && start.elapsed() < time)?
                .1;
            let trial = self
                .judged(
                    worker,
                    data::cleaned(&case.input, problem.rules.raw).ok()?,
                    false,
                    case.answer.as_ref(),
                )
                .ok()?;
            self.tries.fetch_add(matches!(trial, Trial::Passed | Trial::Failed(_)).into(), Relaxed);
            matches!(trial, Trial::Failed(_)).then(|| first.fetch_min(index, Relaxed))?;
            Some(FailedTry { seed, provenance: Provenance::Case(case.name.clone()), trial })
        });
        finds.into_iter().flatten().next()
    }

    /// Whether `recipe` gives the same input each time, as far as a few more runs can tell.
    pub fn repeats(&self, recipe: &Invocation) -> bool {
        let made = self.judge.map(3, |worker, _| self.programs.generate(worker, recipe).ok()?.ok());
        Vec::from_iter(made.into_iter().flatten()).windows(2).all(|pair| pair[0] == pair[1])
    }

    /// Tries seeds from `first` up until one fails or `time` is up.
    pub fn search(&self, first: u32, time: Duration) -> Result<Option<FailedTry>, Error> {
        let (start, next, failed_at) =
            (Instant::now(), AtomicU32::new(0), AtomicU32::new(u32::MAX));
        let (pace, reported) = (Mutex::new(Pace::default()), AtomicU64::new(0));
        let growth = Mutex::new(Growth::default());
        let growth = || growth.lock().unwrap_or_else(PoisonError::into_inner);
        let pace = || pace.lock().unwrap_or_else(PoisonError::into_inner);
        let finds = self.judge.on_each(|worker| -> Result<_, Error> {
            let mut passed_over = 0;
            loop {
                let index = next.fetch_add(1, Relaxed);
                if index > failed_at.load(Relaxed)
                    || (index > 0 && start.elapsed() >= time)
                    || self.judge.cancel().is_set()
                {
                    return Ok(None);
                }
                let seed = first.wrapping_add(index) & (u32::MAX >> 1);
                let (kind, recipe) = self.recipe(seed);
                let own_seed = recipe.is_description().then(|| self.own_seed(seed));
                let is_early = |own| {
                    index > 0
                        && !self.programs.solvers.is_empty()
                        && !growth().allows(own, start.elapsed())
                };
                if own_seed.is_some_and(is_early) || passed_over < 200 && pace().should_skip(kind) {
                    passed_over += 1;

                    continue;
                }
                passed_over = 0;
                let before = Instant::now();
                let trial = match own_seed {
                    Some(own) => self.described(worker, own),
                    None => self.generated(worker, &recipe, index < VALIDATED),
                };
                pace().note(kind, before.elapsed());
                own_seed.iter().for_each(|&own| {
                    growth().note(own, !matches!(trial, Ok(Trial::TooHard)), before.elapsed())
                });
                let count = match trial {
                    Ok(Trial::TooHard) => &self.too_hard,
                    Ok(Trial::Refused) => &self.refused,
                    _ => &self.tries,
                };
                count.fetch_add(1, Relaxed);
                let elapsed_ms = self.began.elapsed().as_millis() as u64;
                if reported.fetch_max(elapsed_ms / REPORT_MS, Relaxed) < elapsed_ms / REPORT_MS {
                    self.judge
                        .session
                        .tell(Event::Searched { inputs: self.tries.load(Relaxed), elapsed_ms });
                }
                let found = match trial {
                    Ok(Trial::Passed | Trial::TooHard | Trial::Refused) => continue,
                    trial => trial.map(|trial| FailedTry { seed, provenance: Provenance::Recipe(recipe), trial }),
                };
                if matches!(&found, Ok(FailedTry { trial: Trial::Failed(find), .. }) if self.is_doubtful(find)) {
                    self.first_doubtful.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(found?);
                    continue;
                }
                failed_at.fetch_min(index, Relaxed);
                return Ok(Some((index, found?)));
            }
        });
        let finds =
            finds.into_iter().filter(|find| !find.as_ref().is_err_and(Error::is_interruption));
        let finds = finds.collect::<Result<Vec<_>, _>>()?.into_iter().flatten();
        Ok(finds.min_by_key(|find| find.0).map(|find| find.1))
    }

    /// Why a search may have shown less than it seems to.
    pub fn warnings(&self) -> Vec<Message> {
        let inputs = self.first_inputs.lock().unwrap_or_else(PoisonError::into_inner);
        let alike = (inputs.len() >= 5 && inputs.iter().all(|input| *input == inputs[0]))
            .then(|| message!("inputs-all-alike", inputs = inputs.len()));
        let skipped = Some(self.too_hard.load(Relaxed))
            .filter(|&count| count > 0)
            .map(|count| message!("inputs-too-hard", inputs = count));
        let refused = Some(self.refused.load(Relaxed))
            .filter(|&count| count > 0)
            .map(|inputs| message!("inputs-refused", inputs));
        alike.into_iter().chain(skipped).chain(refused).collect()
    }

    /// Consecutive seeds go round the generators, so every shape is tried from the start.
    fn recipe(&self, seed: u32) -> (Kind, Invocation) {
        let random = &mut Random::new(u64::from(seed) << 32);
        let generator = seed as usize % self.generators.len();
        if self.generators[generator].is_description() {
            let (own, (step, is_wild)) = (self.own_seed(seed), growth::level(self.own_seed(seed)));
            let recipe = self.generators[generator].filled(own as u32, size_for(own));
            return ((generator, step + 8 * usize::from(is_wild)), recipe);
        }
        let mut roll = random.below(100);
        let class = SIZES
            .iter()
            .position(|&(_, _, share)| roll.checked_sub(share).map(|rest| roll = rest).is_none());
        let class = class.unwrap_or(0);
        let size =
            u8::try_from(random.within(SIZES[class].0..=SIZES[class].1)).unwrap_or(FULL_SIZE);
        ((generator, class), self.generators[generator].filled(seed, size))
    }

    pub fn input(&self, worker: &mut Worker, seed: u32) -> Result<Vec<u8>, Error> {
        self.made_by(worker, &self.recipe(seed).1)
    }

    pub fn made_by(&self, worker: &mut Worker, recipe: &Invocation) -> Result<Vec<u8>, Error> {
        let text = self.programs.generate(worker, recipe)?.map_err(Error::unavailable)?;
        match self
            .programs
            .problem
            .programs
            .description
            .as_ref()
            .filter(|_| recipe.is_description())
        {
            Some(description) => {
                self.input_of(description, text).ok_or_else(|| message!("no-guess").into())
            }
            None => Ok(text),
        }
    }

    pub fn case_of(&self, input: Vec<u8>) -> Case {
        // In a package, the last group is the one without further bounds.
        let last = self.programs.problem.cases.last().filter(|last| last.rules.leaves.is_none());
        Case {
            rules: last.map(|last| last.rules.clone()).unwrap_or_default(),
            ..Case::new("the input", input.into(), None)
        }
    }

    /// The description gets every seed in turn, however many generators there are.
    fn own_seed(&self, seed: u32) -> u64 {
        u64::from(seed) / self.generators.len() as u64
    }

    /// The input that a description's `text` stands for. A guess describes a function's arguments
    /// as plain words.
    pub fn input_of(&self, description: &Description, text: Vec<u8>) -> Option<Vec<u8>> {
        match self
            .programs
            .problem
            .build_rules
            .function
            .as_ref()
            .filter(|_| description.is_a_guess())
        {
            Some(function) => plain_arguments::to_json(&text, function.params.as_ref()?),
            None => Some(text),
        }
    }

    fn described(&self, worker: &mut Worker, seed: u64) -> Result<Trial, Error> {
        let Some(description) = &self.programs.problem.programs.description else {
            return Ok(Trial::Refused);
        };
        let input = description
            .generate(seed, size_for(seed))
            .ok()
            .and_then(|it| self.input_of(description, it));
        Ok(match input.map(|input| self.trial(worker, input, false)).transpose()? {
            Some(Trial::Unusable(why))
                if description.is_a_guess() || why.code == "input-invalid" =>
            {
                self.first_refusal.get_or_init(|| why);
                Trial::Refused
            }
            trial => trial.unwrap_or(Trial::Refused),
        })
    }

    fn generated(
        &self,
        worker: &mut Worker,
        recipe: &Invocation,
        validate: bool,
    ) -> Result<Trial, Error> {
        match worker.tentatively(|worker| self.programs.generate(worker, recipe))? {
            Ok(input) => {
                if validate {
                    self.first_inputs
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .push(crate::formats::generated_lock::digest(&input));
                }
                self.trial(worker, input, validate)
            }
            Err(why) => Ok(Trial::Unusable(why)),
        }
    }

    /// An input that does not pass is always validated; `validate` has it done beforehand.
    pub fn trial(
        &self,
        worker: &mut Worker,
        input: Vec<u8>,
        validate: bool,
    ) -> Result<Trial, Error> {
        if self.hidden.is_some_and(|hidden| hidden.contains(&words_digest(&input))) {
            return Ok(Trial::Refused);
        }
        self.judged(worker, input, validate, None)
    }

    /// Without a reference, only a crash counts, or a limit that is passed on an input that is
    /// known to be allowed.
    fn unchecked(&self, worker: &mut Worker, case: &Case) -> Result<Trial, Error> {
        let attempt =
            worker.tentatively(|worker| attempt::attempt(worker, self.submission, case, None))?;
        let is_guessed =
            self.programs.problem.programs.description.as_ref().is_some_and(|it| it.is_a_guess());
        match attempt.verdict() {
            Verdict::Accepted => return Ok(Trial::Passed),
            Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit if is_guessed => {
                return Ok(Trial::TooHard);
            }
            _ => {}
        }
        let (record, outcome) =
            (case::with_crash_site(worker, self.submission, case, &attempt)?, attempt.run.outcome);
        let input = data::cleaned(&case.input, self.programs.problem.rules.raw)?;
        Ok(Trial::Failed(Box::new(Find { input, answer: None, record, outcome })))
    }

    /// The reference's answer from an ordinary process, if `answer` may have come from a fast path.
    fn corrected(
        &self,
        worker: &mut Worker,
        case: &Case,
        answer: &[u8],
    ) -> Result<Result<Option<Vec<u8>>, Message>, Error> {
        match self.programs.solvers.first() {
            Some(reference) if reference.has_run_fast() => self.programs.answer(worker, case),
            _ => Ok(Ok(Some(answer.to_vec()))),
        }
    }

    /// The `stored` answer is used if there is no reference.
    fn judged(
        &self,
        worker: &mut Worker,
        input: Vec<u8>,
        validate: bool,
        stored: Option<&Data>,
    ) -> Result<Trial, Error> {
        let mut case = self.case_of(input);
        let invalid = |worker: &mut Worker, case: &Case, now: bool| -> Result<_, Error> {
            let fault = if now { self.programs.validate(worker, case)?.err() } else { None };
            Ok(fault.map(|why| Trial::Unusable(message!("input-invalid", why))))
        };
        if let Some(invalid) = invalid(worker, &case, validate)? {
            return Ok(invalid);
        }
        let answer = match (self.programs.solvers.is_empty(), stored) {
            (false, _) => worker.tentatively(|worker| self.programs.answer(worker, &case))?,
            (true, Some(stored)) => {
                Ok(Some(data::cleaned(stored, self.programs.problem.rules.raw)?))
            }
            (true, None) => {
                return match self.unchecked(worker, &case)? {
                    failed @ Trial::Failed(_) => {
                        Ok(invalid(worker, &case, !validate)?.unwrap_or(failed))
                    }
                    other => Ok(other),
                };
            }
        };
        let trial = match answer {
            Err(why) => Trial::Unusable(why),
            Ok(None) => return Ok(Trial::TooHard),
            Ok(Some(answer)) => {
                case.answer = Some(Data::Bytes(answer.clone().into()));
                let (record, outcome) = case::try_judge(worker, self.submission, &case)?;
                if !record.verdict.is_failure() {
                    return Ok(Trial::Passed);
                }
                let (answer, (record, outcome)) = match self.corrected(worker, &case, &answer)? {
                    Ok(Some(other)) if other != answer => {
                        self.programs.solvers[0].leave_fast_path();
                        case.answer = Some(Data::Bytes(other.clone().into()));
                        (other, case::try_judge(worker, self.submission, &case)?)
                    }
                    Ok(Some(_)) => (answer, (record, outcome)),
                    Ok(None) => return Ok(Trial::TooHard),
                    Err(why) => return Ok(Trial::Unusable(why)),
                };
                if !record.verdict.is_failure() {
                    return Ok(Trial::Passed);
                }
                if self.programs.problem.rules.checking.is_custom()
                    && !self.programs.solvers.is_empty()
                    && self.programs.problem.rules.checking.has_outputs()
                {
                    let (own, _) = case::try_judge(worker, self.programs.solvers[0], &case)?;
                    if own.verdict == Verdict::WrongAnswer {
                        let why = message!("reference-rejected", why = own.message);
                        return Ok(
                            invalid(worker, &case, !validate)?.unwrap_or(Trial::Unusable(why))
                        );
                    }
                }
                let input = data::cleaned(&case.input, self.programs.problem.rules.raw)?;
                Trial::Failed(Box::new(Find { input, answer: Some(answer), record, outcome }))
            }
        };
        Ok(invalid(worker, &case, !validate)?.unwrap_or(trial))
    }
}

/// A generator and a class of sizes.
type Kind = (usize, usize);

/// Keeps a submission that is slow on some kinds of input from spending the whole search on them.
/// One that is never slow has no seed skipped.
#[derive(Default)]
struct Pace {
    quickest: Option<Duration>,
    /// Time spent on slow tries, and on the others.
    spent: [Duration; 2],
    /// For each kind, its tries and how many were slow.
    kinds: HashMap<Kind, (u32, u32)>,
}

impl Pace {
    fn note(&mut self, kind: Kind, took: Duration) {
        let quickest =
            *self.quickest.insert(self.quickest.map_or(took, |quickest| quickest.min(took)));
        let slow = took > quickest * 4 + Duration::from_millis(40);
        self.spent[usize::from(!slow)] += took;
        let counts = self.kinds.entry(kind).or_default();
        *counts = (counts.0 + 1, counts.1 + u32::from(slow));
    }

    fn should_skip(&self, kind: Kind) -> bool {
        let large = kind.1 % 8 >= 2;
        let suspect = self.kinds.get(&kind).map_or(large, |&(tries, slow)| slow * 20 > tries);
        suspect && self.spent[0] > self.spent[1] + Duration::from_millis(100)
    }
}
