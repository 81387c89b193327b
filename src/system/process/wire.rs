//! What the judge and a helper say to each other: length-prefixed JSON, with descriptors attached.

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::io::{Errno, FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Isolation;
use crate::model::{Caps, Message, Outcome, Program, Stop};
use crate::system::programs::own_binary;

/// The first message to a helper.
#[derive(Serialize, Deserialize)]
pub enum Errand {
    Serve(Setup),
    /// Mount the first file read-only over the second, hand it back with its namespace, and exit.
    Lend(OsString, OsString),
}

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub program: Program,
    pub isolation: Isolation,
}

/// How to run the program once.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub caps: Caps,
    /// After the program's own.
    pub arguments: Vec<String>,
    /// Files to put in the work folder first. A [`Request::File`] follows for each.
    pub given: Vec<String>,
    pub given_bytes: u64,
    /// Files to hand back, if the program leaves them.
    pub taken: Vec<String>,
    /// Keep the work folder as the last run left it, but for these files.
    pub resume: Option<Vec<String>>,
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Comes with stdin, stdout and stderr, and perhaps descriptors 3 and 4.
    Run(Order),
    /// Comes with the file.
    File,
    /// Like the next, this is ignored if the run has already ended.
    Stop(Stop),
    /// Asks for a [`Reply::Doing`].
    Probe,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// With the program's work folder, and the folder from which it may reopen a large stdin.
    Ready(Option<(OsString, OsString)>),
    /// With whether it has closed the pipe on which it speaks.
    Doing(Activity, bool),
    /// Comes with a file that was to be handed back.
    File(String),
    Done(Outcome),
    /// The helper exits after this.
    Failed(Message),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Activity {
    /// It would go on without anyone's help: it runs, waits for a disk, or has just ended.
    Busy,
    /// It is blocked in reading one of the pipes that it was given.
    Listening,
    /// It sleeps, or waits in some other way.
    Idle,
}

pub struct Channel(pub UnixStream);

const DESCRIPTOR_SPACE: usize = rustix::cmsg_space!(ScmRights(5));

impl Channel {
    pub fn send(&self, message: &impl Serialize, fds: &[BorrowedFd]) -> io::Result<()> {
        let mut frame = vec![0; 4];
        serde_json::to_writer(&mut frame, message)?;
        let length = frame.len() as u32 - 4;
        frame[..4].copy_from_slice(&length.to_ne_bytes());

        let mut space = [MaybeUninit::uninit(); DESCRIPTOR_SPACE];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !fds.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(fds));
        }
        let bytes = [IoSlice::new(&frame)];
        let sent = retry_on_intr(|| sendmsg(&self.0, &bytes, &mut control, SendFlags::empty()))?;
        (&self.0).write_all(&frame[sent..])
    }

    /// For a long wait. Whoever sleeps in a read is also woken each time that the other side reads.
    pub fn await_message<T: DeserializeOwned>(&self) -> io::Result<Option<(T, Vec<OwnedFd>)>> {
        wait_readable([Some(self.as_fd())], std::time::Duration::from_secs(1))?;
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

/// Waits until one of `fds` can be read or `timeout` passes, and says which can. A signal ends
/// the wait early, and `None` entries are not watched.
pub fn wait_readable<const N: usize>(
    fds: [Option<BorrowedFd>; N],
    timeout: std::time::Duration,
) -> io::Result<[bool; N]> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let mut watched: Vec<_> =
        fds.iter().flatten().map(|&fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
    match poll(&mut watched, Timespec::try_from(timeout).ok().as_ref()) {
        Ok(_) | Err(Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let mut ready = watched.iter().map(|fd| !fd.revents().is_empty());
    Ok(fds.map(|fd| fd.is_some() && ready.next() == Some(true)))
}

pub fn start_helper() -> std::io::Result<(Channel, Child)> {
    let (ours, theirs) = UnixStream::pair()?;
    let process = Command::new(own_binary()?)
        .arg0(HELPER_NAME)
        .stdin(OwnedFd::from(theirs))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    Ok((Channel(ours), process))
}

/// The helper's `argv[0]`. It leaves out "grader", so that `pkill grader` spares the clean-up.
pub const HELPER_NAME: &str = "judge-helper";
