//! The way between the judge and a helper: length-prefixed JSON, with descriptors attached.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::io::{Errno, FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::pipes::wait;
use crate::system::process::protocol::GRACE;
use crate::system::programs::own_binary;

pub struct Channel(pub UnixStream);

const DESCRIPTOR_SPACE: usize = rustix::cmsg_space!(ScmRights(5));

impl Channel {
    pub fn send(&self, message: &impl Serialize, fds: &[BorrowedFd]) -> io::Result<()> {
        let mut frame = vec![0; 4];
        serde_json::to_writer(&mut frame, message)?;
        let length = frame.len() as u32 - 4;
        frame[..4].copy_from_slice(&length.to_ne_bytes());
        self.send_bytes(&frame, fds)
    }

    pub fn send_bytes(&self, frame: &[u8], fds: &[BorrowedFd]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); DESCRIPTOR_SPACE];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !fds.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(fds));
        }
        let bytes = [IoSlice::new(frame)];
        let sent = retry_on_intr(|| sendmsg(&self.0, &bytes, &mut control, SendFlags::empty()))?;
        (&self.0).write_all(&frame[sent..])
    }

    /// For a long wait. Whoever sleeps in a read is also woken each time that the other side reads.
    pub fn await_message<T: DeserializeOwned>(&self) -> io::Result<Option<(T, Vec<OwnedFd>)>> {
        wait([Some(self.as_fd())], &[], std::time::Duration::from_secs(1))?;
        self.receive()
    }

    /// `None` once the other side has gone.
    pub fn receive<T: DeserializeOwned>(&self) -> io::Result<Option<(T, Vec<OwnedFd>)>> {
        let mut length = [0; 4];
        let mut space = [MaybeUninit::uninit(); DESCRIPTOR_SPACE];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let received = retry_on_intr(|| {
            recvmsg(&self.0, &mut [IoSliceMut::new(&mut length)], &mut control, RecvFlags::empty())
        });
        let count = match received {
            Err(Errno::CONNRESET) => 0,
            other => other?.bytes,
        };
        if count == 0 {
            return Ok(None);
        }
        let mut fds = Vec::new();
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(received) = message {
                fds.extend(received);
            }
        }
        for fd in &fds {
            fcntl_setfd(fd, FdFlags::CLOEXEC)?;
        }
        (&self.0).read_exact(&mut length[count..])?;
        let mut body = vec![0; u32::from_ne_bytes(length) as usize];
        (&self.0).read_exact(&mut body)?;
        Ok(Some((serde_json::from_slice(&body)?, fds)))
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// A process that runs programs for the judge.
pub struct Helper {
    pub channel: Channel,
    process: Child,
}

impl Helper {
    pub fn start() -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        let process = Command::new(own_binary()?)
            .arg0(HELPER_NAME)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { channel: Channel(ours), process })
    }

    pub fn source(&self) -> BorrowedFd<'_> {
        self.channel.as_fd()
    }
}

impl Drop for Helper {
    /// The helper takes a closed channel as the order to kill everything, tidy up and exit.
    fn drop(&mut self) {
        let _ = self.channel.0.shutdown(Shutdown::Write);
        let _ = self.channel.0.set_read_timeout(Some(GRACE));
        let unanswered = io::copy(&mut &self.channel.0, &mut io::sink())
            .is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock);
        if unanswered {
            let _ = self.process.kill();
        }
        let _ = self.process.wait();
    }
}

/// The helper's `argv[0]`. It leaves out "grader", so that `pkill grader` spares the clean-up.
pub const HELPER_NAME: &str = "judge-helper";
