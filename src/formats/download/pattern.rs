//! Downloads whose entries are named by a pattern: an LMS's own, or the user's.

use std::collections::{BTreeMap, BTreeSet};

use regex_lite::Regex;

use super::problem_names::ProblemNames;
use super::sender::{Content, Item, Sender, Sorted, Tops, holds_work, is_folder};
use crate::model::Message;
use crate::system::files::names;

/// How the entries at the top of a download are named.
#[derive(Clone)]
pub struct Pattern {
    pub(super) regex: Regex,
}

impl Pattern {
    /// Reads a pattern like `{id}_{name}*`.
    pub fn parse(text: &str) -> Result<Self, Message> {
        if !text.contains("{id}") && !text.contains("{name}") {
            return Err(message!("pattern-lacks-id"));
        }
        let mut regex =
            regex_lite::escape(&crate::system::files::names::readable(text)).replace(r"\*", ".*?");
        for field in ["id", "name", "file", "attempt"] {
            regex = regex.replacen(&format!(r"\{{{field}\}}"), &format!("(?P<{field}>.+?)"), 1);
        }
        if regex.contains(r"\{") {
            return Err(message!("pattern-bad-placeholder"));
        }
        let regex = Regex::new(&format!(r"^{regex}(?P<extension>\.[A-Za-z0-9+]+)?$"))
            .map_err(Message::text)?;
        Ok(Self { regex })
    }

    pub(super) fn of_lms(regex: &str) -> Self {
        Self { regex: Regex::new(regex).expect("an LMS's pattern is valid") }
    }

    pub(super) fn fits_most(&self, top: &Tops) -> bool {
        top.keys().filter(|name| self.regex.is_match(name)).count() * 2 > top.len()
    }

    pub(super) fn sort(&self, top: Tops, problems: ProblemNames) -> Sorted {
        let (mut senders, mut strays) = (BTreeMap::<String, Sender>::new(), Vec::new());
        // For each sender, the attempt and the upload number of each item.
        let mut stamps = BTreeMap::<String, Vec<(String, u64)>>::new();
        for (entry, items) in top {
            let Some(found) = self.regex.captures(&entry) else {
                strays.extend(holds_work(&items).then(|| message!("entry-misnamed", entry)));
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
                sender.notes.push(message!("late"));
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
            keep_latest(sender, &stamps[&sender.id.clone()], problems);
        }
        Sorted { senders, strays }
    }
}

/// Only the last attempt counts. Canvas instead numbers uploads, and adds `-1` to a name it has seen.
fn keep_latest(sender: &mut Sender, stamps: &[(String, u64)], problems: ProblemNames) {
    let attempts: BTreeSet<_> = stamps.iter().map(|stamp| stamp.0.as_str()).collect();
    let last =
        attempts.iter().copied().max_by(|a, b| names::natural_order(a, b)).unwrap_or_default();
    if attempts.len() > 1 {
        sender.notes.push(message!("last-attempt", last, attempts = attempts.len()));
    }
    let upload_of = |item: &Item| item.path.split('/').next().unwrap_or_default().to_owned();
    let first_name = |file: &str| {
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
        let is_copy = |&(base, number): &(&str, &str)| {
            number.len() <= 2
                && number.parse::<u8>().is_ok()
                && problems.problem_of(base) == problems.problem_of(stem)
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
            let note = message!("upload-replaced", file);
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
