use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Submission;
use super::command_line;
use super::language::BUILT_IN;
use super::message::Message;

use super::program::Origin;

pub const FULL_SIZE: u8 = 100;
/// What a recipe runs to use the problem's description.
pub const RECIPE: &str = "spec";

/// A generator, a validator, a checker or an interactor, with its arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invocation {
    pub program: Submission,
    pub arguments: Vec<String>,
}

impl Invocation {
    /// Reads a line like `gen.py --seed {seed}`, in which the program is relative to `folder`.
    pub fn parse(line: &str, folder: &Path) -> Result<Self, Message> {
        let mut words = command_line::split(line)
            .map_err(|error| message!("line-unreadable", line, error = error.to_string()))?;
        let interpreted = words.len() > 1
            && BUILT_IN.values().any(|language| language.interpreters.contains(&words[0]));
        let language = interpreted.then(|| words.remove(0));
        let (name, arguments) = words.split_first().ok_or(message!("command-empty"))?;
        let unknown = |word: &&String| {
            let rest = word.replace("{seed}", "").replace("{size}", "");
            let inside = rest.split('{').skip(1).filter_map(|part| Some(part.split_once('}')?.0));
            inside.into_iter().any(|name| !name.is_empty() && name.chars().all(char::is_alphabetic))
        };
        if let Some(word) = arguments.iter().find(unknown) {
            return Err(message!("recipe-bad-placeholder", word));
        }
        Ok(Self {
            program: Submission { language, ..Submission::named(name, folder) },
            arguments: arguments.to_vec(),
        })
    }

    /// The generator that the problem's description is.
    pub fn of_description() -> Self {
        let program = Submission::new(RECIPE, Origin::Builtin(RECIPE.to_owned()));
        Self { program, arguments: vec!["{seed}".into(), "{size}".into()] }
    }

    pub fn is_description(&self) -> bool {
        self.program.builtin() == Some(RECIPE)
    }

    /// As a user would type it, once it is filled.
    pub fn as_a_command(&self) -> String {
        match &self.arguments[..] {
            [seed, size] if self.is_description() => {
                format!("grader generate input.spec --seed {seed} --size {size}")
            }
            _ => self.to_string(),
        }
    }

    pub fn uses(&self, placeholder: &str) -> bool {
        self.arguments.iter().any(|word| word.contains(placeholder))
    }

    pub fn filled(&self, seed: u32, size: u8) -> Self {
        let fill = |word: &String| {
            word.replace("{seed}", &seed.to_string()).replace("{size}", &size.to_string())
        };
        Self { program: self.program.clone(), arguments: self.arguments.iter().map(fill).collect() }
    }
}

impl From<Submission> for Invocation {
    fn from(program: Submission) -> Self {
        Self { program, arguments: Vec::new() }
    }
}

impl std::fmt::Display for Invocation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&shell_words::join(std::iter::once(&self.program.name).chain(&self.arguments)))
    }
}
