//! Finds a small failing input for each student who failed a hidden case, and who else fails it.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::intake::Work;
use super::judging::{self, BATCH};
use super::request::ClassRequest;
use crate::engine::judge::{data, job};
use crate::engine::stress::search::{Find, Stress, Trial, words_digest};
use crate::engine::{
    Job, Judge, Planned, Prepared, ProblemPrograms, Session, planning, setup, stress,
};
use crate::formats::log::lines::Searched;
use crate::formats::log::{Class, Judged, Log, LogLine, ProblemEntry, Shard};
use crate::model::{Counterexample, Error, Event, Role, Stage, Verdict, visible_lines};
use crate::system::Digest;

/// A longer input teaches nothing.
const INPUT_BYTES: usize = 1000;
const ANSWER_BYTES: usize = 1000;
/// Every failing program is tried on so many of the inputs that were found most often.
const SHARED_INPUTS: usize = 20;

struct Search<'a> {
    judge: &'a Judge,
    programs: ProblemPrograms<'a>,
    hidden: HashSet<String>,
    budget: Duration,
    sanitize: bool,
    session: &'a Session,
}

type Failing<'a> = (&'a Planned<'a>, Searched);

/// A problem on which none can be found gets a warning, since the grades do not depend on them.
pub fn find(
    request: &ClassRequest,
    problems: &[Prepared],
    (class, work): (&Class, &Work),
    log: &mut Log,
    session: &Session,
) -> Result<(), Error> {
    let Some(budget) = request.counterexamples else { return Ok(()) };
    let share = class.work(request.shard.unwrap_or(Shard::WHOLE));
    // The events of a search would be taken for those of `grader stress`.
    let muted = Session { listener: Arc::new(|_| {}), ..session.clone() };
    let (cache, jobs) = (setup::open_cache(true, &muted)?, request.settings.jobs());
    let judge = judging::start(request, problems, cache, jobs, &muted)?;
    let _stage = session.stage(Stage::Searching, None);
    for (index, (problem, entry)) in problems.iter().zip(&class.problems).enumerate() {
        let fails =
            |it: &&(&str, usize)| it.1 == index && fails_hidden(&log.results.judged, it.0, entry);
        let keys = Vec::from_iter(share.iter().filter(fails).map(|it| it.0));
        if keys.is_empty() {
            continue;
        }
        let searched = stress::searchable(problem).and_then(|problem| {
            let mut planned =
                planning::solutions(&problem, &problem.programs.solvers, Role::Solver)?;
            planned.extend(planning::tools(&problem)?);
            let (cases, tools) = (entry.cases_digest(), tools_digest(&problem, &planned));
            let mut failing = Vec::new();
            for key in keys {
                let known = log
                    .results
                    .judged
                    .searched(key)?
                    .filter(|it| it.cases == cases && it.tools == tools);
                let fresh = Searched {
                    work: key.to_owned(),
                    cases: cases.clone(),
                    tools: tools.clone(),
                    ..Searched::default()
                };
                failing.push((&work.by_key[key].1, known.unwrap_or(fresh)));
            }
            let tools = job::build(&judge, &planned, false);
            setup::require_built(&tools, &muted)?;
            let (programs, hidden) =
                (ProblemPrograms::new(&problem, &tools), hidden_inputs(&problem)?);
            stress::examples::check_reference(&judge, &programs)?;
            let sanitize = request.settings.sanitize;
            let search = Search { judge: &judge, programs, hidden, budget, sanitize, session };
            search.own_inputs(&mut failing, log)?;
            search.shared_inputs(&mut failing, log)
        });
        if let Some(error) = searched.err().filter(|_| !session.cancel.is_set()) {
            session.warn(message!(
                "no-counterexamples",
                problem = problem.id,
                fault = error.message
            ));
        }
    }
    log.sync()
}

fn tools_digest(problem: &Prepared, planned: &[Planned]) -> String {
    let mut digest = Digest::default();
    planned.iter().for_each(|it| _ = digest.add(it.plan.digests().0.hex()));
    problem.programs.generators.iter().for_each(|it| _ = digest.add(it.arguments.join("\0")));
    digest.add(problem.programs.description.as_ref().map_or("", |it| &it.text)).hex()
}

fn fails_hidden(judged: &Judged, work: &str, problem: &ProblemEntry) -> bool {
    let verdicts = problem
        .cases
        .iter()
        .filter(|it| !it.sample)
        .flat_map(|it| judged.verdict(work, &it.digest));
    judged.has_run(work)
        && verdicts.into_iter().any(|it| it.is_failure() && it != Verdict::JudgeError)
}

