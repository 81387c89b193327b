//! The built-in problems' own logic: the ladder model, solvers, generators and validators.

mod drawing;
mod family;
pub mod ladder;
mod numbers;
pub mod random_ladder;
pub mod reduce;
mod request;
pub mod rigging;
pub mod shrink;

use crate::model::text::nearest;

pub use family::{Family, family, family_of};
pub use numbers::InputError;

/// A reference solver that is part of the binary.
pub struct Solver {
    pub name: &'static str,
    pub about: &'static str,
    pub solve: fn(&[u8]) -> Result<String, InputError>,
}

pub const SOLVERS: [Solver; 5] = [
    Solver {
        name: "rigging-cycles",
        about: "fast: a search bounded by the cycles",
        solve: |input| {
            let added = rigging::cycles::solve(&rigging::parse(input)?);
            Ok(rigging::answer(added.map(|rungs| rungs.len())))
        },
    },
    Solver {
        name: "rigging-backtrack",
        about: "one depth-first search that keeps the best count",
        solve: |input| Ok(rigging::answer(rigging::backtrack::solve(&rigging::parse(input)?))),
    },
    Solver {
        name: "rigging-deepening",
        about: "tries exactly 0, 1, 2, then 3 added rungs",
        solve: |input| Ok(rigging::answer(rigging::deepening::solve(&rigging::parse(input)?))),
    },
    Solver {
        name: "reduce-inversions",
        about: "fast: keeps one rung per inversion",
        solve: |input| Ok(format!("{}\n", reduce::inversions::solve(&reduce::parse(input)?).len())),
    },
    Solver {
        name: "reduce-subsets",
        about: "tries the subsets of the rungs, smallest first",
        solve: |input| Ok(format!("{}\n", reduce::subsets::solve(&reduce::parse(input)?))),
    },
];

#[derive(Debug, thiserror::Error)]
#[error("no built-in solver is named `{name}`; did you mean `{nearest}`? `grader list` shows all")]
pub struct UnknownSolver {
    name: String,
    nearest: &'static str,
}

pub fn solver(name: &str) -> Result<&'static Solver, UnknownSolver> {
    SOLVERS.iter().find(|solver| solver.name == name).ok_or_else(|| UnknownSolver {
        name: name.to_owned(),
        nearest: nearest(name, SOLVERS.iter().map(|solver| solver.name)).unwrap_or_default(),
    })
}
