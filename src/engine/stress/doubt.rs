//! Tells a counterexample from a failure on a guessed input that the problem may well not allow.

use std::collections::HashSet;
use std::sync::Arc;

use super::plain_arguments;
use crate::engine::Prepared;
use crate::engine::judge::data;
use crate::model::description::{Description, tidied};
use crate::model::units::MIB;
use crate::model::{CaseRecord, Message, Verdict};

const MOST_ANSWERS: usize = 60;

/// What the examples show of a problem's inputs and answers.
pub struct Examples {
    guess: Arc<Description>,
    are_arguments: bool,
    /// Empty if no example has an answer.
    answer_kinds: HashSet<Kind>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Nothing,
    Number,
    Negative,
    NotANumber,
    Word,
}

fn kinds(text: &[u8]) -> HashSet<Kind> {
    let kind = |word: &str| match word.parse::<f64>() {
        Ok(number) if !number.is_finite() && !word.starts_with(|c: char| c.is_ascii_digit()) => {
            Kind::NotANumber
        }
        Ok(..0.0) => Kind::Negative,
        Ok(_) => Kind::Number,
        Err(_) => Kind::Word,
    };
    let kinds = HashSet::from_iter(String::from_utf8_lossy(text).split_whitespace().map(kind));
    if kinds.is_empty() { [Kind::Nothing].into() } else { kinds }
}

impl Examples {
    /// `None` unless the inputs are made from a guess, with no validator to vouch for them.
    pub fn of(problem: &Prepared) -> Option<Self> {
        let guess = problem.programs.description.clone();
        let guess = guess.filter(|it| it.is_a_guess() && problem.programs.validators.is_empty())?;
        let answers = problem.cases.iter().filter_map(|case| case.answer.as_ref());
        let answers = answers.filter(|it| data::size(it) <= MIB).take(MOST_ANSWERS);
        let mut answer_kinds = HashSet::from_iter(
            answers.flat_map(|it| data::cleaned(it, false)).flat_map(|it| kinds(&it)),
        );
        answer_kinds.extend(answer_kinds.contains(&Kind::Negative).then_some(Kind::Number));
        Some(Self { guess, answer_kinds, are_arguments: problem.build_rules.function.is_some() })
    }

    /// Why the statement may not allow `input`, on which the submission has failed.
    pub fn doubt(
        &self,
        input: &[u8],
        answer: Option<&[u8]>,
        record: &CaseRecord,
    ) -> Option<Message> {
        let plain = self.are_arguments.then(|| plain_arguments::from_json(input)).flatten();
        let input = plain.as_deref().unwrap_or(input);
        if let Err(why) = self
            .guess
            .validate(input)
            .or_else(|why| self.guess.validate(tidied(input).as_bytes()).or(Err(why)))
        {
            return Some(message!("doubt-unlike-examples", why));
        }
        let stderr = Vec::from_iter(record.evidence.iter().flat_map(|it| it.stderr.kept()));
        // The standard library's assertions are about memory, which no input excuses.
        let is_its_own = |line: &str| {
            line.contains("Assertion")
                && !["c++/", "Assertion '", "malloc"].iter().any(|it| line.contains(it))
        };
        if record.verdict == Verdict::RuntimeError
            && String::from_utf8_lossy(&stderr).lines().any(is_its_own)
        {
            return Some(message!("doubt-assertion"));
        }
        // Where a promise is broken, a right program often prints nothing, -1 or a complaint.
        let is_odd = |kind: &Kind| match kind {
            _ if self.answer_kinds.contains(kind) => false,
            Kind::Negative => !kinds(input).contains(kind),
            kind => *kind != Kind::Number,
        };
        let has_odd_answer = !self.answer_kinds.is_empty() && kinds(answer?).iter().any(is_odd);
        has_odd_answer.then(|| message!("doubt-odd-answer"))
    }
}
