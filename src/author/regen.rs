//! Makes inputs from recipes, validates all inputs, and makes answers from the solvers.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Kit;
use super::kit::Solved;
use super::ledger::{self, Ledger};
use crate::check;
use crate::exec::Spool;
use crate::files::{self, atomic, decode, names};
use crate::judge::{self, Error, Judge, Worker, data};
use crate::model::{Case, CaseRecord, Comparison, Data, Excerpt, Invocation, Mismatch, Mode};

#[derive(Clone, Copy, PartialEq)]
pub enum Policy {
    /// Write nothing, and run each generator twice to see that it repeats itself.
    Verify,
    /// Write nothing.
    Check,
    /// Write what is missing.
    Fill,
    /// Also replace what differs, and remove what no recipe makes any more.
    Force,
}

/// What became of one case.
pub enum Finding {
    Current,
    Missing {
        new: Excerpt,
        write: Write,
    },
    /// `mismatch` has the stored answer as expected, and the solvers' as actual.
    Changed {
        mismatch: Mismatch,
        write: Write,
    },
    /// Its recipe has not made it yet.
    NewInput(Write),
    /// `mismatch` has the stored input as expected, and the generator's as actual.
    ChangedInput {
        mismatch: Mismatch,
        write: Write,
    },
    /// It was generated, is untouched since, and has no recipe any more.
    Leftover(Write),
    /// The generator failed or does not repeat itself, or a written case has the name.
    NotGenerated(String),
    Invalid(String),
    /// A solver failed, or gave another answer than the first (a `WA`). Nothing was written.
    NoAnswer {
        solver: String,
        record: CaseRecord,
    },
}

pub enum Write {
    NotAsked,
    Done,
    Failed(String),
}

pub struct Outcome {
    pub finding: Finding,
    /// Each solver's CPU time, if all ran.
    pub times: Vec<Duration>,
    /// The digest of the stored input, if that is now what its recipe makes.
    digest: Option<String>,
}

impl Finding {
    /// Whether the solvers gave a new answer with nothing in it.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Missing { new, .. } => new.lines.is_empty(),
            Self::Changed { mismatch, .. } => mismatch.actual.around.lines.is_empty(),
            _ => false,
        }
    }

    pub fn write(&self) -> Option<&Write> {
        match self {
            Self::Missing { write, .. }
            | Self::Changed { write, .. }
            | Self::ChangedInput { write, .. } => Some(write),
            Self::NewInput(write) | Self::Leftover(write) => Some(write),
            _ => None,
        }
    }

    /// Whether what is stored is now right.
    pub fn is_settled(&self) -> bool {
        matches!(self, Self::Current) || matches!(self.write(), Some(Write::Done))
    }
}

/// One outcome per case; `None` if it was not run.
pub fn regen(
    judge: &Judge,
    kit: &Kit,
    policy: Policy,
    fail_fast: bool,
    tell: impl Fn(&Case) + Sync,
) -> Result<Vec<Option<Outcome>>, String> {
    let problem = kit.problem;
    let is_ans = |case: &Case| Some(names::extension(case.answer.as_ref()?.path()?) == "ans");
    let extension = if problem.cases.iter().find_map(is_ans) == Some(true) { "ans" } else { "out" };
    let ledger = problem.case_folder.as_deref().map(Ledger::read).unwrap_or_default();
    let regen = Regen { kit, policy, extension, ledger };
    let failed = AtomicBool::new(false);
    let outcomes = judge.map(problem.cases.len(), |worker, index| {
        if fail_fast && failed.load(Relaxed) {
            return None;
        }
        let case = &problem.cases[index];
        let outcome = match regen.case(worker, case) {
            Err(Error::Cancelled) => return None,
            Err(error) => {
                Finding::NoAnswer { solver: String::new(), record: judge::unjudged(case, &error) }
                    .into()
            }
            Ok(outcome) => outcome,
        };
        failed.fetch_or(!outcome.finding.is_settled(), Relaxed);
        tell(case);
        Some(outcome)
    });
    regen.update_ledger(&outcomes)?;
    Ok(outcomes)
}

impl From<Finding> for Outcome {
    fn from(finding: Finding) -> Self {
        Self { finding, times: Vec::new(), digest: None }
    }
}

