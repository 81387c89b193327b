//! Finds an input that a submission fails on, and shrinks it.

mod document;
mod doubt;
mod edits;
pub mod examples;
mod growth;
mod plain_arguments;
pub mod search;
mod shrink;
mod simpler_arguments;
pub mod slowest;

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{
    Job, Judge, Loaded, Prepared, ProblemPrograms, Session, Settings, planning, readiness, setup,
    time_limit,
};
use crate::engine::description;
use crate::model::description::{Boldness, Description};
use crate::model::units::MIB;
use crate::model::{
    Case, Comparison, Error, Event, Exit, Invocation, Message, Problem, Programs, Role, Stage,
    Status, Submission, Verdict, reason,
};
use crate::system::{atomic, names};
use doubt::Examples;
use search::{FailedTry, Find, Provenance, Stress, Trial};
pub use shrink::shrink;
use slowest::Slowest;

#[derive(Serialize, Deserialize)]
pub struct StressRequest {
    pub problem: Option<PathBuf>,
    pub submission: Submission,
    /// Each of these three stands in place of the problem's own.
    pub reference: Option<Submission>,
    pub generators: Vec<Invocation>,
    pub validator: Option<Invocation>,
    pub seed: u32,
    pub search_time: Duration,
    pub shrink_time: Duration,
    /// The folder in which the failing input is kept as a case.
    pub save: Option<PathBuf>,
    pub settings: Settings,
}

pub struct Search {
    pub inputs: u64,
    pub elapsed: Duration,
    pub counterexample: Option<Counterexample>,
    pub status: Status,
    /// The description that was guessed, to make the inputs or to shrink one.
    pub guess: Option<Arc<Description>>,
    /// Without one, no output was checked.
    pub has_reference: bool,
}

pub struct Counterexample {
    pub find: Find,
    /// `None` if the seed would not find it again.
    pub seed: Option<u32>,
    pub provenance: Provenance,
    /// Why the problem may not allow the input. The submission is then not blamed for it.
    pub doubt: Option<Message>,
    pub comparison: Comparison,
    /// The lines and bytes of the input as it was generated.
    pub first_extent: (usize, usize),
    /// Whether shrinking came to its end. `None` if nothing could say which inputs are valid.
    pub is_shrunk: Option<bool>,
    pub saved: Result<Option<PathBuf>, Error>,
}

/// The submission's job comes first.
fn start<'a>(
    problem: &'a Prepared,
    request: &StressRequest,
    session: &Session,
) -> Result<(Judge, Vec<Job<'a>>), Error> {
    let mut planned =
        planning::solutions(problem, std::slice::from_ref(&request.submission), Role::Submission)?;
    if !problem.programs.solvers.is_empty() {
        planned.extend(planning::given_or_solvers(
            problem,
            &[],
            Role::Solver,
            message!("give-a-reference"),
        )?);
    }
    planned.extend(planning::tools(problem)?);
    let (judge, jobs) = setup::start(&planned, &request.settings, session)?;
    setup::require_built(&jobs[1..], session)
        .map_err(|error| Error { status: error.status.max(Status::CouldNotJudge), ..error })?;
    setup::require_built(&jobs[..1], session).map(|()| (judge, jobs))
}

/// Looks for the input on which the submission is slowest, in place of one that it fails on.
pub fn slowest(request: &StressRequest, session: &Session) -> Result<Slowest, Error> {
    let problem = prepare(request, session)?;
    if problem.programs.description.as_ref().is_some_and(|it| it.is_a_guess()) {
        return Err(message!("slowest-needs-bounds").into());
    }
    let (judge, jobs) = start(&problem, request, session)?;
    let programs = ProblemPrograms::new(&problem, &jobs);
    let (mut found, case) = slowest::search(
        &Stress::new(&judge, &programs, &jobs[0]),
        request.seed,
        request.search_time,
    )?;
    if let Some(folder) = &request.save {
        let answer = judge.on_first(1, |worker| {
            (!programs.solvers.is_empty()).then(|| programs.answer(worker, &case))
        });
        let answer = answer.into_iter().flatten().flatten().flatten().flatten().next();
        let saved = save(folder, "slowest", &found.input, answer.as_deref());
        found.saved = Some((
            saved.map_err(|error| Error::io(message!("step-save-case"), error))?,
            answer.is_some(),
        ));
    }
    Ok(found)
}

