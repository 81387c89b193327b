//! The judge's ends of the pipes to and from a program. Windows cannot wait for several plain
//! pipes, so each has a thread, which wakes the thread that made it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::windows::io::{FromRawHandle, OwnedHandle};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::Duration;
use std::{ptr, thread};

use windows_sys::Win32::System::Pipes::CreatePipe;

use crate::system::process::protocol::GRACE;
use crate::system::process::windows_rules::TextMode;

/// The size of a pipe. With a held CR, a piece of this size still fits the judge's buffer.
const PIECE: usize = 60 * 1024;

/// Something that the judge can wait to read.
pub trait Source {
    fn is_ready(&self) -> bool;
}

/// The judge's end of a program's stdout or stderr.
pub struct Capture {
    /// `None` once every writer has closed it.
    pieces: Option<Receiver<Vec<u8>>>,
    /// One that has been seen, and not yet read.
    next: RefCell<Option<Vec<u8>>>,
    patience: Duration,
}

impl Capture {
    pub fn new() -> io::Result<(Self, PipeWriter)> {
        let ((reader, writer), (sender, pieces)) = (pipe()?, mpsc::sync_channel(8));
        let (mut reader, judge) = (PipeReader::from(reader), thread::current());
        thread::Builder::new().spawn(move || {
            let (mut buffer, mut mode, mut count) = (vec![0; PIECE], TextMode::default(), 1);
            while count > 0 {
                count = reader.read(&mut buffer).unwrap_or(0);
                let piece = mode.undo(&buffer[..count]);
                if !piece.is_empty() && sender.send(piece).is_err() {
                    return;
                }
                judge.unpark();
            }
        })?;
        let capture = Self { pieces: Some(pieces), next: None.into(), patience: Duration::ZERO };
        Ok((capture, writer.into()))
    }

    pub fn source(&self) -> Option<&dyn Source> {
        self.pieces.as_ref().map(|_| self as _)
    }

    /// What has arrived. Empty if nothing has.
    pub fn read<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
        let Some(pieces) = &self.pieces else { return Ok(&[]) };
        match self.next.take().map_or_else(|| pieces.recv_timeout(self.patience), Ok) {
            Ok(piece) => {
                buffer[..piece.len()].copy_from_slice(&piece);
                return Ok(&buffer[..piece.len()]);
            }
            Err(mpsc::RecvTimeoutError::Timeout) if self.patience.is_zero() => {}
            Err(_) => self.pieces = None,
        }
        Ok(&[])
    }

    /// For a program that has ended. Its last bytes may be on their way, so reading now waits.
    pub fn expect_the_end(&mut self) {
        self.patience = GRACE;
    }

    /// Whether it has been closed, and all that was written has been read.
    pub fn is_spent(&self) -> bool {
        self.pieces.is_none()
    }
}

impl Source for Capture {
    fn is_ready(&self) -> bool {
        let Some(pieces) = &self.pieces else { return false };
        match self.next.take().map_or_else(|| pieces.try_recv(), Ok) {
            Ok(piece) => self.next.replace(Some(piece)).is_none(),
            Err(error) => error == TryRecvError::Disconnected,
        }
    }
}

/// The judge's end of a pipe on which a program listens.
pub struct Ear {
    words: Sender<Vec<u8>>,
    is_empty: Arc<AtomicBool>,
}

impl Ear {
    pub fn new() -> io::Result<(Self, PipeReader)> {
        let ((reader, writer), (words, told)) = (pipe()?, mpsc::channel::<Vec<u8>>());
        let ear = Self { words, is_empty: Arc::new(true.into()) };
        let (mut writer, is_empty, judge) =
            (File::from(writer), ear.is_empty.clone(), thread::current());
        thread::Builder::new().spawn(move || {
            for words in told {
                // Flushing a pipe waits until all has been read.
                let _ = writer.write_all(&words).and_then(|()| writer.sync_all());
                is_empty.store(true, Ordering::Release);
                judge.unpark();
            }
        })?;
        Ok((ear, reader.into()))
    }

    /// Takes all of `words`, once the earlier ones have been read.
    pub fn tell(&mut self, words: &mut VecDeque<u8>) {
        if !words.is_empty() && self.is_empty.swap(false, Ordering::Acquire) {
            let _ = self.words.send(std::mem::take(words).into());
        }
    }

    /// Whether the program has read all that was taken.
    pub fn is_empty(&self) -> bool {
        self.is_empty.load(Ordering::Acquire)
    }
}

/// Waits until one of `sources` can be read, one of `ears` has room, or `timeout` passes, and says
/// which can be read. It may end early.
pub fn wait<const N: usize>(
    sources: [Option<&dyn Source>; N],
    ears: &[&Ear],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let ready = || sources.map(|source| source.is_some_and(Source::is_ready));
    if !ready().contains(&true) && !ears.iter().any(|ear| ear.is_empty()) {
        thread::park_timeout(timeout);
    }
    Ok(ready())
}

/// Its reading and its writing end. The standard library's holds only 4 KiB.
fn pipe() -> io::Result<(OwnedHandle, OwnedHandle)> {
    let (mut reader, mut writer) = (ptr::null_mut(), ptr::null_mut());
    // SAFETY: the call writes two new handles, which nothing else owns.
    unsafe {
        if CreatePipe(&mut reader, &mut writer, ptr::null(), PIECE as u32) == 0 {
            return Err(io::Error::last_os_error());
        }
        Ok((OwnedHandle::from_raw_handle(reader), OwnedHandle::from_raw_handle(writer)))
    }
}
