//! What Windows's figures and bytes mean. Nothing here calls Windows, so it is tested everywhere.

use std::time::Duration;

use crate::model::{Crash, Exit};

/// The status codes with which Windows ends a program.
const ABORTED: u32 = 0x4000_0015;

const CRASHES: &[(u32, Crash, &str)] = &[
    (0x8000_0003, Crash::IllegalInstruction, "STATUS_BREAKPOINT"),
    (0xC000_0005, Crash::BadMemory, "STATUS_ACCESS_VIOLATION"),
    (0xC000_0006, Crash::BusError, "STATUS_IN_PAGE_ERROR"),
    (0xC000_001D, Crash::IllegalInstruction, "STATUS_ILLEGAL_INSTRUCTION"),
    (0xC000_008E, Crash::Arithmetic, "STATUS_FLOAT_DIVIDE_BY_ZERO"),
    (0xC000_0094, Crash::Arithmetic, "STATUS_INTEGER_DIVIDE_BY_ZERO"),
    (0xC000_0095, Crash::Arithmetic, "STATUS_INTEGER_OVERFLOW"),
    (0xC000_00FD, Crash::StackOverflow, "STATUS_STACK_OVERFLOW"),
    (0xC000_0135, Crash::MissingLibrary, "STATUS_DLL_NOT_FOUND"),
    (0xC000_0139, Crash::MissingLibrary, "STATUS_ENTRYPOINT_NOT_FOUND"),
    (0xC000_013A, Crash::Killed, "STATUS_CONTROL_C_EXIT"),
    (ABORTED, Crash::Aborted, "STATUS_FATAL_APP_EXIT"),
    (0xC000_0374, Crash::Aborted, "STATUS_HEAP_CORRUPTION"),
    (0xC000_0409, Crash::Aborted, "STATUS_STACK_BUFFER_OVERRUN"),
    (0xE06D_7363, Crash::Aborted, "a C++ exception"),
];

/// A crash is only an exit code here, and `return -1` gives one that looks much like it.
pub fn exit_of(code: i32) -> Exit {
    let known = CRASHES.iter().find(|crash| crash.0 == code as u32).map(|crash| crash.1);
    let kind = known.or((code as u32 >> 16 == 0xC000).then_some(Crash::Other));
    kind.map_or(Exit::Code(code), |kind| Exit::Crash(kind, code))
}

/// MinGW's `abort` only exits with 3, after it has said why.
pub fn with_abort(exit: Exit, stderr: &[u8]) -> Exit {
    let says = |words: &str| memchr::memmem::find(stderr, words.as_bytes()).is_some();
    let has_aborted =
        exit == Exit::Code(3) && ["Assertion failed", "terminate called"].into_iter().any(says);
    if has_aborted { exit_of(ABORTED as i32) } else { exit }
}

/// The system's name for the number of a crash.
pub fn crash_name(code: i32) -> String {
    let known = CRASHES.iter().find(|crash| crash.0 == code as u32);
    known.map_or_else(|| format!("status {code:#010X}"), |crash| crash.2.to_owned())
}

/// Takes out the CR that Windows's text mode puts before each LF, so that an output has the bytes
/// that it has elsewhere. A CRLF that the program wrote itself comes as CR CR LF, and stays.
#[derive(Default)]
pub struct TextMode {
    holds_a_cr: bool,
}

impl TextMode {
    /// An empty `piece` is the end.
    pub fn undo(&mut self, piece: &[u8]) -> Vec<u8> {
        let keeps_it = std::mem::take(&mut self.holds_a_cr) && !piece.starts_with(b"\n");
        let (mut plain, mut from) = (Vec::from_iter(keeps_it.then_some(b'\r')), 0);
        for at in memchr::memchr_iter(b'\r', piece) {
            self.holds_a_cr = at + 1 == piece.len();
            if self.holds_a_cr || piece[at + 1] == b'\n' {
                plain.extend_from_slice(&piece[from..at]);
                from = at + 1;
            }
        }
        plain.extend_from_slice(&piece[from..]);
        plain
    }
}

/// Tells a program that waits for a CPU from one that sleeps, which Windows does not show: the
/// first gets a turn now and then, on a machine that is never idle.
#[derive(Default)]
pub struct Readiness {
    work: u64,
    idle: Duration,
    worked_at: Duration,
    idle_at: Option<Duration>,
}

impl Readiness {
    /// `work` grows whenever the program runs, and `idle` whenever a CPU has nothing to do.
    pub fn is_held_up(&mut self, now: Duration, work: u64, idle: Duration) -> bool {
        if std::mem::replace(&mut self.work, work) != work {
            self.worked_at = now;
        }
        if std::mem::replace(&mut self.idle, idle) != idle {
            self.idle_at = Some(now);
        }
        // The idle time moves in steps of 16 ms.
        let is_never_idle = self.idle_at.is_none_or(|at| now - at > Duration::from_millis(50));
        work > 0 && is_never_idle && now - self.worked_at < Duration::from_secs(1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    #[test]
    fn a_status_code_is_a_crash_and_a_negative_exit_code_is_not() {
        let [overflow, unknown] = [0xC000_00FD_u32, 0xC000_0142].map(|code| code as i32);
        assert_eq!(exit_of(overflow), Exit::Crash(Crash::StackOverflow, overflow));
        assert_eq!(exit_of(unknown), Exit::Crash(Crash::Other, unknown));
        assert_eq!(
            [overflow, unknown].map(crash_name),
            ["STATUS_STACK_OVERFLOW", "status 0xC0000142"]
        );
        assert_eq!([-1, 0, 3].map(exit_of), [-1, 0, 3].map(Exit::Code));
    }

    #[test]
    fn exit_code_3_is_an_abort_only_with_its_message() {
        let said = b"Assertion failed: n > 0";
        assert_eq!(with_abort(Exit::Code(3), said), exit_of(ABORTED as i32));
        assert_eq!(with_abort(Exit::Code(3), b"bye"), Exit::Code(3));
        assert_eq!(with_abort(Exit::Code(1), said), Exit::Code(1));
    }

    #[test]
    fn only_a_program_that_gets_turns_on_a_busy_machine_is_held_up() {
        let after_two_seconds = |work: fn(u64) -> u64, idle: fn(u64) -> u64| {
            let (mut readiness, time) = (Readiness::default(), Duration::from_millis);
            let look = |now| readiness.is_held_up(time(now), work(now), time(idle(now)));
            Vec::from_iter((0..2000).step_by(16).map(look)).pop().unwrap()
        };
        assert!(after_two_seconds(|now| 1 + now / 300, |_| 7));
        assert!(!after_two_seconds(|_| 1, |_| 7));
        assert!(!after_two_seconds(|now| 1 + now, |now| now / 32));
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn text_mode_is_undone_however_the_bytes_come(text in "[a\r\n]{0,8}", size in 1..5usize) {
            let (written, mut mode) = (text.replace('\n', "\r\n"), TextMode::default());
            let pieces = written.as_bytes().chunks(size).chain([&[][..]]);
            prop_assert_eq!(Vec::from_iter(pieces.flat_map(|it| mode.undo(it))), text.as_bytes());
        }
    }
}
