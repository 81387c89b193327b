//! Downloads whose entries are named by a pattern: an LMS's own, or the user's.

use std::collections::{BTreeMap, BTreeSet};

use regex_lite::Regex;

use super::layout::{Sorted, Tops, holds_work, is_folder};
use super::{Chooser, Content, Item, Sender};

/// How the entries at the top of a download are named.
#[derive(Clone)]
pub struct Pattern {
    lms: &'static str,
    pub(super) regex: Regex,
}

const LMS: [(&str, &str); 3] = [
    ("moodle", r"^(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)$"),
    (
        "blackboard",
        r"^(?P<id>.+?)_(?:attempt|시도|확인)_(?P<attempt>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|(?P<receipt>\.txt))$",
    ),
    (
        "canvas",
        r"^(?P<name>.*?)(?P<late>_?(?i:late))?_(?P<id>\d+)_(?:(?P<upload>\d{2,})_(?P<file>.+)|(?:text|link)\.html)$",
    ),
];

impl Pattern {
    /// Reads a pattern like `{id}_{name}*`.
    pub fn parse(text: &str) -> Result<Self, String> {
        if !text.contains("{id}") && !text.contains("{name}") {
            return Err("it needs {id} or {name}, like '{id}_{name}_{file}'".into());
        }
        let mut regex =
            regex_lite::escape(&crate::system::files::names::readable(text)).replace(r"\*", ".*?");
        for field in ["id", "name", "file", "attempt"] {
            regex = regex.replacen(&format!(r"\{{{field}\}}"), &format!("(?P<{field}>.+?)"), 1);
        }
        if regex.contains(r"\{") {
            return Err("the placeholders are {id}, {name}, {file} and {attempt}, once each".into());
        }
        let regex = Regex::new(&format!(r"^{regex}(?P<extension>\.[A-Za-z0-9+]+)?$"))
            .map_err(|error| error.to_string())?;
        Ok(Self { lms: "pattern", regex })
    }
}

pub fn recognise(top: &Tops) -> Option<Pattern> {
    let patterns = LMS
        .into_iter()
        .flat_map(|(lms, regex)| Regex::new(regex).map(|regex| Pattern { lms, regex }));
    patterns.into_iter().find(|pattern| {
        let matches: Vec<_> = top.keys().filter_map(|name| pattern.regex.captures(name)).collect();
        let distinct = |field| {
            matches
                .iter()
                .filter_map(|found| found.name(field))
                .map(|text| text.as_str())
                .collect::<BTreeSet<_>>()
                .len()
        };
        // `hw_1_20240001_kim.c` has the shape of a Canvas name, but one "user" for the whole class.
        let one_user = pattern.lms == "canvas"
            && (distinct("id") < distinct("name") || distinct("id") == 1 && matches.len() > 4);
        matches.len() * 2 > top.len() && !one_user
    })
}

pub fn by_pattern(top: Tops, pattern: &Pattern, chooser: &Chooser) -> Sorted {
    let (mut senders, mut strays) = (BTreeMap::<String, Sender>::new(), Vec::new());
    // For each sender, the attempt and the upload number of each item.
    let mut stamps = BTreeMap::<String, Vec<(String, u64)>>::new();
    for (entry, items) in top {
        let Some(found) = pattern.regex.captures(&entry) else {
            strays.extend(
                holds_work(&items).then(|| format!("{entry} is not named like the others")),
            );
            continue;
        };
        let field = |name| found.name(name).map_or("", |text| text.as_str());
        let id = if field("id").is_empty() { field("name") } else { field("id") };
        let sender = senders.entry(id.to_owned()).or_insert_with(|| Sender {
            id: id.to_owned(),
            name: field("name").to_owned(),
            ..Sender::default()
        });
        if !field("late").is_empty() && sender.notes.is_empty() {
            sender.notes.push("late".into());
        }
        let file = match field("file") {
            "" if is_folder(&items) => String::new(),
            "" => entry.clone(),
            file => format!("{file}{}", field("extension")),
        };
        for Item { path, content } in items {
            let path = [file.as_str(), &path]
                .into_iter()
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join("/");
            sender.items.push(Item {
                path,
                content: if field("receipt").is_empty() { content } else { Content::Nothing },
            });
            stamps
                .entry(id.to_owned())
                .or_default()
                .push((field("attempt").to_owned(), field("upload").parse().unwrap_or(0)));
        }
    }
    let mut senders: Vec<_> = senders.into_values().collect();
    for sender in &mut senders {
        keep_latest(sender, &stamps[&sender.id.clone()], chooser);
    }
    if pattern.lms == "blackboard" {
        drop_assignment_title(&mut senders);
    }
    let description = match pattern.lms {
        "pattern" => "entries named by --pattern".to_owned(),
        lms => format!("a {}{} download", lms[..1].to_uppercase(), &lms[1..]),
    };
    Sorted { lms: pattern.lms, description, senders, strays }
}

