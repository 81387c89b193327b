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

use crate::model::Message;
use crate::model::text::nearest;

pub use family::{Family, family, family_of};

/// A reference solver that is part of the binary.
pub struct Solver {
    pub name: &'static str,
    pub about: fn() -> Message,
    pub solve: fn(&[u8]) -> Result<String, Message>,
}

pub const SOLVERS: [Solver; 5] = [
    Solver {
        name: "rigging-cycles",
        about: || message!("about-rigging-cycles"),
        solve: |input| {
            let added = rigging::cycles::solve(&rigging::parse(input)?);
            Ok(rigging::answer(added.map(|rungs| rungs.len())))
        },
    },
    Solver {
        name: "rigging-backtrack",
        about: || message!("about-rigging-backtrack"),
        solve: |input| Ok(rigging::answer(rigging::backtrack::solve(&rigging::parse(input)?))),
    },
    Solver {
        name: "rigging-deepening",
        about: || message!("about-rigging-deepening"),
        solve: |input| Ok(rigging::answer(rigging::deepening::solve(&rigging::parse(input)?))),
    },
    Solver {
        name: "reduce-inversions",
        about: || message!("about-reduce-inversions"),
        solve: |input| Ok(format!("{}\n", reduce::inversions::solve(&reduce::parse(input)?).len())),
    },
    Solver {
        name: "reduce-subsets",
        about: || message!("about-reduce-subsets"),
        solve: |input| Ok(format!("{}\n", reduce::subsets::solve(&reduce::parse(input)?))),
    },
];

pub fn solver(name: &str) -> Result<&'static Solver, Message> {
    SOLVERS.iter().find(|solver| solver.name == name).ok_or_else(|| {
        let near = nearest(name, SOLVERS.iter().map(|solver| solver.name));
        message!("no-such-solver", name, near)
    })
}
