//! A problem's own programs, built: its solvers, its validator and its generators.

use std::time::Duration;

use super::judge::{Answer, Attempt, Worker, attempt, case, data};
use super::{Job, Prepared};
use crate::engine::judge::{Failure, leaves};
use crate::model::compare::{self, Open};
use crate::model::{
    Case, CaseRecord, CaseRules, Comparison, Crash, Data, Error, Exit, GroupTerms, Invocation,
    Message, Mode, Origin, Role, Rules, Verdict, description, line_like, visible_lines,
};
use crate::system::files::decode;
use crate::system::process::Spool;

pub struct ProblemPrograms<'a> {
    pub problem: &'a Prepared,
    pub solvers: Vec<&'a Job<'a>>,
    tools: Vec<&'a Job<'a>>,
}

/// What the solvers made of a case.
pub enum Solved {
    /// With each solver's CPU time.
    Agreed(Box<Made>, Vec<Duration>),
    /// This solver failed, or gave another answer than the first (a `WA`).
    Failed(String, Box<CaseRecord>),
}

/// What a solver made of a case.
pub struct Made {
    /// As it is to be stored.
    pub answer: Spool,
    /// The output, where `answer` is a pattern that matches it.
    pub pattern_of: Option<Spool>,
    pub exit_code: i32,
    /// All in its work folder, if the case may expect files.
    pub files: Vec<(String, Spool)>,
}

/// The inner error is the tool's own failure or refusal, in words.
type ToolResult<T> = Result<Result<T, Message>, Error>;