pub fn stress(request: &StressRequest, session: &Session) -> Result<Search, Error> {
    let problem = prepare(request, session)?;
    let ((judge, jobs), has_reference) =
        (start(&problem, request, session)?, !problem.programs.solvers.is_empty());
    let programs = ProblemPrograms::new(&problem, &jobs);
    let seen = Examples::of(&problem);
    let stress = Stress { examples: seen.as_ref(), ..Stress::new(&judge, &programs, &jobs[0]) };
    examples::outside_description(&programs).into_iter().for_each(|it| session.warn(it));
    if let Err(fault) = examples::check_reference(&judge, &programs) {
        // Beside a generator, the cases may be mere notes of the user's.
        match stress.generators.iter().all(|it| it.is_description()) {
            true => return Err(Error::unavailable(fault)),
            false => session.warn(fault),
        }
    }
    let (start, stage) = (Instant::now(), session.stage(Stage::Searching, None));
    jobs[0].inquiries.store(0, Relaxed);
    let stored = stress.stored(request.seed, request.search_time / 3);
    let wider = if seen.is_some() { wider_problems(&problem) } else { Vec::new() };
    let wider = Vec::from_iter(wider.iter().map(|it| ProblemPrograms::new(it, &jobs)));
    let wider = Vec::from_iter(wider.iter().map(|it| Stress::new(&judge, it, &jobs[0])));
    // Each wider search gets a sixth of the time.
    let until = |later: usize| {
        (request.search_time * (6 - later as u32) / 6).saturating_sub(start.elapsed())
    };
    let found = stored
        .map_or_else(|| stress.search(request.seed, until(wider.len())), |found| Ok(Some(found)))?;
    let doubtful = stress.first_doubtful.lock().unwrap_or_else(PoisonError::into_inner).take();
    let mut found = found.map(|it| (&stress, it)).or(wider.first().zip(doubtful));
    let mut inputs = stress.tries.load(Relaxed);
    for (at, stress) in wider.iter().enumerate().filter(move |_| inputs > 0) {
        if found.is_none() {
            stress.tries.store(inputs, Relaxed);
            found =
                stress.search(request.seed, until(wider.len() - at - 1))?.map(|it| (stress, it));
            inputs = stress.tries.load(Relaxed);
        }
    }
    let elapsed = start.elapsed();
    session.tell(Event::Searched { inputs, elapsed_ms: elapsed.as_millis() as u64 });
    drop(stage);
    stress.warnings().into_iter().for_each(|warning| session.warn(warning));
    if found.is_none() && inputs == 0 && !session.cancel.is_set() {
        let refusal =
            stress.first_refusal.get().map(|fault| message!("every-input-refused", fault));
        return Err(Error::unavailable(refusal.unwrap_or(message!("reference-solved-nothing"))));
    }
    let counterexample =
        found.map(|(stress, found)| conclude(stress, found, seen.as_ref(), request)).transpose()?;
    let is_blamed = counterexample.as_ref().is_some_and(|it| it.doubt.is_none());
    let status = if is_blamed { Status::Failed } else { Status::Passed };
    let status = if session.cancel.is_set() { Status::Interrupted } else { status };
    Ok(Search {
        inputs,
        elapsed,
        counterexample,
        status,
        guess: stress.guess.get().cloned(),
        has_reference,
    })
}

