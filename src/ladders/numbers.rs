//! Reads the numbers of a ladder input, and says where and why one is wrong.

use std::ops::RangeInclusive;

use super::ladder::{Ladder, Rung};
use crate::model::Message;
use crate::model::text::{char_start, quoted};

pub struct Numbers<'a> {
    rest: &'a [u8],
    /// The line of the last token read.
    line: usize,
}

impl<'a> Numbers<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Self { rest: input, line: 1 }
    }

    pub fn error(&self, fault: Message) -> Message {
        on_line(self.line, fault)
    }

    /// The next number, which the statement calls `name`.
    pub fn read(&mut self, name: Message, range: RangeInclusive<usize>) -> Result<usize, Message> {
        let Some(token) = self.token() else {
            return Err(self.error(message!("input-ends-early", name)));
        };
        let number = str::from_utf8(token).ok().and_then(|text| text.parse().ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most, found) = (range.start(), range.end(), shown(token));
            self.error(message!("number-out-of-range", name, least, most, found))
        })
    }

    /// Adds the rung just read to `ladder`, unless it touches an earlier one.
    pub fn place(&self, ladder: &mut Ladder, rung: Rung) -> Result<(), Message> {
        match ladder.blocker(rung) {
            None => {
                ladder.rungs.push(rung);
                Ok(())
            }
            Some(other) if other == rung => Err(self.error(message!("rung-twice"))),
            Some(other) => Err(self.error(message!(
                "rungs-touch",
                left = other.gap + 1,
                right = other.gap + 2
            ))),
        }
    }

    pub fn finish(mut self) -> Result<(), Message> {
        match self.token() {
            None => Ok(()),
            Some(token) => Err(self.error(message!("input-goes-on", token = shown(token)))),
        }
    }

    fn token(&mut self) -> Option<&'a [u8]> {
        let start = self.rest.iter().position(|byte| !byte.is_ascii_whitespace())?;
        let (space, rest) = self.rest.split_at(start);
        self.line += space.iter().filter(|&&byte| byte == b'\n').count();
        let length = rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len());
        self.rest = &rest[length..];
        Some(&rest[..length])
    }
}

fn shown(token: &[u8]) -> String {
    let end = char_start(token, 24);
    quoted(&token[..end]) + if end < token.len() { "…" } else { "" }
}

pub fn on_line(line: usize, fault: Message) -> Message {
    message!("on-line", line, fault)
}
