//! What the judge and a helper say to each other.

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Isolation;
use crate::model::{Caps, Message, Outcome, Program, Stop};

/// How long past its own deadline a helper may take to answer.
pub const GRACE: Duration = Duration::from_secs(20);

/// The first message to a helper.
#[derive(Serialize, Deserialize)]
pub enum Errand {
    Serve(Setup),
    /// Mount the first file read-only over the second, hand it back with its namespace, and exit.
    #[cfg(unix)]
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
    /// Also take up to so many other files.
    pub further: usize,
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
