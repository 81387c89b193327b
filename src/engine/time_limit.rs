//! Works out a time limit for a package that states none, from its accepted solutions.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::judge::{GiveUp, schedule};
use super::{Prepared, Session, derive, labels, planning, setup};
use crate::model::{Error, Inference, Labelled, Record, Role, Stage, Usage, Verdict};
use crate::system::machine;

/// The run that a limit comes from. It is kept in the cache.
#[derive(Serialize, Deserialize)]
struct Timed {
    solution: String,
    cpu: Duration,
}

pub fn infer(problem: &mut Prepared, session: &Session) -> Result<(), Error> {
    let Some(Inference { factor, step }) = problem.rules.inference.take() else { return Ok(()) };
    let Timed { solution, cpu } = slowest(problem, session)?;
    let limit = step.mul_f64(cpu.mul_f64(factor).div_duration_f64(step).ceil().max(1.0));
    problem.rules.limits.time = limit;
    let problem = &problem.id;
    session.note(message!("time-limit-inferred", problem, limit, solution, cpu, factor));
    Ok(())
}

fn slowest(problem: &Prepared, session: &Session) -> Result<Timed, Error> {
    let mut timed = problem.clone();
    (timed.rules.limits.time, timed.settings.time_scale) = (derive::GENEROUS, None);
    timed.settings.sanitize = false;
    timed.cases.append(&mut timed.left_out);
    timed.cases.sort_by(|a, b| a.name.cmp(&b.name));
    let can_run = |label: &&Labelled| {
        label.timed && planning::obstacle(&timed, &label.submission, Role::Solver).is_none()
    };
    let labels: Vec<_> = timed.programs.labelled.iter().filter(can_run).collect();
    let unknown = Error::from(message!("time-limit-unknown", problem = problem.id));
    if labels.is_empty() {
        return Err(unknown);
    }
    let solutions: Vec<_> = labels.iter().map(|label| label.submission.clone()).collect();
    let planned = planning::solutions(&timed, &solutions, Role::Solver)?;
    let key = derive::key(&format!("timing:{}", machine::cpu_model()), &planned, &timed.cases)?;
    let cache = setup::open_cache(true, session)?;
    if let Some(kept) = cache.get(&key).and_then(|kept| serde_json::from_str(&kept.note).ok()) {
        return Ok(kept);
    }

    let (judge, jobs) = setup::start(&planned, &timed.settings, session)?;
    let (all, give_up) = (Vec::from_iter(&jobs), GiveUp::AfterThreeTimeouts);
    let records = schedule::records(&judge, &all, Stage::Timing, give_up, |_| false);
    session.unless_interrupted()?;
    let sound = labels.iter().zip(&records).filter(|(label, record)| {
        labels::unmet(label, record, session.log_text.sentence).is_none()
    });
    let times = sound.filter_map(|(_, record)| {
        let ended = record
            .cases
            .iter()
            .filter(|case| !matches!(case.verdict, Verdict::TimeLimit | Verdict::JudgeError));
        Some((Usage::peak(ended)?.cpu, record.submission.clone()))
    });
    let Some((cpu, solution)) = times.max() else {
        let broken = records
            .iter()
            .filter(|record| record.verdict() == Verdict::JudgeError)
            .find_map(Record::message);
        let unbuilt = setup::require_built(&jobs[..1], session).err().map(|error| error.unbuilt);
        return Err(Error {
            unbuilt: unbuilt.unwrap_or_default(),
            ..broken.map_or(unknown, Error::unavailable)
        });
    };
    let slowest = Timed { solution, cpu };
    let note = serde_json::to_string(&slowest).unwrap_or_default();
    let _ = cache.draft().and_then(|draft| cache.publish(draft, &key, &note));
    Ok(slowest)
}
