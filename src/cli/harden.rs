//! `grader harden`

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::builder::{OsStringValueParser, TypedValueParser};

use super::Console;
use super::options::{Options, Spec, worded};
use super::stress::random_seed;
use crate::engine::harden::{self, HardenRequest, Strength};
use crate::engine::planning;
use crate::model::units::parse_duration;
use crate::model::{Error, Status};
use crate::render::destinations::Target;
use crate::render::{Destinations, class_folder, strength, words};

type Render = fn(&Strength) -> std::io::Result<Vec<u8>>;

const FORMATS: [(&str, Render); 1] = [("json", strength::json)];

#[derive(clap::Args)]
pub struct Args {
    /// A problem or package as a folder or ZIP, or a bundled problem's id
    problem: PathBuf,
    /// Right solutions in C, C++, Java or Python [default: the problem's]
    #[arg(value_name = "SOLUTION", conflicts_with = "against")]
    solutions: Vec<PathBuf>,
    /// Try real programs in place of planted mistakes: a folder of them, or a class's download
    #[arg(long, value_name = "SUBMISSIONS")]
    against: Option<PathBuf>,
    /// The most mistakes to plant in each solution
    #[arg(long, value_name = "N", default_value = "100", value_parser = clap::value_parser!(u16).range(1..=1000))]
    mutants: u16,
    /// The first seed to try [default: a random one]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..1 << 31))]
    seed: Option<u32>,
    /// How long to search for inputs that expose what the cases do not
    #[arg(long = "for", value_name = "TIME", default_value = "20s", value_parser = worded(parse_duration))]
    search: Duration,
    /// Write a few new cases that catch all that were missed, in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Write json; without a path it replaces the text on stdout
    #[arg(long = "report", value_name = "FORMAT[=PATH]")]
    #[arg(value_parser = OsStringValueParser::new().try_map(|text| Target::parse(text, &FORMATS).map_err(|fault| words::raw(&fault))))]
    targets: Vec<Target<Render>>,
    #[command(flatten)]
    spec: Spec,
    #[command(flatten)]
    options: Options,
}

pub fn harden(args: Args, console: &Arc<Console>) -> Result<Status, Error> {
    let (settings, reports) = (
        args.spec.settings(&args.options),
        Destinations { targets: args.targets, visibility: String::new() },
    );
    let inputs = Vec::from_iter(
        [&args.problem]
            .into_iter()
            .chain(&args.solutions)
            .chain(&args.against)
            .map(PathBuf::as_path),
    );
    reports.check(&inputs)?;
    let is_no_report = |path: &&Path| path.extension().is_none_or(|it| it != "json");
    class_folder::check_outside(reports.paths().filter(is_no_report), &inputs)?;
    let request = HardenRequest {
        solutions: planning::named(&args.solutions, &[], settings.language.as_deref()),
        problem: args.problem,
        against: args.against,
        most_mutants: args.mutants.into(),
        seed: args.seed.unwrap_or_else(random_seed),
        search_time: args.search,
        save: args.save,
        settings,
    };
    let found = harden::harden(&request, &console.session()?)?;
    let written = reports.write_with(|render, _| render(&found), |bytes| console.write(bytes));
    if !reports.takes_stdout() {
        console.print(&strength::text(&found, request.seed, console.view))?;
    }
    let status = found.status();
    written.and(found.saved).map(|_| status)
}
