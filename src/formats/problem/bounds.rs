//! How large a problem may be. `docs/limits.md` states these.

use std::path::Path;

use super::Error;
use crate::model::units::{GIB, count, size};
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
            format!("holds over {}; name the case folder itself", count(MAX_ENTRIES, "file"))
        } else if self.folder_links > MAX_FOLDER_LINKS {
            format!(
                "leads through over {} to folders; remove some",
                count(MAX_FOLDER_LINKS, "link")
            )
        } else {
            return Ok(());
        };
        Err(Error::new(top, fault))
    }
}

pub fn check(name: &Path, problem: &Problem) -> Result<(), Error> {
    let groups =
        problem.rubric.as_ref().map_or(problem.groups.len(), |rubric| rubric.top.nodes().len() - 1);
    for (number, most, noun) in
        [(problem.cases.len(), MAX_CASES, "case"), (groups, MAX_GROUPS, "group")]
    {
        if number > most {
            return Err(Error::new(
                name,
                format!("has over {}; split the problem", count(most, noun)),
            ));
        }
    }
    let parts =
        problem.cases.iter().flat_map(|case| std::iter::once(&case.input).chain(&case.answer));
    let too_large = |path: &&Path| path.metadata().is_ok_and(|data| data.len() > MAX_CASE_FILE);
    parts.filter_map(Data::path).find(too_large).map_or(Ok(()), |path| {
        Err(Error::new(
            path,
            format!("is over {}, the most that a case's file may be", size(MAX_CASE_FILE)),
        ))
    })
}
