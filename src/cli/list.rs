//! `grader list`

use std::fmt::Write;

use super::{Console, Error};
use crate::formats::problem;
use crate::ladders;
use crate::model::{Origin, Status, units};
use crate::render::paint::{DIM, paint};
use crate::render::terminal::{Verbosity, heading};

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
            heading(&problem),
            units::count(problem.cases.len(), "case"),
            units::time_limit(problem.limits.time),
            units::size(problem.limits.memory),
            paint(DIM, problem.source.as_deref().unwrap_or_default()),
        );
        for solver in &problem.solvers {
            if let Origin::Builtin(name) = &solver.origin {
                let _ = writeln!(
                    text,
                    "  {:26} {}",
                    solver.name,
                    paint(DIM, (ladders::solver(name)?.about)())
                );
            }
        }
        text.push('\n');
    }
    if console.view.verbosity > Verbosity::Quiet {
        text += "Judge a solution with `grader run ID FILE`.\n";
    }
    console.print(&text)?;
    Ok(Status::Passed)
}
