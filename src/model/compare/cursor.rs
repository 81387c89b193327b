use std::io::{self, Read};

/// More than any look-ahead.
const LARGEST: usize = 64 * 1024;

/// A buffered position in a stream, with a few bytes of look-ahead.
pub struct Cursor<'a> {
    reader: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    finished: bool,
    pub offset: u64,
}

impl<'a> Cursor<'a> {
    pub fn new(reader: Box<dyn Read + 'a>) -> Self {
        Self { reader, buffer: vec![0; 256], start: 0, end: 0, finished: false, offset: 0 }
    }

    /// The bytes ahead: at least `wanted` of them, unless the stream ends first.
    #[inline]
    pub fn ahead(&mut self, wanted: usize) -> io::Result<&[u8]> {
        if self.end - self.start < wanted {
            self.fill(wanted)?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    #[cold]
    fn fill(&mut self, wanted: usize) -> io::Result<()> {
        while self.end - self.start < wanted && !self.finished {
            // Most texts are tiny, so the buffer grows only for one that fills it.
            if self.end == self.buffer.len() {
                self.buffer.resize(LARGEST.min(self.end * 16), 0);
            }
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            let read = self.reader.read(&mut self.buffer[self.end..])?;
            self.end += read;
            self.finished = read == 0;
        }
        Ok(())
    }

    #[inline]
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.ahead(1)?.first().copied())
    }

    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.start += count;
        self.offset += count as u64;
    }

    /// Passes the bytes that are `wanted`, and returns the first that is not.
    pub fn skip(&mut self, wanted: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            let ahead = self.ahead(1)?;
            let count = ahead.iter().take_while(|&&byte| wanted(byte)).count();
            let next = ahead.get(count).copied();
            self.advance(count);
            if next.is_some() || count == 0 {
                return Ok(next);
            }
        }
    }

    /// Passes one of `choices` if it comes next.
    #[inline]
    pub fn take(&mut self, choices: &[&[u8]]) -> io::Result<bool> {
        for choice in choices {
            if self.ahead(choice.len())?.starts_with(choice) {
                self.advance(choice.len());
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Opens a text at its start. A text is read once to decide, and again to show a difference.
pub type Open<'f, 'a> = &'f dyn Fn() -> io::Result<Box<dyn Read + 'a>>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offsets {
    pub expected: u64,
    pub actual: u64,
}
