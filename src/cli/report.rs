//! `grader report`

use std::path::PathBuf;
use std::sync::Arc;

use super::class::give_out;
use super::console::Console;
use super::options::Deciding;
use super::outputs::Reports;
use crate::engine::class::merging::{self, ReportRequest};
use crate::formats::log;
use crate::model::{Error, Status};
use crate::render::class_folder;
use crate::system::process::Cancel;

#[derive(clap::Args)]
pub struct Args {
    /// A folder that `grader class` wrote, or the folders of all its shards
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Write the reports here, and for shards the merged log too [default: DIR]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    deciding: Deciding,
    #[command(flatten)]
    reports: Reports,
}

pub fn report(args: Args, console: &Arc<Console>) -> Result<Status, Error> {
    let (reports, session) =
        (args.reports.destinations(), console.session_until(Cancel::default()));
    let request = ReportRequest {
        folders: args.folders,
        out: args.out,
        amendments: args.deciding.amendments(None),
    };
    let (logs, out) = merging::read(&request, &session)?;
    let given = Vec::from_iter(request.amendments.paths());
    class_folder::prepare(&out, &given)?;
    let inputs: Vec<_> = request.folders.iter().map(|folder| folder.join(log::FILE)).collect();
    reports.check(&Vec::from_iter(inputs.iter().map(PathBuf::as_path).chain(given)))?;
    class_folder::check_reports(&reports, &out, &[])?;
    let (mut log, grading) = merging::grade(&request, logs, &out, &session)?;
    give_out(&grading, (&mut log, &out), &reports, console, &session)
}
