//! The files of a download, and whoever sent them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::formats::roster::Roster;
use crate::model::{Arrival, Message};

/// A file of the download. A nested archive counts as a folder.
#[derive(Clone)]
pub struct Item {
    pub path: String,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    /// A source file or a header.
    Text(Vec<u8>),
    /// A program on disk.
    Executable(PathBuf),
    Other,
    /// An empty folder, or what an LMS adds of its own.
    Nothing,
    Unreadable(Message),
}

/// Whoever the download says sent some files.
#[derive(Default)]
pub struct Sender {
    pub id: String,
    pub name: String,
    /// Further ids or addresses.
    pub aliases: Vec<String>,
    /// The id with whatever stands before it, where the two cannot be told apart without a roster.
    pub titled_id: Option<String>,
    /// The LMS may have added a number to a file's name, as in `a-1.c`.
    pub has_copy_numbers: bool,
    pub items: Vec<Item>,
    pub notes: Vec<Message>,
    pub arrival: Arrival,
    /// The name of the last attempt, where entries have one.
    pub attempt: String,
    /// For each entry that holds work: how its name starts, and whether it is a ZIP.
    pub prefixes: Vec<(String, bool)>,
    /// What it has in common with the other senders of one team's submission, if there can be any.
    pub entry: Option<String>,
}

/// A download's files by sender.
#[derive(Default)]
pub struct Sorted {
    pub senders: Vec<Sender>,
    /// Entries that are nobody's, and why.
    pub strays: Vec<Message>,
}

/// How one LMS arranges its download.
pub struct Layout {
    pub lms: &'static str,
    pub numbering: Numbering,
    pub recognises: fn(&Tops) -> bool,
    pub sort: fn(Tops, Option<&Roster>) -> Result<Sorted, Message>,
}

/// Each entry at the top, with the items in it. A file is its own one item, with an empty path.
pub type Tops = BTreeMap<String, Vec<Item>>;

pub fn is_folder(items: &[Item]) -> bool {
    items.iter().any(|item| !item.path.is_empty() || matches!(item.content, Content::Nothing))
}

pub fn holds_work(items: &[Item]) -> bool {
    items.iter().any(|item| !matches!(item.content, Content::Other | Content::Nothing))
}

/// What the ids in a download are.
#[derive(PartialEq)]
pub enum Numbering {
    /// The school's own.
    None,
    /// The LMS's numbers for its users.
    OfUsers,
    /// Numbers that hold for one assignment, and may be those of groups.
    OfParticipants,
}

impl Sender {
    pub fn label(&self) -> String {
        if self.name.is_empty() || self.name == self.id {
            self.id.clone()
        } else {
            format!("{} {}", self.name, self.id)
        }
    }

    /// The text in which a student's id is looked for.
    pub fn written(&self) -> &str {
        self.titled_id.as_ref().unwrap_or(&self.id)
    }
}
