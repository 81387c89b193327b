//! Draws one input of a problem that has a drawer.

use std::io::Read;
use std::path::Path;

use super::judge::data;
use super::{Loaded, Session};
use crate::formats::problem::CasePattern;
use crate::model::text::nearest;
use crate::model::units::MIB;
use crate::model::{Data, Drawing, Error, Message, Problem, Words, reason, some_of};
use crate::system::names;

/// `case` is a case's name, an input file, or `-` for stdin. The drawing comes with its name.
pub fn explain(
    problem: &Path,
    case: &Path,
    stdin: impl Read,
    words: Words,
    session: &Session,
) -> Result<(String, Drawing), Error> {
    let loaded = Loaded::read(problem, session)?;
    let problem = loaded.only()?;
    let drawer =
        session.builtins.drawer_for(&problem.programs.validators, &problem.programs.solvers);
    let drawer = drawer.ok_or_else(|| message!("nothing-to-draw-by", problem = problem.id))?;
    let (name, input) = match case == Path::new("-") {
        true => ("stdin".into(), data::whole(stdin.take(MIB))?.into()),
        false => find(problem, case)?,
    };
    let mut bytes = Vec::new();
    let read =
        data::open(&input, false).and_then(|reader| reader.take(MIB).read_to_end(&mut bytes));
    read.map_err(|error| reason(&error))?;
    let drawing =
        drawer.draw(&bytes, false, words).map_err(|fault| message!("in-input", name, fault))?;
    Ok((name, drawing))
}

fn find(problem: &Problem, case: &Path) -> Result<(String, Data), Message> {
    let name = names::readable(case);

    let exact = problem.cases.iter().find(|case| case.name == name);
    if exact.is_none() && case.exists() && !case.is_dir() {
        return Ok((name, Data::File(case.to_owned())));
    }
    let pattern = CasePattern::new(&name)?;
    let matching = || problem.cases.iter().filter(|case| pattern.matches(&case.name)).collect();
    match exact.map_or_else(matching, |case| vec![case]).as_slice() {
        [case] => Ok((case.name.clone(), case.input.clone())),
        [] => {
            let near = nearest(&name, problem.cases.iter().map(|case| case.name.as_str()));
            let advice = near
                .filter(|near| strsim::jaro_winkler(&name, near) > 0.8)
                .map(|near| message!("did-you-mean", near));
            Err(advice.into_iter().fold(message!("no-such-case", name), |fault, advice| {
                message!("advised", fault, advice)
            }))
        }
        several => Err(message!(
            "several-cases",
            name,
            cases = some_of(&Vec::from_iter(several.iter().map(|case| &case.name)))
        )),
    }
}
