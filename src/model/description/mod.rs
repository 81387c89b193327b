//! `input.spec`: a description of a problem's input, from which inputs are checked, made and shrunk.
//!
//! A seed must give the same input in every release. So nothing that `make` and the files that it
//! uses do with random numbers may change for a description that is valid today.

mod analysis;
mod data;
mod draw;
mod evaluate;
mod expression_parser;
mod graphs;
mod guess;
mod integer;
mod make;
mod parser;
mod read;
mod repair;
mod shrink;
mod steps;
#[cfg(test)]
mod tests;

use super::Message;
pub use guess::{Boldness, tidied};
pub use make::{is_tame, size_for};
pub use shrink::Shrinks;

pub const FILE: &str = "input.spec";

#[derive(Debug)]
pub struct Description {
    pub text: String,
    /// What a person should check, if it is a guess.
    pub doubts: Vec<Message>,
    spec: steps::Spec,
    analysis: analysis::Analysis,
}

impl Description {
    pub fn parse(text: &str) -> Result<Self, Message> {
        let spec = parser::parse(text)?;
        Ok(Self {
            doubts: Vec::new(),
            text: text.to_owned(),
            analysis: analysis::Analysis::of(&spec),
            spec,
        })
    }

    pub fn guess(examples: &[Vec<u8>], boldness: Boldness) -> Result<Self, Message> {
        let (text, doubts) = guess::guess(examples, boldness)?;
        Ok(Self { doubts, ..Self::parse(&text)? })
    }

    pub fn is_a_guess(&self) -> bool {
        !self.doubts.is_empty()
    }

    pub fn validate(&self, input: &[u8]) -> Result<(), Message> {
        read::read(&self.spec, input).map(drop)
    }

    /// `size` is from 1 to 100.
    pub fn generate(&self, seed: u64, size: u8) -> Result<Vec<u8>, Message> {
        make::make(&self.spec, &self.analysis, seed, size)
    }

    /// `None` if `input` is not valid.
    pub fn shrinks(&self, input: &[u8]) -> Option<Shrinks<'_>> {
        Shrinks::of(&self.spec, input)
    }
}
