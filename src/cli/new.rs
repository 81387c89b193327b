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
    /// What is handed in: a program, one function, functions for your own driver, or a program
    /// that takes arguments and files
    #[arg(long, value_parser = template::KINDS, default_value = template::KINDS[0])]
    kind: String,
}

pub fn new(args: &Args, console: &Console) -> Result<Status, Error> {
    template::create(&args.folder, &args.kind)?;
    let shown = names::readable(&args.folder);
    let quoted = visible(&*command_line::quote(&shown));
    console.print(&(say!("problem-made", quoted) + "\n"))?;
    Ok(Status::Passed)
}
