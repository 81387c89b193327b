//! The little of an ELF file that bears on a verdict.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;

/// Refuses a program that was built for a Mac.
pub fn check(path: &Path) -> Result<(), String> {
    let mut magic = *b"\x7FELF";
    let _ = File::open(path).and_then(|file| file.read_exact_at(&mut magic, 0));
    if &magic == b"\x7FELF" {
        Ok(())
    } else {
        Err("was built for macOS; give its source file".into())
    }
}

/// The size of its image, if that is more than this machine will map. The kernel kills such a
/// program with SIGSEGV before it has touched any memory.
pub fn unmappable_size(path: &Path) -> Option<u64> {
    const LOADED: u64 = 1;
    let file = File::open(path).ok()?;
    let number = |offset: u64, length: usize| {
        let mut bytes = [0; 8];
        file.read_exact_at(&mut bytes[..length], offset).ok().map(|()| u64::from_le_bytes(bytes))
    };
    if number(0, 6)?.to_le_bytes()[..6] != *b"\x7FELF\x02\x01" {
        return None;
    }
    let (table, entry_size, entries) = (number(32, 8)?, number(54, 2)?, number(56, 2)?);
    let segments = (0..entries.min(64)).filter_map(|index| table.checked_add(index * entry_size));
    let sizes =
        segments.filter(|&at| number(at, 4) == Some(LOADED)).filter_map(|at| number(at + 40, 8));
    // Reserving touches nothing, and meets the same overcommit rule as the program would.
    let refused = |&size: &u64| {
        size > 1 << 30
            && std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(size as usize).is_err()
    };
    sizes.max().filter(refused)
}
