//! `grader`, a batch judge. The command line is the interface: this library exports only [`main`].

// These two come first, since they define `message!` and `say!`.
#[macro_use]
mod model;
#[macro_use]
mod render;

mod cli;
pub mod engine;
mod formats;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
pub mod ladders;
mod system;

use std::process::ExitCode;

use crate::system::process;

/// Runs `grader` with this process's arguments.
pub fn main() -> ExitCode {
    // Before anything else is touched: a helper's memory is the floor of every measured peak.
    if std::env::args_os().next().is_some_and(|name| name == process::HELPER_NAME) {
        return process::helper::main();
    }
    cli::main()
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
