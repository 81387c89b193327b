//! The server's loop: one run per request.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;

use rustix::fs::{Mode, OFlags};

use super::spawn::Launcher;
use super::watch::Watcher;
use super::workdir::{Scratch, Workdir};
use super::{contain, doing, tree};
use crate::exec::wire::{Channel, Reply, Request, Setup};
use crate::model::units::MIB;
use crate::model::{Place, Sandbox};

pub fn serve(channel: &Channel, setup: &Setup, workdir: Option<&Workdir>) -> io::Result<()> {
    let (program, level) = (&setup.program, setup.isolation.level);
    #[cfg(linux_backend)]
    let mut footprint = super::footprint::Footprint::open();
    rustix::process::setsid()?;
    tree::adopt_orphans()?;
    let mut watcher = Watcher::new((level != Sandbox::None).then_some(program.processes))?;
    let cell = workdir.map(|workdir| contain::enter(setup, workdir)).transpose()?;
    let mut scratch = workdir.map(|workdir| Scratch::new(workdir, level));
    let mut launcher =
        Launcher::new(program, scratch.as_ref().map(|s| s.path), cell.unwrap_or_default())?;
    channel.send(&Reply::Ready(workdir.map(|workdir| workdir.feed.clone().into())), &[])?;

    while let Some((request, fds)) = channel.receive()? {
        let Request::Run(caps, arguments) = request else { continue };
        let mut stdio: [OwnedFd; 3] =
            fds.try_into().map_err(|_| io::Error::other("too many files are open"))?;
        if let Some(scratch) = &mut scratch {
            let input = program.files.input.as_ref();
            let input_size =
                input.map_or(Ok(0), |_| rustix::fs::fstat(&stdio[0]).map(|s| s.st_size))?;
            if scratch.renew(input_size as u64 + caps.output + 16 * MIB)? {
                std::env::set_current_dir(match &program.place {
                    Place::Folder(folder) => Path::new(folder),
                    _ => scratch.path,
                })?;
            }
            if let Some(name) = input {
                let mut stdin =
                    File::from(std::mem::replace(&mut stdio[0], File::open("/dev/null")?.into()));
                File::create_new(name)
                    .and_then(|mut file| io::copy(&mut stdin, &mut file))
                    .map_err(doing(format_args!("write {name}")))?;
            }
        }
        launcher.set_arguments(program, &arguments)?;
        #[cfg(linux_backend)]
        footprint.shrink_once();
        let outcome = watcher.run(&mut launcher, &stdio, caps, channel)?;
        let output = program.files.output.as_deref().and_then(regular_file);
        channel.send(&Reply::Done(outcome), output.as_ref().map(File::as_fd).as_slice())?;
    }
    Ok(())
}

/// The program chose what is under this name. It must not lead the judge to another file, or to a
/// pipe that never ends.
fn regular_file(name: &str) -> Option<File> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(name, flags, Mode::empty()).ok()?);
    file.metadata().ok()?.is_file().then_some(file)
}
