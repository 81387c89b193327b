pub mod elf;
pub mod files;
pub mod process;