/// Those that are short enough to be given as a counterexample.
fn hidden_inputs(problem: &Prepared) -> std::io::Result<HashSet<String>> {
    let hidden = problem.cases.iter().chain(&problem.left_out).filter(|case| !case.sample);
    let short = hidden.filter(|case| data::size(&case.input) <= 16 * INPUT_BYTES as u64);
    short.map(|case| Ok(words_digest(&data::cleaned(&case.input, false)?))).collect()
}

impl Search<'_> {
    /// Every search has the same seeds, so that the same mistake tends to give the same input.
    fn own_inputs(&self, failing: &mut [Failing], log: &mut Log) -> Result<(), Error> {
        let budget_ms = self.budget.as_millis() as u64;
        let is_due = |it: &Searched| it.found.is_none() && it.budget_ms < budget_ms;
        self.for_each(failing, is_due, log, |stress, searched| {
            let start = Instant::now();
            searched.budget_ms = budget_ms;
            match stress.search(0, self.budget * 3 / 5)?.map(|it| it.trial) {
                Some(Trial::Failed(find)) if find.record.verdict != Verdict::JudgeError => {
                    let (find, _) =
                        stress::shrink(stress, *find, self.budget.saturating_sub(start.elapsed()));
                    searched.found = self.for_student(find);
                    searched
                        .fails
                        .extend(searched.found.as_ref().map(|it| (it.input.clone(), true)));
                    Ok(())
                }
                Some(Trial::Unusable(fault)) => Err(fault.into()),
                _ => Ok(()),
            }
        })
    }

    fn shared_inputs(&self, failing: &mut [Failing], log: &mut Log) -> Result<(), Error> {
        let mut counts = BTreeMap::<_, usize>::new();
        for found in failing.iter().flat_map(|it| &it.1.found) {
            *counts.entry((found.input.len(), found.input.clone())).or_default() += 1;
        }
        let mut inputs = Vec::from_iter(counts);
        inputs.sort_by_key(|it| std::cmp::Reverse(it.1));
        let inputs = Vec::from_iter(inputs.into_iter().take(SHARED_INPUTS).map(|it| it.0.1));
        let is_due = |it: &Searched| !it.fails.keys().eq(BTreeSet::from_iter(&inputs));
        self.for_each(failing, is_due, log, |stress, searched| {
            let (start, known) = (Instant::now(), std::mem::take(&mut searched.fails));
            let trials = self.judge.map(inputs.len(), |worker, at| {
                let is_due = !known.contains_key(&inputs[at]) && start.elapsed() < self.budget;
                is_due.then(|| stress.trial(worker, inputs[at].clone().into_bytes(), false).ok())?
            });
            for (input, trial) in inputs.iter().zip(trials) {
                let find = match trial {
                    Some(Trial::Failed(find)) if find.record.verdict != Verdict::JudgeError => {
                        Some(*find)
                    }
                    _ => None,
                };
                searched
                    .fails
                    .insert(input.clone(), known.get(input).copied().unwrap_or(find.is_some()));
                searched.found = searched.found.take().or_else(|| self.for_student(find?));
            }
            Ok(())
        })
    }

    /// Builds each piece of work that `is_due`, does the `step`, and logs what that found.
    fn for_each(
        &self,
        failing: &mut [Failing],
        is_due: impl Fn(&Searched) -> bool,
        log: &mut Log,
        step: impl Fn(&Stress, &mut Searched) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut due = Vec::from_iter(failing.iter_mut().filter(|it| is_due(&it.1)));
        let (mut done, all) = (0, due.len());
        for batch in due.chunks_mut(BATCH) {
            let jobs: Vec<Job> =
                job::build(self.judge, &Vec::from_iter(batch.iter().map(|it| it.0)), self.sanitize);
            for (job, (_, searched)) in
                jobs.iter().zip(batch).filter(|it| it.0.build.ready.is_some())
            {
                self.session.tell(Event::Progress {
                    message: message!("seeking-counterexamples", done, all),
                });
                let stress = Stress {
                    hidden: Some(&self.hidden),
                    ..Stress::new(self.judge, &self.programs, job)
                };
                step(&stress, searched)?;
                self.session.unless_interrupted()?;
                log.append(LogLine::Searched(Box::new(searched.clone())))?;
                done += 1;
            }
        }
        Ok(())
    }

    fn for_student(&self, find: Find) -> Option<Counterexample> {
        let input = String::from_utf8(find.input).ok().filter(|it| it.len() <= INPUT_BYTES)?;
        let (record, comparison) =
            (find.record.for_student(), self.programs.problem.rules.comparison);
        let answer = visible_lines(find.answer.unwrap_or_default().trim_ascii_end());
        Some(Counterexample {
            input,
            answer: judging::cut(answer, ANSWER_BYTES),
            verdict: record.verdict,
            outputs: judging::outputs(comparison, &record, self.session.log_text),
            why: record.message,
            hint: record.hint,
        })
    }
}
