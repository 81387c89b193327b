//! Keeps the server's own memory out of a program's measured peak.
//!
//! Linux starts a program's peak at that of the process that it was forked from. Nearly all of the
//! server's is code that was needed only for setting up.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::io::Write;

use crate::model::units::MIB;

const PIECE: usize = 32 * 1024;
/// Under such a memory limit, even the code that each run brings back could change a verdict.
const TIGHT: u64 = 16 * MIB;

pub struct Footprint {
    /// Opened before the sandbox closes `/proc` to writing.
    peak: Option<File>,
    is_split: bool,
}

impl Footprint {
    pub fn open() -> Self {
        let peak = File::options().write(true).open("/proc/self/clear_refs").ok();
        Self { peak, is_split: false }
    }

    /// Unmaps all code, which comes back as it is used, and resets the peak to what is left. That
    /// takes time, so it is done again only if the `limit` on memory is tight.
    pub fn shrink(&mut self, limit: u64) {
        let Some(peak) = self.peak.as_mut().filter(|_| !self.is_split || limit <= TIGHT) else {
            return;
        };
        const RESET_PEAK: &[u8] = b"5";
        // SAFETY: the callback keeps no pointer, and reads this one as a `bool`.
        unsafe {
            libc::dl_iterate_phdr(Some(drop_read_only_pages), (&raw mut self.is_split).cast())
        };
        self.is_split = true;
        let _ = peak.write(RESET_PEAK);
    }
}

unsafe extern "C" fn drop_read_only_pages(
    object: *mut libc::dl_phdr_info,
    _: usize,
    is_split: *mut c_void,
) -> c_int {
    // SAFETY: the loader passes a valid description of one loaded object.
    let (base, segments) = unsafe {
        (
            (*object).dlpi_addr,
            std::slice::from_raw_parts((*object).dlpi_phdr, (*object).dlpi_phnum.into()),
        )
    };
    // SAFETY: `shrink` passes a `bool` that outlives this call.
    let is_split = unsafe { *is_split.cast::<bool>() };
    let page = rustix::param::page_size();
    for segment in
        segments.iter().filter(|s| s.p_type == libc::PT_LOAD && s.p_flags & libc::PF_W == 0)
    {
        let start = (base + segment.p_vaddr) as usize;
        let (start, end) =
            (start.next_multiple_of(page), (start + segment.p_filesz as usize) / page * page);
        let advise = |from: usize, length: usize, advice| {
            // SAFETY: these whole pages were never written, so they read back from their file.
            unsafe {
                libc::madvise(from as *mut c_void, length.min(end.saturating_sub(from)), advice)
            }
        };
        // One touch can bring back a whole 2 MiB folio, but never more than one mapping. Marking
        // every other piece, in a way that changes nothing else, splits the mapping up.
        for piece in (start..end).step_by(2 * PIECE).take_while(|_| !is_split) {
            advise(piece, PIECE, libc::MADV_DONTDUMP);
        }
        // Last, since this very code comes back at once.
        advise(start, usize::MAX, libc::MADV_DONTNEED);
    }
    0
}