impl<'a> ProblemPrograms<'a> {
    /// Picks `problem`'s programs out of `jobs`.
    pub fn new(problem: &'a Prepared, jobs: &'a [Job<'a>]) -> Self {
        let with = |role| {
            jobs.iter()
                .filter(|job| job.problem.number == problem.number && job.subject.role == role)
                .collect()
        };
        Self { problem, solvers: with(Role::Solver), tools: with(Role::Tool) }
    }

    /// `recipe` has its placeholders filled.
    pub fn generate(&self, worker: &mut Worker, recipe: &Invocation) -> ToolResult<Vec<u8>> {
        self.generate_case(worker, recipe, "")
    }

    /// The description keeps to what the groups of the case of this `name` ask.
    pub fn generate_case(
        &self,
        worker: &mut Worker,
        recipe: &Invocation,
        name: &str,
    ) -> ToolResult<Vec<u8>> {
        let made = match &recipe.program.origin {
            _ if recipe.is_description() => self.described(worker, recipe, name)?,
            Origin::Builtin(name) => (self.problem.builtins.generator)(name)
                .and_then(|it| it.generate(&recipe.arguments)),
            _ => match self.run(worker, recipe, Data::EMPTY, CaseRules::default())? {
                Attempt { failure: None, run, .. } => Ok(data::whole(run.stdout.reader())?),
                attempt => Err(last_words(&attempt)),
            },
        };
        Ok(made.map_err(|why| message!("generator-failed", why, recipe = recipe.to_string())))
    }

    /// If the problem's own validator refuses what the description gives, later seeds are tried.
    fn described(
        &self,
        worker: &mut Worker,
        recipe: &Invocation,
        name: &str,
    ) -> ToolResult<Vec<u8>> {
        let Some(description) = &self.problem.programs.description else {
            return Ok(Err(message!("description-missing", file = description::FILE)));
        };
        let conditions = Vec::from_iter(
            self.problem.programs.terms_for(name).filter_map(|it| it.condition.as_deref()),
        );
        let narrowed =
            (!conditions.is_empty()).then(|| description.narrowed(conditions)).transpose()?;
        let description = narrowed.as_ref().unwrap_or(description);
        let [seed, size] = [0, 1].map(|at| recipe.arguments[at].parse::<u64>().unwrap_or(1));
        let mut tries = (0..).map(|more| description.generate(seed + (more << 32), size as u8));
        let first = tries.next().expect("there is always another seed");
        let others = if self.problem.programs.all_validators().next().is_none() {
            return Ok(first);
        } else {
            tries.take(50)
        };
        for input in [first.clone()].into_iter().chain(others).map_while(Result::ok) {
            if self.validate(worker, &Case::new(name, input.clone().into(), None))?.is_ok() {
                return Ok(Ok(input));
            }
        }
        Ok(first)
    }

    /// Anything is valid if there is neither a description nor a validator.
    pub fn validate(&self, worker: &mut Worker, case: &Case) -> ToolResult<()> {
        if let Some(function) = &self.problem.build_rules.function {
            let input = decode::by_lines(
                &data::cleaned(&case.input, false)?,
                self.problem.settings.encoding,
            )
            .0;
            if let Err(fault) = function.check_arguments(&input) {
                return Ok(Err(fault));
            }
        }
        if let Some(description) =
            self.problem.programs.description.as_ref().filter(|it| !it.is_a_guess())
            && let Err(fault) =
                description.validate(&data::cleaned(&case.input, self.problem.rules.raw)?)
        {
            return Ok(Err(fault));
        }
        for validator in &self.problem.programs.validators {
            if let Err(why) = self.validate_by(worker, validator, case)? {
                let several = self.problem.programs.validators.len() > 1;
                return Ok(Err(if several { why.at(&validator.program.name) } else { why }));
            }
        }
        for GroupTerms { group, validator, condition, .. } in
            self.problem.programs.terms_for(&case.name)
        {
            let mut checked = Ok(());
            if let Some((description, condition)) =
                self.problem.programs.description.as_ref().zip(condition.as_deref())
            {
                checked = description
                    .narrowed([condition])?
                    .validate(&data::cleaned(&case.input, self.problem.rules.raw)?);
            }
            if let (Ok(()), Some(validator)) = (&checked, validator) {
                checked = self.validate_by(worker, validator, case)?;
            }
            if let Err(fault) = checked {
                return Ok(Err(message!("in-group", group, fault)));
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
            let input = data::cleaned(&case.input, self.problem.rules.raw)?;
            return Ok((self.problem.builtins.validator)(name).and_then(|it| it.validate(&input)));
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
        let rules =
            CaseRules { arguments, files: case.rules.files.clone(), ..CaseRules::default() };
        let attempt = self.run(worker, validator, case.input.clone(), rules)?;
        let stderr = String::from_utf8_lossy(&attempt.run.stderr.end()).into_owned();
        match (attempt.run.outcome.stop, attempt.run.outcome.exit) {
            // 42 is how a Kattis validator says yes, and in a Kattis package the only way.
            (None, Exit::Code(0))
                if self.problem.programs.validators_say_42 && validator.program.own =>
            {
                Ok(Err(message!("validator-exit-zero")))
            }
            (None, Exit::Code(0 | 42)) => Ok(Ok(())),
            (None, exit)
                if !is_broken(exit, &stderr) && attempt.verdict() == Verdict::RuntimeError =>
            {
                let (why, crashes) =
                    (last_words(&attempt), &self.problem.languages.last_words.crash);
                let was_raised =
                    line_like(crashes, &stderr).is_some() && !stderr.contains("Assertion");
                Ok(Err(if was_raised { message!("validator-raised", fault = why) } else { why }))
            }
            _ => {
                Err(std::io::Error::from(message!("validator-failed", why = last_words(&attempt)))
                    .into())
            }
        }
    }

    /// Runs every solver, as a process and under the problem's limits.
    pub fn solve(&self, worker: &mut Worker, case: &Case) -> Result<Solved, Error> {
        let (mut agreed, mut times, rules) = (None::<Made>, Vec::new(), &self.problem.rules);
        // Where no output can serve as an answer, each is ruled on by the stored one.
        let stored =
            case.answer.as_ref().filter(|_| !rules.checking.has_outputs() || self.has_patterns());
        for solver in &self.solvers {
            let open: Open = &|| match (stored, &agreed) {
                (Some(stored), _) => data::open(stored, self.problem.rules.raw),
                (None, first) => {
                    Ok(first.as_ref().map_or(Box::new(std::io::empty()), |it| it.answer.reader()))
                }
            };
            let answer = (stored.is_some() || agreed.is_some()).then_some(Answer::new(open));
            let mut attempt = attempt::attempt(worker, solver, case, answer)?;
            if let Some(first) = agreed.as_ref().filter(|_| attempt.verdict() == Verdict::Accepted)
            {
                let disagreement = leaves_differ(first, &attempt, case, rules)?;
                attempt.failure =
                    disagreement.map(|message| Failure { verdict: Verdict::WrongAnswer, message });
            }
            if attempt.verdict() != Verdict::Accepted {
                return Ok(Solved::Failed(
                    solver.submission.name.clone(),
                    Box::new(case::record_of(&attempt, solver, case)?),
                ));
            }
            times.push(attempt.run.outcome.cpu);
            if agreed.is_none() {
                let (output, files, exit_code) =
                    (attempt.run.stdout, attempt.run.files, attempt.exit_code);
                agreed = Some(match self.has_patterns() {
                    true => {
                        let mut answer = Spool::default();
                        answer.push(&compare::literal_pattern(&data::whole(output.reader())?))?;
                        Made { answer, pattern_of: Some(output), exit_code, files }
                    }
                    false => Made { answer: output, pattern_of: None, exit_code, files },
                });
            }
        }
        let agreed = agreed.ok_or_else(|| std::io::Error::from(message!("no-solver")))?;
        Ok(Solved::Agreed(Box::new(agreed), times))
    }

    fn has_patterns(&self) -> bool {
        self.problem.rules.comparison.mode == Mode::Regex
            && !self.problem.rules.checking.is_custom()
    }

    /// The first solver's answer, by the quickest way. `None` if it ran out of time or memory.
    pub fn answer(&self, worker: &mut Worker, case: &Case) -> ToolResult<Option<Vec<u8>>> {
        let solver = self.solvers[0];
        let answer = match &solver.submission.origin {
            Origin::Builtin(name) => {
                (self.problem.builtins.solver)(name)?.solve(&data::cleaned(&case.input, false)?)
            }
            _ => match attempt::attempt(worker, solver, case, None)? {
                Attempt { failure: Some(failure), .. }
                    if matches!(failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) =>
                {
                    return Ok(Ok(None));
                }
                attempt if attempt.verdict() == Verdict::Accepted => {
                    Ok(data::whole(attempt.run.stdout.reader())?)
                }
                Attempt { ruling: Some(ruling), .. } => {
                    Err(ruling.message.unwrap_or(ruling.verdict.name()))
                }
                attempt => Err(last_words(&attempt)),
            },
        };
        Ok(answer
            .map(|it| Some(if self.has_patterns() { compare::literal_pattern(&it) } else { it }))
            .map_err(|why| message!("reference-failed", why, solver = solver.submission.name)))
    }

    fn run(
        &self,
        worker: &mut Worker,
        tool: &Invocation,
        input: Data,
        mut rules: CaseRules,
    ) -> Result<Attempt, Error> {
        let job = self.tools.iter().find(|job| job.submission == tool.program);
        let job = job.ok_or_else(|| {
            std::io::Error::from(message!("tool-not-built", name = tool.program.name))
        })?;
        rules.arguments.splice(..0, tool.arguments.iter().cloned());
        attempt::attempt(
            worker,
            job,
            &Case { rules: rules.into(), ..Case::new("", input, None) },
            None,
        )
    }
}

/// The last thing that a tool said, which is where validators and runtimes put the reason.
fn last_words(attempt: &Attempt) -> Message {
    use std::io::Read;
    let mut said = attempt.run.stderr.end();
    if said.trim_ascii().is_empty() && attempt.run.stdout.length() < 400 {
        let _ = attempt.run.stdout.reader().read_to_end(&mut said);
    }
    let said = visible_lines(said.trim_ascii());
    let last: String =
        said.lines().next_back().unwrap_or_default().trim().chars().take(300).collect();
    match &attempt.failure {
        Some(failure) if attempt.run.outcome.stop.is_some() || last.is_empty() => {
            failure.message.clone()
        }
        _ => Message::text(last),
    }
}

/// Validators refuse an input by an assertion, or by failing to parse it. These are no refusals.
fn is_broken(exit: Exit, stderr: &str) -> bool {
    const MISTAKES: [&str; 11] = [
        "NameError",
        "UnboundLocalError",
        "ImportError",
        "ModuleNotFoundError",
        "TypeError",
        "ZeroDivisionError",
        "RecursionError",
        "FileNotFoundError",
        "ReferenceError",
        "java.lang.ArithmeticException",
        "java.lang.StackOverflowError",
    ];
    let is_raised = |line: &str| {
        MISTAKES.iter().any(|it| {
            line.rsplit("\" ").next().is_some_and(|end| end.starts_with(it)) || line.starts_with(it)
        })
    };
    match exit {
        Exit::Crash(kind, _) => kind != Crash::Aborted,
        Exit::Code(code) => [126, 127, 139].contains(&code) || stderr.lines().any(is_raised),
    }
}

impl Made {
    pub fn output(&self) -> &Spool {
        self.pattern_of.as_ref().unwrap_or(&self.answer)
    }

    /// The files that `case` expects, or else all that the solver wrote.
    pub fn written(&self, case: &Case, rules: &Rules) -> std::io::Result<Vec<&(String, Spool)>> {
        let expected =
            Vec::from_iter(case.rules.leaves.iter().flat_map(|it| &it.files).map(|it| &it.0));
        let mut written = Vec::new();
        for file @ (name, content) in &self.files {
            let is_as_given = |(_, path): &(String, std::path::PathBuf)| {
                let given = data::given(name, path, leaves::is_verbatim(rules, case))?;
                let (given, left): (Open, Open) =
                    (&|| data::open(&given, true), &|| Ok(content.reader()));
                compare::mismatch(Comparison::EXACT, given, left).map(|it| it.is_none())
            };
            let given = case.rules.files.iter().find(|file| file.0 == *name);
            let is_ours = Some(name) == rules.files.input.as_ref()
                || name.starts_with("grader-")
                || name == "dev/stdin";
            let is_new = !is_ours && given.map(is_as_given).transpose()? != Some(true);
            written.extend(
                (expected.contains(&name) || expected.is_empty() && is_new).then_some(file),
            );
        }
        Ok(written)
    }
}

/// How a later solver's exit code or files differ from the `first` one's.
fn leaves_differ(
    first: &Made,
    later: &Attempt,
    case: &Case,
    rules: &Rules,
) -> std::io::Result<Option<Message>> {
    if first.exit_code != later.exit_code {
        return Ok(Some(message!(
            "exit-code-differs",
            wanted = first.exit_code,
            got = later.exit_code
        )));
    }
    for (name, content) in first.written(case, rules)? {
        let Some((_, other)) = later.run.files.iter().find(|file| file.0 == *name) else {
            return Ok(Some(message!("expected-file-missing", name)));
        };
        if let Some(fault) =
            leaves::of_file(&data::whole(content.reader())?.into(), other, rules)?.message
        {
            return Ok(Some(fault.at(name)));
        }
    }
    Ok(None)
}
