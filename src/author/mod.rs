//! The problem setter's work: making and checking test data, and finding inputs that fail.

pub mod derive;
mod kit;
pub mod labels;
mod ledger;
pub mod regen;
mod shrink;
pub mod stress;
pub mod verify;

pub use kit::Kit;
