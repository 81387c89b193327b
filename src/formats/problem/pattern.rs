use std::fmt;

use globset::{GlobBuilder, GlobSet};

use crate::model::Message;
use crate::system::names;

/// A glob that picks cases: by whole name, by last part, or by a folder above them.
#[derive(Clone, Debug)]
pub struct CasePattern {
    text: String,
    glob: GlobSet,
}

/// With `crosses_folders`, a `*` matches a `/` too.
pub(super) fn glob(text: &str, crosses_folders: bool) -> Result<GlobSet, Message> {
    const LONGEST: usize = 1000;
    if text.len() > LONGEST {
        return Err(message!("pattern-too-long", most = LONGEST, length = text.len()));
    }
    let glob =
        GlobBuilder::new(text.trim_end_matches('/')).literal_separator(!crosses_folders).build();
    // A set, because a single matcher panics where the set gives an error.
    glob.and_then(|glob| GlobSet::new([glob]))
        .map_err(|error| message!("bad-pattern", error = error.kind().to_string()))
}

impl CasePattern {
    pub fn new(text: &str) -> Result<Self, Message> {
        let text = names::readable(text);
        Ok(Self { glob: glob(&text, true)?, text })
    }

    pub fn matches(&self, name: &str) -> bool {
        let folders = name.match_indices('/').map(|(at, _)| &name[..at]);
        let file = format!("{name}.in");
        let mut forms = [name, &file]
            .into_iter()
            .flat_map(|path| [Some(path), path.rsplit('/').next()])
            .flatten()
            .chain(folders);
        forms.any(|form| form == self.text || self.glob.is_match(form))
    }
}

impl fmt::Display for CasePattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