/// Only the last attempt counts. Canvas instead numbers uploads, and adds `-1` to a name it has seen.
fn keep_latest(sender: &mut Sender, stamps: &[(String, u64)], chooser: &Chooser) {
    let attempts: BTreeSet<_> = stamps.iter().map(|stamp| stamp.0.as_str()).collect();
    let last = attempts
        .iter()
        .copied()
        .max_by(|a, b| crate::system::files::names::natural_order(a, b))
        .unwrap_or_default();
    if attempts.len() > 1 {
        sender.notes.push(format!("the last of {} attempts ({last})", attempts.len()));
    }
    let upload_of = |item: &Item| item.path.split('/').next().unwrap_or_default().to_owned();
    let first_name = |file: &str| {
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
        let is_copy = |&(base, number): &(&str, &str)| {
            number.len() <= 2
                && number.parse::<u8>().is_ok()
                && chooser.problem_of(base) == chooser.problem_of(stem)
        };
        stem.rsplit_once('-')
            .filter(is_copy)
            .map_or(file.to_owned(), |(base, _)| format!("{base}.{extension}"))
    };
    let items = std::mem::take(&mut sender.items);
    let uploads: BTreeSet<_> =
        items.iter().zip(stamps).map(|(item, stamp)| (upload_of(item), stamp.1)).collect();
    for (mut item, (attempt, number)) in items.into_iter().zip(stamps) {
        let (file, name) = (upload_of(&item), first_name(&upload_of(&item)));
        let versions: Vec<_> =
            uploads.iter().filter(|other| first_name(&other.0) == name).collect();
        // Without the first of them, `a-1` and `a-2` may as well be two files of the student's naming.
        if versions.iter().any(|other| other.0 == name)
            && versions.iter().any(|other| other.1 > *number)
        {
            let note = format!("a later upload replaces {file}");
            sender.notes.extend((!sender.notes.contains(&note)).then_some(note));
        } else if attempt == last {
            // Another file includes or imports it by the name that it had.
            let is_alone = versions.len() == 1 || versions.iter().any(|other| other.0 == name);
            if *number > 0 && item.path == file && is_alone && versions.len() < uploads.len() {
                item.path = name;
            }
            sender.items.push(item);
        }
    }
}

/// Blackboard puts the title before the user name, and either may hold a `_`.
fn drop_assignment_title(senders: &mut [Sender]) {
    let ids: Vec<_> = senders.iter().map(|sender| sender.id.clone()).collect();
    let Some(first) = ids.first() else { return };
    let shared = first
        .match_indices('_')
        .map(|(at, _)| at + 1)
        .rfind(|&end| ids.iter().all(|id| id.starts_with(&first[..end])));
    for sender in senders {
        sender.aliases =
            sender.id.match_indices('_').map(|(at, _)| sender.id[at + 1..].to_owned()).collect();
        sender.id.drain(..shared.unwrap_or(0));
    }
}
