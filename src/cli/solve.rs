//! `grader solve`

use std::io::{self, Read};

use super::Console;
use crate::ladders;
use crate::model::units::MIB;
use crate::model::{Error, Status};
use crate::system::decode;

/// A thousand times the largest valid input.
const MAX_INPUT: u64 = MIB;

#[derive(clap::Args)]
pub struct Args {
    /// Its name, as `grader list` shows it
    solver: String,
}

pub fn solve(args: &Args, console: &Console) -> Result<Status, Error> {
    let solver = ladders::solver(args.solver.strip_prefix("builtin:").unwrap_or(&args.solver))?;
    let mut input = Vec::new();
    let mut stdin = decode::without_bom(io::stdin().lock()).take(MAX_INPUT + 1);
    stdin
        .read_to_end(&mut input)
        .map_err(|error| Error::io(message!("step-read", path = "stdin"), error))?;
    if input.len() as u64 > MAX_INPUT {
        return Err(message!("stdin-too-large", most = MAX_INPUT).into());
    }
    let answer =
        (solver.solve)(&input).map_err(|fault| message!("in-input", name = "stdin", fault))?;
    console.write(answer.as_bytes())?;
    Ok(Status::Passed)
}
