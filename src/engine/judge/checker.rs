//! Rules on an output: by the comparison, or by running the problem's checkers.

use std::collections::HashSet;
use std::io::{self, Read, Write};

use super::{Job, Worker, data, verdict};
use crate::engine::build::{Build, Ready};
use crate::model::compare::{self, Open};
use crate::model::protocol::{
    self, JUDGE_MESSAGE, MULTIPLIER, NEXT_PASS, SCORE, Said, TEAM_MESSAGE,
};
use crate::model::{
    Case, Comparison, Credit, Data, Error, Exit, Invocation, Message, Mismatch, Mode, Protocol,
    Verdict, visible,
};
use crate::system::decode;
use crate::system::process::{self, Feed, Run, Runner, Spool, Task};

const INPUT: &str = "case.in";
const ANSWER: &str = "case.ans";
pub const OUTPUT: &str = "case.out";
const MESSAGE_BYTES: u64 = 16 * 1024;
const MESSAGE_CHARACTERS: usize = 300;

pub struct Ruling {
    /// `AC`, `WA` or `JE`.
    pub verdict: Verdict,
    pub credit: Option<Credit>,
    pub message: Option<Message>,
    /// All that the checker said, where `message` has only the start.
    pub remarks: Option<String>,
    /// In place of `message` for a student, where that is meant for staff.
    pub student_message: Option<String>,
    pub mismatch: Option<Mismatch>,
    /// The file that it is about, if it is not the output.
    pub mismatched_file: Option<String>,
    pub(super) next_input: Option<Vec<u8>>,
}

/// What an output is ruled on by.
#[derive(Clone, Copy)]
pub struct Answer<'a, 'o> {
    pub open: Open<'a, 'o>,
    /// Where it is known already.
    pub size: Option<u64>,
    /// A large file that holds it byte for byte.
    pub file: Option<&'a std::path::Path>,
}

impl<'a, 'o> Answer<'a, 'o> {
    pub fn new(open: Open<'a, 'o>) -> Self {
        Self { open, size: None, file: None }
    }
}

/// One run of a submission on a case.
pub struct Pass<'a, 'o> {
    pub job: &'a Job<'a>,
    pub case: &'a Case,
    pub input: &'a Data,
    pub answer: Answer<'a, 'o>,
    /// Counted from 1.
    pub number: u32,
}

/// A checker or an interactor, built.
pub struct Checker<'a> {
    pub ready: &'a Ready,
    invocation: &'a Invocation,
    build: &'a Build,
    is_interactor: bool,
}

impl Ruling {
    pub(super) fn new(verdict: Verdict, message: Option<Message>) -> Self {
        Self {
            verdict,
            credit: None,
            message,
            remarks: None,
            student_message: None,
            mismatch: None,
            mismatched_file: None,
            next_input: None,
        }
    }

    /// Whether the submission stands to gain anything, so that its own end still matters.
    pub(super) fn lets_it_finish(&self) -> bool {
        self.verdict == Verdict::Accepted || self.credit.is_some()
    }
}

impl<'a> Pass<'a, '_> {
    pub fn ready(&self) -> io::Result<&'a Ready> {
        self.job.build.ready.as_ref().ok_or_else(|| io::Error::from(message!("not-built")))
    }

    /// What a checker wrote for the next pass goes on byte for byte.
    pub fn is_raw(&self) -> bool {
        self.job.problem.rules.raw || self.number > 1
    }

    pub fn checker(&self, index: usize) -> io::Result<Checker<'a>> {
        let (checking, build) = (&self.job.problem.rules.checking, &self.job.checkers[index]);
        let built = build.ready.as_ref().zip(checking.programs().nth(index));
        let (ready, invocation) =
            built.ok_or_else(|| io::Error::from(message!("checker-not-built")))?;
        Ok(Checker {
            ready,
            invocation,
            build,
            is_interactor: index == 0 && checking.interactor.is_some(),
        })
    }
}

/// Whether `output` is right, given that `answer` is.
pub fn rule(
    worker: &mut Worker,
    job: &Job,
    case: &Case,
    answer: Open,
    output: &Spool,
) -> Result<Ruling, Error> {
    rule_on(
        worker,
        &Pass { job, case, input: &case.input, answer: Answer::new(answer), number: 1 },
        output,
    )
}

