//! Matches senders to the roster. Where two students fit equally well, neither is guessed.

use std::collections::{BTreeSet, HashMap};

use super::sender::{Layout, Sender};
use crate::formats::roster::{Roster, squeezed, tokens};
use crate::model::{Message, Student};

/// A student, with whatever may be theirs.
pub struct Matched {
    pub student: Student,
    pub senders: Vec<Sender>,
    /// Why a person must say whether something is theirs.
    pub doubt: Option<Message>,
}

pub(super) fn match_senders(
    senders: Vec<Sender>,
    strays: &mut Vec<Message>,
    lms: Option<&Layout>,
    roster: Option<&Roster>,
) -> Vec<Matched> {
    let empty = |student| Matched { student, senders: Vec::new(), doubt: None };
    let Some(roster) = roster else {
        let mut matches = HashMap::new();
        for sender in senders {
            let student = Student { id: sender.id.clone(), name: sender.name.clone(), row: None };
            matches.entry(sender.id.clone()).or_insert_with(|| empty(student)).senders.push(sender);
        }
        return matches.into_values().collect();
    };
    let mut matches: Vec<_> = roster.students.iter().cloned().map(empty).collect();
    let mut names = HashMap::<String, Vec<usize>>::new();
    for (index, student) in roster.students.iter().enumerate() {
        spellings(&student.name)
            .into_iter()
            .for_each(|name| names.entry(name).or_default().push(index));
    }
    let numbering = lms.filter(|layout| layout.has_own_numbers).map(|layout| layout.lms);
    let mut doubtful = Vec::new();
    for sender in senders {
        let label = [sender.name.as_str(), &sender.id].join(" ").trim().to_owned();
        match Vec::from_iter(candidates(&sender, numbering, roster, &names))[..] {
            [] => strays.push(message!("not-on-roster", label)),
            [only] => matches[only].senders.push(sender),
            ref several => {
                let ids: Vec<_> =
                    several.iter().map(|&index| roster.students[index].id.as_str()).collect();
                strays.push(message!("fits-several-students", label, ids));
                doubtful.extend(several.iter().map(|&index| (index, label.clone())));
            }
        }
    }
    for matched in
        matches.iter_mut().filter(|matched| matched.senders.len() > 1 && numbering.is_some())
    {
        let users: Vec<_> = matched.senders.iter().map(|sender| sender.id.as_str()).collect();
        matched.doubt = Some(message!("several-users-fit", users));
    }
    for (index, label) in doubtful {
        if matches[index].senders.is_empty() {
            matches[index].doubt = Some(message!("may-be-this-student", label));
        }
    }
    matches
}

/// Family name first or last, without spaces, as Canvas writes it.
fn spellings(name: &str) -> BTreeSet<String> {
    let words: Vec<_> =
        name.split([' ', ',']).map(squeezed).filter(|word| !word.is_empty()).collect();
    (0..words.len()).map(|turn| [&words[turn..], &words[..turn]].concat().concat()).collect()
}

/// The students who fit by the strongest evidence that there is. `numbering` is the LMS whose own
/// number the sender's id is.
fn candidates(
    sender: &Sender,
    numbering: Option<&str>,
    roster: &Roster,
    names: &HashMap<String, Vec<usize>>,
) -> BTreeSet<usize> {
    let by_keys = |keys: &mut dyn Iterator<Item = String>| -> BTreeSet<usize> {
        keys.filter_map(|key| roster.keys.get(&key)).flatten().copied().collect()
    };
    let exact = || match roster.students.iter().position(|student| student.id == sender.id) {
        Some(index) => BTreeSet::from([index]),
        None => by_keys(
            &mut [&sender.id].into_iter().chain(&sender.aliases).map(|key| key.to_lowercase()),
        ),
    };
    let own_numbers = numbering.is_some();
    let sheets = numbering.zip(roster.upload.as_ref());
    let shares_numbers = sheets.is_some_and(|(lms, upload)| upload.lms.eq_ignore_ascii_case(lms));
    let text =
        if own_numbers { sender.name.clone() } else { format!("{} {}", sender.id, sender.name) };
    let letters: String = text.chars().filter(|c| !c.is_ascii_digit()).collect();
    let forms = [squeezed(&sender.name), squeezed(&letters)]
        .into_iter()
        .chain(letters.split(['_', '-', ' ']).map(squeezed));
    let by_name: BTreeSet<_> =
        forms.filter_map(|form| names.get(&form)).next().into_iter().flatten().copied().collect();
    let in_files = || by_keys(&mut sender.items.iter().flat_map(|item| tokens(&item.path)));
    // A spreadsheet drops leading zeros.
    let same_number = || {
        let fits = |student: &Student| {
            sender.id.parse::<u64>().is_ok_and(|id| student.id.parse() == Ok(id))
        };
        (0..roster.students.len())
            .filter(|&index| !own_numbers && fits(&roster.students[index]))
            .collect()
    };
    // A name is no evidence against an id that is there and belongs to nobody.
    let texts = sender.items.iter().map(|item| item.path.as_str()).chain([text.as_str()]);
    let is_id = |number: &str| {
        number.len() >= 6 && roster.students.iter().any(|student| student.id.len() == number.len())
    };
    let has_other_id = texts.flat_map(|text| text.split(|c: char| !c.is_ascii_digit())).any(is_id);
    let evidence: [&dyn Fn() -> BTreeSet<usize>; 7] = [
        &|| if own_numbers { &exact() & &by_name } else { exact() },
        &|| by_keys(&mut tokens(&text)),
        &same_number,
        &|| &in_files() & &by_name,
        &|| if has_other_id { BTreeSet::new() } else { by_name.clone() },
        &|| if sender.id.len() >= 4 { exact() } else { BTreeSet::new() },
        &|| if own_numbers { in_files() } else { BTreeSet::new() },
    ];
    let by_number = || roster.students.iter().position(|student| student.id == sender.id);
    let mut found = evidence.into_iter().map(|fitting| fitting());
    let fitting = match shares_numbers {
        true => by_number().into_iter().collect(),
        false => found.find(|fitting| !fitting.is_empty()).unwrap_or_default(),
    };
    // One student's id with another's name is a mistyped digit, or the wrong sheet.
    if fitting.is_empty() || !fitting.is_disjoint(&by_name) { fitting } else { &fitting | &by_name }
}
