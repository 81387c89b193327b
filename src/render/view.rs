//! How much is shown, and how wide.

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Verbosity {
    Quiet,
    Normal,
    Verbose,
}

#[derive(Clone, Copy)]
pub struct View {
    pub verbosity: Verbosity,
    /// The terminal's width. `None` for a pipe or a file.
    pub columns: Option<usize>,
}

impl View {
    /// For text that goes into a file.
    pub const PLAIN: Self = Self { verbosity: Verbosity::Normal, columns: None };

    /// The width to which users' text is cut.
    pub fn text_columns(&self) -> usize {
        self.columns.unwrap_or(120)
    }
}
