//! Makes a loaded problem ready to judge: refuses one that lacks something, and works out what a
//! package leaves to be worked out.

use std::sync::Arc;
use std::time::Duration;

use super::engine::{self, Engine};
use super::options::Options;
use super::progress::Progress;
use super::{Console, Error, submissions};
use crate::engine::build::{Cache, CacheEntry};
use crate::engine::judge::{GiveUp, Job, Role, data};
use crate::engine::{ProblemPrograms, derive, labels};
use crate::model::units::{self, GIB};
use crate::model::{Format, Inference, Problem, Record, Submission, some_of};
use crate::render::paint::{DIM, paint};
use crate::render::terminal::Verbosity;
use crate::render::words;
use crate::system::files::names;
use crate::system::machine;
use crate::system::process::Cancel;

pub struct Preparer<'a> {
    pub options: &'a Options,
    pub cancel: &'a Cancel,
    pub console: &'a Console,
}

impl Preparer<'_> {
    /// Afterwards every case has its input and its answer, and there is a time limit.
    pub fn for_judging(&self, problem: &mut Problem) -> Result<(), Error> {
        if problem.format != Format::Own
            && problem.solvers.is_empty()
            && problem.cases.iter().any(|case| case.answer.is_none())
        {
            return Err(Error::BadInput(format!(
                "{} lacks answers, and has no reference solution to make them",
                problem.id
            )));
        }
        self.complete(problem)?;
        require_answers(problem, self.console)
    }

    /// Leaves the data of a problem in our own format as it is, since that is for `regen` to make.
    pub fn complete(&self, problem: &mut Problem) -> Result<(), Error> {
        require_checker(problem)?;
        if problem.format != Format::Own && problem.cases.iter().any(derive::is_incomplete) {
            self.make_data(problem)?;
        }
        self.time_limit(problem)
    }

    pub fn time_limit(&self, problem: &mut Problem) -> Result<(), Error> {
        let Some(inference) = problem.inference.take() else { return Ok(()) };
        let note = self.infer(problem, inference)?;
        let (micros, reason) = note.split_once(' ').unwrap_or_default();
        problem.limits.time = Duration::from_micros(micros.parse().unwrap_or_default());
        if self.console.view.verbosity > Verbosity::Quiet {
            let limit = units::time_limit(problem.limits.time);
            let note =
                format!("{} states no time limit; it is {limit} here, since {reason}", problem.id);
            self.console.aside(&paint(DIM, crate::model::text::visible(note)));
        }
        Ok(())
    }

    /// The limit in microseconds, and then the reason for it.
    fn infer(&self, problem: &Problem, inference: Inference) -> Result<String, Error> {
        let mut timed = Problem { time_scale: None, ..problem.clone() };
        timed.limits.time = derive::GENEROUS;
        timed.cases.append(&mut timed.left_out);
        timed.cases.sort_by(|a, b| a.name.cmp(&b.name));
        let languages = submissions::languages(&timed)?;
        let solutions =
            timed.labelled.iter().filter(|label| label.timed).map(|label| label.submission.clone());
        let solutions: Vec<_> = solutions
            .filter(|solution| {
                submissions::obstacle(&timed, solution, Role::Submission, &languages).is_none()
            })
            .collect();
        let unknown = || {
            Error::BadInput(format!(
                "{} states no time limit, and has no accepted solution that passes here to work one out from; give --time-limit",
                problem.id
            ))
        };
        if solutions.is_empty() {
            return Err(unknown());
        }
        let entries = submissions::entries(&timed, &solutions, Role::Submission, "")?;
        let purpose = format!("time limit {inference:?} {}", machine::cpu_model());
        let (key, cache) = (
            derive::key(&purpose, &entries, &timed.cases)?,
            engine::open_cache(true, self.console)?,
        );
        if let Some(kept) = cache.get(&key) {
            return Ok(kept.note);
        }
        let engine = Engine::new(&entries, self.options, self.cancel, self.console)?;
        let jobs = engine.build(&entries, false, self.console);
        let progress = Progress::new(self.console, jobs.len() * timed.cases.len());
        let records = engine.judge.judge(
            &Vec::from_iter(&jobs),
            GiveUp::AfterThreeTimeouts,
            |_| false,
            |event| progress.follow(&event),
        );
        drop(progress);
        if self.cancel.is_set() {
            return Err(crate::model::Error::interrupted().into());
        }
        let label = |record: &Record| {
            timed.labelled.iter().find(|label| label.submission.name == record.submission)
        };
        let sound: Vec<_> = records
            .iter()
            .filter(|record| {
                label(record).is_some_and(|label| labels::unmet(label, record).is_none())
            })
            .cloned()
            .collect();
        let Some((limit, solution, took)) = derive::time_limit(inference, &sound) else {
            engine::report_unbuilt(jobs.first(), self.cancel, self.console)?;
            let broken = records
                .iter()
                .find(|record| record.status() == "error")
                .map(|record| words::line_or_blank(&record.message()));
            return Err(broken.map_or_else(unknown, Error::Unavailable));
        };
        let note = format!(
            "{} {solution} takes {}, times {} and rounded up",
            limit.as_micros(),
            units::time(took),
            inference.factor
        );
        let _ = cache.draft().and_then(|draft| cache.publish(draft, &key, &note));
        Ok(note)
    }

    /// If a reference cannot do it, the next is tried.
    fn make_data(&self, problem: &mut Problem) -> Result<(), Error> {
        let mut maker = Problem { validators: Vec::new(), ..problem.clone() };
        (maker.limits.time, maker.limits.memory) =
            (derive::GENEROUS, maker.limits.memory.max(2 * GIB));
        maker.limits.output = Some(GIB);
        maker.generators = maker.cases.iter().filter_map(|case| case.recipe.clone()).collect();
        submissions::keep_usable_solvers(&mut maker)?;
        let cache = engine::open_cache(true, self.console)?;
        let needs_one =
            !maker.solvers.is_empty() && maker.cases.iter().any(|case| case.answer.is_none());
        let references =
            if needs_one { maker.solvers.iter().map(Some).collect() } else { vec![None] };
        let mut entries = submissions::tools(&maker)?;
        if references[0].is_some() {
            entries.extend(submissions::entries(&maker, &[], Role::Solver, "")?);
        }
        let key = derive::key(
            "data",
            &entries,
            maker.cases.iter().filter(|case| derive::is_incomplete(case)),
        )?;
        let mut made = cache.get(&key).ok_or(None);
        for reference in references {
            made = match made {
                Err(first @ (None | Some(Error::Unavailable(_)))) => self
                    .make_with(&maker, reference, &cache, &key)
                    .map_err(|error| first.or(Some(error))),
                settled => settled,
            };
        }
        let made = made.map_err(|error| {
            error
                .filter(|_| !self.cancel.is_set())
                .unwrap_or(crate::model::Error::interrupted().into())
        })?;
        derive::attach(problem, &made);
        problem.folders.push(made.files.clone());
        problem.holds.push(Arc::new((made, cache)));
        Ok(())
    }

    fn make_with(
        &self,
        maker: &Problem,
        reference: Option<&Submission>,
        cache: &Cache,
        key: &str,
    ) -> Result<CacheEntry, Error> {
        let mut entries = submissions::tools(maker)?;
        if let Some(reference) = reference {
            entries.extend(submissions::entries(
                maker,
                std::slice::from_ref(reference),
                Role::Solver,
                "",
            )?);
        }
        let engine = Engine::new(&entries, self.options, self.cancel, self.console)?;
        let jobs = engine.build(&entries, false, self.console);
        let failed = |why: String| {
            Error::Unavailable(format!("could not make the cases of {}: {why}", maker.id))
        };
        if let Some(why) = jobs.iter().find_map(why_unbuilt) {
            return Err(failed(why));
        }
        let unwritable = |error| {
            Error::Io(format!("keep the cases in {}", names::readable(cache.root())), error)
        };
        let draft = cache.draft().map_err(unwritable)?;
        let progress = Progress::new(
            self.console,
            maker.cases.iter().filter(|case| derive::is_incomplete(case)).count(),
        );
        let made =
            derive::make(&engine.judge, &ProblemPrograms::new(maker, &jobs), &draft, |case| {
                progress.working_on(|| format!("making {}", case.name));
                progress.step(false);
            });
        made?.map_err(|why| failed(why.into()))?;
        cache.publish(draft, key, "").map_err(unwritable)
    }
}

