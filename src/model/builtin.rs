//! What a problem may name as `builtin:NAME`. These run inside grader, in place of a program.

use super::message::Message;
use super::program::Submission;
use super::recipe::Invocation;

pub trait Solver: Sync {
    fn solve(&self, input: &[u8]) -> Result<Vec<u8>, Message>;
}

pub trait Generator: Sync {
    /// Refuses arguments that it does not take, and makes nothing.
    fn check(&self, arguments: &[String]) -> Result<(), Message>;
    fn generate(&self, arguments: &[String]) -> Result<Vec<u8>, Message>;
}

pub trait Validator: Sync {
    fn validate(&self, input: &[u8]) -> Result<(), Message>;
    /// A program that does the same for an exported problem, given the validator's name.
    fn in_python(&self) -> &'static str;
}

/// All that it proposes is simpler than `input`, so that shrinking ends.
pub trait Shrinker: Sync {
    /// Small changes to `input`.
    fn simpler(&self, input: &[u8]) -> Vec<Vec<u8>>;
    /// Other inputs altogether, for when no small change still fails.
    fn unrelated(&self, input: &[u8]) -> Vec<Vec<u8>>;
}

pub trait Drawer: Sync + std::fmt::Debug {
    /// With `fold`, what is long and dull is shortened in the text.
    fn draw(&self, input: &[u8], fold: bool, words: Words) -> Result<Drawing, Message>;
}

pub type Words = fn(&Message) -> String;

/// An input with its answer marked.
pub struct Drawing {
    pub title: Message,
    /// For a terminal.
    pub text: Vec<(Tone, String)>,
    pub svg: String,
    /// It is short enough to show without being asked for.
    pub is_small: bool,
}

#[derive(Clone, Copy)]
pub enum Tone {
    Plain,
    Bold,
    Faint,
    Good,
    Bad,
    Answer,
}

type Lookup<T> = fn(&str) -> Result<&'static T, Message>;

/// Finds each kind by its name.
#[derive(Clone, Copy)]
pub struct Builtins {
    pub solver: Lookup<dyn Solver>,
    pub generator: Lookup<dyn Generator>,
    pub validator: Lookup<dyn Validator>,
    /// By a validator's name.
    pub shrinker: Lookup<dyn Shrinker>,
    /// By a validator's or a solver's name.
    pub drawer: Lookup<dyn Drawer>,
}

impl Builtins {
    pub fn drawer_for(
        &self,
        validators: &[Invocation],
        solvers: &[Submission],
    ) -> Option<&'static dyn Drawer> {
        validators
            .iter()
            .map(|validator| &validator.program)
            .chain(solvers)
            .find_map(|program| (self.drawer)(program.builtin()?).ok())
    }
}
