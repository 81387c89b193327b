//! `grader similar`

use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::{OsStringValueParser, TypedValueParser};
use encoding_rs::Encoding;

use super::Console;
use super::options::{Comparing, checked, worded};
use crate::engine::similar::{self, SimilarRequest};
use crate::formats::download::Pattern;
use crate::model::similarity::{EXPLAINED, Similarity};
use crate::model::{Error, Status};
use crate::render::destinations::Target;
use crate::render::reports::html;
use crate::render::{Destinations, class_folder, similarity, words};
use crate::system::decode;
use crate::system::process::Cancel;

type Render = fn(&Similarity) -> std::io::Result<Vec<u8>>;

const FORMATS: [(&str, Render); 2] =
    [("json", similarity::json), ("html", |it| html::similarity::render(std::slice::from_ref(it)))];
const PAIRS_PRINTED: usize = 15;

#[derive(clap::Args)]
pub struct Args {
    /// A folder with a file or folder per student, or a ZIP from Canvas, Moodle, Blackboard or
    /// Gradescope
    submissions: PathBuf,
    #[command(flatten)]
    comparing: Comparing,
    /// How many pairs to give, or 0 for every pair [default: 15 in the table, 100 in a report]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Write json, or html to see each pair side by side; without a path it replaces the table on
    /// stdout; may be repeated
    #[arg(long = "report", value_name = "FORMAT[=PATH]")]
    #[arg(value_parser = OsStringValueParser::new().try_map(|text| Target::parse(text, &FORMATS).map_err(|fault| words::raw(&fault))))]
    targets: Vec<Target<Render>>,
    /// The class list, for students' ids and teams
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// How entries are named, like '{id}_{name}_{file}'; * is anything
    #[arg(long, value_parser = checked(Pattern::parse))]
    pattern: Option<String>,
    /// The encoding of sources and names that are not UTF-8, like shift_jis [default: detected]
    #[arg(long, value_name = "NAME", value_parser = worded(decode::encoding_named))]
    encoding: Option<&'static Encoding>,
}

pub fn similar(args: Args, console: &Arc<Console>) -> Result<Status, Error> {
    let Args {
        submissions,
        comparing: Comparing { starter, archives },
        top,
        targets,
        roster,
        pattern,
        encoding,
    } = args;
    let reports = Destinations { targets, visibility: String::new() };
    let sources = Vec::from_iter(
        [&submissions].into_iter().chain(&starter).chain(&archives).map(PathBuf::as_path),
    );
    reports.check(&Vec::from_iter(sources.iter().copied().chain(roster.as_deref())))?;
    class_folder::check_outside(
        reports.paths().filter(|path| !class_folder::is_a_similarity_report(path)),
        &sources,
    )?;
    let bound = Some(top.unwrap_or(EXPLAINED)).filter(|&top| top > 0);
    let request =
        SimilarRequest { submissions, starter, archives, roster, pattern, top: bound, encoding };
    let found = similar::similar(&request, &console.session_until(Cancel::default()))?;
    reports.write_with(|render, _| render(&found), |bytes| console.write(bytes))?;
    if !reports.takes_stdout() {
        let advice = if reports.targets.is_empty() {
            message!("see-side-by-side")
        } else {
            message!("likeness-is-no-proof")
        };
        let text = similarity::text(&found, top.map_or(PAIRS_PRINTED, |_| usize::MAX));
        console.print(&format!("{text}\n{}\n", words::line(&advice)))?;
    }
    Ok(Status::Passed)
}
