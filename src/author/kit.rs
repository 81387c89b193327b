//! A problem's own programs, built: its solvers, its validator and its generators.

use std::time::Duration;

use crate::builtin;
use crate::check;
use crate::exec::Spool;
use crate::judge::{Attempt, Error, Job, Role, Worker, data};
use crate::model::text::visible_lines;
use crate::model::{Case, CaseRecord, Data, Exit, Invocation, Origin, Problem, Verdict};

pub struct Kit<'a> {
    pub problem: &'a Problem,
    pub solvers: Vec<&'a Job<'a>>,
    tools: Vec<&'a Job<'a>>,
}

/// What the solvers made of a case.
pub enum Solved {
    /// With each solver's CPU time.
    Agreed(Spool, Vec<Duration>),
    /// This solver failed, or gave another answer than the first (a `WA`).
    Failed(String, CaseRecord),
}

/// The inner error is the tool's own failure or refusal, in words.
type Told<T> = Result<Result<T, String>, Error>;

const NO_INPUT: &Data = &Data::Bytes(std::borrow::Cow::Borrowed(&[]));

impl<'a> Kit<'a> {
    /// Picks `problem`'s programs out of `jobs`.
    pub fn new(problem: &'a Problem, jobs: &'a [Job<'a>]) -> Self {
        let with = |role| {
            jobs.iter()
                .filter(|job| std::ptr::eq(job.problem, problem) && job.role == role)
                .collect()
        };
        Self { problem, solvers: with(Role::Solver), tools: with(Role::Tool) }
    }

    /// `recipe` has its placeholders filled.
    pub fn generate(&self, worker: &mut Worker, recipe: &Invocation) -> Told<Vec<u8>> {
        let made = match &recipe.program.origin {
            Origin::Builtin(name) => builtin::family(name)
                .and_then(|family| family.generate(&recipe.arguments))
                .map(Vec::from),
            _ => match self.run(worker, recipe, NO_INPUT)? {
                Attempt { failure: None, run, .. } => Ok(data::whole(run.stdout.reader())?),
                attempt => Err(last_words(&attempt)),
            },
        };
        Ok(made.map_err(|why| format!("`{recipe}` failed: {why}")))
    }

    /// Anything is valid if there is no validator.
    pub fn validate(&self, worker: &mut Worker, input: &Data) -> Told<()> {
        let Some(validator) = &self.problem.validator else { return Ok(Ok(())) };
        if let Origin::Builtin(name) = &validator.program.origin {
            let input = data::cleaned(input, self.problem.raw)?;
            return Ok(builtin::family(name)
                .and_then(|family| family.validate(&input).map_err(|error| error.to_string())));
        }
        let attempt = self.run(worker, validator, input)?;
        match (attempt.run.outcome.stop, attempt.run.outcome.exit) {
            // 42 is how a Kattis validator says yes.
            (None, Exit::Code(0 | 42)) => Ok(Ok(())),
            (None, _) => Ok(Err(last_words(&attempt))),
            (Some(_), _) => Err(std::io::Error::other(format!(
                "the validator failed: {}",
                last_words(&attempt)
            ))
            .into()),
        }
    }

    /// Runs every solver, as a process and under the problem's limits.
    pub fn solve(&self, worker: &mut Worker, case: &Case) -> Result<Solved, Error> {
        let answer_bytes = case.answer.as_ref().map_or(0, data::size);
        let (mut agreed, mut times) = (None::<Spool>, Vec::new());
        for solver in &self.solvers {
            let attempt = worker.attempt(solver, &case.input, &[], answer_bytes)?;
            let mismatch = match (&agreed, &attempt.failure) {
                (Some(first), None) => {
                    check::mismatch(self.problem.comparison, &|| Ok(first.reader()), &|| {
                        Ok(attempt.run.stdout.reader())
                    })?
                }
                _ => None,
            };
            if attempt.failure.is_some() || mismatch.is_some() {
                return Ok(Solved::Failed(
                    solver.submission.name.clone(),
                    attempt.record(solver, case, mismatch)?,
                ));
            }
            times.push(attempt.run.outcome.cpu);
            agreed.get_or_insert(attempt.run.stdout);
        }
        let agreed = agreed.ok_or_else(|| std::io::Error::other("there is no solver"))?;
        Ok(Solved::Agreed(agreed, times))
    }

    /// The first solver's answer, by the quickest way. `None` if it ran out of time or memory.
    pub fn answer(&self, worker: &mut Worker, input: &Data) -> Told<Option<Vec<u8>>> {
        let solver = self.solvers[0];
        let answer = match &solver.submission.origin {
            Origin::Builtin(name) => {
                let solve = builtin::solver(name).map_err(std::io::Error::other)?.solve;
                solve(&data::cleaned(input, false)?)
                    .map(Vec::from)
                    .map_err(|error| error.to_string())
            }
            _ => match worker.attempt(solver, input, &[], 0)? {
                Attempt { failure: Some(failure), .. }
                    if matches!(failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) =>
                {
                    return Ok(Ok(None));
                }
                Attempt { failure: None, run, .. } => Ok(data::whole(run.stdout.reader())?),
                attempt => Err(last_words(&attempt)),
            },
        };
        Ok(answer
            .map(Some)
            .map_err(|why| format!("the reference {} failed: {why}", solver.submission.name)))
    }

    fn run(&self, worker: &mut Worker, tool: &Invocation, input: &Data) -> Result<Attempt, Error> {
        let job = self.tools.iter().find(|job| job.submission == tool.program);
        let job = job
            .ok_or_else(|| std::io::Error::other(format!("{} was not built", tool.program.name)))?;
        worker.attempt(job, input, &tool.arguments, 0)
    }
}

/// The last thing that a tool said, which is where validators and runtimes put the reason.
fn last_words(attempt: &Attempt) -> String {
    use std::io::Read;
    let mut said = attempt.run.stderr.end();
    if said.trim_ascii().is_empty() && attempt.run.stdout.length() < 400 {
        let _ = attempt.run.stdout.reader().read_to_end(&mut said);
    }
    let said = visible_lines(said.trim_ascii());
    let last: String =
        said.lines().next_back().unwrap_or_default().trim().chars().take(300).collect();
    let failure = attempt.failure.as_ref().map_or("", |failure| &failure.message);
    match (attempt.run.outcome.stop, last.is_empty()) {
        (None, false) => last,
        _ => failure.to_owned(),
    }
}
