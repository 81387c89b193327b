//! Finds the roster's ids, names and groups in a piece of text.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::words::longest_runs;
use crate::formats::roster::{Roster, key};
use crate::model::text::squeezed;

/// Members of the roster, by their place in it.
pub type Members = BTreeSet<usize>;

pub struct Clues<'a> {
    pub roster: &'a Roster,
    ids: HashMap<&'a str, usize>,
    /// Ids as numbers, since a spreadsheet drops leading zeros.
    values: HashMap<u64, Members>,
    names: HashMap<String, Members>,
    groups: HashMap<String, Members>,
    id_lengths: BTreeSet<usize>,
}

/// Family name first or last, without spaces, as Canvas writes it.
fn spellings(name: &str) -> BTreeSet<String> {
    let words = name.split(|c: char| c.is_whitespace() || c == ',').map(squeezed);
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(12));
    (0..words.len()).map(|turn| [&words[turn..], &words[..turn]].concat().concat()).collect()
}

/// `1`, `team 1` and `1조` are one group.
fn group_key(name: &str) -> String {
    let name = squeezed(name);
    let number = ["team", "group", "팀", "조"]
        .iter()
        .find_map(|word| name.strip_prefix(word).or(name.strip_suffix(word)));
    number.filter(|it| it.parse::<u32>().is_ok()).unwrap_or(&name).to_owned()
}

impl<'a> Clues<'a> {
    pub fn new(roster: &'a Roster) -> Self {
        let (ids, values, names, groups, id_lengths) = Default::default();
        let mut clues = Self { roster, ids, values, names, groups, id_lengths };
        for (place, member) in roster.members.iter().enumerate() {
            let id = &member.student.id;
            clues.ids.insert(id, place);
            clues.id_lengths.insert(id.len());
            if let Ok(value) = id.parse() {
                clues.values.entry(value).or_default().insert(place);
            }
            for name in spellings(&member.student.name) {
                clues.names.entry(name).or_default().insert(place);
            }
            if !member.group.is_empty() {
                clues.groups.entry(group_key(&member.group)).or_default().insert(place);
            }
        }
        clues
    }

    pub fn place_of(&self, id: &str) -> Option<usize> {
        self.ids.get(id).copied()
    }

    /// Those whose id or address is the whole of `text`.
    pub fn with_id(&self, text: &str) -> Members {
        let by_key = || Some(Members::from_iter(self.roster.keys.get(&key(text))?.iter().copied()));
        let by_value = || self.values.get(&text.parse().ok()?).cloned();
        self.place_of(text)
            .map(|it| Members::from([it]))
            .or_else(by_key)
            .or_else(by_value)
            .unwrap_or_default()
    }

    /// The ids among the words of `text`. A short one is more likely a week or an exercise.
    pub fn ids_in(&self, text: &str) -> Vec<(Range<usize>, Members)> {
        longest_runs(text, |run, is_whole| {
            let may_be_one = run.len() >= 3 && (is_whole || run.chars().all(char::is_numeric));
            may_be_one.then(|| self.with_id(run)).filter(|found| !found.is_empty())
        })
    }

    /// Whether `text` has a number that looks like the roster's ids.
    pub fn has_id_like(&self, text: &str) -> bool {
        let mut numbers = text.split(|c: char| !c.is_ascii_digit());
        numbers.any(|number| number.len() >= 6 && self.id_lengths.contains(&number.len()))
    }

    /// Those whose name is the whole of `text`, but for any digits.
    pub fn named(&self, text: &str) -> Members {
        let letters = || squeezed(&text.replace(char::is_numeric, ""));
        self.names
            .get(&squeezed(text))
            .or_else(|| self.names.get(&letters()))
            .cloned()
            .unwrap_or_default()
    }

    /// The ids and the names among the words of `text`. A word of a name that stands beside its
    /// bearer's id is only a name, though it may also be another student's user name.
    pub fn ids_and_names_in(&self, text: &str) -> (Vec<(Range<usize>, Members)>, Vec<Members>) {
        let names = longest_runs(text, |run, _| self.names.get(&squeezed(run)).cloned());
        let mut ids = self.ids_in(text);
        for (name, bearers) in &names {
            let is_inside = |id: &Range<usize>| name.start <= id.start && id.end <= name.end;
            if ids.iter().any(|(id, holders)| !is_inside(id) && !holders.is_disjoint(bearers)) {
                ids.retain(|(id, _)| !is_inside(id));
            }
        }
        (ids, names.into_iter().map(|found| found.1).collect())
    }

    /// Whether `name` could be this member's, in a shorter or a longer form.
    pub fn may_be_called(&self, member: usize, name: &str) -> bool {
        let (own, name) = (spellings(&self.roster.members[member].student.name), squeezed(name));
        own.is_empty()
            || name == squeezed(&self.roster.blind_name)
            || own.iter().any(|own| {
                own.contains(&name) && (name.len() > 2 || name.is_empty()) || name.contains(own)
            })
    }

    /// The members of the group called `name`, and whether they are of one group. An LMS drops
    /// some characters from a name, so two groups may come to have the same.
    pub fn group(&self, name: &str) -> (Members, bool) {
        let group_of = |&member: &usize| self.roster.members[member].group.as_str();
        let all = self
            .groups
            .get(&group_key(name))
            .filter(|_| !name.is_empty())
            .cloned()
            .unwrap_or_default();
        let is_one =
            BTreeSet::from_iter(all.iter().map(|it| group_of(it).to_lowercase().replace(' ', "")))
                .len()
                == 1;
        let exact = Members::from_iter(all.iter().copied().filter(|it| group_of(it) == name));
        if is_one || exact.is_empty() { (all, is_one) } else { (exact, true) }
    }
}
