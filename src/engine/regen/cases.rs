//! Makes inputs from recipes, validates all inputs, and makes answers from the solvers.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::finding::{Fate, Finding, RegenMode, Write, written};
use crate::engine::judge::{self, Worker, checker, data};
use crate::engine::problem_programs::{Made, Solved};
use crate::engine::{Judge, ProblemPrograms};
use crate::formats::generated_lock::{self, GeneratedLock};
use crate::model::{
    Case, Comparison, Data, Error, Event, Invocation, Message, Mismatch, Rules, Stage, Status,
    Verdict, compare, some_of,
};
use crate::system::process::Spool;
use crate::system::{atomic, decode, names};

pub struct CaseFinding {
    pub finding: Finding,
    /// Each solver's CPU time, if all ran.
    pub times: Vec<Duration>,
    /// What else was found, where both its answer and its expected files have something to tell.
    pub further: Option<Finding>,
    /// The digest of the stored input, if that is now what its recipe makes.
    digest: Option<String>,
}

/// What became of a problem's cases.
pub struct Findings<'a> {
    pub programs: &'a ProblemPrograms<'a>,
    /// One per case; `None` if it was not run.
    pub cases: Vec<Option<CaseFinding>>,
}

impl Findings<'_> {
    pub fn status(&self) -> Status {
        let statuses = self.cases.iter().flatten().map(|case| case.finding.fate().1);
        statuses.max().unwrap_or(Status::Passed)
    }
}

pub fn regen<'a>(
    judge: &Judge,
    programs: &'a ProblemPrograms<'a>,
    mode: RegenMode,
    fail_fast: bool,
) -> Result<Findings<'a>, Error> {
    let (problem, session) = (programs.problem, &judge.session);
    let lock = problem.location.case_folder.as_deref().map(GeneratedLock::read).unwrap_or_default();
    if let cases @ [_, ..] =
        &Vec::from_iter(super::prune::leftovers(problem, &lock).iter().map(|case| &case.name))[..]
    {
        session.warn(message!("recipe-gone", cases = some_of(cases)));
    }
    let _stage = session.stage(Stage::Making, Some(problem.cases.len()));
    let is_ans = |case: &Case| Some(names::extension(case.answer.as_ref()?.path()?) == "ans");
    let extension = if problem.cases.iter().find_map(is_ans) == Some(true) { "ans" } else { "out" };
    let regen = Regen { programs, mode, extension, lock };
    problem
        .location
        .case_folder
        .iter()
        .filter(|_| regen.writes())
        .for_each(|it| atomic::remove_leftovers(it));
    let failed = AtomicBool::new(false);
    let outcomes = judge.map(problem.cases.len(), |worker, index| {
        if fail_fast && failed.load(Relaxed) {
            return None;
        }
        let case = &problem.cases[index];
        let outcome = match regen.case(worker, case) {
            Err(error) if error.is_interruption() => return None,
            Err(error) => {
                Finding::NoAnswer { solver: String::new(), record: judge::unjudged(case, &error) }
                    .into()
            }
            Ok(outcome) => outcome,
        };
        failed.fetch_or(!outcome.finding.is_settled(), Relaxed);
        session.tell(Event::CaseMade { problem: problem.id.clone(), case: case.name.clone() });
        Some(outcome)
    });
    regen.update_lock(&outcomes).map_err(Error::unavailable)?;
    Ok(Findings { programs, cases: outcomes })
}

impl From<Finding> for CaseFinding {
    fn from(finding: Finding) -> Self {
        Self { finding, times: Vec::new(), further: None, digest: None }
    }
}

/// How the input on disk stands to the one that its recipe makes now.
enum Stored {
    Absent,
    Same,
    /// It differs, and `regen` did not make it.
    Written,
    Other {
        mismatch: Mismatch,
        edited: bool,
    },
}

