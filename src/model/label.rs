//! What an author says that a solution must get.

use super::{Submission, Verdict};

#[derive(Clone, Debug)]
pub struct Labelled {
    pub submission: Submission,
    /// All must hold.
    pub demands: Vec<Demand>,
    /// An inferred time limit must leave room for it.
    pub timed: bool,
}

/// An empty list of verdicts demands nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Demand {
    /// The group or case that it is about. Otherwise it is about them all.
    pub scope: Option<String>,
    /// The submission's verdict is one of these.
    pub overall: Vec<Verdict>,
    /// Every case's verdict is one of these.
    pub permitted: Vec<Verdict>,
    /// Some case's verdict is one of these.
    pub required: Vec<Verdict>,
    pub score: Option<ScoreDemand>,
    /// The checker says this of some case.
    pub message: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScoreDemand {
    Between(f64, f64),
    /// Less than the best.
    Partial,
}

impl Demand {
    pub fn overall(verdicts: &[Verdict]) -> Self {
        Self { overall: verdicts.to_vec(), ..Self::default() }
    }
}

impl Labelled {
    /// One whose verdict must be any of `verdicts`.
    pub fn new(submission: Submission, verdicts: &[Verdict]) -> Self {
        Self {
            submission,
            demands: vec![Demand::overall(verdicts)],
            timed: verdicts == [Verdict::Accepted],
        }
    }

    /// Whether it is meant to be right.
    pub fn is_accepted(&self) -> bool {
        self.demands.iter().any(|demand| {
            demand.scope.is_none()
                && demand.score != Some(ScoreDemand::Partial)
                && (demand.overall == [Verdict::Accepted]
                    || demand.permitted == [Verdict::Accepted])
        })
    }
}