/// The problem as the request amends it, with only its first solver and its seeded generators.
fn prepare(request: &StressRequest, session: &Session) -> Result<Prepared, Error> {
    let settings = &request.settings;
    let mut problem = match &request.problem {
        None if !settings.cases.is_empty() => return Err(message!("case-without-problem").into()),
        None => {
            Prepared::new(Problem { id: "stress".into(), ..Problem::default() }, settings, session)?
        }
        Some(name) => {
            let loaded = Loaded::read(name, session)?;
            loaded.only()?;
            match settings.cases.is_empty() {
                true => loaded.prepare(settings, session)?.remove(0),
                false => loaded.select(name, settings, session)?.remove(0),
            }
        }
    };
    if let Some(reference) = &request.reference {
        problem.programs.solvers = vec![reference.clone()];
    }
    planning::keep_usable_solvers(&mut problem);
    description::attach(&mut problem)?;
    let Programs { solvers, validators, generators, description, .. } = &mut problem.programs;
    solvers.truncate(1);
    if let Some(validator) = &request.validator {
        *validators = vec![validator.clone()];
    }
    if !request.generators.is_empty() {
        *generators = request.generators.iter().cloned().map(with_seed).collect();
    }
    keep_seeded(generators);
    if generators.is_empty() && description.is_none() {
        let examples = example_inputs(&problem.cases, problem.build_rules.function.is_some());
        if examples.is_empty() || problem.cases.iter().any(|case| case.rules.leaves.is_some()) {
            return Err(message!("no-generator").into());
        }
        *description = Some(Arc::new(Description::guess(&examples, Boldness::FromExamples)?));
    }
    if let Some(description) = description.as_ref().filter(|_| request.generators.is_empty()) {
        description.generate(0, 1)?;
        generators.push(Invocation::of_description());
    }

    readiness::require_checker(&problem)?;
    time_limit::infer(&mut problem, session)?;
    if let Some(folder) = &request.save {
        let (made, path) = (std::fs::create_dir_all(folder), names::readable(folder));
        made.map_err(|error| message!("save-folder-not-made", path, reason = reason(&error)))?;
    }
    Ok(problem)
}

fn example_inputs(cases: &[Case], are_arguments: bool) -> Vec<Vec<u8>> {
    let plain =
        |it: Vec<u8>| if are_arguments { plain_arguments::from_json(&it) } else { Some(it) };
    description::examples(cases).into_iter().filter_map(plain).collect()
}

/// `problem` with each guess that goes further beyond its examples.
fn wider_problems(problem: &Prepared) -> Vec<Prepared> {
    let examples = example_inputs(&problem.cases, problem.build_rules.function.is_some());
    let mut guesses = Vec::from_iter(
        [Boldness::Wider, Boldness::Widest]
            .into_iter()
            .flat_map(|it| Description::guess(&examples, it)),
    );
    guesses.dedup_by(|a, b| a.text == b.text);
    let with = |guess| {
        let mut problem = problem.clone();
        problem.programs.description = Some(Arc::new(guess));
        problem
    };
    guesses.into_iter().map(with).collect()
}

/// `problem` with its first solver, and with only its own ways of making inputs. Nothing is guessed.
pub fn searchable(problem: &Prepared) -> Result<Prepared, Error> {
    let mut problem = problem.clone();
    planning::keep_usable_solvers(&mut problem);
    description::attach(&mut problem)?;
    let Programs { solvers, generators, description, .. } = &mut problem.programs;
    solvers.truncate(1);
    keep_seeded(generators);
    generators.extend(description.as_ref().map(|_| Invocation::of_description()));
    match solvers.is_empty() || generators.is_empty() {
        true => Err(message!("not-searchable").into()),
        false => Ok(problem),
    }
}

fn keep_seeded(generators: &mut Vec<Invocation>) {
    generators.retain(|generator| generator.uses("{seed}") && !generator.is_description());
    // A recipe that fixes its size makes one family of cases; those that do not can reach them all.
    if generators.iter().any(|generator| generator.uses("{size}")) {
        generators
            .retain(|generator| generator.uses("{size}") || generator.program.path().is_some());
    }
}

fn with_seed(mut generator: Invocation) -> Invocation {
    match generator.program.path() {
        _ if generator.uses("{seed}") => {}
        Some(_) => generator.arguments.push("{seed}".into()),
        // First, so that the user's own options win.
        None => {
            drop(generator.arguments.splice(..0, ["--seed={seed}".into(), "--size={size}".into()]))
        }
    }
    generator
}

