//! Ctrl-C and Ctrl-Break.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};

static LISTENERS: Mutex<Vec<(Arc<AtomicBool>, Option<u8>)>> = Mutex::new(Vec::new());

/// Has either key set `flag`. With a `status`, a second press exits with it.
pub fn on_interrupt(flag: &Arc<AtomicBool>, status: Option<u8>) -> io::Result<()> {
    let mut listeners = LISTENERS.lock().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: the handler is a plain function, which lasts as long as the process.
    if listeners.is_empty() && unsafe { SetConsoleCtrlHandler(Some(handle), 1) } == 0 {
        return Err(io::Error::last_os_error());
    }
    listeners.push((flag.clone(), status));
    Ok(())
}

/// Windows calls it on a thread of its own.
extern "system" fn handle(event: u32) -> i32 {
    let is_a_key = [CTRL_C_EVENT, CTRL_BREAK_EVENT].contains(&event);
    for (flag, status) in
        LISTENERS.lock().unwrap_or_else(PoisonError::into_inner).iter().filter(|_| is_a_key)
    {
        if let (true, Some(status)) = (flag.swap(true, Ordering::Relaxed), status) {
            std::process::exit((*status).into());
        }
    }
    is_a_key.into()
}
