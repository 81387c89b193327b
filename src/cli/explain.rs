//! `grader explain`

use std::path::PathBuf;
use std::sync::Arc;

use super::console::Console;
use crate::model::{Error, Status, visible};
use crate::render::destinations::write_file;
use crate::render::paint::{BOLD, paint, toned};
use crate::render::words;
use crate::system::process::Cancel;
use crate::system::{names, os};

#[derive(clap::Args)]
pub struct Args {
    /// A ladder problem's folder or id
    problem: PathBuf,
    /// A case's name, like sample/3; or an input file, or - for stdin
    case: PathBuf,
    /// Also write the drawing to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn explain(args: &Args, console: &Arc<Console>) -> Result<Status, Error> {
    let session = console.session_until(Cancel::default());
    let (name, drawing) = crate::engine::explain::explain(
        &args.problem,
        &args.case,
        std::io::stdin(),
        words::line,
        &session,
    )?;
    if let Some(path) = &args.svg {
        if path.exists() && names::extension(path) != "svg" && !os::is_device(path) {
            return Err(message!("svg-would-overwrite", path = names::readable(path)).into());
        }
        write_file(path, drawing.svg.as_bytes())?;
    }
    if args.svg.as_ref().is_none_or(|path| !os::is_stdout(path)) {
        console.print(&format!("{}\n{}", paint(BOLD, visible(name)), toned(&drawing.text)))?;
    }
    Ok(Status::Passed)
}
