//! `grader list`

use std::fmt::Write;

use super::Console;
use crate::formats::problem;
use crate::ladders;
use crate::model::{Error, Origin, Status, units};
use crate::render::paint::{DIM, paint};
use crate::render::terminal::heading;
use crate::render::{Verbosity, words};

pub fn list(console: &Console) -> Result<Status, Error> {
    let mut text = String::new();
    for problem in problem::bundled()? {
        if console.view.verbosity == Verbosity::Quiet {
            let _ = writeln!(text, "{}", problem.id);
            continue;
        }
        let _ = writeln!(
            text,
            "{}\n  {} · {}, {}\n  {}",
            heading(&problem.id, &problem.title),
            say!("count-cases", cases = problem.cases.len()),
            units::time_limit(problem.rules.limits.time),
            units::size(problem.rules.limits.memory),
            paint(DIM, problem.source.as_deref().unwrap_or_default()),
        );
        for solver in &problem.programs.solvers {
            if let Origin::Builtin(name) = &solver.origin {
                let about = words::line(&(ladders::solver(name)?.about)());
                let _ = writeln!(text, "  {:26} {}", solver.name, paint(DIM, about));
            }
        }
        text.push('\n');
    }
    if console.view.verbosity > Verbosity::Quiet {
        text += &(say!("how-to-run") + "\n");
    }
    console.print(&text)?;
    Ok(Status::Passed)
}
