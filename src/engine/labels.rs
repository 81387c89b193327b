//! Whether a solution got what its author says that it must.

use crate::model::score::score;
use crate::model::{CaseRecord, Demand, Labelled, Record, ScoreDemand, Usage, Verdict, units};

/// The first demand that `record` does not meet, in words; with the case that shows it, if one does.
pub fn unmet<'a>(label: &Labelled, record: &'a Record) -> Option<(String, Option<&'a CaseRecord>)> {
    label.demands.iter().find_map(|demand| unmet_demand(demand, record))
}

fn unmet_demand<'a>(
    demand: &Demand,
    record: &'a Record,
) -> Option<(String, Option<&'a CaseRecord>)> {
    let verdict = record.verdict();
    let any_of = |verdicts: &[Verdict]| {
        verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(" or ")
    };
    let uncaught = match Usage::peak(&record.cases) {
        _ if record.cases.iter().any(|case| case.verdict.is_failure()) => String::new(),
        Some(peak) if [&demand.overall, &demand.required].contains(&&vec![Verdict::TimeLimit]) => {
            format!(
                ": it needs at most {} of its {} on this machine",
                units::time(peak.cpu),
                units::time_limit(record.limits.time)
            )
        }
        _ => ": no case catches it; `grader stress` may find one".to_owned(),
    };
    let place = demand.scope.as_ref().map(|scope| format!(" in {scope}")).unwrap_or_default();
    let is_inside = |name: &str| {
        demand.scope.as_ref().is_none_or(|scope| {
            name.strip_prefix(scope.as_str())
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        })
    };
    let cases = record
        .cases
        .iter()
        .filter(|case| case.verdict != Verdict::Skipped && is_inside(&case.name));

    if verdict == Verdict::JudgeError {
        return Some((verdict.to_string(), record.deciding_case()));
    }
    if !demand.overall.is_empty() && !demand.overall.contains(&verdict) {
        return Some((
            format!("{verdict}, but is labelled {}{uncaught}", any_of(&demand.overall)),
            record.deciding_case(),
        ));
    }
    if let Some(case) = cases
        .clone()
        .find(|case| !demand.permitted.is_empty() && !demand.permitted.contains(&case.verdict))
    {
        return Some((
            format!("{}, but may only get {}{place}", case.verdict, any_of(&demand.permitted)),
            Some(case),
        ));
    }
    // Cases that were given up after timeouts may have held what is asked for.
    let complete =
        record.cases.iter().all(|case| case.verdict != Verdict::Skipped || !is_inside(&case.name));
    if !demand.required.is_empty()
        && !cases.clone().any(|case| demand.required.contains(&case.verdict))
        && (complete || demand.scope.is_none())
    {
        return Some((
            format!("{verdict}, but must get {}{place}{uncaught}", any_of(&demand.required)),
            record.deciding_case(),
        ));
    }
    if let Some(words) =
        demand.message.as_ref().filter(|words| !cases.clone().any(|case| says(case, words)))
    {
        return Some((format!("{verdict}, but the checker never says \"{words}\"{place}"), None));
    }
    let (wanted, score) = (demand.score?, score(record));
    let earned = match &demand.scope {
        None => score.total.as_ref()?.approximate(),
        Some(scope) => score.within(record, scope),
    };
    let wanted = match wanted {
        ScoreDemand::Partial
            if score.falls_short()
                || record.rubric.as_ref().is_some_and(|rubric| rubric.unbounded) =>
        {
            return None;
        }
        ScoreDemand::Partial => "partial".to_owned(),
        ScoreDemand::Between(least, most) if (least - 1e-6..=most + 1e-6).contains(&earned) => {
            return None;
        }
        ScoreDemand::Between(least, most) if least == most => least.to_string(),
        ScoreDemand::Between(least, most) => format!("from {least} to {most}"),
    };
    Some((
        format!(
            "scores {}{place}, but is labelled {wanted}{uncaught}",
            (earned * 1e6).round() / 1e6
        ),
        None,
    ))
}

fn says(case: &CaseRecord, words: &str) -> bool {
    case.message.contains(words)
        || case.remarks.as_ref().is_some_and(|remarks| remarks.contains(words))
}
