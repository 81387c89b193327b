//! The solutions under `submissions/`, each in a folder named for the verdict that it must get.

use std::path::Path;

use super::Error;
use super::error::Warnings;
use super::folder::{entries, own_program};
use crate::model::Labelled;
use crate::model::Verdict::{self, *};
use crate::system::names;

const LABELS: [(&str, &[Verdict]); 5] = [
    ("accepted", &[Accepted]),
    ("wrong_answer", &[WrongAnswer]),
    ("time_limit_exceeded", &[TimeLimit]),
    ("memory_limit_exceeded", &[MemoryLimit]),
    // Packages for judges that have no MLE file those here.
    ("run_time_error", &[RuntimeError, MemoryLimit]),
];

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
            labelled.push(Labelled::new(own_program(&top, &path), verdicts));
        }
    }
    Ok(labelled)
}
