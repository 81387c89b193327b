//! Which submissions are alike, and in what. `docs/similarity.md` explains the measure.

mod features;
mod matches;
mod ranking;
mod work;

use std::sync::Arc;

pub use matches::Likeness;
pub use ranking::{GROUPED_FROM, MOST_FOR_EVERY_PAIR};
pub use work::{Entrant, SourceFile};

pub const MOST_ENTRANTS: usize = 10_000;
/// Of all their source together.
pub const MOST_BYTES: u64 = 128 << 20;
/// So many of the best pairs come with what they share.
pub const EXPLAINED: usize = 100;

#[derive(Clone, Default)]
pub struct Similarity {
    /// Empty if no problem was given.
    pub problem: String,
    pub compared: usize,
    /// The best first.
    pub pairs: Vec<Pair>,
    /// The largest first.
    pub groups: Vec<Vec<Arc<Entrant>>>,
}

#[derive(Clone)]
pub struct Pair {
    pub sides: [Arc<Entrant>; 2],
    /// From 0 to 1.
    pub similarity: f32,
    pub likeness: Option<Box<Likeness>>,
}

/// Without `top`, it gives every pair.
pub fn compare(entrants: Vec<Entrant>, starter: &[SourceFile], top: Option<usize>) -> Similarity {
    let index = ranking::Index::new(&entrants, starter);
    let (ranked, groups) = index.rank(&entrants, top);
    let entrants = Vec::from_iter(entrants.into_iter().map(Arc::new));
    let pair = |(place, (similarity, sides)): (usize, (f32, [u32; 2]))| {
        let sides = sides.map(|at| entrants[at as usize].clone());
        let explain =
            || Box::new(matches::likeness([&sides[0], &sides[1]], &|it| index.rarity(it)));
        Pair { likeness: (place < EXPLAINED).then(explain), sides, similarity }
    };
    let members = |group: Vec<usize>| group.into_iter().map(|at| entrants[at].clone()).collect();
    Similarity {
        problem: String::new(),
        compared: entrants.len(),
        pairs: ranked.into_iter().enumerate().map(pair).collect(),
        groups: groups.into_iter().map(members).collect(),
    }
}
