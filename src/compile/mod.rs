//! Turns a submission into a [`Program`]: first a [`Plan`], which finds bad input and starts no
//! process, and then a [`Build`].

mod builder;
mod cache;
mod command;
mod compiling;
mod elf;
mod executable;
mod gather;
mod health;
mod included;
mod java;
mod language;
mod lookup;
mod plan;
mod precompile;
mod recode;
mod sources;
mod step;
mod supply;
mod template;
mod toolchain;

use std::io;

pub use builder::{Build, Builder, Ready};
pub use cache::{Cache, Draft, Entry as CacheEntry};
pub use language::{Language, Languages};
pub use plan::{Context, Plan, plan, plan_sources};

use crate::exec;

/// What is wrong with a submission or a language's settings, and how to mend it.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {fault}")]
pub struct Error {
    name: String,
    pub fault: String,
}

/// Why a build gave no program.
#[derive(Clone, Debug)]
enum Fault {
    /// The submission's: a `CE`.
    Rejected { message: String, output: String },
    /// Ours or the machine's: a `JE`.
    Broken { message: String, output: String },
}

impl Fault {
    fn broken(message: impl Into<String>) -> Self {
        Self::Broken { message: message.into(), output: String::new() }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::broken(format!("could not build: {}", crate::files::reason(&error)))
    }
}

impl From<exec::Error> for Fault {
    fn from(error: exec::Error) -> Self {
        Self::broken(error.to_string())
    }
}
