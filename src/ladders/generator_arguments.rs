//! A built-in generator's arguments.

/// A generator's arguments.
pub struct GeneratorArguments {
    pub shape: &'static str,
    pub seed: u64,
    pub size: usize,
    /// Only a ladder with this answer will do.
    pub answer: Option<i64>,
}
