use std::fmt;

use globset::{Glob, GlobMatcher};

use crate::files::names;

/// A glob that picks cases: by whole name, by last part, or by a folder above them.
#[derive(Clone, Debug)]
pub struct CasePattern {
    text: String,
    glob: GlobMatcher,
}

impl CasePattern {
    pub fn new(text: &str) -> Result<Self, String> {
        let text = names::readable(text);
        let glob =
            Glob::new(text.trim_end_matches('/')).map_err(|error| error.kind().to_string())?;
        Ok(Self { glob: glob.compile_matcher(), text })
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