pub fn rule_on(worker: &mut Worker, pass: &Pass, output: &Spool) -> Result<Ruling, Error> {
    let problem = pass.job.problem;
    let mut ruling = None::<Ruling>;
    if pass.case.rules.leaves.as_ref().is_some_and(|leaves| leaves.any_output) {
        return Ok(Ruling::new(Verdict::Accepted, None));
    }
    for index in usize::from(problem.rules.checking.interactor.is_some())..pass.job.checkers.len() {
        let checker = pass.checker(index)?;
        let run = worker.with_runners([&checker.ready.program], |[runner], cancel| {
            let (stdin, task) = checker.task(runner, pass, Some(output))?;
            Ok(runner.run(stdin.map_or_else(|| runner.feed(0), Ok)?, task, cancel)?)
        })?;
        let own = checker.ruling(&run, pass)?;
        if own.verdict != Verdict::Accepted {
            return Ok(own);
        }
        ruling.get_or_insert(own);
    }
    if let Some(ruling) = ruling {
        return Ok(ruling);
    }
    // Every comparison but a pattern's passes a text that is the answer itself.
    let comparison = problem.rules.comparison_for(pass.case);
    if pass.answer.file.is_some() && output.is_as_expected() && comparison.mode != Mode::Regex {
        return Ok(Ruling::new(Verdict::Accepted, None));
    }
    Ok(compared(comparison, pass.answer.open, output)?)
}

pub(super) fn compared(comparison: Comparison, answer: Open, output: &Spool) -> io::Result<Ruling> {
    let by = |comparison| {
        let Some(mismatch) = compare::mismatch(comparison, answer, &|| Ok(output.reader()))? else {
            return io::Result::Ok(Ruling::new(Verdict::Accepted, None));
        };
        let message = Some(compare::describe(&mismatch, comparison));
        Ok(Ruling { mismatch: Some(mismatch), ..Ruling::new(Verdict::WrongAnswer, message) })
    };
    let forgiving = by(comparison)?;
    let share = comparison.format_credit.filter(|&it| it < 1.0 && forgiving.mismatch.is_none());
    let Some(share) = share else { return Ok(forgiving) };
    let mut strict = by(comparison.for_full_marks())?;
    if let Some(difference) = strict.message.take() {
        let percent = (share * 1e4).round() / 100.0;
        strict.message = Some(message!("format-credit", percent, difference));
        strict.credit = Some(Credit::Share(share));
    }
    Ok(strict)
}

