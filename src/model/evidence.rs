//! The bounded pieces of a failed run that are kept to show why it failed.

use super::builtin::Drawer;
use super::message::Message;

#[derive(Clone, Debug, Default)]
pub struct Evidence {
    pub input: Excerpt,
    pub arguments: Vec<String>,
    /// The start of each of the first files that the program was given.
    pub files: Vec<(String, Excerpt)>,
    pub mismatch: Option<Mismatch>,
    /// The file that differs, if it is not the output.
    pub mismatched_file: Option<String>,
    /// What else bears on the verdict, each under its heading.
    pub texts: Vec<(Message, Excerpt)>,
    pub stderr: Clip,
    /// The whole input, with what can draw it.
    pub drawable: Option<(&'static dyn Drawer, Vec<u8>)>,
}

/// Some consecutive lines of a text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Excerpt {
    pub lines: Vec<Line>,
    /// How many lines follow those kept.
    pub lines_after: u64,
}

/// One line without its line feed, perhaps cut at either end.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// Counted from 1.
    pub number: u64,
    pub bytes: Vec<u8>,
    pub cut_before: u64,
    pub cut_after: u64,
    /// False for a last line that has no line feed.
    pub terminated: bool,
}

/// The first difference between the answer and the output.
#[derive(Clone, Debug)]
pub struct Mismatch {
    pub expected: Spot,
    pub actual: Spot,
}

/// A place in a text, with the lines around it.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    /// Counted from 1.
    pub line: u64,
    /// Counted from 1, in characters.
    pub column: u64,
    /// Bytes from the start of the line.
    pub offset: u64,
    pub around: Excerpt,
}

impl Spot {
    /// The line that holds the spot and the spot's index in its bytes. `None` past the last line.
    pub fn focus(&self) -> Option<(&Line, usize)> {
        let line = self.around.lines.iter().find(|line| line.number == self.line)?;
        let at = self.offset.saturating_sub(line.cut_before) as usize;
        Some((line, at.min(line.bytes.len())))
    }
}

/// The start and the end of a stream that may be of any length.
#[derive(Clone, Debug, Default)]
pub struct Clip {
    pub head: Vec<u8>,
    /// How many bytes were dropped between `head` and `tail`.
    pub omitted: u64,
    pub tail: Vec<u8>,
}

impl Clip {
    const KEPT: usize = 8 * 1024;

    pub fn push(&mut self, bytes: &[u8]) {
        let (head, tail) = bytes.split_at(bytes.len().min(Self::KEPT - self.head.len()));
        self.head.extend_from_slice(head);
        self.tail.extend_from_slice(tail);
        let excess = self.tail.len().saturating_sub(Self::KEPT);
        self.tail.drain(..excess);
        self.omitted += excess as u64;
    }

    /// Of the whole stream.
    pub fn length(&self) -> u64 {
        (self.head.len() + self.tail.len()) as u64 + self.omitted
    }

    /// All that was kept, with a line break where something was dropped.
    pub fn kept(&self) -> Vec<u8> {
        [&self.head[..], if self.omitted == 0 { b"" } else { b"\n" }, &self.tail].concat()
    }

    /// The longest unbroken stretch that reaches the end of the stream.
    pub fn end(&self) -> Vec<u8> {
        if self.omitted == 0 { [&self.head[..], &self.tail].concat() } else { self.tail.clone() }
    }
}
