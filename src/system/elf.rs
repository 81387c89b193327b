//! The little of an ELF file that bears on a verdict.

use std::fs::File;
use std::path::Path;

use object::elf::{FileHeader64, PT_LOAD};
use object::read::elf::{FileHeader, ProgramHeader};
use object::{LittleEndian, ReadCache, ReadRef};

use crate::model::Message;

/// Refuses a program that was built for a Mac, unless this is one.
pub fn check(path: &Path) -> Result<(), Message> {
    let is_other = |file| ReadCache::new(file).read_bytes_at(0, 4).is_ok_and(|is| is != b"\x7FELF");
    if cfg!(target_os = "linux") && File::open(path).is_ok_and(is_other) {
        return Err(message!("built-for-macos"));
    }
    Ok(())
}

/// The size of its image, if that is more than this machine will map. The kernel kills such a
/// program with SIGSEGV before it has touched any memory.
pub fn unmappable_size(path: &Path) -> Option<u64> {
    let file = &ReadCache::new(File::open(path).ok()?);
    let segments = FileHeader64::parse(file).ok()?.program_headers(LittleEndian, file).ok()?;
    let loaded = segments.iter().filter(|segment| segment.p_type(LittleEndian) == PT_LOAD);
    // Reserving touches nothing, and meets the same overcommit rule as the program would.
    let refused = |&size: &u64| {
        size > 1 << 30
            && std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(size as usize).is_err()
    };
    loaded.map(|segment| segment.p_memsz(LittleEndian)).max().filter(refused)
}
