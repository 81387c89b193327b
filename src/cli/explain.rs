//! `grader explain`

use std::io::Read;
use std::path::PathBuf;

use super::{Console, Error, options};
use crate::engine::judge::data;
use crate::formats::problem::CasePattern;
use crate::ladders;
use crate::model::text::{nearest, visible};
use crate::model::units::MIB;
use crate::model::{Data, Problem, Status, reason, some_of};
use crate::render::ladder;
use crate::render::paint::{BOLD, paint};
use crate::system::files::names;
use crate::system::os;

#[derive(clap::Args)]
pub struct Args {
    /// A ladder problem's folder or id
    problem: PathBuf,
    /// A case's name, like sample/3; or an input file, or - for stdin
    case: PathBuf,
    /// Also write the drawing to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn explain(args: &Args, console: &Console) -> Result<Status, Error> {
    let problem = options::only(options::load(&args.problem, console)?)?;
    let family = ladders::family_of(&problem).ok_or_else(|| {
        Error::BadInput(format!(
            "{} is not a ladder problem: it has no built-in validator or solver to draw it by",
            problem.id
        ))
    })?;
    let (name, input) = find(args, &problem)?;
    let mut bytes = Vec::new();
    let read =
        data::open(&input, false).and_then(|reader| reader.take(MIB).read_to_end(&mut bytes));
    read.map_err(|error| reason(&error))?;
    let drawing =
        family.draw(&bytes).map_err(|error| Error::BadInput(format!("{name}, {error}")))?;
    if let Some(path) = &args.svg {
        if path.exists() && names::extension(path) != "svg" && !os::is_device(path) {
            return Err(Error::BadInput(format!(
                "--svg: {} exists and is no .svg file; name another",
                names::readable(path)
            )));
        }
        super::reports::write_file(path, ladder::svg(&drawing).as_bytes())?;
    }
    if args.svg.as_ref().is_none_or(|path| !path.starts_with(os::STDOUT)) {
        console.print(&format!(
            "{}\n{}",
            paint(BOLD, visible(name)),
            ladder::terminal(&drawing, false)
        ))?;
    }
    Ok(Status::Passed)
}

fn find(args: &Args, problem: &Problem) -> Result<(String, Data), Error> {
    let name = names::readable(&args.case);
    if name == "-" {
        return Ok(("stdin".into(), Data::File(os::STDIN.into())));
    }
    let exact = problem.cases.iter().find(|case| case.name == name);
    if exact.is_none() && args.case.exists() && !args.case.is_dir() {
        return Ok((name, Data::File(args.case.clone())));
    }
    let pattern = CasePattern::new(&name)?;
    let matching: Vec<_> = exact.map_or_else(
        || problem.cases.iter().filter(|case| pattern.matches(&case.name)).collect(),
        |case| vec![case],
    );
    match matching[..] {
        [case] => Ok((case.name.clone(), case.input.clone())),
        [] => {
            let near = nearest(&name, problem.cases.iter().map(|case| case.name.as_str()))
                .filter(|near| strsim::jaro_winkler(&name, near) > 0.8);
            let advice = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
            Err(Error::BadInput(format!("`{name}` is neither a case nor a file{advice}")))
        }
        _ => {
            let names: Vec<_> = matching.iter().map(|case| case.name.clone()).collect();
            Err(Error::BadInput(format!("`{name}` could be {}; name one", some_of(&names))))
        }
    }
}
