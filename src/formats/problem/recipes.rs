//! `[[generate]]`: the cases that recipes name.

use std::collections::HashSet;
use std::path::Path;

use serde::Deserialize;

use super::bounds::MAX_CASES;
use crate::model::{Case, Data, FULL_SIZE, Invocation, Message, RECIPE};
use crate::system::{Digest, names};
use names::natural_order;

const MAX_COUNT: u32 = 100_000;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Recipe {
    /// Like `secret/big`. With a count, the cases are `secret/big-01` and so on.
    name: String,
    /// The generator with its arguments, which may use {seed} and {size}. "spec" is input.spec.
    run: String,
    /// How many cases it makes, up to 100,000.
    #[cfg_attr(test, schemars(range(min = 1, max = MAX_COUNT)))]
    count: Option<u32>,
    /// What {size} stands for, from 1 to 100.
    #[cfg_attr(test, schemars(range(min = 1, max = FULL_SIZE)))]
    size: Option<u8>,
}

type GeneratedCases = Vec<(String, Invocation)>;

/// Each distinct command with its placeholders, and each case with its own command.
pub fn expand(
    recipes: &[Recipe],
    folder: &Path,
) -> Result<(Vec<Invocation>, GeneratedCases), Message> {
    let (mut commands, mut planned, mut taken) = (Vec::new(), Vec::new(), HashSet::new());
    for Recipe { name, run, count, size } in recipes {
        let (name, size) = (names::readable(name), size.unwrap_or(FULL_SIZE));
        let command = match run.trim() == RECIPE && !folder.join(run.trim()).exists() {
            true => Invocation::of_description(),
            false => Invocation::parse(run, folder)?,
        };
        let fault = if name.split('/').any(|part| {
            part.is_empty() || names::is_litter(part.as_ref()) || part.contains(['\\', '\0'])
        }) {
            Some(message!("recipe-bad-name", name))
        } else if count.is_some_and(|count| !(1..=MAX_COUNT).contains(&count)) {
            Some(message!("recipe-bad-count", name, most = MAX_COUNT))
        } else if !(1..=FULL_SIZE).contains(&size) {
            Some(message!("recipe-bad-size", name, most = FULL_SIZE))
        } else if count.is_some_and(|count| count > 1) && !command.uses("{seed}") {
            Some(message!("recipe-without-seed", name))
        } else {
            None
        };
        fault.map_or(Ok(()), Err)?;
        let numbered = |count| (1..=count).map(|number| format!("{name}-{number:02}")).collect();
        for case in count.map_or(vec![name.clone()], numbered) {
            if !taken.insert(case.clone()) {
                return Err(message!("recipes-clash", case));
            }
            planned.push((case.clone(), command.filled(seed(&case), size)));
        }
        if planned.len() > MAX_CASES {
            return Err(message!("too-many-recipes", cases = MAX_CASES));
        }
        if !commands.contains(&command) {
            commands.push(command);
        }
    }
    Ok((commands, planned))
}

/// From the case's name alone, so that no other case or recipe can change it. It fits a C `int`.
fn seed(case: &str) -> u32 {
    u32::from_str_radix(&Digest::default().add(case).hex()[..8], 16).unwrap_or_default() >> 1
}

/// Gives each planned case its recipe, and adds those that are not in `folder` yet.
pub fn attach(cases: &mut Vec<Case>, planned: GeneratedCases, folder: &Path) {
    let mut absent = Vec::new();
    for (name, recipe) in planned {
        match cases.binary_search_by(|case| natural_order(&case.name, &name)) {
            Ok(index) => {
                // It may so far have only arguments or files.
                if cases[index].input.path().is_none() && cases[index].rules.leaves.is_some() {
                    cases[index].input = Data::File(folder.join(format!("{name}.in")));
                }
                cases[index].recipe = Some(recipe);
            }
            Err(_) => {
                let file = |extension: &str| folder.join(format!("{name}.{extension}"));
                let answer = ["ans", "out"]
                    .map(file)
                    .into_iter()
                    .find(|path| path.is_file())
                    .map(Data::File);
                absent.push(Case {
                    recipe: Some(recipe),
                    ..Case::new(&name, Data::File(file("in")), answer)
                });
            }
        }
    }
    cases.extend(absent);
    cases.sort_by(|a, b| natural_order(&a.name, &b.name));
}
