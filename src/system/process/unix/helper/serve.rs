//! The server's loop: one run per request.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::path::Path;

use rustix::fs::{Mode, OFlags};

use super::scratch::{Scratch, Tmp};
use super::spawn::Launcher;
use super::watch::Watcher;
use super::{contain, tree};
use crate::model::Place;
use crate::model::units::MIB;
use crate::system::process::protocol::{Reply, Request, Setup};
use crate::system::process::sandbox::Sandbox;
use crate::system::process::unix::channel::Channel;
use crate::system::process::work_folder::{Workdir, furnish, taken};

pub fn serve(channel: &Channel, setup: &Setup, workdir: Option<&Workdir>) -> io::Result<()> {
    let (program, level) = (&setup.program, setup.isolation.level);
    #[cfg(linux_backend)]
    let (mut footprint, mut warm) =
        (super::footprint::Footprint::open(), super::warm::Warm::default());
    rustix::process::setsid()?;
    tree::adopt_orphans()?;
    let mut watcher = Watcher::new((level != Sandbox::None).then_some(program.processes))?;
    let cell = workdir.map(|workdir| contain::enter(setup, workdir)).transpose()?;
    let mut scratch = workdir.map(|workdir| Scratch::new(workdir, level));
    // A compiler's helper is used once, and its own folder may lie in /tmp.
    let mut tmp = (level == Sandbox::Namespaces && program.place == Place::Scratch)
        .then(Tmp::open)
        .and_then(Result::ok);
    let mut launcher =
        Launcher::new(program, scratch.as_ref().map(|s| s.path), cell.unwrap_or_default())?;
    channel.send(
        &Reply::Ready(
            workdir.map(|workdir| (workdir.work.clone().into(), workdir.feed.clone().into())),
        ),
        &[],
    )?;

    while let Some((request, fds)) = channel.await_message()? {
        let Request::Run(order) = request else { continue };
        if fds.len() < 3 {
            return Err(too_many_files());
        }
        if let Some(scratch) = &mut scratch {
            if order.resume.is_none()
                && scratch.renew(order.given_bytes + order.caps.output + 16 * MIB)?
            {
                std::env::set_current_dir(match &program.place {
                    Place::Folder(folder) => Path::new(folder),
                    _ => scratch.path,
                })?;
            }
            furnish(Path::new(""), &order, || {
                let content = channel.receive::<Request>()?.and_then(|(_, mut fds)| fds.pop());
                content.map(File::from).ok_or_else(too_many_files)
            })?;
        }
        tmp.iter_mut().try_for_each(Tmp::renew)?;
        launcher.set_arguments(program, if program.is_warm { &[] } else { &order.arguments })?;
        #[cfg(linux_backend)]
        footprint.shrink(order.caps.memory);
        let outcome = match program.is_warm {
            #[cfg(linux_backend)]
            true => warm.run(&mut launcher, &fds, &order, channel)?,
            _ => watcher.run(&mut launcher, &fds, order.caps, channel)?,
        };
        for name in taken(Path::new("."), &order) {
            if let Some(file) = regular_file(&name) {
                channel.send(&Reply::File(name), &[file.as_fd()])?;
            }
        }
        channel.send(&Reply::Done(outcome), &[])?;
    }
    Ok(())
}

/// Descriptors that do not fit are dropped from a message.
fn too_many_files() -> io::Error {
    io::Error::from(message!("too-many-open-files"))
}

/// The program chose what is under this name. It must not lead the judge to another file, or to a
/// pipe that never ends.
fn regular_file(name: &str) -> Option<File> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(name, flags, Mode::empty()).ok()?);
    file.metadata().ok()?.is_file().then_some(file)
}
