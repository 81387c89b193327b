//! Turns a `Plan` into a program that is ready to run, through the cache.

mod builder;
mod cache;
mod class_archive;
mod compiling;
mod driver_blame;
mod fault;
pub mod header;
mod included;
mod lookup;
mod precompile;
mod shared_work;
mod site;
mod step;
mod supply;
mod together;
pub mod toolchain;

pub use builder::{Build, Builder, Ready};
pub use cache::{Cache, CacheEntry, Draft};

pub use compiling::missing_library;
pub use site::Memo;
