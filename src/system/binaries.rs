//! The little of an executable file that bears on a verdict.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use object::elf::{FileHeader64, PT_LOAD};
use object::pe::{ImageDosHeader, ImageNtHeaders32, ImageNtHeaders64};
use object::read::elf::{FileHeader, ProgramHeader};
use object::read::pe::{ImageNtHeaders, ImageOptionalHeader};
use object::{LittleEndian, ReadCache};

use super::files::is_binary_program;
use crate::model::Message;
use crate::model::units::{GIB, MIB};

/// Whether a file that starts with these bytes is a program. One for another system is an error.
pub fn is_one(start: &[u8]) -> Result<bool, Message> {
    let (is_ours, fault) = match start {
        [b'M', b'Z', rest @ ..] if rest.contains(&0) => {
            (cfg!(windows), message!("built-for-windows"))
        }
        [b'\x7F', b'E', b'L', b'F', ..] => {
            (cfg!(all(unix, not(target_os = "macos"))), message!("built-for-linux"))
        }
        _ if is_binary_program(start) => (cfg!(target_os = "macos"), message!("built-for-macos")),
        _ => return Ok(false),
    };
    if is_ours { Ok(true) } else { Err(fault) }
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

/// On Windows, a program's header fixes the size of its stack, usually at 1 or 2 MiB.
pub fn has_a_small_stack(path: &Path) -> bool {
    larger_stack(path).is_some()
}

/// Raises that size, as Visual Studio's `editbin /STACK` does. Only the part in use takes memory.
pub fn enlarge_stack(path: &Path) -> io::Result<()> {
    let Some((offset, size)) = larger_stack(path) else { return Ok(()) };
    let mut file = super::os::patiently(|| File::options().write(true).open(path))?;
    file.seek(SeekFrom::Start(offset))?;
    file.write_all(&size)
}

/// Where the size is, and the bytes of a larger one.
fn larger_stack(path: &Path) -> Option<(u64, Vec<u8>)> {
    fn in_header<H: ImageNtHeaders>(file: &ReadCache<File>, size: u64) -> Option<(u64, Vec<u8>)> {
        const SIZE_OF_STACK_RESERVE: u64 = 96;
        let start = ImageDosHeader::parse(file).ok()?.nt_headers_offset().into();
        let (header, _) = H::parse(file, &mut { start }).ok()?;
        let bytes = size.to_le_bytes()[..if header.is_type_64() { 8 } else { 4 }].to_vec();
        let is_small = header.optional_header().size_of_stack_reserve() < size;
        is_small.then_some((start + SIZE_OF_STACK_RESERVE, bytes))
    }
    let file = &ReadCache::new(cfg!(windows).then(|| File::open(path).ok())??);
    // Each thread gets this much, and a 32-bit program has only 2 GiB of addresses.
    in_header::<ImageNtHeaders64>(file, GIB)
        .or_else(|| in_header::<ImageNtHeaders32>(file, 128 * MIB))
}