struct Regen<'a> {
    kit: &'a Kit<'a>,
    policy: Policy,
    /// For new answers: the one that the problem already uses.
    extension: &'static str,
    ledger: Ledger,
}

impl Regen<'_> {
    fn writes(&self) -> bool {
        matches!(self.policy, Policy::Fill | Policy::Force)
    }

    fn case(&self, worker: &mut Worker, case: &Case) -> Result<Outcome, Error> {
        let raw = self.kit.problem.raw;
        let Some(recipe) = &case.recipe else {
            let made = self.ledger.0.get(&case.name);
            return match made {
                Some(digest) if *digest == ledger::digest(&data::cleaned(&case.input, raw)?) => {
                    Ok(self.remove(case).into())
                }
                _ => self.answer(worker, case, |output| self.store_answer(case, output)),
            };
        };
        let made = match self.generate(worker, recipe)? {
            Ok(made) => made,
            Err(why) => return Ok(Finding::NotGenerated(why).into()),
        };
        let fresh = Case { input: Data::Bytes(made.into()), ..case.clone() };
        let new = data::cleaned(&fresh.input, raw)?;
        let old = case
            .input
            .path()
            .is_none_or(Path::exists)
            .then(|| data::cleaned(&case.input, raw))
            .transpose()?;
        let exact = Comparison { mode: Mode::Exact, tolerance: None };
        let mut stored = old.as_ref() == Some(&new);
        let mut outcome = match old.as_ref().map(|old| check::mismatch(exact, &|| Ok(Box::new(&old[..])), &|| Ok(Box::new(&new[..])))).transpose()? {
            Some(None) => self.answer(worker, case, |output| self.store_answer(case, output))?,
            Some(Some(_)) if case.input.path().is_some() && !self.ledger.0.contains_key(&case.name) => Finding::NotGenerated(
                "a written case has this name, and is never overwritten; rename the recipe, or delete the case to have it generated".into(),
            ).into(),
            Some(Some(mismatch)) if self.policy != Policy::Force => Finding::ChangedInput { mismatch, write: Write::NotAsked }.into(),
            Some(Some(mismatch)) => self.answer(worker, &fresh, |output| {
                let write = self.replace_both(case, &fresh.input, output)?;
                stored = matches!(write, Write::Done);
                Ok(Finding::ChangedInput { mismatch, write })
            })?,
            None if !self.writes() => Finding::NewInput(Write::NotAsked).into(),
            None => self.answer(worker, &fresh, |output| {
                let path = case.input.path().unwrap_or(Path::new(""));
                let created = std::fs::create_dir_all(atomic::folder_of(path)).and_then(|()| atomic::create(path, data::open(&fresh.input, true)?));
                stored = created.is_ok();
                Ok(match written(created, path) {
                    Write::Done => match self.store_answer(case, output)? {
                        finding if finding.is_settled() => Finding::NewInput(Write::Done),
                        finding => finding,
                    },
                    failed => Finding::NewInput(failed),
                })
            })?,
        };
        outcome.digest = stored.then(|| ledger::digest(&new));
        Ok(outcome)
    }

    fn generate(
        &self,
        worker: &mut Worker,
        recipe: &Invocation,
    ) -> Result<Result<Vec<u8>, String>, Error> {
        let made = self.kit.generate(worker, recipe)?;
        if self.policy == Policy::Verify
            && made.is_ok()
            && self.kit.generate(worker, recipe)? != made
        {
            return Ok(Err(format!(
                "`{recipe}` is not deterministic: two runs differ. Take all randomness from {{seed}}"
            )));
        }
        Ok(made)
    }

    /// Validates and solves `case`, and only if both succeed hands the answer to `store`.
    fn answer(
        &self,
        worker: &mut Worker,
        case: &Case,
        store: impl FnOnce(&Spool) -> io::Result<Finding>,
    ) -> Result<Outcome, Error> {
        if let Err(why) = self.kit.validate(worker, &case.input)? {
            return Ok(Finding::Invalid(why).into());
        }
        let (output, times) = match self.kit.solve(worker, case)? {
            Solved::Agreed(output, times) => (output, times),
            Solved::Failed(solver, record) => {
                return Ok(Finding::NoAnswer { solver, record }.into());
            }
        };
        let read_back: check::Open = &|| Ok(Box::new(decode::without_bom(output.reader())));
        if !self.kit.problem.raw && self.compare(read_back, &output)?.is_some() {
            let fault = "the output starts with a byte order mark, which is dropped from answers; \
                         remove it, or set `raw = true` in problem.toml";
            return Err(io::Error::other(fault).into());
        }
        Ok(Outcome { finding: store(&output)?, times, digest: None })
    }

    fn store_answer(&self, case: &Case, output: &Spool) -> io::Result<Finding> {
        let Some(answer) = &case.answer else {
            let write = match self.answer_path(case).filter(|_| self.writes()) {
                Some(path) => written(atomic::create(&path, output.reader()), &path),
                None => Write::NotAsked,
            };
            return Ok(Finding::Missing { new: check::head(output.reader(), 1)?, write });
        };
        let Some(mismatch) = self.compare(&|| data::open(answer, self.kit.problem.raw), output)?
        else {
            return Ok(Finding::Current);
        };
        let write = match answer.path().filter(|_| self.policy == Policy::Force) {
            Some(path) => written(atomic::replace(path, output.reader()), path),
            None => Write::NotAsked,
        };
        Ok(Finding::Changed { mismatch, write })
    }

    /// A new input beside its old answer would give wrong verdicts, so they change together.
    fn replace_both(&self, case: &Case, input: &Data, output: &Spool) -> io::Result<Write> {
        let (Some(path), Some(answer)) = (case.input.path(), self.answer_path(case)) else {
            return Ok(Write::NotAsked);
        };
        Ok(written(
            atomic::replace_together(vec![
                (path, data::open(input, true)?),
                (&answer, output.reader()),
            ]),
            path,
        ))
    }

    fn remove(&self, case: &Case) -> Finding {
        let files =
            [Some(&case.input), case.answer.as_ref()].into_iter().flatten().filter_map(Data::path);
        Finding::Leftover(match case.input.path().filter(|_| self.policy == Policy::Force) {
            Some(path) => written(files.into_iter().try_for_each(std::fs::remove_file), path),
            None => Write::NotAsked,
        })
    }

    fn compare(&self, expected: check::Open, output: &Spool) -> io::Result<Option<Mismatch>> {
        check::mismatch(self.kit.problem.comparison, expected, &|| Ok(output.reader()))
    }

    fn answer_path(&self, case: &Case) -> Option<PathBuf> {
        if let Some(answer) = &case.answer {
            return answer.path().map(Path::to_owned);
        }
        let path = case.input.path()?.with_extension(self.extension);
        // The name may be taken by something that is no answer, such as a compiled `a.out`.
        Some(if path.symlink_metadata().is_ok() { path.with_extension("ans") } else { path })
    }

    /// A run that dies before this loses nothing: an input that equals its recipe's is taken up.
    fn update_ledger(&self, outcomes: &[Option<Outcome>]) -> Result<(), String> {
        let problem = self.kit.problem;
        let Some(folder) = problem.case_folder.as_ref().filter(|_| self.writes()) else {
            return Ok(());
        };
        let mut ledger = self.ledger.clone();
        let known: std::collections::HashSet<_> =
            problem.cases.iter().chain(&problem.left_out).map(|case| &case.name).collect();
        ledger.0.retain(|name, _| known.contains(name));
        for (case, outcome) in problem.cases.iter().zip(outcomes) {
            match outcome {
                Some(Outcome { digest: Some(digest), .. }) => {
                    drop(ledger.0.insert(case.name.clone(), digest.clone()))
                }
                None
                | Some(Outcome {
                    finding: Finding::Leftover(Write::NotAsked | Write::Failed(_)),
                    ..
                }) => {}
                // Removed, or edited and without a recipe: it is a written case from now on.
                Some(_) if case.recipe.is_none() => drop(ledger.0.remove(&case.name)),
                Some(_) => {}
            }
        }
        match written(
            if ledger == self.ledger { Ok(()) } else { ledger.write(folder) },
            &ledger::path(folder),
        ) {
            Write::Failed(why) => Err(why),
            _ => Ok(()),
        }
    }
}

fn written(result: io::Result<()>, path: &Path) -> Write {
    match result {
        Ok(()) => Write::Done,
        Err(error) => Write::Failed(format!(
            "could not write {}: {}",
            names::readable(path),
            files::reason(&error)
        )),
    }
}
