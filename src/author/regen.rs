//! Writes answers from the reference solvers.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::check;
use crate::exec::Spool;
use crate::files::{self, atomic, decode, names};
use crate::judge::{self, Job, Judge, Worker, data};
use crate::model::{Case, CaseRecord, Excerpt, Mismatch, Problem};

#[derive(Clone, Copy, PartialEq)]
pub enum Policy {
    /// Write nothing.
    Check,
    /// Write the answers that are missing.
    Fill,
    /// Also replace those that differ.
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
    /// A solver failed, or gave another answer than the first (a `WA`). Nothing was written.
    NoAnswer {
        solver: String,
        record: CaseRecord,
    },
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

    /// Whether the stored answer is now the solvers'.
    fn is_settled(&self) -> bool {
        match self {
            Self::Current => true,
            Self::Missing { write, .. } | Self::Changed { write, .. } => {
                matches!(write, Write::Done)
            }
            Self::NoAnswer { .. } => false,
        }
    }
}

pub enum Write {
    NotAsked,
    Done,
    Failed(String),
}

/// One finding per case of the problem that `solvers` share; `None` if it was not run.
pub fn regen(
    judge: &Judge,
    problem: &Problem,
    solvers: &[Job],
    policy: Policy,
    fail_fast: bool,
    tell: impl Fn(&Case) + Sync,
) -> Vec<Option<Finding>> {
    let is_ans = |case: &Case| Some(names::extension(case.answer.as_ref()?.path()?) == "ans");
    let extension = if problem.cases.iter().find_map(is_ans) == Some(true) { "ans" } else { "out" };
    let regen = Regen { problem, solvers, policy, extension };
    let failed = AtomicBool::new(false);
    judge.map(problem.cases.len(), |worker, index| {
        if fail_fast && failed.load(Relaxed) {
            return None;
        }
        let case = &problem.cases[index];
        let finding = regen.case(worker, case).unwrap_or_else(|error| {
            Some(Finding::NoAnswer { solver: String::new(), record: judge::unjudged(case, &error) })
        });
        failed.fetch_or(finding.as_ref().is_some_and(|finding| !finding.is_settled()), Relaxed);
        tell(case);
        finding
    })
}

struct Regen<'a> {
    problem: &'a Problem,
    solvers: &'a [Job<'a>],
    policy: Policy,
    /// For new answers: the one that the problem already uses.
    extension: &'static str,
}

impl Regen<'_> {
    fn case(&self, worker: &mut Worker, case: &Case) -> Result<Option<Finding>, judge::Error> {
        let answer_bytes = case.answer.as_ref().map_or(0, data::size);
        let mut agreed: Option<Spool> = None;
        for solver in self.solvers {
            let attempt = worker.attempt(solver, &case.input, answer_bytes)?;
            let Some(attempt) = attempt else { return Ok(None) };
            let mismatch = match (&agreed, &attempt.failure) {
                (Some(first), None) => self.compare(&|| Ok(first.reader()), &attempt.run.stdout)?,
                _ => None,
            };
            if attempt.failure.is_some() || mismatch.is_some() {
                let record = attempt.record(solver, case, mismatch)?;
                return Ok(Some(Finding::NoAnswer { solver: solver.name.clone(), record }));
            }
            agreed.get_or_insert(attempt.run.stdout);
        }
        agreed.map(|output| self.store(case, &output)).transpose().map_err(Into::into)
    }

    fn store(&self, case: &Case, output: &Spool) -> io::Result<Finding> {
        let raw = self.problem.raw;
        let read_back: check::Open = &|| Ok(Box::new(decode::without_bom(output.reader())));
        if !raw && self.compare(read_back, output)?.is_some() {
            return Err(io::Error::other(
                "the output starts with a byte order mark, which is dropped from answers; \
                 remove it, or set `raw = true` in problem.toml",
            ));
        }
        let Some(answer) = &case.answer else {
            let write = match self.new_path(case).filter(|_| self.policy != Policy::Check) {
                Some(path) => written(atomic::create(&path, output.reader()), path),
                None => Write::NotAsked,
            };
            return Ok(Finding::Missing { new: check::head(output.reader(), 1)?, write });
        };
        let Some(mismatch) = self.compare(&|| data::open(answer, raw), output)? else {
            return Ok(Finding::Current);
        };
        let write = match answer.path().filter(|_| self.policy == Policy::Force) {
            Some(path) => written(atomic::replace(path, output.reader()), path.to_owned()),
            None => Write::NotAsked,
        };
        Ok(Finding::Changed { mismatch, write })
    }

    fn compare(&self, expected: check::Open, output: &Spool) -> io::Result<Option<Mismatch>> {
        check::mismatch(self.problem.comparison, expected, &|| Ok(output.reader()))
    }

    fn new_path(&self, case: &Case) -> Option<PathBuf> {
        let path = case.input.path()?.with_extension(self.extension);
        // The name may be taken by something that is no answer, such as a compiled `a.out`.
        Some(if path.symlink_metadata().is_ok() { path.with_extension("ans") } else { path })
    }
}

fn written(result: io::Result<()>, path: PathBuf) -> Write {
    result.map_or_else(
        |error| {
            let (path, reason) = (names::readable(path), files::reason(&error));
            Write::Failed(format!("could not write {path}: {reason}"))
        },
        |()| Write::Done,
    )
}
