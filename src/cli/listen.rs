//! `grader listen`

use std::path::PathBuf;
use std::sync::Arc;

use super::Console;
use crate::engine::listen::{self, ListenRequest};
use crate::formats::problem::received::{self, Saved};
use crate::model::{Error, Status};
use crate::render::paint::{GOOD, NOTICE, paint};
use crate::render::words;
use crate::system::names;

#[derive(clap::Args)]
#[command(
    after_help = "Install the Competitive Companion extension in your browser, and click its green + on a problem's or a contest's page."
)]
pub struct Args {
    /// Where each problem gets a folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// A source file to start each problem from; it is copied as main.EXT, or as Main.java
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// Add it to the extension's custom ports too [default: the first free one of the extension's own]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub fn listen(
    Args { folder, template, port }: Args,
    console: &Arc<Console>,
) -> Result<Status, Error> {
    let show = |Saved { folder, problem, is_new, examples_added }: &Saved| {
        let folder = names::readable(folder.strip_prefix(".").unwrap_or(folder));
        let (examples, limits) = (examples_added, problem.rules.limits);
        let (mark, line) = match (is_new, received::is_interactive(problem)) {
            (_, true) => (paint(NOTICE.bold(), '!'), message!("received-interactive", folder)),
            (true, _) => (
                paint(GOOD, '✓'),
                message!(
                    "problem-received",
                    folder,
                    examples,
                    time = limits.time,
                    memory = limits.memory
                ),
            ),
            _ => (paint(GOOD, '✓'), message!("problem-received-again", folder, examples)),
        };
        console.print(&format!("{mark} {}\n", words::line(&line)))
    };
    listen::listen(&ListenRequest { folder, template, port }, &console.session()?, show)
}
