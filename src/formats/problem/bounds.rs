//! How large a problem may be. `docs/limits.md` states these.

use std::path::Path;

use super::Error;
use crate::model::units::GIB;
use crate::model::{Data, Problem};

pub const MAX_CASES: usize = 1_000_000;
pub const MAX_DEPTH: usize = 32;
pub const MAX_GROUPS: usize = 1000;
const MAX_ENTRIES: usize = 2_500_000;
/// A few links can lead to the same folders by countless paths, without any loop.
const MAX_FOLDER_LINKS: usize = 10_000;
const MAX_CASE_FILE: u64 = 8 * GIB;

/// What a walk through a case folder has met so far.
#[derive(Default)]
pub struct Walked {
    entries: usize,
    folder_links: usize,
}

impl Walked {
    pub fn meet(&mut self, top: &Path, is_folder_link: bool) -> Result<(), Error> {
        self.entries += 1;
        self.folder_links += usize::from(is_folder_link);
        let fault = if self.entries > MAX_ENTRIES {
            message!("too-many-case-files", files = MAX_ENTRIES)
        } else if self.folder_links > MAX_FOLDER_LINKS {
            message!("too-many-links", links = MAX_FOLDER_LINKS)
        } else {
            return Ok(());
        };
        Err(Error::new(top, fault))
    }
}

pub fn check(name: &Path, problem: &Problem) -> Result<(), Error> {
    let groups = problem
        .rules
        .rubric
        .as_ref()
        .map_or(problem.rules.groups.len(), |rubric| rubric.top.nodes().len() - 1);
    if problem.cases.len() > MAX_CASES {
        return Err(Error::new(name, message!("too-many-cases", cases = MAX_CASES)));
    }
    if groups > MAX_GROUPS {
        return Err(Error::new(name, message!("too-many-groups", groups = MAX_GROUPS)));
    }
    let parts =
        problem.cases.iter().flat_map(|case| std::iter::once(&case.input).chain(&case.answer));
    let too_large = |path: &&Path| path.metadata().is_ok_and(|data| data.len() > MAX_CASE_FILE);
    parts.filter_map(Data::path).find(too_large).map_or(Ok(()), |path| {
        Err(Error::new(path, message!("case-file-too-large", most = MAX_CASE_FILE)))
    })
}
