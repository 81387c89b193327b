//! The bounds in the statement.

pub const MAX_ROWS: usize = 15;

pub const MAX_RUNGS: usize = 15;
