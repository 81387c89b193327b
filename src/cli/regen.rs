//! `grader regen`

use std::path::PathBuf;
use std::sync::Arc;

use super::Console;
use super::options::{Options, Spec};
use crate::engine::planning;
use crate::engine::regen::cases::Findings;
use crate::engine::regen::finding::RegenMode;
use crate::engine::regen::{self, RegenRequest};
use crate::model::{Error, Status};
use crate::render::findings::{self, Listing};

#[derive(clap::Args)]
pub struct Args {
    /// A folder with problem.toml, a folder of cases, or a folder of problems
    problem: PathBuf,
    /// Write nothing, and exit with 1 if anything is missing or stale
    #[arg(long, conflicts_with = "force")]
    check: bool,
    /// Replace generated inputs and answers that have changed
    #[arg(long)]
    force: bool,
    /// Only list the generated cases whose recipe is gone; with --force, remove them
    #[arg(long, conflicts_with_all = ["references", "commands"])]
    prune: bool,
    /// Use this program in place of the problem's solvers; may be repeated
    #[arg(long = "reference", value_name = "PROGRAM")]
    references: Vec<PathBuf>,
    /// Use this command in place of the problem's solvers; may be repeated
    #[arg(long = "cmd", value_name = "COMMAND")]
    commands: Vec<String>,
    #[command(flatten)]
    spec: Spec,
    #[command(flatten)]
    options: Options,
}

pub fn regen(args: &Args, console: &Arc<Console>) -> Result<Status, Error> {
    let mode = match (args.check, args.force) {
        (true, _) => RegenMode::Check,
        (_, true) => RegenMode::Force,
        _ => RegenMode::Fill,
    };
    let settings = args.spec.settings(&args.options);
    if args.prune {
        let leftovers =
            regen::prune::prune(&args.problem, &settings, args.force, &console.session()?)?;
        console.print(&findings::leftovers(&leftovers, args.force))?;
        return Ok(if args.check && !leftovers.is_empty() {
            Status::Failed
        } else {
            Status::Passed
        });
    }
    let references =
        planning::named(&args.references, &args.commands, settings.language.as_deref());
    let request = RegenRequest { problem: args.problem.clone(), mode, references, settings };
    let show = |findings: &Findings| {
        console.print(&Listing::new(findings, console.view).with_summary(mode))
    };
    regen::regen(&request, &console.session()?, show)
}
