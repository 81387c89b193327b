//! A helper's thread: one run per request.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::windows::io::AsHandle;
use std::path::Path;
use std::thread::{self, JoinHandle};

use super::channel::Channel;
use super::job::Job;
use super::launch::launch;
use super::pipes::Source;
use super::watch::watch;
use crate::model::units::GIB;
use crate::model::{Caps, Place, Program, Stop, reason};
use crate::system::os;
use crate::system::process::error::doing;
use crate::system::process::protocol::{Errand, Reply, Request};
use crate::system::process::windows_rules::TextMode;
use crate::system::process::work_folder::{Workdir, furnish, taken};

/// Beyond a program's own, since launchers such as `py` and Oracle's `java` start the real program.
const SPARE_PROCESSES: u32 = 64;

/// A thread that runs programs for the judge.
pub struct Helper {
    pub channel: Channel,
    thread: Option<JoinHandle<()>>,
}

impl Helper {
    pub fn start() -> io::Result<Self> {
        let (channel, theirs) = Channel::pair();
        let thread = thread::Builder::new().spawn(move || {
            if let Err(error) = keep(&theirs) {
                let _ = theirs.send(&Reply::Failed(reason(&error)), &[]);
            }
        })?;
        Ok(Self { channel, thread: Some(thread) })
    }

    pub fn source(&self) -> &dyn Source {
        &self.channel
    }
}

impl Drop for Helper {
    /// The helper takes a closed channel as the order to kill everything, tidy up and end.
    fn drop(&mut self) {
        self.channel.close();
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn keep(channel: &Channel) -> io::Result<()> {
    let Some((Errand::Serve(setup), _)) = channel.receive()? else { return Ok(()) };
    let workdir = (setup.program.place != Place::User).then(Workdir::create).transpose()?;
    let result = serve(channel, &setup.program, workdir.as_ref());
    let _ = workdir.map(|workdir| os::patiently(|| fs::remove_dir_all(&workdir.top)));
    result
}

fn serve(channel: &Channel, program: &Program, workdir: Option<&Workdir>) -> io::Result<()> {
    let folders = workdir.map(|it| (it.work.clone().into(), it.feed.clone().into()));
    channel.send(&Reply::Ready(folders), &[])?;
    let (home, mut is_first) = (workdir.map(|workdir| &*workdir.work), true);
    while let Some((request, stdio)) = channel.receive()? {
        let Request::Run(order) = request else { continue };
        if let Some(home) = home {
            if order.resume.is_none() {
                os::patiently(|| empty(home)).map_err(doing(message!("step-renew-folder")))?;
            }
            furnish(home, &order, || {
                let content = channel.receive::<Request>()?.and_then(|(_, mut sent)| sent.pop());
                content.map(File::from).ok_or(io::ErrorKind::BrokenPipe.into())
            })?;
        }
        // The job counts memory that is only asked for, so its limit is a backstop to the watcher.
        let most_memory = order.caps.memory.saturating_add(GIB).saturating_mul(2);
        let job = Job::new(Some((program.processes + SPARE_PROCESSES, most_memory)))?;
        let child = launch(program, &order.arguments, home, stdio, &job)?;
        let caps = Caps { output: order.caps.output.max(order.given_bytes), ..order.caps };
        let mut outcome = watch(child, &job, caps, home, channel)?;
        // A virus scanner pauses a new program while it looks at what that loads.
        outcome.seems_killed = std::mem::take(&mut is_first) && outcome.stop == Some(Stop::Wall);
        for name in taken(home.unwrap_or(Path::new("")), &order) {
            let path = home.unwrap_or(Path::new("")).join(&name);
            if path.symlink_metadata().is_ok_and(|data| data.is_file()) {
                let file = os::patiently(|| plain_copy(&path, order.caps.output))?;
                channel.send(&Reply::File(name), &[file.as_handle()])?;
            }
        }
        channel.send(&Reply::Done(outcome), &[])?;
    }
    Ok(())
}

fn empty(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    fs::read_dir(folder)?.try_for_each(|entry| {
        let path = entry?.path();
        fs::remove_file(&path).or_else(|_| fs::remove_dir_all(path))
    })
}

/// Without the marks of text mode unless it is binary, and cut short some way past `most` bytes.
fn plain_copy(path: &Path, most: u64) -> io::Result<File> {
    let (mut file, mut copy) =
        (File::open(path)?.take(most.saturating_mul(2) + 2), tempfile::tempfile()?);
    let (mut buffer, mut mode, mut count) = (vec![0; 64 * 1024], TextMode::default(), 1);
    let mut is_binary = false;
    while count > 0 {
        count = file.read(&mut buffer)?;
        is_binary |= buffer[..count].iter().any(|&byte| byte < b'\t');
        if is_binary {
            copy.write_all(&buffer[..count])?;
            continue;
        }
        copy.write_all(&mode.undo(&buffer[..count]))?;
    }
    Ok(copy)
}
