//! Whose a submission is. The answer is certain, or comes with a note, or is left to a person.

use std::collections::HashMap;

use super::clues::{Clues, Members};
use super::sender::{Layout, Numbering, Sender};
use crate::model::Message;

pub enum Owners {
    /// It is the work of them all. The note says how that is known, if not by an id.
    Known(Members, Option<Message>),
    /// It may be any of theirs. The message says why that is not clear, if more can be said.
    Doubtful(Members, Option<Message>),
    /// The LMS's own test user sent it.
    Ignored,
}
use Owners::{Doubtful, Known};

pub struct Finder<'a> {
    clues: &'a Clues<'a>,
    layout: Option<&'a Layout>,
    /// What most entries have before an id, like GitHub Classroom's `hw1-`.
    prefix: Option<String>,
    /// The roster's ids seem to be the LMS's own numbers, and some names bear that out.
    seems_to_share_numbers: bool,
    names_confirm_numbers: bool,
}

/// Known if it is one student, and otherwise doubtful.
fn one_of(members: Members, note: Option<Message>) -> Owners {
    if members.len() == 1 { Known(members, note) } else { Doubtful(members, None) }
}

fn union<'a>(sets: impl IntoIterator<Item = &'a Members>) -> Members {
    sets.into_iter().flatten().copied().collect()
}

impl<'a> Finder<'a> {
    pub fn new(clues: &'a Clues, layout: Option<&'a Layout>, senders: &[Sender]) -> Self {
        let pairs = senders.iter().map(|it| (clues.with_id(&it.id), clues.named(&it.name)));
        let pairs = Vec::from_iter(pairs.filter(|(numbered, _)| !numbered.is_empty()));
        let mut comparable = pairs.iter().filter(|(_, named)| !named.is_empty()).peekable();
        let names_confirm_numbers = comparable.peek().is_some();
        let seems_to_share_numbers = layout.is_some_and(|it| it.numbering == Numbering::OfUsers)
            && pairs.len() * 2 > senders.len()
            && comparable.all(|(numbered, named)| !numbered.is_disjoint(named));
        let prefix = usual_prefix(clues, senders, layout.is_some());
        Self { clues, layout, prefix, seems_to_share_numbers, names_confirm_numbers }
    }

    pub fn owners(&self, sender: &Sender) -> Owners {
        let Some(layout) = self.layout.filter(|it| it.numbering != Numbering::None) else {
            return self.by_entry(sender);
        };
        match self.clues.roster.numbers.as_ref().filter(|numbers| numbers.0 == layout.lms) {
            Some((_, numbers)) => match numbers.get(&sender.id) {
                Some(None) => Owners::Ignored,
                found if layout.numbering == Numbering::OfUsers => {
                    self.by_user(sender, found.copied().flatten())
                }
                found => self.by_participant(sender, found.copied().flatten()),
            },
            None => self.by_name(sender, layout),
        }
    }

    fn team(&self, name: &str) -> Option<Owners> {
        match self.clues.group(name) {
            (members, _) if members.is_empty() => None,
            (members, true) => {
                let group = members.first().map(|&it| &self.clues.roster.members[it].group);
                Some(Known(members.clone(), Some(message!("group-work", group))))
            }
            (members, false) => Some(Doubtful(members, None)),
        }
    }

    /// The number is certainly `user`'s. A name that is not theirs is their group's.
    fn by_user(&self, Sender { name, .. }: &Sender, user: Option<usize>) -> Owners {
        let (clues, named, (team, _)) =
            (self.clues, self.clues.named(name), self.clues.group(name));
        let Some(user) = user else {
            return self.team(name).unwrap_or(Doubtful(Members::new(), None));
        };
        let (alone, own_group) = (Members::from([user]), &clues.roster.members[user].group);
        if !team.contains(&user) && clues.may_be_called(user, name) || named.contains(&user) {
            return Known(alone, None);
        }
        if !team.contains(&user) && (!team.is_empty() || !named.is_empty()) {
            return Doubtful(union([&alone, &team, &named]), None);
        }
        self.team(own_group).unwrap_or(Known(alone, Some(message!("perhaps-a-group", name))))
    }

