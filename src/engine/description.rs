//! Finds or guesses the description of a problem's input.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::engine::judge::data;
use crate::engine::{Loaded, Prepared, Session};
use crate::formats::problem;
use crate::model::description::{Boldness, Description, FILE};
use crate::model::units::{GIB, MIB};
use crate::model::{Case, Data, Error, GroupTerms, Location, Message, reason};
use crate::system::names;

/// Only so many cases are read for a guess.
const MOST_EXAMPLES: usize = 200;
const LARGEST_INPUT: u64 = GIB / 4;

/// `path` is the file, or its folder.
pub fn named(path: &Path) -> Result<Description, Error> {
    let within = problem::find_description(&Location {
        case_folder: Some(path.to_owned()),
        ..Location::default()
    });
    let path = within.unwrap_or(if path.is_dir() { path.join(FILE) } else { path.to_owned() });
    Ok(problem::load_description(&path)?)
}

/// Gives `problem` the description that the user names, or else its own.
pub fn attach(problem: &mut Prepared) -> Result<(), Error> {
    let given = problem.settings.spec.as_deref().map(Path::to_owned);
    let Some(path) = given.or_else(|| problem::find_description(&problem.location)) else {
        if let Some(terms) = problem.programs.group_terms.iter().find(|it| it.condition.is_some()) {
            return Err(message!(
                "condition-without-description",
                group = terms.group,
                file = FILE
            )
            .at(&problem.id)
            .into());
        }
        return if problem.programs.generators.iter().any(|it| it.is_description()) {
            Err(message!("description-missing", file = FILE).at(&problem.id).into())
        } else {
            Ok(())
        };
    };
    let description = named(&path)?;
    if problem.programs.generators.iter().any(|it| it.is_description()) {
        description.generate(0, 1).map_err(|fault| fault.at(names::readable(&path)))?;
    }
    for GroupTerms { group, condition, .. } in &problem.programs.group_terms {
        description.narrowed(condition.as_deref()).map_err(|fault| {
            let fault = fault.args.get("fault").cloned();
            message!("in-group", group, fault = message!("bad-group-condition", condition, fault))
                .at(&problem.id)
        })?;
    }
    problem.programs.description = Some(Arc::new(description));
    Ok(())
}

/// The smallest inputs that are stored.
pub fn examples(cases: &[Case]) -> Vec<Vec<u8>> {
    let mut inputs =
        Vec::from_iter(cases.iter().map(|case| (data::size(&case.input), &case.input)));
    inputs.retain(|input| (1..=MIB).contains(&input.0));
    inputs.sort_by_key(|input| input.0);
    inputs.iter().take(MOST_EXAMPLES).flat_map(|input| data::cleaned(input.1, false)).collect()
}

pub fn guess_for(name: &Path, session: &Session) -> Result<Description, Error> {
    let examples = examples(&Loaded::read(name, session)?.only()?.cases);
    Ok(Description::guess(&examples, Boldness::FromExamples)
        .map_err(|fault| fault.at(names::readable(name)))?)
}

/// A file's name, and why it is not valid.
type Checked = (String, Result<(), Message>);

/// No files, or `-`, stand for stdin.
pub fn validate(
    description: &Description,
    files: &[PathBuf],
    stdin: &mut dyn Read,
) -> Result<Vec<Checked>, Error> {
    let mut check = |path: &PathBuf| {
        let name = if path == Path::new("-") { "stdin".into() } else { names::readable(path) };
        let read = |from: &mut dyn Read| data::whole(from.take(LARGEST_INPUT + 1));
        let bytes = if name == "stdin" {
            read(stdin)
        } else {
            std::fs::File::open(path).and_then(|mut it| read(&mut it))
        };
        let bytes = bytes
            .map_err(|error| message!("could-not-read", path = name, reason = reason(&error)))?;
        if bytes.len() as u64 > LARGEST_INPUT {
            return Err(message!("file-too-large", most = LARGEST_INPUT).at(name).into());
        }
        Ok((name, description.validate(&data::cleaned(&Data::from(bytes), false)?)))
    };
    if files.is_empty() {
        check(&"-".into()).map(|it| vec![it])
    } else {
        files.iter().map(check).collect()
    }
}