fn why_unbuilt(job: &Job) -> Option<String> {
    job.build.record.failure_in_a_line().map(|why| format!("{}: {why}", job.submission.name))
}

pub fn require_checker(problem: &Problem) -> Result<(), Error> {
    problem.unchecked.as_ref().map_or(Ok(()), |why| {
        Err(Error::BadInput(format!(
            "{} cannot be judged: {why}; supply one with --checker or --interactor",
            problem.id
        )))
    })
}

fn require_answers(problem: &Problem, console: &Console) -> Result<(), Error> {
    let unmade = problem.cases.iter().filter(|case| {
        case.recipe.is_some() && case.input.path().is_some_and(|path| !path.exists())
    });
    if let unmade @ [_, ..] = &unmade.map(|case| case.name.clone()).collect::<Vec<_>>()[..] {
        return Err(Error::BadInput(format!(
            "{}: the recipes for {} have not been run; run `grader regen`",
            problem.id,
            some_of(unmade)
        )));
    }
    let unanswered = problem.cases.iter().filter(|case| case.answer.is_none());
    let inputs: Vec<_> =
        unanswered.filter_map(|case| case.input.path()).map(names::readable).collect();
    if !inputs.is_empty() {
        return Err(Error::BadInput(format!(
            "no answer for {}; add a .out or .ans file of the same name, or let `grader regen` write it",
            some_of(&inputs)
        )));
    }
    let mut answers = problem.cases.iter().chain(&problem.left_out).flat_map(|case| &case.answer);
    if !problem.checking.is_custom() && answers.all(|answer| data::size(answer) == 0) {
        console.warn(format_args!(
            "every answer of {} is empty, so a program that prints nothing passes",
            problem.id
        ));
    }
    Ok(())
}
