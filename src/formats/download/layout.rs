//! Recognises how a download names its entries, and sorts them by sender.

use std::collections::BTreeMap;

use super::entries::GRADESCOPE;
use super::pattern::{Pattern, by_pattern, recognise};
use super::{Chooser, Content, Item, Roster, Sender, gradescope};

pub struct Sorted {
    /// `canvas`, `moodle`, `blackboard`, `gradescope`, `pattern` or `plain`.
    pub lms: &'static str,
    pub description: String,
    pub senders: Vec<Sender>,
    pub strays: Vec<String>,
}

/// Each entry at the top, with the items in it. A file is its own one item, with an empty path.
pub type Tops = BTreeMap<String, Vec<Item>>;

fn tops(items: Vec<Item>) -> Tops {
    let mut tops = Tops::new();
    for Item { path, content } in items.into_iter().filter(|item| !item.path.is_empty()) {
        let (top, rest) = path.split_once('/').unwrap_or((&path, ""));
        tops.entry(top.to_owned()).or_default().push(Item { path: rest.to_owned(), content });
    }
    tops
}

pub fn is_folder(items: &[Item]) -> bool {
    items.iter().any(|item| !item.path.is_empty() || matches!(item.content, Content::Nothing))
}

pub fn holds_work(items: &[Item]) -> bool {
    items.iter().any(|item| !matches!(item.content, Content::Other | Content::Nothing))
}

pub fn sort(
    items: Vec<Item>,
    given: Option<&Pattern>,
    roster: Option<&Roster>,
    chooser: &Chooser,
) -> Result<Sorted, String> {
    let (mut top, mut wrappers) = (tops(items), String::new());
    let recognise = |top: &Tops| match given {
        Some(pattern) => {
            top.keys().any(|name| pattern.regex.is_match(name)).then(|| pattern.clone())
        }
        None => recognise(top),
    };
    // One folder around everything is a wrapper, unless it is itself the only student's.
    let mut inner = top.clone();
    let mut path = String::new();
    while let [(name, items)] =
        &inner.iter().filter(|(_, items)| is_folder(items) || holds_work(items)).collect::<Vec<_>>()
            [..]
        && is_folder(items)
        && (given.is_some() || recognise(&inner).is_none())
        && !roster.is_some_and(|roster| roster.mentions(name))
        && !inner.contains_key(GRADESCOPE)
    {
        path += &format!("{name}/");
        inner = tops(items.to_vec());
        if inner.len() > 1 || recognise(&inner).is_some() {
            (top, wrappers) = (inner.clone(), path.clone());
        }
    }
    let mut sorted = match (top.remove(GRADESCOPE), recognise(&top)) {
        (Some(metadata), None) => gradescope::sort(top, &metadata)?,
        (_, Some(pattern)) => by_pattern(top, &pattern, chooser),
        (None, None) if given.is_some() => {
            return Err(format!(
                "no entry matches --pattern; one is named {}",
                top.keys().next().map_or("", String::as_str)
            ));
        }
        (None, None) => plain(top, chooser),
    };
    if sorted.senders.is_empty() {
        return Err("holds no submission".into());
    }
    if !wrappers.is_empty() {
        sorted.description += &format!(", inside {wrappers}");
    }
    Ok(sorted)
}

fn plain(top: Tops, chooser: &Chooser) -> Sorted {
    let mut senders = BTreeMap::<String, Sender>::new();
    for (entry, mut items) in top {
        let is_file = !is_folder(&items) || entry.to_lowercase().ends_with(".zip");
        let is_note = ["csv", "md", "txt", "xlsx", "html", "json", "toml", "yml", "yaml"]
            .iter()
            .any(|ending| entry.to_lowercase().ends_with(&format!(".{ending}")));
        // Code saved from Notepad, under a student's id or name.
        let may_be_work = entry.ends_with(".txt")
            && entry.contains(|c: char| c.is_ascii_digit() || !c.is_ascii());
        if is_file && !holds_work(&items) && is_note && !may_be_work {
            continue;
        }
        let stem =
            entry.rsplit_once('.').filter(|_| is_file).map_or(entry.as_str(), |(stem, _)| stem);
        let id = if is_file { chooser.without_problem(stem) } else { entry.clone() };
        for item in items.iter_mut().filter(|_| is_file) {
            item.path = format!("{entry}/{}", item.path).trim_end_matches('/').to_owned();
        }
        senders
            .entry(id.clone())
            .or_insert_with(|| Sender { id, ..Sender::default() })
            .items
            .extend(items);
    }
    Sorted {
        lms: "plain",
        description: "a file or folder per student".into(),
        senders: senders.into_values().collect(),
        strays: Vec::new(),
    }
}
