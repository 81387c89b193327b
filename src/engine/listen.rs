//! Receives problems from the Competitive Companion browser extension.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use super::Session;
use crate::formats::problem::received::{self, Saved, Template};
use crate::model::{Error, Status, reason, some_of};
use crate::system::loopback::{self, Post};
use crate::system::{decode, names};

/// The extension posts to all of these. It has two more, which editors that students use take.
const PORTS: [u16; 5] = [10043, 6174, 10042, 4244, 1327];

pub struct ListenRequest {
    pub folder: PathBuf,
    pub template: Option<PathBuf>,
    pub port: Option<u16>,
}

/// It ends when it is interrupted. `show` is given each problem that has come.
pub fn listen(
    request: &ListenRequest,
    session: &Session,
    show: impl Fn(&Saved) -> Result<(), Error>,
) -> Result<Status, Error> {
    let template = request.template.as_deref().map(Template::read).transpose()?;
    let folder = names::readable(&request.folder);
    std::fs::create_dir_all(&request.folder)
        .map_err(|error| message!("could-not-write", path = folder, reason = reason(&error)))?;
    let (port, posts) = open(request.port.as_ref().map_or(&PORTS, std::slice::from_ref))?;
    session.note(message!("listening", port, folder));
    while !session.cancel.is_set() {
        let Ok(Post { body, reply }) = posts.recv_timeout(Duration::from_millis(100)) else {
            continue;
        };
        let problem = body
            .map_err(Error::from)
            .and_then(|body| received::parse(&decode::text(&body, None).0));
        let saved =
            problem.and_then(|problem| received::save(problem, &request.folder, template.as_ref()));
        let is_saved = saved.is_ok();
        match saved {
            Ok(saved) => show(&saved)?,
            Err(error) => session.warn(error.message),
        }
        let _ = reply.send(is_saved);
    }
    Ok(Status::Interrupted)
}

/// The first of `ports` that is free.
fn open(ports: &[u16]) -> Result<(u16, Receiver<Post>), Error> {
    let mut fault = io::ErrorKind::AddrInUse.into();
    for &port in ports {
        match loopback::listen(port) {
            Ok(opened) => return Ok(opened),
            Err(error) => fault = error,
        }
    }
    Err(Error::unavailable(message!(
        "cannot-listen",
        ports = some_of(ports),
        reason = reason(&fault)
    )))
}
