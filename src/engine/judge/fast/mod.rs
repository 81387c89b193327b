//! Quicker ways to start a program, and when they are worth taking.

mod interpreters;
pub mod opening;
mod surcharge;
mod worth;

pub use interpreters::Interpreters;
pub use surcharge::{Surcharge, Surcharges};
pub use worth::{Account, Demand};
