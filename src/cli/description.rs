//! `grader guess`, `grader generate` and `grader validate`

use std::path::PathBuf;
use std::sync::Arc;

use super::Console;
use crate::engine::description;
use crate::model::description::size_for;
use crate::model::{Error, Status};
use crate::render::description as render;
use crate::system::process::Cancel;

#[derive(clap::Args)]
#[command(
    after_help = "Save it with `grader guess cases > cases/input.spec`, and then correct it."
)]
pub struct GuessArgs {
    /// A folder of examples, or a problem
    cases: PathBuf,
}

#[derive(clap::Args)]
pub struct GenerateArgs {
    /// A description, or a folder that has an input.spec
    spec: PathBuf,
    /// The same seed and size give the same input, in every release
    #[arg(long, value_name = "N")]
    seed: u64,
    /// From 1 for the smallest inputs to 100 for the largest [default: the seed decides]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    size: Option<u8>,
}

#[derive(clap::Args)]
pub struct ValidateArgs {
    /// A description, or a folder that has an input.spec
    spec: PathBuf,
    /// The inputs to check [default: stdin]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn guess(args: &GuessArgs, console: &Arc<Console>) -> Result<Status, Error> {
    let guess = description::guess_for(&args.cases, &console.session_until(Cancel::default()))?;
    console.write(render::with_doubts(&guess).as_bytes()).map(|()| Status::Passed)
}

pub fn generate(args: &GenerateArgs, console: &Console) -> Result<Status, Error> {
    let size = args.size.unwrap_or(size_for(args.seed));
    let input = description::named(&args.spec)?.generate(args.seed, size)?;
    console.write(&input).map(|()| Status::Passed)
}

pub fn validate(args: &ValidateArgs, console: &Console) -> Result<Status, Error> {
    let results = description::validate(
        &description::named(&args.spec)?,
        &args.files,
        &mut std::io::stdin(),
    )?;
    console.print(&render::validation(&results, console.view))?;
    Ok(if results.iter().all(|it| it.1.is_ok()) { Status::Passed } else { Status::Failed })
}