    /// Moodle puts a group's number where a participant's would be, so a number alone is no proof.
    fn by_participant(&self, Sender { id, name, .. }: &Sender, numbered: Option<usize>) -> Owners {
        self.team(name).unwrap_or_else(|| match numbered {
            Some(member) if self.clues.may_be_called(member, name) => {
                Known(Members::from([member]), None)
            }
            _ => {
                let why = numbered.map(|_| message!("number-of-another", id, name));
                Doubtful(self.clues.named(name).into_iter().chain(numbered).collect(), why)
            }
        })
    }

    /// The roster does not say that it has the LMS's numbers, so one may equal an id by chance.
    fn by_name(&self, Sender { id, name, items, .. }: &Sender, layout: &Layout) -> Owners {
        let clues = self.clues;
        let (numbered, (team, _)) = (clues.with_id(id), clues.group(name));
        let mut named = clues.named(name);
        if named.is_empty() && !name.is_ascii() {
            // Korean sites add a department or a number to the name.
            let words = name
                .split(|c: char| !c.is_alphabetic())
                .filter(|word| word.chars().all(|c| ('가'..='힣').contains(&c)));
            named = words.flat_map(|word| clues.named(word)).collect();
        }
        if !named.is_empty() && !team.is_empty() && named != team {
            return Doubtful(&named | &team, None);
        }
        if let Some(team) = self.team(name).filter(|_| named.is_empty()) {
            return team;
        }
        let numbers_in = |text: &str| {
            let ids = clues.ids_in(text).into_iter();
            let ids = ids.filter(|(place, _)| {
                place.len() > 3 && text[place.clone()].contains(char::is_numeric)
            });
            Members::from_iter(ids.flat_map(|found| found.1))
        };
        let (in_name, in_files) = (
            numbers_in(name),
            Members::from_iter(items.iter().flat_map(|it| numbers_in(&it.path))),
        );
        let (label, is_shared) = (format!("{name} {id}"), self.seems_to_share_numbers);
        let has_other_id =
            items.iter().map(|it| &it.path).chain([name]).any(|it| clues.has_id_like(it));
        let is_nameless = |member: &usize| {
            name.is_empty() || clues.roster.members[*member].student.name.is_empty()
        };
        if !in_name.is_empty() {
            return one_of(
                if named.is_disjoint(&in_name) { &in_name | &named } else { in_name },
                None,
            );
        }
        if !named.is_disjoint(&numbered) && (named.len() == 1 || is_shared) {
            return one_of(&named & &numbered, None);
        }
        if is_shared
            && (self.names_confirm_numbers
                || id.len() > 3 && named.is_empty()
                || numbered.iter().any(is_nameless))
        {
            return match numbered.is_empty() {
                true => Doubtful(&named | &in_files, None),
                false => one_of(numbered, Some(message!("matched-by-number", label))),
            };
        }
        match (named.is_empty(), in_files.is_empty()) {
            _ if !named.is_disjoint(&in_files) => one_of(&named & &in_files, None),
            (false, _) if !has_other_id && in_files.is_empty() => {
                one_of(named, Some(message!("matched-by-name", label)))
            }
            (true, false) => one_of(in_files, Some(message!("matched-by-file-name", label))),
            (true, true) if !numbered.is_empty() => {
                Doubtful(numbered, Some(message!("number-of-lms", id, name, lms = layout.lms)))
            }
            _ => Doubtful(&named | &in_files, None),
        }
    }