impl Checker<'_> {
    /// With its stdin, unless that is the submission's output or nothing.
    pub fn task(
        &self,
        runner: &Runner,
        pass: &Pass,
        output: Option<&Spool>,
    ) -> io::Result<(Option<Feed>, Task)> {
        let input = || data::feed(runner, pass.input, pass.is_raw());
        let mut answer = runner.feed(pass.case.answer.as_ref().map_or(0, data::size))?;
        let trims = pass.job.problem.rules.checking.trims;
        match pass.job.problem.rules.raw {
            _ if trims => data::copy_trimmed((pass.answer.open)()?, &mut answer)?,
            true => io::copy(&mut (pass.answer.open)()?, &mut answer).map(drop)?,
            false => decode::copy_with_lf((pass.answer.open)()?, &mut answer)?,
        }
        let copy = |output: &Spool| {
            let mut feed = runner.feed(output.length())?;
            match trims {
                true => data::copy_trimmed(output.reader(), &mut feed).map(|()| feed),
                false => io::copy(&mut output.reader(), &mut feed).map(|_| feed),
            }
        };
        let mut output = output.map(copy).transpose()?;
        let mut task = Task::new(self.build.limits.caps(0));
        task.given = vec![(INPUT.to_owned(), input()?), (ANSWER.to_owned(), answer)];
        let (stdin, files, taken): (_, &[&str], &[&str]) =
            match (pass.job.problem.rules.checking.protocol, self.is_interactor) {
                (Protocol::Testlib, _) => (None, &[INPUT, OUTPUT, ANSWER], &[OUTPUT]),
                // The work folder itself is the one for feedback.
                (Protocol::Kattis, _) => (
                    output.take(),
                    &[INPUT, ANSWER, ""],
                    &[JUDGE_MESSAGE, TEAM_MESSAGE, SCORE, MULTIPLIER, NEXT_PASS],
                ),
                (Protocol::Cms, false) => (None, &[INPUT, ANSWER, OUTPUT], &[]),
                (Protocol::Cms, true) => {
                    task.given.push(("input.txt".to_owned(), input()?));
                    let pipes = process::DIALOGUE_PIPES.as_ref();
                    (Some(input()?), pipes.ok_or(message!("cms-interactor-on-windows"))?, &[])
                }
            };
        task.given.extend(output.map(|output| (OUTPUT.to_owned(), output)));
        let shown =
            pass.job.build.sources().iter().filter(|_| pass.job.problem.rules.shows_sources);
        let mut taken_names = HashSet::from([INPUT, ANSWER, OUTPUT]);
        for source in shown {
            let name = source.shown.rsplit('/').next().unwrap_or_default();
            if taken_names.insert(name) && !taken.contains(&name) {
                let mut feed = runner.feed(source.text.len() as u64)?;
                feed.write_all(source.text.as_bytes())?;
                task.given.push((name.to_owned(), feed));
            }
        }
        // Whole paths, since a `run` script may change its folder.
        let paths =
            files.iter().map(|file| runner.work_folder().join(file).to_string_lossy().into_owned());
        let [own, of_case] = [&self.invocation.arguments, &pass.case.rules.checker_arguments]
            .map(|words| words.iter().cloned());
        task.arguments = paths.chain(own).chain(of_case).collect();
        task.taken = taken.iter().map(|&name| name.to_owned()).collect();
        task.resume = (pass.number > 1).then(|| vec![NEXT_PASS.to_owned()]);
        Ok((stdin, task))
    }

    pub fn ruling(&self, run: &Run, pass: &Pass) -> io::Result<Ruling> {
        let checking = &pass.job.problem.rules.checking;
        let file = |name: &str| run.files.iter().find(|file| file.0 == name).map(|file| &file.1);
        let stderr =
            String::from_utf8_lossy(&self.ready.renaming.clip(&run.stderr).kept()).into_owned();
        let limits = &self.build.limits;
        let reply = match (run.outcome.stop, run.outcome.exit) {
            (None, Exit::Code(code)) => {
                let said = Said {
                    code,
                    stdout: &start_of(&run.stdout),
                    stderr: &stderr,
                    file: &|name| file(name).map(start_of),
                    sources: &Vec::from_iter(
                        self.build.sources().iter().map(|source| source.shown.as_str()),
                    ),
                    crash: &pass.job.problem.languages.last_words.crash,
                };
                protocol::decode(checking.protocol, pass.case.rules.scores, checking.out_of, &said)
            }
            _ => Err(verdict::failure(run, self.ready, limits, &limits.caps(0), pass.job)
                .map_or(message!("checker-crashed"), |failure| failure.message)),
        };
        let next = file(NEXT_PASS);
        let reply = reply.and_then(|reply| match next {
            Some(_) if !reply.accepted => Err(message!("pass-after-rejection")),
            Some(_) if pass.number >= checking.passes => {
                Err(message!("too-many-passes", pass = pass.number + 1, passes = checking.passes))
            }
            _ => Ok(reply),
        });
        let kind = message!("checking-program", is_interactor = self.is_interactor);
        let reply = match reply {
            Ok(reply) => reply,
            Err(why) => {
                let said = file(JUDGE_MESSAGE).map(start_of).unwrap_or_default() + &stderr;
                let ruling =
                    Ruling::new(Verdict::JudgeError, Some(message!("checker-failed", kind, why)));
                return Ok(Ruling {
                    remarks: Some(said).filter(|said| !said.trim().is_empty()),
                    ..ruling
                });
            }
        };
        let (words, is_cut) = one_line(&reply.message);
        let words = match words.is_empty() {
            true if reply.accepted || reply.credit.is_some() => None,
            true => Some(message!("checker-rejected", kind)),
            false => Some(protocol::phrase(checking.protocol, words)),
        };
        let earned = reply.credit.filter(|_| !reply.accepted).map(|credit| match credit {
            Credit::Share(share) => {
                message!("share-of-case", percent = (share * 1e4).round() / 100.0)
            }
            Credit::Points(points) => message!("scored", points),
        });
        let message = earned
            .into_iter()
            .chain(words)
            .reduce(|fault, said| message!("with-checker-words", fault, said));
        Ok(Ruling {
            credit: reply.credit,
            remarks: is_cut.then_some(reply.message),
            student_message: (checking.protocol == Protocol::Kattis)
                .then(|| one_line(&file(TEAM_MESSAGE).map(start_of).unwrap_or_default()).0),
            next_input: next.map(|file| data::whole(file.reader())).transpose()?,
            ..Ruling::new(
                if reply.accepted { Verdict::Accepted } else { Verdict::WrongAnswer },
                message,
            )
        })
    }
}

/// Safe to print, and whether it had to be cut short.
fn one_line(text: &str) -> (String, bool) {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let start: String = line.chars().take(MESSAGE_CHARACTERS).collect();
    let is_cut = start.len() < line.len();
    (visible(start) + if is_cut { "…" } else { "" }, is_cut)
}

fn start_of(text: &Spool) -> String {
    let mut bytes = Vec::new();
    let _ = text.reader().take(MESSAGE_BYTES).read_to_end(&mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}
