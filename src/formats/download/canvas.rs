//! A download from Canvas: `name_USER_UPLOAD_file`, or `anon_CODE_UPLOAD_file` under anonymous
//! grading. It holds only each student's current submission. A group's is under the group's name
//! and one member's number.

use std::collections::BTreeSet;

use regex_lite::Captures;

use super::pattern::{Pattern, sort_by};
use super::sender::{Layout, Numbering, Sorted, Tops};
use crate::formats::roster::{Roster, key};
use crate::model::Message;
use crate::model::text::squeezed;

pub const LAYOUT: Layout =
    Layout { lms: "Canvas", numbering: Numbering::OfUsers, recognises, sort };

const FILE: &str = r"_(?:\d{2,}_(?P<file>.+)|(?:text|link)\.html)$";

/// Anonymous; named; and named like `team_1`, whose last part could be taken for the user's number.
fn patterns() -> [Pattern; 3] {
    let starts = [
        r"^(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]{5})",
        r"^(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>\d+)",
        r"^(?P<name>.*?_\d+)(?P<late>_LATE|_late)?_(?P<id>\d+)",
    ];
    starts.map(|start| Pattern::of_lms(&format!("{start}{FILE}")))
}

fn field<'a>(found: &Captures<'a>, name: &str) -> &'a str {
    found.name(name).map_or("", |text| text.as_str())
}

fn recognises(top: &Tops) -> bool {
    let [anonymous, named, _] = patterns();
    let matches = Vec::from_iter(top.keys().filter_map(|name| named.regex.captures(name)));
    let distinct = |name| BTreeSet::from_iter(matches.iter().map(|it| field(it, name))).len();
    // `hw_1_20240001_kim.c` has the shape of a Canvas name, but one "user" for the whole class.
    let one_user = distinct("id") < distinct("name") || distinct("id") == 1 && matches.len() > 4;
    anonymous.fits_most(top) || named.fits_most(top) && !one_user
}

fn sort(top: Tops, roster: Option<&Roster>) -> Result<Sorted, Message> {
    let [anonymous, named, numbered] = patterns();
    let members = roster.iter().flat_map(|roster| &roster.members);
    let names = BTreeSet::from_iter(
        members.flat_map(|it| [&it.group, &it.student.name]).map(|it| squeezed(it)),
    );
    let evidence = |found: &Captures| {
        let has_number = roster.is_some_and(|it| it.keys.contains_key(&key(field(found, "id"))));
        usize::from(has_number) + usize::from(names.contains(&squeezed(field(found, "name"))))
    };
    let mut sorted = sort_by(top, |entry| {
        let readings = [&numbered, &named].into_iter().filter_map(|it| it.regex.captures(entry));
        anonymous.regex.captures(entry).or_else(|| readings.max_by_key(evidence))
    });
    for sender in &mut sorted.senders {
        sender.has_copy_numbers = true;
        sender.arrival.late.get_or_insert(false);
    }
    Ok(sorted)
}
