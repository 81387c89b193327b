use super::message::Message;

/// A ladder with its answer marked, ready for any medium.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub lines: usize,
    pub rows: usize,
    /// Row and gap, both from 0, in order from the top.
    pub rungs: Vec<(usize, usize, Mark)>,
    /// For each line, the walker that ends there in the ladder as given.
    pub given: Vec<u8>,
    /// The same once the marked rungs are added, where that differs.
    pub solved: Option<Vec<u8>>,
    /// The answer, in a sentence.
    pub caption: Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Given,
    Added,
    Kept,
    Dropped,
}
