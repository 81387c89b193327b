//! The solutions under `submissions/`, each in a folder named for the verdict that it must get.

use std::path::Path;

use super::error::Warnings;
use super::folder::{entries, own_program};
use super::{Error, text_file};
use crate::model::Verdict::{self, *};
use crate::model::{Labelled, ScoreDemand};
use crate::system::names;

const LABELS: [(&str, &[Verdict]); 6] = [
    ("accepted", &[Accepted]),
    ("partially_accepted", &[]),
    ("wrong_answer", &[WrongAnswer]),
    ("time_limit_exceeded", &[TimeLimit]),
    ("memory_limit_exceeded", &[MemoryLimit]),
    // Packages for judges that have no MLE file those here.
    ("run_time_error", &[RuntimeError, MemoryLimit]),
];

const SCORE_MARK: &str = "@EXPECTED_SCORE@:";

const NOT_PROGRAMS: [&str; 7] = ["md", "txt", "h", "hpp", "yaml", "toml", "disabled"];

pub fn is_program(path: &Path) -> bool {
    !NOT_PROGRAMS.contains(&names::extension(path).as_str()) && !path.ends_with("__pycache__")
}

pub fn labelled(folder: &Path, warnings: &mut Warnings) -> Result<Vec<Labelled>, Error> {
    let top = folder.join("submissions");
    if !top.is_dir() {
        return Ok(Vec::new());
    }
    for path in entries(&top)?.iter().filter(|path| is_program(path)) {
        if !LABELS.iter().any(|label| path.ends_with(label.0)) {
            let known = LABELS.map(|label| label.0).join(", ");
            warnings.push(message!("solution-left-out", known, path = names::readable(path)));
        }
    }
    let mut labelled = Vec::new();
    for (label, verdicts) in LABELS.into_iter().filter(|label| top.join(label.0).is_dir()) {
        for path in entries(&top.join(label))?.into_iter().filter(|path| is_program(path)) {
            let mut label = Labelled::new(own_program(&top, &path), verdicts);
            let stated = stated_score(&path);
            let is_unread = stated.is_none() && in_comment(&path, SCORE_MARK).is_some();
            warnings.extend(
                is_unread.then(|| message!("stated-score-unread").at(names::readable(&path))),
            );
            label.demands[0].score = stated.or(verdicts.is_empty().then_some(ScoreDemand::Partial));
            labelled.push(label);
        }
    }
    Ok(labelled)
}

/// The score that a comment in the solution says it must get.
pub fn stated_score(path: &Path) -> Option<ScoreDemand> {
    let score = in_comment(path, SCORE_MARK)?.split_whitespace().next()?.parse().ok()?;
    Some(ScoreDemand::Between(score, score))
}

/// The rest of the line after `mark`.
pub fn in_comment(path: &Path, mark: &str) -> Option<String> {
    Some(text_file::text(path).ok()?.split_once(mark)?.1.lines().next()?.to_owned())
}
