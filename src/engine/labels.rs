//! Whether a solution got what its author says that it must.

use crate::model::score::score;
use crate::model::{
    CaseRecord, Demand, Labelled, Message, Record, ScoreDemand, Usage, Verdict, Words,
};

/// The first demand that `record` does not meet, in words; with the case that shows it, if one does.
pub fn unmet<'a>(
    label: &Labelled,
    record: &'a Record,
    words: Words,
) -> Option<(Message, Option<&'a CaseRecord>)> {
    if record.interrupted {
        return None;
    }
    label.demands.iter().find_map(|demand| unmet_demand(demand, record, words))
}

fn unmet_demand<'a>(
    demand: &Demand,
    record: &'a Record,
    sentence: Words,
) -> Option<(Message, Option<&'a CaseRecord>)> {
    let verdict = record.verdict();
    let any_of = |verdicts: &[Verdict]| {
        verdicts.iter().map(Message::text).reduce(|first, second| message!("either", first, second))
    };
    let uncaught = match Usage::peak(&record.cases) {
        _ if record.cases.iter().any(|case| case.verdict.is_failure()) => None,
        Some(peak) if [&demand.overall, &demand.required].contains(&&vec![Verdict::TimeLimit]) => {
            Some(message!("within-the-limit", cpu = peak.cpu, time = record.limits.time))
        }
        _ => Some(message!("not-caught")),
    };
    let place = demand.scope.as_ref().map(|scope| message!("in-scope", scope));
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
        return Some((Message::text(verdict), record.deciding_case()));
    }
    if !demand.overall.is_empty() && !demand.overall.contains(&verdict) {
        return Some((
            message!("other-verdict", verdict, uncaught, wanted = any_of(&demand.overall)),
            record.deciding_case(),
        ));
    }
    if let Some(case) = cases
        .clone()
        .find(|case| !demand.permitted.is_empty() && !demand.permitted.contains(&case.verdict))
    {
        let (verdict, wanted) = (case.verdict, any_of(&demand.permitted));
        return Some((message!("verdict-not-permitted", verdict, wanted, place), Some(case)));
    }
    // Cases that were given up after timeouts may have held what is asked for.
    let complete =
        record.cases.iter().all(|case| case.verdict != Verdict::Skipped || !is_inside(&case.name));
    if !demand.required.is_empty()
        && !cases.clone().any(|case| demand.required.contains(&case.verdict))
        && (complete || demand.scope.is_none())
    {
        let wanted = any_of(&demand.required);
        let fault = message!("verdict-missing", verdict, wanted, place, uncaught);
        return Some((fault, record.deciding_case()));
    }
    if let Some(words) = demand
        .message
        .as_ref()
        .filter(|words| !cases.clone().any(|case| says(case, words, sentence)))
    {
        return Some((message!("checker-never-says", verdict, words, place), None));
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
        ScoreDemand::Partial => message!("score-partial"),
        ScoreDemand::Between(least, most) if (least - 1e-6..=most + 1e-6).contains(&earned) => {
            return None;
        }
        ScoreDemand::Between(least, most) if least == most => Message::text(least),
        ScoreDemand::Between(least, most) => message!("score-between", least, most),
    };
    Some((
        message!("other-score", place, wanted, uncaught, earned = (earned * 1e6).round() / 1e6),
        None,
    ))
}

fn says(case: &CaseRecord, words: &str, sentence: Words) -> bool {
    case.message.iter().map(sentence).chain(case.remarks.clone()).any(|said| said.contains(words))
}

/// A solution that is meant to be wrong fails, but only on a case that is worth nothing.
pub fn loses_no_points(label: &Labelled, record: &Record) -> Option<Message> {
    let (case, score) = (record.deciding_case()?, score(record));
    let is_full = score.total.is_some() && score.max.approximate() > 0.0 && !score.falls_short();
    let asks_for_a_score = label.demands.iter().any(|demand| demand.score.is_some());
    (is_full && !record.filtered && !asks_for_a_score && !label.is_accepted()).then(|| {
        message!(
            "loses-no-points",
            solution = record.submission,
            case = case.name,
            score = score.in_words()
        )
    })
}
