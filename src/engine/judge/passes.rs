//! One go of a program at a case: alone or against an interactor, in one pass or several.

use std::io::{self, Write};

use super::checker::{self, Answer, Pass, Ruling, rule_on};
use super::verdict::{self, Failure};
use super::{Job, Worker, data};
use super::{leaves, memory_check};
use crate::engine::build::Ready;
use crate::engine::sources::plan::Plan;
use crate::formats::problem::MAX_CASE_FILES;
use crate::model::{Caps, Case, Clip, Data, Error, Exit, Message, Outcome, Role, Stop, Verdict};
use crate::system::files::decode;
use crate::system::process::{self, Cancel, Run, Runner, Task};

pub struct Attempt {
    /// After an interactor, its `stdout` is what the interactor left for the checker.
    pub run: Run,
    pub failure: Option<Failure>,
    /// `None` after a failure, or if there was no answer to rule by.
    pub ruling: Option<Ruling>,
    pub rerun: bool,
    /// The number and the input of the pass, unless it was the first.
    pub later_pass: Option<(u32, Data)>,
    pub transcript: Option<Clip>,
    /// It timed out while the interactor was waiting for it to speak.
    pub silent: bool,
    /// Where the case allows one other than 0. The outcome then has 0.
    pub exit_code: i32,
}

impl Attempt {
    pub fn verdict(&self) -> Verdict {
        let ruled = self.ruling.as_ref().map(|ruling| ruling.verdict);
        self.failure.as_ref().map(|failure| failure.verdict).or(ruled).unwrap_or(Verdict::Accepted)
    }
}

/// A way to run a program that is alone: [`run_once`], or a fast path.
pub type Way<'w> = &'w dyn Fn(&mut Worker, &Pass, &Ready, Caps) -> Result<Run, Error>;

/// The figures of the attempt are the largest of any pass.
pub fn run_passes(
    worker: &mut Worker,
    job: &Job,
    case: &Case,
    answer: Option<Answer>,
    caps: Caps,
    way: Way,
) -> Result<Attempt, Error> {
    let checking = &job.problem.rules.checking;
    let is_tool = job.checkers.is_empty();
    let nothing = Answer::new(&|| Ok(Box::new(io::empty())));
    let answer = answer.or((!is_tool && !checking.has_outputs()).then_some(nothing));
    let (mut next, mut earlier) = (None::<Data>, None::<Outcome>);
    for number in 1.. {
        let input = next.as_ref().unwrap_or(&case.input);
        let pass = Pass { job, case, input, answer: answer.unwrap_or(nothing), number };
        let mut attempt = match checking.interactor.is_some() && !is_tool {
            true => against_interactor(worker, &pass, caps)?,
            false => alone(worker, &pass, caps, way)?,
        };
        if attempt.verdict() == Verdict::Accepted
            && answer.is_some()
            && (attempt.ruling.is_none() || !checking.checkers.is_empty())
        {
            attempt.ruling = Some(rule_on(worker, &pass, &attempt.run.stdout)?);
        }
        if let Some(leaves) =
            case.rules.leaves.as_ref().filter(|_| job.subject.role == Role::Submission)
            && let Some(ruling) = attempt.ruling.take()
        {
            let (exit, rules) = (attempt.exit_code, &job.problem.rules);
            attempt.ruling = Some(leaves::rule(ruling, leaves, exit, &attempt.run, rules)?);
        }
        let outcome = &mut attempt.run.outcome;
        if let Some(earlier) = earlier {
            (outcome.cpu, outcome.wall) =
                (outcome.cpu.max(earlier.cpu), outcome.wall.max(earlier.wall));
            outcome.memory = outcome.memory.max(earlier.memory);
        }
        earlier = Some(*outcome);
        attempt.later_pass = next.map(|input| (number, input));
        next = attempt.ruling.as_mut().and_then(|ruling| ruling.next_input.take()).map(Data::from);
        if next.is_none() {
            return Ok(attempt);
        }
    }
    unreachable!("a ruling asks for no pass beyond the last")
}

pub fn run_once(worker: &mut Worker, pass: &Pass, ready: &Ready, caps: Caps) -> Result<Run, Error> {
    worker.with_runners([&ready.program], |[runner], cancel| {
        run_by(runner, pass, ready, caps, cancel)
    })
}

pub fn run_by(
    runner: &mut Runner,
    pass: &Pass,
    ready: &Ready,
    caps: Caps,
    cancel: &Cancel,
) -> Result<Run, Error> {
    let (stdin, task) =
        (data::feed(runner, pass.input, pass.is_raw())?, task(runner, pass, ready, caps)?);
    let expected = pass.answer.file.map(std::fs::File::open).transpose()?;
    Ok(runner.run(stdin, Task { expected, ..task }, cancel)?)
}

