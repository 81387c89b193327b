//! Gives each student what they sent, and lists what nobody can be given.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::clues::{Clues, Members};
use super::owners::{Finder, Owners};
use super::sender::{Layout, Numbering, Sender};
use crate::formats::roster::{Member, Roster};
use crate::model::command_line;
use crate::model::{Arrival, Message, Student, some_of};

/// A student, with whatever may be theirs.
#[derive(Default)]
pub struct Matched {
    pub student: Student,
    pub senders: Vec<Rc<Sender>>,
    pub notes: Vec<Message>,
    /// Why a person must say whether something is theirs, and the flag that says that it is.
    pub doubt: Option<(Message, String)>,
    /// When the roster says that their work came.
    pub submitted: String,
    /// A person has said that a submission is theirs.
    pub is_assigned: bool,
    /// Their submission is a team's.
    pub is_shared: bool,
    /// The id of that team's first member, unless they are that one.
    pub teammate: Option<String>,
}

impl Matched {
    /// The download's time stands before the roster's, which may be that of another attempt.
    pub fn arrival(&self) -> Arrival {
        let senders = || self.senders.iter().map(|sender| &sender.arrival);
        let sent = senders().map(|it| &it.submitted).max().filter(|it| !it.is_empty());
        Arrival {
            submitted: sent.unwrap_or(&self.submitted).clone(),
            late: senders().map(|it| it.late).max().flatten(),
            is_unsure: false,
        }
    }
}

/// A person's decisions: a sender's id, and a student's id or, for nobody's, nothing.
pub type Assignments<'a> = &'a [(String, String)];

fn flag(sender: &Sender, student: &str) -> String {
    format!("--assign {}={}", command_line::quote(&sender.id), command_line::quote(student))
}

fn assigned<'a>(sender: &Sender, assignments: Assignments<'a>) -> Option<Vec<&'a str>> {
    let mut own = assignments.iter().filter(|it| it.0 == sender.id).peekable();
    own.peek()?;
    Some(own.map(|it| it.1.as_str()).filter(|id| !id.is_empty()).collect())
}

/// Every sender is a student.
pub(super) fn without_roster(senders: Vec<Sender>, assignments: Assignments) -> Vec<Matched> {
    let mut matches = BTreeMap::<String, Matched>::new();
    for sender in senders.into_iter().map(Rc::new) {
        for id in assigned(&sender, assignments).unwrap_or(vec![&sender.id]) {
            let matched = matches.entry(id.to_owned()).or_default();
            matched.student.id = id.to_owned();
            if id == sender.id
                && !matched.student.name.is_empty()
                && matched.student.name != sender.name
            {
                matched.notes.push(message!("also-named", name = sender.name));
            } else if id == sender.id {
                matched.student.name = sender.name.clone();
            }
            matched.senders.push(sender.clone());
        }
    }
    matches.into_values().collect()
}

pub(super) fn with_roster(
    senders: Vec<Sender>,
    strays: &mut Vec<Message>,
    layout: Option<&Layout>,
    roster: &Roster,
    assignments: Assignments,
) -> Result<Vec<Matched>, Message> {
    let clues = Clues::new(roster);
    let finder = Finder::new(&clues, layout, &senders);
    let enrolled = |it: &Member| Matched {
        student: it.student.clone(),
        submitted: it.submitted.clone(),
        ..Matched::default()
    };
    let mut matches = Vec::from_iter(roster.members.iter().map(enrolled));
    let (mut doubtful, mut groups) = (Vec::new(), Vec::new());
    for sender in senders.into_iter().map(Rc::new) {
        let place = |id| {
            clues.place_of(id).ok_or_else(|| message!("no-such-student", id, flag = "--assign"))
        };
        let given = assigned(&sender, assignments)
            .map(|ids| ids.into_iter().map(place).collect::<Result<Members, _>>());
        let by_hand =
            |members| Owners::Known(members, Some(message!("assigned", label = sender.label())));
        match given.transpose()?.map_or_else(|| finder.owners(&sender), by_hand) {
            Owners::Ignored => {}
            Owners::Known(members, note) => {
                groups.extend(
                    note.as_ref()
                        .filter(|it| it.code == "perhaps-a-group")
                        .map(|_| sender.name.clone()),
                );
                for member in members {
                    matches[member].senders.push(sender.clone());
                    matches[member].notes.extend(note.clone());
                }
            }
            Owners::Doubtful(members, why) => {
                let (ids, label) = (
                    Vec::from_iter(members.iter().map(|&it| &roster.members[it].student.id)),
                    sender.label(),
                );
                let fault = why.unwrap_or_else(|| match ids[..] {
                    [] => message!("not-on-roster", label),
                    [id] => message!("may-be-of", label, id),
                    _ => message!("fits-several-students", label, ids),
                });
                let advice = message!("say-whose", flag = flag(&sender, "ID"));
                strays.push(message!("advised", fault, advice));
                doubtful.extend(members.into_iter().map(|member| (member, sender.clone())));
            }
        }
    }
    // In these, each user has one submission.
    let is_numbered = layout.is_some_and(|it| it.numbering != Numbering::None);
    for (member, sender) in doubtful {
        let matched = &mut matches[member];
        if matched.senders.is_empty() || !is_numbered {
            let doubt = message!("may-be-this-student", label = sender.label());
            matched.doubt = Some((doubt, flag(&sender, &matched.student.id)));
        }
    }
    let handed_in = matches.iter().zip(&roster.members).filter(|it| !it.0.senders.is_empty());
    let mut by_group = HashMap::<&str, Vec<String>>::new();
    for (matched, member) in handed_in.filter(|it| !it.1.group.is_empty()) {
        by_group.entry(&member.group).or_default().push(matched.student.id.clone());
    }
    let is_one_each = by_group.values().all(|ids| ids.len() == 1);
    for (matched, member) in matches.iter_mut().zip(&roster.members) {
        match (&matched.senders[..], by_group.get(&*member.group)) {
            ([], Some(ids)) if is_one_each => {
                matched.notes.push(message!("teammate-handed-in", id = ids[0]))
            }
            ([], _) if !groups.is_empty() => {
                matched.notes.push(message!("perhaps-in-a-group", groups = some_of(&groups)))
            }
            ([], _) => {}
            ([.., _, last], _)
                if is_numbered
                    && matched.senders.iter().any(|it| assigned(it, assignments).is_none()) =>
            {
                let users = Vec::from_iter(matched.senders.iter().map(|it| &it.id));
                matched.doubt = Some((message!("several-users-fit", users), flag(last, "")));
            }
            _ => matched.notes.extend(member.note.clone()),
        }
    }
    Ok(matches)
}

pub(super) fn mark_teams(students: &mut [Matched]) {
    let mut teams = HashMap::<_, Vec<usize>>::new();
    for (place, matched) in students.iter().enumerate() {
        if let [sender] = &matched.senders[..] {
            let entry = sender.entry.clone().ok_or(Rc::as_ptr(sender));
            teams.entry(entry).or_default().push(place);
        }
    }
    for team in teams.into_values().filter(|team| team.len() > 1) {
        let first = students[team[0]].student.id.clone();
        for &place in &team {
            students[place].is_shared = true;
            students[place].teammate = (place != team[0]).then(|| first.clone());
        }
    }
}
