//! `grader export`

use std::path::PathBuf;
use std::sync::Arc;

use super::Console;
use super::options::{Options, Spec};
use crate::engine::export::{self, ExportRequest};
use crate::model::{Error, Status};
use crate::render::words;
use crate::system::names;

#[derive(clap::Args)]
pub struct Args {
    /// A problem or package as a folder or ZIP, or a bundled problem's id
    problem: PathBuf,
    /// The format to write; DOMjudge reads Kattis's
    #[arg(long, value_name = "FORMAT", value_parser = ["kattis"], default_value = "kattis")]
    to: String,
    /// A new folder, or a file whose name ends in .zip
    out: PathBuf,
    #[command(flatten)]
    spec: Spec,
    #[command(flatten)]
    options: Options,
}

pub fn export(args: Args, console: &Arc<Console>) -> Result<Status, Error> {
    let request = ExportRequest {
        settings: args.spec.settings(&args.options),
        problem: args.problem,
        out: args.out,
    };
    let cases = export::export(&request, &console.session()?)?;
    console.print(
        &(words::line(&message!("exported", cases, path = names::readable(&request.out))) + "\n"),
    )?;
    Ok(Status::Passed)
}