fn alone(worker: &mut Worker, pass: &Pass, caps: Caps, way: Way) -> Result<Attempt, Error> {
    let (job, ready) = (pass.job, pass.ready()?);
    let mut run = way(worker, pass, ready, caps)?;
    let drops_bom = job.build.made_from.as_ref().is_some_and(|it| it.language.drops_output_bom());
    if drops_bom && decode::has_bom(run.stdout.reader())? {
        let marked = std::mem::take(&mut run.stdout);
        io::copy(&mut decode::without_bom(marked.reader()), &mut run.stdout)?;
    }
    let words = &job.problem.languages.last_words;
    let exit_code = leaves::allowed_exit(&run, pass.case, job.subject.role, words);
    run.outcome.exit = exit_code.map_or(run.outcome.exit, |_| Exit::Code(0));
    let mut failure = verdict::failure(&run, ready, &job.build.limits, &caps, job);
    if let Some(failure) = failure.as_mut().filter(|it| it.verdict == Verdict::RuntimeError) {
        if let Some(fault) = driver_fault(worker, pass, &run, caps)? {
            *failure = Failure { verdict: Verdict::JudgeError, message: fault };
        } else if let Some(fault) = memory_check::fault(&run).filter(|_| pass.case.rules.sanitize) {
            failure.message = fault;
        }
    }
    Ok(Attempt {
        run,
        failure,
        ruling: None,
        rerun: false,
        later_pass: None,
        transcript: None,
        silent: false,
        exit_code: exit_code.unwrap_or(0),
    })
}

/// Why a crash is the driver's own, if it is: a right solution crashes on the case too. Where
/// there is none, only a name that the driver lacks is sure to be its fault.
fn driver_fault(
    worker: &mut Worker,
    pass: &Pass,
    crashed: &Run,
    caps: Caps,
) -> Result<Option<Message>, Error> {
    let (job, words) = (pass.job, &pass.job.problem.languages.last_words);
    let Some(driven) = job.build.made_from.as_ref().and_then(|it| it.driven.as_ref()) else {
        return Ok(None);
    };
    let stderr = pass.ready()?.renaming.clip(&crashed.stderr).kept();
    if let Some(why) = driven.own_exception(&String::from_utf8_lossy(&stderr)) {
        return Ok(Some(message!("driver-crashed", why)));
    }
    let Some((name, solver)) = driven.solver.as_ref().filter(|_| !job.submission.own) else {
        return Ok(None);
    };
    let control = job.control.get_or_init(|| {
        let (limits, sanitize) = job.build.made_with;
        let mut ready =
            worker.shared.builder.build(&Plan::of(solver.clone()), limits, sanitize).ready?;
        ready.program.files = job.problem.rules.files.clone();
        Some(ready)
    });
    let Some(run) =
        control.as_ref().map(|ready| run_once(worker, pass, ready, caps)).transpose()?
    else {
        return Ok(None);
    };
    let is_allowed = leaves::allowed_exit(&run, pass.case, Role::Submission, words).is_some();
    let has_crashed =
        run.outcome.stop.is_none() && run.outcome.exit != Exit::Code(0) && !is_allowed;
    Ok(has_crashed.then(|| message!("driver-crashed-with-solver", solver = name)))
}

fn against_interactor(worker: &mut Worker, pass: &Pass, caps: Caps) -> Result<Attempt, Error> {
    let (limits, ready, interactor) = (pass.job.build.limits, pass.ready()?, pass.checker(0)?);
    let mut dialogue = worker.with_runners(
        [&ready.program, &interactor.ready.program],
        |[own, other], cancel| {
            let (own_stdin, other_task) = interactor.task(other, pass, None)?;
            let rules = process::DialogueRules {
                own_stdin,
                program_failed: &|outcome| verdict::fails(outcome, &limits),
                settles: &|run| {
                    !interactor.ruling(run, pass).is_ok_and(|ruling| ruling.lets_it_finish())
                },
            };
            let own_task = task(own, pass, ready, caps)?;
            Ok(process::converse((own, own_task), (other, other_task), rules, cancel)?)
        },
    )?;
    let ruling = interactor.ruling(&dialogue.interactor, pass)?;
    // An interactor that sleeps through the end of its input kept the program waiting too.
    let asleep = [&dialogue.interactor, &dialogue.program]
        .iter()
        .all(|run| run.outcome.stop == Some(Stop::Wall));
    let failure = (ruling.lets_it_finish() || dialogue.program_failed_first && !asleep)
        .then(|| verdict::failure(&dialogue.program, ready, &limits, &caps, pass.job))
        .flatten();
    let stdout = dialogue.interactor.take_file(checker::OUTPUT).unwrap_or_default();
    Ok(Attempt {
        run: Run { stdout, ..dialogue.program },
        silent: dialogue.silent && failure.is_some(),
        ruling: failure.is_none().then_some(ruling),
        failure,
        rerun: false,
        later_pass: None,
        transcript: Some(dialogue.transcript),
        exit_code: 0,
    })
}

fn task(runner: &Runner, pass: &Pass, ready: &Ready, caps: Caps) -> io::Result<Task> {
    let rules = &pass.case.rules;
    let mut task = Task { arguments: rules.arguments.clone(), ..Task::new(caps) };
    for (name, path) in &rules.files {
        let file =
            data::given(name, path, leaves::is_verbatim(&pass.job.problem.rules, pass.case))?;
        task.given.push((name.clone(), data::feed(runner, &file, true)?));
    }
    if let Some(leaves) = &rules.leaves {
        task.taken.extend(leaves.files.iter().map(|file| file.0.clone()));
        task.further = if pass.job.subject.role == Role::Solver { 2 * MAX_CASE_FILES } else { 0 };
    }
    if pass.job.reads_relative_stdin {
        task.given.push(("dev/stdin".to_owned(), data::feed(runner, pass.input, pass.is_raw())?));
    }
    for (name, bytes) in
        ready.work_files.iter().filter(|file| rules.files.iter().all(|own| own.0 != file.0))
    {
        let mut feed = runner.feed(bytes.len() as u64)?;
        feed.write_all(bytes)?;
        task.given.push((name.clone(), feed));
    }
    Ok(task)
}
