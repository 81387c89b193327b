//! The bounds in the statement.

pub const MAX_LINES: usize = 10;

pub const MAX_ROWS: usize = 30;

/// A ladder that needs more rungs than this has the answer -1.
pub const MAX_ADDED: usize = 3;
