//! `grader new`

use std::path::{Path, PathBuf};

use super::Console;
use crate::formats::problem::template;
use crate::formats::vscode;
use crate::model::command_line;
use crate::model::{Error, Status, visible};
use crate::render::words;
use crate::system::names;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make; it must be new or empty
    #[arg(required_unless_present = "vscode")]
    folder: Option<PathBuf>,
    /// Write tasks for VS Code that judge the open file; with no folder, or one that exists, write only those
    #[arg(long)]
    vscode: bool,
    /// What is handed in: a program, one function, functions for your own driver, a program
    /// that takes arguments and files, or a contest's program with C++ solutions, a checker and groups
    #[arg(long, value_parser = template::KINDS, default_value = template::KINDS[0])]
    kind: String,
}

pub fn new(args: &Args, console: &Console) -> Result<Status, Error> {
    let is_wanted = |folder: &&Path| !args.vscode || !folder.is_dir();
    if let Some(folder) = args.folder.as_deref().filter(is_wanted) {
        template::create(folder, &args.kind)?;
        let quoted = visible(&*command_line::quote(&names::readable(folder)));
        console.print(&(say!("problem-made", quoted) + "\n"))?;
    }
    if args.vscode {
        let written = vscode::write(
            args.folder.as_deref().unwrap_or(Path::new("")),
            &vscode::tasks(&say!("which-reference")),
        )?;
        console.print(&(words::line(&written) + "\n"))?;
    }
    Ok(Status::Passed)
}
