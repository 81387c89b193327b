//! `grader new`

use std::path::PathBuf;

use super::Console;
use crate::formats::problem::template;
use crate::model::command_line;
use crate::model::{Error, Status, visible};
use crate::system::names;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make; it must be new or empty
    folder: PathBuf,
}

pub fn new(args: &Args, console: &Console) -> Result<Status, Error> {
    template::create(&args.folder)?;
    let shown = names::readable(&args.folder);
    let quoted = visible(&*command_line::quote(&shown));
    console.print(&(say!("problem-made", quoted) + "\n"))?;
    Ok(Status::Passed)
}
