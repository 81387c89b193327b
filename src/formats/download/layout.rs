//! Recognises how a download names its entries, and sorts them by sender.

use std::collections::BTreeMap;

use super::clues::Clues;
use super::entries::GRADESCOPE;
use super::pattern::Pattern;
use super::problem_names::ProblemNames;
use super::sender::{Item, Layout, Sender, Sorted, Tops, holds_work, is_folder};
use crate::formats::roster::Roster;
use crate::model::Message;

fn tops(items: Vec<Item>) -> Tops {
    let mut tops = Tops::new();
    for Item { path, content } in items.into_iter().filter(|item| !item.path.is_empty()) {
        let (top, rest) = path.split_once('/').unwrap_or((&path, ""));
        tops.entry(top.to_owned()).or_default().push(Item { path: rest.to_owned(), content });
    }
    tops
}

/// With the LMS that it is from, if that was recognised, and its layout in words.
pub fn sort(
    items: Vec<Item>,
    given: Option<&Pattern>,
    roster: Option<&Roster>,
    problems: ProblemNames,
    layouts: &[&'static Layout],
) -> Result<(Sorted, Option<&'static Layout>, Message), Message> {
    let (mut top, mut wrappers) = (tops(items), String::new());
    let lms_of = |top: &Tops| layouts.iter().copied().find(|layout| (layout.recognises)(top));
    let is_recognised = |top: &Tops| match given {
        Some(pattern) => top.keys().any(|name| pattern.regex.is_match(name)),
        None => lms_of(top).is_some(),
    };
    let clues = roster.map(Clues::new);
    let has_id = |name: &str| clues.as_ref().is_some_and(|it| !it.with_id(name).is_empty());
    let is_a_student = |name: &str| {
        has_id(name)
            || clues.as_ref().is_some_and(|it| {
                !it.ids_in(name).is_empty() || !it.named(name).is_empty() || it.group(name).1
            })
    };
    // One folder around everything is a wrapper, unless it is itself the only student's.
    let mut inner = top.clone();
    let mut path = String::new();
    while let [(name, items)] =
        &inner.iter().filter(|(_, items)| is_folder(items) || holds_work(items)).collect::<Vec<_>>()
            [..]
        && is_folder(items)
        && (given.is_some() || !is_recognised(&inner))
        && !is_a_student(name)
        && !inner.contains_key(GRADESCOPE)
    {
        path += &format!("{name}/");
        inner = tops(items.to_vec());
        if inner.len() > 1 || is_recognised(&inner) {
            (top, wrappers) = (inner.clone(), path.clone());
        }
    }
    let (sorted, lms, description) = match (given, lms_of(&top)) {
        (Some(pattern), _) if is_recognised(&top) => {
            (pattern.sort(top), None, message!("layout-by-pattern"))
        }
        (_, Some(layout)) if given.is_none() || top.contains_key(GRADESCOPE) => {
            let lms = layout.lms;
            ((layout.sort)(top, roster)?, Some(layout), message!("lms-download", lms))
        }
        (Some(_), _) => {
            let entry = top.keys().next().map_or("", String::as_str);
            return Err(message!("pattern-matches-nothing", entry));
        }
        (None, _) => (plain(top, problems, &has_id), None, message!("layout-plain")),
    };
    if sorted.senders.is_empty() {
        return Err(message!("download-empty"));
    }
    if wrappers.is_empty() {
        return Ok((sorted, lms, description));
    }
    Ok((sorted, lms, message!("layout-inside", description, wrappers)))
}

fn plain(top: Tops, problems: ProblemNames, has_id: &dyn Fn(&str) -> bool) -> Sorted {
    let mut senders = BTreeMap::<String, Sender>::new();
    for (entry, mut items) in top {
        let is_file = !is_folder(&items) || entry.to_lowercase().ends_with(".zip");
        let is_note = ["csv", "md", "txt", "xlsx", "html", "json", "jsonl", "toml", "yml", "yaml"]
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
        // The 2 in `team-2.zip` is no problem's if the files inside are named for problems.
        let is_for_one =
            is_file && items.iter().all(|it| problems.problems_of(&it.path, false).is_empty());
        let id = if is_for_one && !has_id(stem) {
            problems.without_problem(stem)
        } else {
            stem.to_owned()
        };
        for item in items.iter_mut().filter(|_| is_file) {
            item.path = format!("{entry}/{}", item.path).trim_end_matches('/').to_owned();
        }
        senders
            .entry(id.clone())
            .or_insert_with(|| Sender { id, ..Sender::default() })
            .items
            .extend(items);
    }
    Sorted { senders: senders.into_values().collect(), strays: Vec::new() }
}
