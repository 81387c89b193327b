//! `grader try`

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::sync::Arc;

use super::options::Running;
use super::{Console, asking};
use crate::engine::planning;
use crate::engine::unanswered::{self, TryRequest};
use crate::model::{Error, Status, visible};
use crate::render::{self, Verbosity};

#[derive(clap::Args)]
#[command(
    after_help = "The output goes to stdout, and all else to stderr. A problem.toml beside the program gives the limits."
)]
pub struct Args {
    /// A source file, a folder of sources or an executable
    submission: PathBuf,
    /// A file with the input [default: typed or piped]
    #[arg(default_value = "-", hide_default_value = true)]
    input: PathBuf,
    #[command(flatten)]
    running: Running,
}

pub fn try_once(args: &Args, console: &Arc<Console>) -> Result<Status, Error> {
    let (settings, session) = (args.running.settings(), console.session()?);
    let submission =
        planning::named(std::slice::from_ref(&args.submission), &[], settings.language.as_deref())
            .remove(0);
    let input = || {
        asking::whole(&args.input, message!("type-input"), console, &session.cancel).map(Into::into)
    };
    let tried = unanswered::try_once(&TryRequest { submission, settings }, &session, input)?;
    for spool in [&tried.printed, &tried.output] {
        print_as_text(spool.reader(), console)?;
    }
    if console.view.verbosity > Verbosity::Quiet || tried.record.verdict.is_failure() {
        console.aside(render::unanswered::ending(&tried).trim_end());
    }
    Ok(Status::of(tried.record.verdict))
}

/// Tabs and line breaks stay, and whatever else a terminal would act on is escaped.
fn print_as_text(output: impl Read, console: &Console) -> Result<(), Error> {
    let mut text = String::new();
    for line in BufReader::new(output).split(b'\n') {
        let line = line?;
        let cells = line.strip_suffix(b"\r").unwrap_or(&line).split(|&byte| byte == b'\t');
        text += &(Vec::from_iter(cells.map(visible)).join("\t") + "\n");
        if text.len() > 1 << 16 {
            console.write(std::mem::take(&mut text).as_bytes())?;
        }
    }
    console.write(text.as_bytes())
}
