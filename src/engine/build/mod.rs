//! Turns a submission into a [`Program`]: first a [`Plan`], which finds bad input and starts no
//! process, and then a [`Build`].

mod builder;
mod cache;
mod compiling;
mod fault;
mod health;
mod included;
mod lookup;
mod precompile;
mod step;
pub mod toolchain;

pub use crate::engine::languages::language::{Language, Languages};
pub use crate::engine::sources::plan::{Context, Plan, plan, plan_sources};
pub use builder::{Build, Builder, Ready};
pub use cache::{Cache, CacheEntry, Draft};
