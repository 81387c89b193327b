//! Keeps the server's own memory out of a program's measured peak.
//!
//! Linux starts a program's peak at that of the process that it was forked from. Nearly all of the
//! server's is code that was needed only for setting up.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::io::Write;

const PIECE: usize = 32 * 1024;

/// Opened before the sandbox closes `/proc` to writing.
pub struct Footprint(Option<File>);

impl Footprint {
    pub fn open() -> Self {
        Self(File::options().write(true).open("/proc/self/clear_refs").ok())
    }

    /// Unmaps all code, which comes back as it is used, and resets the peak to what is left.
    pub fn shrink_once(&mut self) {
        let Some(mut file) = self.0.take() else { return };
        const RESET_PEAK: &[u8] = b"5";
        // SAFETY: the callback keeps no pointer.
        unsafe { libc::dl_iterate_phdr(Some(drop_read_only_pages), std::ptr::null_mut()) };
        let _ = file.write(RESET_PEAK);
    }
}

unsafe extern "C" fn drop_read_only_pages(
    object: *mut libc::dl_phdr_info,
    _: usize,
    _: *mut c_void,
) -> c_int {
    // SAFETY: the loader passes a valid description of one loaded object.
    let (base, segments) = unsafe {
        (
            (*object).dlpi_addr,
            std::slice::from_raw_parts((*object).dlpi_phdr, (*object).dlpi_phnum.into()),
        )
    };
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
        for piece in (start..end).step_by(2 * PIECE) {
            advise(piece, PIECE, libc::MADV_DONTDUMP);
        }
        // Last, since this very code comes back at once.
        advise(start, usize::MAX, libc::MADV_DONTNEED);
    }
    0
}