fn conclude(
    stress: &Stress,
    FailedTry { seed, provenance, trial }: FailedTry,
    examples: Option<&Examples>,
    request: &StressRequest,
) -> Result<Counterexample, Error> {
    let recipe = if let Provenance::Recipe(recipe) = &provenance { Some(recipe) } else { None };
    let find = match trial {
        Trial::Failed(find) if find.record.verdict != Verdict::JudgeError => *find,
        Trial::Failed(find) => {
            return Err(Error::unavailable(
                find.record.message.unwrap_or(Verdict::JudgeError.name()),
            ));
        }
        Trial::Unusable(fault) => {
            return Err(Error::unavailable(message!(
                "with-recipe",
                fault,
                recipe = recipe.map(Invocation::as_a_command)
            )));
        }
        Trial::Passed | Trial::TooHard | Trial::Refused => {
            unreachable!("a search ends only on an input that does not pass")
        }
    };
    let (problem, first_extent) = (stress.programs.problem, find.extent());
    let unrepeatable = recipe.filter(|it| it.program.builtin().is_none() && !stress.repeats(it));
    if let Some(recipe) = unrepeatable.map(Invocation::to_string) {
        stress.judge.session.warn(message!("seed-ignored", recipe));
    }
    let time = if request.settings.fail_fast { Duration::ZERO } else { request.shrink_time };
    let (mut find, is_shrunk) = shrink(stress, find, time);
    if matches!(find.outcome.exit, Exit::Crash(..)) && find.record.verdict == Verdict::RuntimeError
    {
        stress.submission.inquiries.store(1, Relaxed);
        let again = stress
            .judge
            .on_first(1, |worker| stress.trial(worker, find.input.clone(), false))
            .pop();
        if let Some(Ok(Trial::Failed(again))) = again {
            find.record.hint = again.record.hint;
        }
    }
    // The solution has failed one of the problem's own cases, whatever became of it in shrinking.
    let doubt = examples.filter(|_| recipe.is_some()).and_then(|it| find.doubt(it));
    // As a case, it would blame the submission from then on.
    let saved = request
        .save
        .as_ref()
        .filter(|_| doubt.is_none())
        .map(|folder| save(folder, &format!("stress-{seed}"), &find.input, find.answer.as_deref()))
        .transpose();
    if request.save.is_some() && doubt.is_some() {
        stress.judge.session.warn(message!("doubtful-input-unsaved"));
    }
    let text = |bytes: &[u8]| {
        str::from_utf8(bytes).ok().filter(|text| text.len() as u64 <= MIB).map(str::to_owned)
    };
    stress.judge.session.tell(Event::Counterexample {
        seed,
        verdict: find.record.verdict,
        message: find.record.message.clone(),
        input: text(&find.input),
        answer: find.answer.as_deref().and_then(text),
        guessed: stress.guess.get().is_some(),
        doubt: doubt.clone(),
        saved: saved.iter().flatten().next().map(names::readable),
    });
    Ok(Counterexample {
        find,
        seed: unrepeatable.is_none().then_some(seed),
        provenance,
        doubt,
        comparison: problem.rules.comparison,
        first_extent,
        is_shrunk,
        saved: saved.map_err(|error| Error::io(message!("step-save-case"), error)),
    })
}

/// Takes a name that starts with `stem` and is free, or that already holds this very case.
pub fn save(
    folder: &Path,
    stem: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> std::io::Result<PathBuf> {
    for number in 1.. {
        let path = folder.join(if number == 1 {
            format!("{stem}.in")
        } else {
            format!("{stem}-{number}.in")
        });
        let out = path.with_extension("out");
        let holds =
            |path: &Path, content: &[u8]| std::fs::read(path).is_ok_and(|bytes| bytes == content);
        if holds(&path, input) && answer.is_none_or(|it| holds(&out, it)) {
            return Ok(path);
        }
        if [&path, &out, &path.with_extension("ans")]
            .iter()
            .all(|it| it.symlink_metadata().is_err())
        {
            answer.map_or(Ok(()), |it| atomic::create(&out, it))?;
            return atomic::create(&path, input).map(|()| path);
        }
    }
    unreachable!("there is always another number")
}
