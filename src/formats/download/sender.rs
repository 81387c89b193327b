//! The files of a download, and whoever sent them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::problem_names::ProblemNames;
use crate::model::Message;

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
    pub items: Vec<Item>,
    pub notes: Vec<Message>,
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
    /// It numbers people in its own way, which only its own grade sheet shares.
    pub has_own_numbers: bool,
    pub recognises: fn(&Tops) -> bool,
    pub sort: fn(Tops, ProblemNames) -> Result<Sorted, Message>,
}

/// Each entry at the top, with the items in it. A file is its own one item, with an empty path.
pub type Tops = BTreeMap<String, Vec<Item>>;

pub fn is_folder(items: &[Item]) -> bool {
    items.iter().any(|item| !item.path.is_empty() || matches!(item.content, Content::Nothing))
}

pub fn holds_work(items: &[Item]) -> bool {
    items.iter().any(|item| !matches!(item.content, Content::Other | Content::Nothing))
}