struct Regen<'a> {
    programs: &'a ProblemPrograms<'a>,
    mode: RegenMode,
    /// For new answers: the one that the problem already uses.
    extension: &'static str,
    lock: GeneratedLock,
}

impl Regen<'_> {
    fn writes(&self) -> bool {
        matches!(self.mode, RegenMode::Fill | RegenMode::Force)
    }

    fn case(&self, worker: &mut Worker, case: &Case) -> Result<CaseFinding, Error> {
        if self.programs.problem.package.is_some() {
            return Ok(self.in_package(worker, case)?.into());
        }
        let as_stored = |worker: &mut Worker| {
            self.answer(worker, case, |worker, made| self.store_answer(worker, case, made))
        };
        let Some(recipe) = &case.recipe else { return as_stored(worker) };
        let fresh = match self.generate(worker, recipe, &case.name)? {
            Ok(made) => Case { input: Data::Bytes(made.into()), ..case.clone() },
            Err(why) => return Ok(Finding::NotGenerated(why).into()),
        };
        let new = data::cleaned(&fresh.input, self.programs.problem.rules.raw)?;
        let stored = self.stored(case, &new)?;
        let was_same = matches!(stored, Stored::Same);
        let mut outcome = match stored {
            Stored::Same => as_stored(worker)?,
            Stored::Written => Finding::NotGenerated(message!("name-taken")).into(),
            Stored::Absent if !self.writes() => Finding::NewInput(Write::NotAsked).into(),
            Stored::Absent => self.answer(worker, &fresh, |worker, made| {
                self.create_both(worker, case, &fresh.input, made)
            })?,
            Stored::Other { mismatch, edited } if self.mode != RegenMode::Force => {
                Finding::ChangedInput { mismatch, edited, write: Write::NotAsked }.into()
            }
            Stored::Other { mismatch, edited } => self.answer(worker, &fresh, |_, made| {
                // A pattern that the solver has just matched is kept.
                let answer = Some(&made.answer)
                    .filter(|_| made.pattern_of.is_none() || case.answer.is_none());
                let write = self.replace_both(case, &fresh.input, answer, edited)?;
                Ok(Finding::ChangedInput { mismatch, edited, write })
            })?,
        };
        outcome.digest =
            (was_same || outcome.finding.is_settled()).then(|| generated_lock::digest(&new));
        Ok(outcome)
    }

    /// A package is only checked, and its answers are put to the test by its labelled solutions.
    fn in_package(&self, worker: &mut Worker, case: &Case) -> Result<Finding, Error> {
        if let Some(recipe) = &case.recipe {
            match self.programs.generate(worker, recipe)? {
                Err(why) => return Ok(Finding::NotGenerated(why)),
                Ok(made) if made != data::cleaned(&case.input, true)? => {
                    return Ok(Finding::NotGenerated(message!(
                        "not-deterministic",
                        recipe = recipe.to_string()
                    )));
                }
                Ok(_) => {}
            }
        }
        Ok(self
            .programs
            .validate(worker, case)?
            .map_or_else(Finding::Invalid, |()| Finding::Current))
    }

    fn stored(&self, case: &Case, new: &[u8]) -> io::Result<Stored> {
        if case.input.path().is_some_and(|path| !path.exists()) {
            return Ok(Stored::Absent);
        }
        let old = data::cleaned(&case.input, self.programs.problem.rules.raw)?;

        let mismatch = compare::mismatch(Comparison::EXACT, &|| Ok(Box::new(&old[..])), &|| {
            Ok(Box::new(new))
        })?;
        Ok(match (mismatch, self.lock.0.get(&case.name)) {
            (None, _) => Stored::Same,
            (Some(_), None) => Stored::Written,
            (Some(mismatch), Some(made)) => {
                Stored::Other { mismatch, edited: *made != generated_lock::digest(&old) }
            }
        })
    }

    fn create_both(
        &self,
        worker: &mut Worker,
        case: &Case,
        input: &Data,
        made: &Made,
    ) -> Result<Finding, Error> {
        let Some(path) = case.input.path() else { return Ok(Finding::NewInput(Write::NotAsked)) };
        let created = std::fs::create_dir_all(atomic::folder_of(path))
            .and_then(|()| atomic::create(path, data::open(input, true)?));
        if created.is_err() {
            return Ok(Finding::NewInput(written(created, path)));
        }
        let finding = self.store_answer(worker, case, made)?;
        Ok(if finding.is_settled() { Finding::NewInput(Write::Done) } else { finding })
    }

    fn generate(
        &self,
        worker: &mut Worker,
        recipe: &Invocation,
        name: &str,
    ) -> Result<Result<Vec<u8>, Message>, Error> {
        let made = self.programs.generate_case(worker, recipe, name)?;
        if self.mode == RegenMode::Verify
            && made.is_ok()
            && self.programs.generate_case(worker, recipe, name)? != made
        {
            return Ok(Err(message!(
                "not-deterministic-without-seed",
                recipe = recipe.to_string()
            )));
        }
        Ok(made)
    }

    /// Validates and solves `case`, and only if both succeed hands the answer to `store`.
    fn answer(
        &self,
        worker: &mut Worker,
        case: &Case,
        store: impl FnOnce(&mut Worker, &Made) -> Result<Finding, Error>,
    ) -> Result<CaseFinding, Error> {
        if let Err(why) = self.programs.validate(worker, case)? {
            return Ok(Finding::Invalid(why).into());
        }
        let (made, times) = match self.programs.solve(worker, case)? {
            Solved::Agreed(made, times) => (made, times),
            Solved::Failed(solver, record) => {
                return Ok(Finding::NoAnswer { solver, record: *record }.into());
            }
        };
        let problem = self.programs.problem;
        let read_back: compare::Open = &|| Ok(Box::new(decode::without_bom(made.answer.reader())));
        let Rules { checking, raw, .. } = &problem.rules;
        let may_differ =
            checking.has_outputs() && (checking.is_custom() || !raw) && made.pattern_of.is_none();
        let rule =
            || checker::rule(worker, self.programs.solvers[0], case, read_back, made.output());
        let itself = may_differ.then(rule).transpose()?;
        if let Some(ruling) = itself.filter(|ruling| ruling.verdict != Verdict::Accepted) {
            let fault = match ruling.mismatch {
                None => message!("solver-output-rejected", why = ruling.message),
                Some(_) => message!("output-starts-with-bom"),
            };
            return Err(Error::unavailable(fault));
        }
        let of_answer = store(worker, &made)?;
        let of_leaves = super::leaves::store(&made, case, &problem.rules, self.mode)?;
        // What is worse, or else what was replaced, is the one that counts.
        let weight = |it: &Finding| {
            (it.fate().1, it.fate().0 == Fate::Replaced, it.fate().0 != Fate::Current)
        };
        let (finding, further) = if weight(&of_leaves) > weight(&of_answer) {
            (of_leaves, of_answer)
        } else {
            (of_answer, of_leaves)
        };
        let further = Some(further).filter(|it| !matches!(it, Finding::Current));
        Ok(CaseFinding { finding, further, times, digest: None })
    }

    fn store_answer(
        &self,
        worker: &mut Worker,
        case: &Case,
        made: &Made,
    ) -> Result<Finding, Error> {
        let output = &made.answer;
        let expects_more =
            case.rules.leaves.as_ref().is_some_and(|it| !it.files.is_empty() || it.exit.is_some());
        let needs_none =
            case.answer.is_none() && expects_more && output.length() == 0 && !self.writes();
        // A solver has had to match a stored pattern, which is therefore never replaced.
        let has_pattern = made.pattern_of.is_some() && case.answer.is_some();
        if needs_none || has_pattern || !self.programs.problem.rules.checking.has_outputs() {
            return Ok(Finding::Current);
        }
        let Some(answer) = &case.answer else {
            let write = match self.answer_path(case).filter(|_| self.writes()) {
                Some(path) => written(
                    std::fs::create_dir_all(atomic::folder_of(&path))
                        .and_then(|()| atomic::create(&path, output.reader())),
                    &path,
                ),
                None => Write::NotAsked,
            };
            return Ok(Finding::Missing { new: compare::head(output.reader(), 1)?, write });
        };
        let stored: compare::Open = &|| data::open(answer, self.programs.problem.rules.raw);
        let ruling = checker::rule(worker, self.programs.solvers[0], case, stored, output)?;
        if ruling.verdict == Verdict::Accepted {
            return Ok(Finding::Current);
        }
        let by_bytes = || compare::mismatch(Comparison::EXACT, stored, &|| Ok(output.reader()));
        let mismatch = ruling.mismatch.map_or_else(by_bytes, |mismatch| Ok(Some(mismatch)))?;
        let mismatch = mismatch
            .ok_or_else(|| Error::unavailable(ruling.message.unwrap_or(ruling.verdict.name())))?;
        let write = match answer.path().filter(|_| self.mode == RegenMode::Force) {
            Some(path) => written(atomic::replace(path, output.reader()), path),
            None => Write::NotAsked,
        };
        Ok(Finding::Changed { mismatch, write })
    }

    /// A new input beside its old answer would give wrong verdicts, so they change together.
    fn replace_both(
        &self,
        case: &Case,
        input: &Data,
        output: Option<&Spool>,
        edited: bool,
    ) -> io::Result<Write> {
        let Some(path) = case.input.path() else { return Ok(Write::NotAsked) };
        if edited {
            let copies =
                (1..).map(|tildes| path.with_extension(format!("in.edited{}", "~".repeat(tildes))));
            let copy = copies.into_iter().find(|copy| !copy.exists()).unwrap_or_default();
            atomic::create(&copy, data::open(&case.input, true)?)?;
        }
        let answer =
            self.answer_path(case).filter(|_| self.programs.problem.rules.checking.has_outputs());
        let mut files = vec![(path, data::open(input, true)?)];
        files.extend(answer.as_deref().zip(output.map(Spool::reader)));
        Ok(written(atomic::replace_together(files), path))
    }

    fn answer_path(&self, case: &Case) -> Option<PathBuf> {
        if let Some(answer) = &case.answer {
            return answer.path().map(Path::to_owned);
        }
        if case.answer_place.is_some() {
            return case.answer_place.clone();
        }
        let path = case.input.path()?.with_extension(self.extension);
        // The name may be taken by something that is no answer, such as a compiled `a.out`.
        Some(if path.symlink_metadata().is_ok() { path.with_extension("ans") } else { path })
    }

    /// A run that dies before this loses nothing: an input that equals its recipe's is taken up.
    fn update_lock(&self, outcomes: &[Option<CaseFinding>]) -> Result<(), Message> {
        let problem = self.programs.problem;
        let Some(folder) = problem.location.case_folder.as_ref().filter(|_| self.writes()) else {
            return Ok(());
        };
        let mut lock = self.lock.clone();
        let known: std::collections::HashSet<_> =
            problem.cases.iter().chain(&problem.left_out).map(|case| &case.name).collect();
        lock.0.retain(|name, _| known.contains(name));
        for (case, outcome) in problem.cases.iter().zip(outcomes) {
            let digest = outcome.as_ref().and_then(|outcome| outcome.digest.clone());
            lock.0.extend(digest.map(|digest| (case.name.clone(), digest)));
        }
        match written(
            if lock == self.lock { Ok(()) } else { lock.write(folder) },
            &generated_lock::path(folder),
        ) {
            Write::Failed(why) => Err(why),
            _ => Ok(()),
        }
    }
}
