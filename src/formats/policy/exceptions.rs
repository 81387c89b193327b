//! Holds a policy to the students and the problems that a class has.

use std::collections::{BTreeSet, HashMap};

use crate::formats::roster::key;
use crate::model::score::policy::Exception;
use crate::model::text::squeezed;
use crate::model::{Message, Points, Policy, Student, some_of};

pub struct Course<'a> {
    /// Each problem's id, and what it is worth without a weight.
    problems: Vec<(&'a str, Points)>,
    /// The ids of the students whom each [`spelling`] fits.
    students: HashMap<String, BTreeSet<&'a str>>,
    names: HashMap<&'a str, &'a str>,
}

/// A spreadsheet drops a number's leading zeros.
fn spelling(id: &str) -> String {
    id.parse::<u64>().map_or_else(|_| key(id), |number| number.to_string())
}

impl<'a> Course<'a> {
    pub fn new(problems: Vec<(&'a str, Points)>, all: impl Iterator<Item = &'a Student>) -> Self {
        let mut students = HashMap::<_, BTreeSet<_>>::new();
        let mut names = HashMap::new();
        for Student { id, number, name, .. } in all {
            names.insert(id.as_str(), name.as_str());
            for text in [id, number].into_iter().filter(|text| !text.is_empty()) {
                students.entry(spelling(text)).or_default().insert(id.as_str());
            }
        }
        Self { problems, students, names }
    }

    /// An empty `name` stands for the only problem.
    pub(super) fn problem(&self, name: &str) -> Result<&(&'a str, Points), Message> {
        let exact = self.problems.iter().find(|it| it.0 == name);
        let only = self.problems.first().filter(|_| name.is_empty() && self.problems.len() == 1);
        let found =
            exact.or(only).or_else(|| self.problems.iter().find(|it| key(it.0) == key(name)));
        let known = || some_of(&Vec::from_iter(self.problems.iter().map(|it| it.0)));
        found.ok_or_else(|| match name {
            "" => message!("score-of-which-problem", known = known()),
            _ => message!("policy-problem-unknown", name, known = known()),
        })
    }

    /// What all the problems are worth together.
    pub(super) fn worth(&self, policy: &Policy) -> Points {
        Points::sum(self.problems.iter().map(|(id, own)| policy.weights.get(*id).unwrap_or(own)))
    }

    /// The name of the student with this id, if it is known and has none of the words of `name`.
    pub(super) fn other_name(&self, id: &str, name: &str) -> Option<&'a str> {
        let own = *self.names.get(self.student(id).ok()?)?;
        let mut words =
            name.split([' ', ',']).map(squeezed).filter(|word| !word.is_empty()).peekable();
        words.peek()?;
        (!own.is_empty() && words.all(|word| !squeezed(own).contains(&word))).then_some(own)
    }

    fn student(&self, id: &str) -> Result<&'a str, Message> {
        match Vec::from_iter(self.students.get(&spelling(id)).into_iter().flatten().copied())[..] {
            [only] => Ok(only),
            [] => Err(message!("policy-student-unknown", id)),
            ref ids => ids.iter().copied().find(|it| *it == id).ok_or(message!(
                "policy-student-unclear",
                id,
                ids
            )),
        }
    }

    /// The policy must have its weights by now.
    pub(super) fn except(
        &self,
        policy: &mut Policy,
        id: &str,
        new: Exception,
    ) -> Result<(), Message> {
        let own = policy.students.entry(self.student(id)?.to_owned()).or_default();
        let twice = |what: &str| message!("adjusted-twice", id, what);
        for (name, score) in new.scores {
            let (problem, max) = self.problem(&name)?;
            let max = policy.weights.get(*problem).unwrap_or(max);
            if score.0 > max.0 {
                let (score, max) = (score.rounded(), max.rounded());
                return Err(message!("score-over-weight", id, problem, score, max));
            }
            if own
                .scores
                .insert((*problem).to_owned(), score.clone())
                .is_some_and(|old| old != score)
            {
                return Err(twice(&format!("score.{problem}")));
            }
        }
        agree(&mut own.due, new.due).ok_or_else(|| twice("due"))?;
        agree(&mut own.submitted, new.submitted).ok_or_else(|| twice("submitted"))?;
        agree(&mut own.late, new.late).ok_or_else(|| twice("late"))?;
        own.reasons.extend(new.reasons);
        own.reasons.dedup();
        Ok(())
    }
}

/// `None` if both have a value, and these differ.
fn agree<T: Copy + PartialEq>(own: &mut Option<T>, new: Option<T>) -> Option<()> {
    new.is_none_or(|new| *own.get_or_insert(new) == new).then_some(())
}
