//! `grader`, a batch judge. The command line is the interface: this library exports only [`main`].

// These two come first, since they define `message!` and `say!`.
#[macro_use]
mod model;
#[macro_use]
mod render;

mod cli;
mod engine;
mod formats;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod ladders;
mod system;

use std::process::ExitCode;

use crate::system::process;

/// Runs `grader` with this process's arguments.
pub fn main() -> ExitCode {
    // Before anything else is touched: a helper's memory is the floor of every measured peak.
    process::serve_if_helper().unwrap_or_else(cli::main)
}

/// Settings for a property test that tries the same cases every time.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