    /// A person named the entry, or an LMS that goes by the school's own ids.
    fn by_entry(&self, sender: &Sender) -> Owners {
        let (clues, label) = (self.clues, sender.label());
        let own_part =
            self.prefix.as_ref().and_then(|prefix| sender.written().strip_prefix(prefix));
        let written = own_part.unwrap_or(sender.written());
        let text = format!("{written} {}", sender.name);
        let mut exact = [sender.written(), written]
            .into_iter()
            .chain(sender.aliases.iter().map(String::as_str))
            .map(|it| clues.with_id(it));
        let exact = exact.find(|members| !members.is_empty());
        // One student's id with another's name is a mistyped digit, or the work of a pair.
        let checked = |members: Members, names: &[Members], note| {
            let others = names.iter().filter(|named| named.is_disjoint(&members));
            one_of(union(others.chain([&members])), note)
        };
        if let Some(members) = exact {
            return checked(members, &[clues.named(&sender.name)], None);
        }
        let (ids, names) = clues.ids_and_names_in(&text);
        let inside = sender.items.iter().flat_map(|it| clues.ids_in(&it.path));
        let in_files = Members::from_iter(inside.flat_map(|found| found.1));
        let team = self.team(written).filter(|_| clues.named(written).is_empty());
        // It may be a lab section's folder, or one for late work.
        if !in_files.is_empty() && (team.is_some() || ids.is_empty() && names.is_empty()) {
            let team = clues.group(written).0;
            return Doubtful(&in_files | &team, Some(message!("holds-students", label)));
        }
        if let Some(team) = team {
            return team;
        }
        let (members, named) = (union(ids.iter().map(|found| &found.1)), union(&names));
        let Some((place, _)) = ids.first() else {
            let confirmed = &named & &in_files;
            let mut texts = sender.items.iter().map(|it| &it.path).chain([&text]);
            return match confirmed.len() {
                1 if names.len() == 1 => Known(confirmed, None),
                _ if texts.any(|it| clues.has_id_like(it)) => Doubtful(named, None),
                _ => one_of(named, Some(message!("matched-by-name", label))),
            };
        };
        let id = &text[place.clone()];
        let digits = id.matches(char::is_numeric).count();
        let is_certain = digits >= 5
            || digits == id.len() && place.start == 0
            || !members.is_disjoint(&clues.named(&text.replace(id, "")));
        // Where the others are named by an id alone, `bob-kim` is a user name, and is not `kim`.
        let is_joined = text[..place.start].ends_with(['-', '.'])
            || text[place.end..].starts_with(['-', '.'])
            || self.layout.is_some();
        match own_part.is_some() && is_joined && !is_certain {
            true => Doubtful(members, None),
            false => checked(
                members,
                &names,
                (!is_certain).then(|| message!("matched-by-part", id, label)),
            ),
        }
    }
}

/// The start that leaves an id in the most entries. Of two that do as well, the shorter is taken.
fn usual_prefix(clues: &Clues, senders: &[Sender], is_from_lms: bool) -> Option<String> {
    let mut counts = HashMap::<&str, usize>::new();
    for text in senders.iter().map(Sender::written) {
        for at in
            [0].into_iter().chain(text.match_indices(['-', '_', ' ']).map(|found| found.0 + 1))
        {
            let is_short_number = text.len() - at < 3 && text[at..].parse::<u8>().is_ok();
            if (at == 0 || is_from_lms || !is_short_number)
                && !clues.with_id(&text[at..]).is_empty()
            {
                *counts.entry(&text[..at]).or_default() += 1;
            }
        }
    }
    let (prefix, count) = counts
        .into_iter()
        .max_by_key(|&(prefix, count)| (count, std::cmp::Reverse((prefix.len(), prefix))))?;
    let sharing = senders.iter().filter(|sender| sender.written().starts_with(prefix)).count();
    let is_usual = (count > 1 || sharing > 1 || is_from_lms) && sharing * 2 > senders.len();
    // A student's own id or name, before a second student's, is no title.
    let is_a_student = !clues.ids_in(prefix).is_empty() && count == 1;
    (is_usual && (is_from_lms || !is_a_student)).then(|| prefix.to_owned())
}
