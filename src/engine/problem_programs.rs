//! A problem's own programs, built: its solvers, its validator and its generators.

use std::time::Duration;

use super::judge::{Answer, Attempt, Error, Job, Role, Worker, data};
use crate::ladders;
use crate::model::compare::Open;
use crate::model::text::visible_lines;
use crate::model::{
    Case, CaseRecord, CaseRules, Data, Exit, Format, Invocation, Origin, Problem, Verdict,
};
use crate::system::process::Spool;

pub struct ProblemPrograms<'a> {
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
type ToolResult<T> = Result<Result<T, String>, Error>;

impl<'a> ProblemPrograms<'a> {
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
    pub fn generate(&self, worker: &mut Worker, recipe: &Invocation) -> ToolResult<Vec<u8>> {
        let made = match &recipe.program.origin {
            Origin::Builtin(name) => ladders::family(name)
                .and_then(|family| family.generate(&recipe.arguments))
                .map(Vec::from),
            _ => match self.run(worker, recipe, Data::EMPTY, &[])? {
                Attempt { failure: None, run, .. } => Ok(data::whole(run.stdout.reader())?),
                attempt => Err(last_words(&attempt)),
            },
        };
        Ok(made.map_err(|why| format!("`{recipe}` failed: {why}")))
    }

    /// Anything is valid if there is no validator.
    pub fn validate(&self, worker: &mut Worker, case: &Case) -> ToolResult<()> {
        for validator in &self.problem.validators {
            if let Err(why) = self.validate_by(worker, validator, case)? {
                let several = self.problem.validators.len() > 1;
                return Ok(Err(if several {
                    format!("{}: {why}", validator.program.name)
                } else {
                    why
                }));
            }
        }
        Ok(Ok(()))
    }

    fn validate_by(
        &self,
        worker: &mut Worker,
        validator: &Invocation,
        case: &Case,
    ) -> ToolResult<()> {
        if let Origin::Builtin(name) = &validator.program.origin {
            let input = data::cleaned(&case.input, self.problem.raw)?;
            return Ok(ladders::family(name)
                .and_then(|family| family.validate(&input).map_err(|error| error.to_string())));
        }
        let path = std::path::Path::new(&validator.program.name);
        let is_meant =
            |name: &String| [path.file_name(), path.file_stem()].contains(&Some(name.as_ref()));
        let meant = case
            .rules
            .validator_arguments
            .iter()
            .filter(|(name, _)| name.as_ref().is_none_or(is_meant));
        let arguments: Vec<_> =
            meant.flat_map(|(_, words)| words).chain(&case.rules.arguments).cloned().collect();
        let attempt = self.run(worker, validator, case.input.clone(), &arguments)?;
        match (attempt.run.outcome.stop, attempt.run.outcome.exit) {
            // 42 is how a Kattis validator says yes, and in a Kattis package the only way.
            (None, Exit::Code(0))
                if self.problem.format == Format::Kattis && validator.program.own =>
            {
                Ok(Err("the validator exited with code 0, where only 42 says yes".into()))
            }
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
        let (mut agreed, mut times) = (None::<Spool>, Vec::new());
        // Where no output can serve as an answer, each is ruled on by the stored one.
        let stored = case.answer.as_ref().filter(|_| !self.problem.checking.has_outputs());
        for solver in &self.solvers {
            let open: Open = &|| match (stored, &agreed) {
                (Some(stored), _) => data::open(stored, self.problem.raw),
                (None, first) => {
                    Ok(first.as_ref().map_or(Box::new(std::io::empty()), Spool::reader))
                }
            };
            let attempt = worker.attempt(
                solver,
                case,
                (stored.is_some() || agreed.is_some()).then_some(Answer::new(open)),
            )?;
            if attempt.verdict() != Verdict::Accepted {
                return Ok(Solved::Failed(
                    solver.submission.name.clone(),
                    attempt.record(solver, case)?,
                ));
            }
            times.push(attempt.run.outcome.cpu);
            agreed.get_or_insert(attempt.run.stdout);
        }
        let agreed = agreed.ok_or_else(|| std::io::Error::other("there is no solver"))?;
        Ok(Solved::Agreed(agreed, times))
    }

    /// The first solver's answer, by the quickest way. `None` if it ran out of time or memory.
    pub fn answer(&self, worker: &mut Worker, case: &Case) -> ToolResult<Option<Vec<u8>>> {
        let solver = self.solvers[0];
        let answer = match &solver.submission.origin {
            Origin::Builtin(name) => {
                let solve = ladders::solver(name).map_err(std::io::Error::other)?.solve;
                solve(&data::cleaned(&case.input, false)?)
                    .map(Vec::from)
                    .map_err(|error| error.to_string())
            }
            _ => match worker.attempt(solver, case, None)? {
                Attempt { failure: Some(failure), .. }
                    if matches!(failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) =>
                {
                    return Ok(Ok(None));
                }
                attempt if attempt.verdict() == Verdict::Accepted => {
                    Ok(data::whole(attempt.run.stdout.reader())?)
                }
                Attempt { ruling: Some(ruling), .. } => Err(ruling.message),
                attempt => Err(last_words(&attempt)),
            },
        };
        Ok(answer
            .map(Some)
            .map_err(|why| format!("the reference {} failed: {why}", solver.submission.name)))
    }

    fn run(
        &self,
        worker: &mut Worker,
        tool: &Invocation,
        input: Data,
        further: &[String],
    ) -> Result<Attempt, Error> {
        let job = self.tools.iter().find(|job| job.submission == tool.program);
        let job = job
            .ok_or_else(|| std::io::Error::other(format!("{} was not built", tool.program.name)))?;
        let rules =
            CaseRules { arguments: [&tool.arguments, further].concat(), ..CaseRules::default() };
        worker.attempt(job, &Case { rules: rules.into(), ..Case::new("", input, None) }, None)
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
