//! `grader report`

use std::path::PathBuf;
use std::sync::Arc;

use super::class::give_out;
use super::console::Console;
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
    reports: Reports,
}

pub fn report(args: Args, console: &Arc<Console>) -> Result<Status, Error> {
    let (reports, session) =
        (args.reports.destinations(), console.session_until(Cancel::default()));
    let request = ReportRequest { folders: args.folders, out: args.out };
    let (logs, out) = merging::read(&request, &session)?;
    class_folder::prepare(&out, None)?;
    let inputs: Vec<_> = request.folders.iter().map(|folder| folder.join(log::FILE)).collect();
    reports.check(&Vec::from_iter(inputs.iter().map(PathBuf::as_path)))?;
    class_folder::check_reports(&reports, &out, None)?;
    let (mut log, grading) = merging::grade(logs, &out, &session)?;
    give_out(&grading, &mut log, &out, &reports, console)
}
