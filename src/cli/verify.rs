//! `grader verify`

use std::path::PathBuf;
use std::sync::Arc;

use super::Console;
use super::options::{Options, Spec};
use crate::engine::verify::{self, VerifyRequest};
use crate::model::{Error, Status};
use crate::render::{Verbosity, checklist};

#[derive(clap::Args)]
pub struct Args {
    /// A problem or package as a folder or ZIP, a folder of problems, or a bundled problem's id
    problem: PathBuf,
    #[command(flatten)]
    spec: Spec,
    #[command(flatten)]
    options: Options,
}

pub fn verify(args: &Args, console: &Arc<Console>) -> Result<Status, Error> {
    let request = VerifyRequest {
        problem: args.problem.clone(),
        settings: args.spec.settings(&args.options),
    };
    let is_first = std::cell::Cell::new(true);
    verify::verify(&request, &console.session()?, |result| {
        if !is_first.replace(false) && console.view.verbosity > Verbosity::Quiet {
            console.print("\n")?;
        }
        match result {
            Ok(verification) => console.print(&checklist::render(verification, console.view)),
            Err(error) => console.fail(error),
        }
    })
}
