//! Takes one log's results into another.

use std::io;

use super::lines::SourceLine;
use super::{BuildLine, CaseResult, Class, Judged, LogLine, ProblemEntry, Results, Shard};
use crate::model::Verdict;

/// Which result stands where both logs have one that is no judge error.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Own,
    Other,
}

/// Gives `results` what `other` knows of `shard`'s work, and `write` the same lines as they are stored.
/// Returns how many cases that was. `other` shrinks as it goes, so no result is held twice.
pub fn absorb(
    results: &mut Results,
    mut other: Results,
    (class, shard): (&Class, Shard),
    keep: Keep,
    mut write: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<usize> {
    let mut add = |results: &mut Results, line: LogLine| {
        let bytes = line.to_bytes()?;
        write(&bytes).and_then(|()| results.take(line, &bytes))
    };
    for (case, input) in std::mem::take(&mut other.inputs) {
        if !results.inputs.contains_key(&case) {
            add(results, LogLine::Input(input))?;
        }
    }
    for digest in other.judged.source_digests() {
        let files = other.judged.source(digest)?.filter(|_| !results.judged.has_source(digest));
        let line = files.map(|files| LogLine::Source(SourceLine { digest: digest.clone(), files }));
        line.into_iter().try_for_each(|line| add(results, line))?;
    }
    let mut cases = 0;
    for (work, problem) in class.work(shard) {
        for line in news(&results.judged, &other.judged, work, &class.problems[problem], keep)? {
            cases += usize::from(matches!(line, LogLine::Case(_)));
            add(results, line)?;
        }
        let own = results.judged.searched(work)?;
        let is_news = |it: &_| own.as_ref().is_none_or(|own| own != it && keep == Keep::Other);
        let searched = other.judged.searched(work)?.filter(is_news);
        searched.into_iter().try_for_each(|it| add(results, LogLine::Searched(Box::new(it))))?;
        other.judged.forget(work);
    }
    Ok(cases)
}

/// The lines that would add what `other` knows of one piece of work.
fn news(
    judged: &Judged,
    other: &Judged,
    work: &str,
    problem: &ProblemEntry,
    keep: Keep,
) -> io::Result<Vec<LogLine>> {
    let builds = other.builds(work)?;
    let Some(build) = builds.last() else { return Ok(Vec::new()) };
    let own = judged.build(work)?;
    let gives_way = |own: &BuildLine| own.is_broken() || own.may_yet_build() && !build.is_broken();
    let is_open = own.as_ref().is_none_or(gives_way) || keep == Keep::Other && !build.is_broken();
    let both_ran = build.failure.is_none() && own.as_ref().is_some_and(|own| own.failure.is_none());
    if !is_open && !both_ran {
        return Ok(Vec::new());
    }
    let mut lines = Vec::new();
    for case in &problem.cases {
        let Some(result) = other.result(work, &case.digest)? else { continue };
        let gives_way = |known: &CaseResult| {
            known.verdict == Verdict::JudgeError
                || keep == Keep::Other && result.verdict != Verdict::JudgeError
        };
        if judged
            .result(work, &case.digest)?
            .is_none_or(|known| known != result && gives_way(&known))
        {
            let (work, case) = (work.to_owned(), case.digest.clone());
            lines.push(LogLine::Case(CaseResult { work, case, ..result }));
        }
    }
    if own.as_ref() != Some(build) && (is_open || !lines.is_empty()) {
        let is_overruled = build.failure.is_some() && judged.has_run(work);
        if is_overruled && build.may_yet_build() {
            return Ok(Vec::new());
        }
        let fresh_start = is_overruled.then(|| LogLine::Rejudge(vec![work.to_owned()]));
        let builds = builds.into_iter().map(|build| LogLine::Build(Box::new(build)));
        lines.splice(..0, fresh_start.into_iter().chain(builds));
    }
    Ok(lines)
}
