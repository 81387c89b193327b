//! Turns a submission into a [`Program`]: first a [`Plan`], which finds bad input and starts no
//! process, and then a [`Build`].

mod builder;
mod cache;
mod compiling;
mod health;
mod included;
mod lookup;
mod precompile;
mod step;
pub mod toolchain;

use std::io;

use crate::system::process;

pub use crate::engine::languages::language::{Language, Languages};
pub use crate::engine::sources::plan::{Context, Plan, plan, plan_sources};
pub use builder::{Build, Builder, Ready};
pub use cache::{Cache, CacheEntry, Draft};

/// What is wrong with a submission or a language's settings, and how to mend it.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {fault}")]
pub struct Error {
    pub name: String,
    pub fault: String,
}

/// Why a build gave no program.
#[derive(Clone, Debug)]
pub enum Fault {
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
        Self::broken(format!("could not build: {}", crate::system::files::reason(&error)))
    }
}

impl From<process::Error> for Fault {
    fn from(error: process::Error) -> Self {
        Self::broken(error.to_string())
    }
}
