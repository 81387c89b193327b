//! The built-in problems' own logic: the ladder model, solvers, generators and validators.

mod drawing;
mod family;
mod generator_arguments;
pub mod ladder;
mod marked;
mod numbers;
pub mod random_ladder;
pub mod reduce;
pub mod rigging;
pub mod shrink;

use crate::model::text::nearest;
use crate::model::{Builtins, Message, Solver};

pub use family::family;

/// A reference solver that is part of the binary.
pub struct LadderSolver {
    pub name: &'static str,
    pub about: fn() -> Message,
    pub solve: fn(&[u8]) -> Result<String, Message>,
}

pub const SOLVERS: [LadderSolver; 5] = [
    LadderSolver {
        name: "rigging-cycles",
        about: || message!("about-rigging-cycles"),
        solve: |input| {
            let added = rigging::cycles::solve(&rigging::parse(input)?);
            Ok(rigging::answer(added.map(|rungs| rungs.len())))
        },
    },
    LadderSolver {
        name: "rigging-backtrack",
        about: || message!("about-rigging-backtrack"),
        solve: |input| Ok(rigging::answer(rigging::backtrack::solve(&rigging::parse(input)?))),
    },
    LadderSolver {
        name: "rigging-deepening",
        about: || message!("about-rigging-deepening"),
        solve: |input| Ok(rigging::answer(rigging::deepening::solve(&rigging::parse(input)?))),
    },
    LadderSolver {
        name: "reduce-inversions",
        about: || message!("about-reduce-inversions"),
        solve: |input| Ok(format!("{}\n", reduce::inversions::solve(&reduce::parse(input)?).len())),
    },
    LadderSolver {
        name: "reduce-subsets",
        about: || message!("about-reduce-subsets"),
        solve: |input| Ok(format!("{}\n", reduce::subsets::solve(&reduce::parse(input)?))),
    },
];

pub fn solver(name: &str) -> Result<&'static LadderSolver, Message> {
    SOLVERS.iter().find(|solver| solver.name == name).ok_or_else(|| {
        let near = nearest(name, SOLVERS.iter().map(|solver| solver.name));
        message!("no-such-solver", name, near)
    })
}

impl Solver for LadderSolver {
    fn solve(&self, input: &[u8]) -> Result<Vec<u8>, Message> {
        (self.solve)(input).map(Vec::from)
    }
}

pub const BUILTINS: Builtins = Builtins {
    solver: |name| Ok(solver(name)?),
    generator: |name| Ok(family(name)?),
    validator: |name| Ok(family(name)?),
    shrinker: |name| Ok(family(name)?),
    drawer: |name| Ok(family(name.split('-').next().unwrap_or(name))?),
};
