//! Turns a `Plan` into a program that is ready to run, through the cache.

mod builder;
mod cache;
mod compiling;
mod driver_blame;
mod fault;
mod included;
mod lookup;
mod precompile;
mod site;
mod step;
mod supply;
pub mod toolchain;

pub use builder::{Build, Builder, Ready};
pub use cache::{Cache, CacheEntry, Draft};

pub use compiling::missing_library;
