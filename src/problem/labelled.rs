//! The solutions under `submissions/`, each in a folder named for the verdict that it must get.

use super::{Error, Warnings, entries};
use crate::files::{atomic, names};
use crate::model::Verdict::{self, *};
use crate::model::{Labelled, Origin, Problem, Submission};

const LABELS: [(&str, &[Verdict]); 5] = [
    ("accepted", &[Accepted]),
    ("wrong_answer", &[WrongAnswer]),
    ("time_limit_exceeded", &[TimeLimit]),
    ("memory_limit_exceeded", &[MemoryLimit]),
    // Packages for judges that have no MLE file those here.
    ("run_time_error", &[RuntimeError, MemoryLimit]),
];

const NOT_PROGRAMS: [&str; 7] = ["md", "txt", "h", "hpp", "yaml", "toml", "disabled"];

pub fn labelled(problem: &Problem, warnings: &mut Warnings) -> Result<Vec<Labelled>, Error> {
    let top =
        problem.manifest.as_ref().map(|manifest| atomic::folder_of(manifest).join("submissions"));
    let Some(top) = top.filter(|top| top.is_dir()) else { return Ok(Vec::new()) };
    let is_program = |path: &std::path::Path| {
        !NOT_PROGRAMS.contains(&names::extension(path).as_str()) && !path.ends_with("__pycache__")
    };
    for path in entries(&top)?.iter().filter(|path| is_program(path)) {
        if !LABELS.iter().any(|label| path.ends_with(label.0)) {
            let known = LABELS.map(|label| label.0).join(", ");
            warnings
                .push(format!("{} is left out: solutions go in {known}", names::readable(path)));
        }
    }
    let mut labelled = Vec::new();
    for (label, verdicts) in LABELS.into_iter().filter(|label| top.join(label.0).is_dir()) {
        for path in entries(&top.join(label))?.into_iter().filter(|path| is_program(path)) {
            let name = names::readable(path.strip_prefix(&top).unwrap_or(&path));
            labelled
                .push(Labelled { submission: Submission::new(name, Origin::Path(path)), verdicts });
        }
    }
    Ok(labelled)
}
