use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::platform;

/// A request, seen by every worker, to stop all programs and start no more.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>, Option<Arc<Cancel>>);

impl Cancel {
    /// One that Ctrl-C, a hang-up or SIGTERM sets. A second Ctrl-C exits at once with `status`.
    pub fn on_interrupt(status: u8) -> io::Result<Self> {
        let cancel = Self::default();
        platform::on_interrupt(&cancel.0, Some(status)).map(|()| cancel)
    }

    /// One that only Ctrl-C sets.
    pub fn on_ctrl_c() -> io::Result<Self> {
        let cancel = Self::default();
        platform::on_interrupt(&cancel.0, None).map(|()| cancel)
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed) || self.1.as_ref().is_some_and(|parent| parent.is_set())
    }

    /// A scheduler signals all of a job's processes, in no fixed order. After a program seems to
    /// have been killed, this gives the signal time to reach the judge.
    pub fn await_own_signal() {
        std::thread::sleep(std::time::Duration::from_millis(200));
    }

    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// One that is set whenever this is, and can also be set by itself.
    pub fn child(&self) -> Self {
        Self(Arc::default(), Some(Arc::new(self.clone())))
    }
}
