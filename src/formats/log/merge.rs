//! Takes one log's results into another.

use super::{CaseResult, Class, LogLine, Results, Shard};
use crate::model::Verdict;

/// Which result stands where both logs have one that is no judge error.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Own,
    Other,
}

/// The lines that would add what `other` knows of `shard`'s work.
pub fn news(
    results: &Results,
    other: &Results,
    class: &Class,
    shard: Shard,
    keep: Keep,
) -> Vec<LogLine> {
    let unseen = other.inputs.values().filter(|input| !results.inputs.contains_key(&input.case));
    let mut lines: Vec<_> = unseen.cloned().map(LogLine::Input).collect();
    for (work, problem) in class.work(shard) {
        let Some(build) = other.builds.get(work) else { continue };
        let own = results.builds.get(work);
        let is_open = own
            .is_none_or(|own| own.is_broken() || own.may_yet_build() && !build.is_broken())
            || keep == Keep::Other && !build.is_broken();
        let both_ran = build.failure.is_none() && own.is_some_and(|own| own.failure.is_none());
        if !is_open && !both_ran {
            continue;
        }
        let new = class.problems[problem].cases.iter().filter_map(|case| {
            let (result, known) =
                (other.result(work, &case.digest)?, results.result(work, &case.digest));
            let gives_way = |known: &CaseResult| {
                known.verdict == Verdict::JudgeError
                    || keep == Keep::Other && result.verdict != Verdict::JudgeError
            };
            let result =
                known.is_none_or(|known| known != result && gives_way(known)).then_some(result)?;
            Some(LogLine::Case(CaseResult {
                work: work.to_owned(),
                case: case.digest.clone(),
                ..result.clone()
            }))
        });
        let new: Vec<_> = new.collect();
        if own != Some(build) && (is_open || !new.is_empty()) {
            let is_overruled = build.failure.is_some() && results.has_run(work);
            if is_overruled && build.may_yet_build() {
                continue;
            }
            lines.extend(is_overruled.then(|| LogLine::Rejudge(vec![work.to_owned()])));
            let earlier = other.earlier_builds.get(work).into_iter().flatten();
            lines.extend(
                earlier.chain([build]).map(|build| LogLine::Build(Box::new(build.clone()))),
            );
        }
        lines.extend(new);
    }
    lines
}

pub fn absorb(results: &mut Results, other: &Results, class: &Class) {
    news(results, other, class, Shard::WHOLE, Keep::Own)
        .into_iter()
        .for_each(|line| results.take(line));
}
