//! `grader report`

use std::path::{Path, PathBuf};

use super::outputs::{self, Occasion};
use crate::cli::reports::Reports;
use crate::cli::{Console, Error};
use crate::engine::cluster::merge::{Merged, merge};
use crate::formats::log::{self, Keep, Log, Results, Shard};
use crate::model::{Status, some_of};
use crate::system::files::{self, names};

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

pub fn report(args: &Args, console: &Console) -> Result<Status, Error> {
    let logs: Vec<_> =
        args.folders.iter().chain(&args.out).map(|folder| folder.join(log::FILE)).collect();
    let check_reports = |folder: &Path| {
        args.reports.check(&Vec::from_iter(logs.iter().map(PathBuf::as_path)))?;
        outputs::check_reports(&args.reports, folder, None)
    };
    if let [only] = &args.folders[..] {
        let mut log = Log::open(only, false).map_err(|error| error.message)?;
        if let Some(class) = log.results.class.clone().filter(|_| !log.results.is_partial()) {
            let folder = args.out.as_ref().unwrap_or(only);
            args.out.iter().try_for_each(|out| outputs::prepare(out, None))?;
            check_reports(folder)?;
            return outputs::finish(
                &mut log,
                &class,
                folder,
                Occasion::Rewriting,
                &args.reports,
                console,
            );
        }
    }

    // A pattern like `grades/*` also takes in the result of an earlier merge.
    let is_earlier_merge = |folder: &PathBuf| {
        args.out.as_ref().is_some_and(|out| files::is_same(out, folder))
            && Results::load(folder)
                .is_ok_and(|results| results.shards.iter().all(|shard| *shard == Shard::WHOLE))
    };
    let folders: Vec<_> =
        args.folders.iter().filter(|folder| !is_earlier_merge(folder)).cloned().collect();
    let Merged { class, results, disputed } =
        merge(if folders.is_empty() { &args.folders } else { &folders })?;
    let folder = match (&args.out, &args.folders[..]) {
        (Some(folder), _) | (None, [folder]) => folder,
        (None, _) => return Err(Error::BadInput("give --out DIR for the merged results".into())),
    };
    if !disputed.is_empty() {
        console.warn(format_args!("two runs gave {} different verdicts; those from the folder whose name comes first are used", some_of(&disputed)));
    }
    outputs::prepare(folder, None)?;
    check_reports(folder)?;
    let mut log = Log::open(folder, true)?;
    if log.results.class.as_ref().is_some_and(|old| {
        old.problems.iter().all(|old| class.problems.iter().all(|new| new.id != old.id))
    }) {
        return Err(Error::BadInput(format!(
            "{} holds the grades of another problem; give another --out",
            names::readable(folder)
        )));
    }
    if log.results.has_left(&class) {
        return Err(Error::BadInput(format!(
            "{} was graded again after these shards were made, and its grades are newer; to go back to the shards', give another --out",
            names::readable(folder)
        )));
    }
    log.begin(&class, Shard::WHOLE)?;
    log.absorb(&results, &class, Shard::WHOLE, Keep::Other)?;
    drop(results);
    outputs::finish(&mut log, &class, folder, Occasion::Merging, &args.reports, console)
}
