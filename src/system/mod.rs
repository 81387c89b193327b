//! Files, and running a process on this platform. All `unsafe` and every `cfg` for a platform is
//! here, and no verdict is.

pub mod binaries;
pub mod files;
pub mod folders;
pub mod loopback;
pub mod machine;
pub mod os;
pub mod process;
pub mod programs;

pub use files::digest::Digest;
pub use files::names::RealPath;
pub use files::{atomic, decode, names};
