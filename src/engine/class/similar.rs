//! Compares a class's sources and wrong outputs, from its log.

use std::io;

use crate::engine::Session;
use crate::engine::similar::check_size;
use crate::formats::log::{Class, Judged, ProblemEntry, Results};
use crate::model::Verdict;
use crate::model::similarity::{self, EXPLAINED, Entrant, Similarity};
use crate::system::Digest;

/// One for each problem that has something to compare.
pub fn compare(class: &Class, results: &Results, session: &Session) -> io::Result<Vec<Similarity>> {
    let Results { judged, decisions, .. } = results;
    let archive = decisions.archive.as_ref().map_or(&[][..], |kept| &kept.content);
    let starter = decisions.starter.as_ref().map_or(&[][..], |kept| &kept.content);
    let mut all = Vec::new();
    for (index, problem) in class.problems.iter().enumerate() {
        let handed_in = class.students.iter().map(|entry| (&entry.student, &entry.work[index]));
        let handed_in =
            Vec::from_iter(handed_in.filter(|it| !it.1.key.is_empty() && it.1.teammate.is_none()));
        let (count, mut bytes) =
            (handed_in.len() + archive.len(), archive.iter().map(Entrant::bytes).sum());
        let mut entrants = Vec::new();
        for (student, work) in handed_in {
            if let Err(fault) = check_size(count, bytes) {
                session.warn(message!("not-compared", fault = fault.at(&problem.id)));
                entrants.clear();
                break;
            }
            let Some(files) = judged.source(&work.sources)? else { continue };
            let (id, name) = (student.id.clone(), student.name.clone());
            let wrong_outputs = wrong_outputs(judged, &work.key, problem)?;
            let entrant = Entrant { id, name, files, wrong_outputs, is_archived: false };
            bytes += entrant.bytes();
            entrants.push(entrant);
        }
        if entrants.len() > usize::from(archive.is_empty()) {
            entrants.extend_from_slice(archive);
            let found = similarity::compare(entrants, starter, Some(EXPLAINED));
            all.push(Similarity { problem: problem.id.clone(), ..found });
        }
    }
    Ok(all)
}

fn wrong_outputs(
    judged: &Judged,
    work: &str,
    problem: &ProblemEntry,
) -> io::Result<Vec<(String, String)>> {
    let mut all = Vec::new();
    for case in problem
        .cases
        .iter()
        .filter(|it| judged.verdict(work, &it.digest) == Some(Verdict::WrongAnswer))
    {
        let Some(result) = judged.result(work, &case.digest)? else { continue };
        let diff = result.outputs.split("  stderr").next().unwrap_or_default();
        all.push((case.name.clone(), Digest::default().add(&result.message).add(diff).hex()));
    }
    Ok(all)
}
