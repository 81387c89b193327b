mod document;
mod edits;
pub mod search;
mod shrink;
