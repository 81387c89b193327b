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
mod reach;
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

    /// The same, with further conditions on the whole input.
    pub fn narrowed<'a>(
        &self,
        conditions: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, Message> {
        let first =
            self.text.lines().find(|line| !line.trim().is_empty() && !line.trim().starts_with('#'));
        let indent = first.map_or("", |line| &line[..line.len() - line.trim_start().len()]);
        let rules = conditions.into_iter().flat_map(str::lines).filter(|it| !it.trim().is_empty());
        Self::parse(&rules.fold(self.text.trim_end().to_owned(), |text, rule| {
            format!("{text}\n{indent}where {rule}")
        }))
    }

    /// The bounds that none of the `inputs` reaches.
    pub fn unreached_bounds(&self, inputs: impl Iterator<Item = Vec<u8>>) -> Vec<Message> {
        reach::unreached(&self.spec, inputs)
    }

    /// How a program in another language can be told of it.
    pub fn as_json(&self) -> serde_json::Result<Vec<u8>> {
        serde_json::to_vec(&self.spec)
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
