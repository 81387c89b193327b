//! The problem setter's work: making and checking test data.

pub mod regen;
