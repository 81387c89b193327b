//! Downloads whose entries are named by a pattern: an LMS's own, or the user's.

use std::collections::{BTreeMap, BTreeSet};

use regex_lite::{Captures, Regex};

use super::sender::{Content, Item, Sender, Sorted, Tops, holds_work, is_folder};
use crate::model::Message;
use crate::system::names;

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
        let mut regex = regex_lite::escape(&names::readable(text)).replace(r"\*", ".*?");
        for field in ["id", "name", "file", "attempt"] {
            regex = regex.replacen(&format!(r"\{{{field}\}}"), &format!("(?P<{field}>.+?)"), 1);
        }
        if regex.contains(r"\{") {
            return Err(message!("pattern-bad-placeholder"));
        }
        let regex = Regex::new(&format!(r"^{regex}(?P<extension>\.[A-Za-z0-9+]+)?$"));
        Ok(Self { regex: regex.map_err(Message::text)? })
    }

    pub(super) fn of_lms(regex: &str) -> Self {
        Self { regex: Regex::new(regex).expect("an LMS's pattern is valid") }
    }

    pub(super) fn fits_most(&self, top: &Tops) -> bool {
        top.keys().filter(|name| self.regex.is_match(name)).count() * 2 > top.len()
    }

    pub(super) fn sort(&self, top: Tops) -> Sorted {
        sort_by(top, |entry| self.regex.captures(entry))
    }
}

/// `fields` reads an entry's name.
pub(super) fn sort_by(top: Tops, fields: impl Fn(&str) -> Option<Captures>) -> Sorted {
    // By id and name, each sender with the attempt that each of their items is of.
    let (mut senders, mut strays) = (BTreeMap::<_, (Sender, Vec<String>)>::new(), Vec::new());
    for (entry, items) in top {
        let Some(found) = fields(&entry) else {
            strays.extend(holds_work(&items).then(|| message!("entry-misnamed", entry)));
            continue;
        };
        let field = |name| found.name(name).map_or("", |text| text.as_str());
        let name = field("name").to_owned();
        let id = if field("id").is_empty() { name.clone() } else { field("id").to_owned() };
        let (sender, attempts) = senders.entry((id.clone(), name.clone())).or_default();
        (sender.id, sender.name) = (id, name);
        if !field("late").is_empty() && sender.notes.is_empty() {
            sender.notes.push(message!("late"));
            sender.arrival.late = Some(true);
        }
        let prefix =
            found.name("file").filter(|_| holds_work(&items)).map(|it| &entry[..it.start()]);
        let is_zip = entry.to_lowercase().ends_with(".zip");
        sender.prefixes.extend(prefix.map(|prefix| (prefix.to_owned(), is_zip)));
        let file = match field("file") {
            "" if is_folder(&items) => String::new(),
            "" => entry.clone(),
            file => format!("{file}{}", field("extension")),
        };
        for Item { path, content } in items {
            let path = format!("{file}/{path}").trim_matches('/').to_owned();
            let content = if field("receipt").is_empty() { content } else { Content::Nothing };
            sender.items.push(Item { path, content });
            attempts.push(field("attempt").to_owned());
        }
    }
    Sorted { senders: senders.into_values().map(last_attempt).collect(), strays }
}

fn last_attempt((mut sender, of_items): (Sender, Vec<String>)) -> Sender {
    let attempts = BTreeSet::from_iter(&of_items);
    let last = attempts.iter().copied().max_by(|a, b| names::natural_order(a, b));
    if attempts.len() > 1 {
        sender.notes.push(message!("last-attempt", last, attempts = attempts.len()));
    }
    sender.attempt = last.cloned().unwrap_or_default();
    let mut of_items = of_items.iter();
    sender.items.retain(|_| of_items.next() == last);
    sender
}
