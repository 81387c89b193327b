//! What the instructor has decided: remembered from earlier runs, given anew, or taken back.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::engine::Session;
use crate::engine::similar::Reader;
use crate::formats::download::ProblemNames;
use crate::formats::log::{Decisions, Kept, Matching};
use crate::formats::policy::{self, sheet};
use crate::formats::table::Table;
use crate::model::{Error, command_line, some_of};
use crate::system::decode::Stated;
use crate::system::names;

/// What one command changes.
#[derive(Default)]
pub struct Amendments {
    pub policy: Option<PathBuf>,
    pub adjust: Option<PathBuf>,
    pub starter: Option<PathBuf>,
    pub archives: Vec<PathBuf>,
    /// The name of one of the above, `all`, or what stands before the `=` of a choice or an assignment.
    pub forget: Vec<String>,
    pub encoding: Stated,
}

impl Amendments {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.policy
            .iter()
            .chain(&self.adjust)
            .chain(&self.starter)
            .chain(&self.archives)
            .map(PathBuf::as_path)
    }

    /// Says which of the files that it keeps were not given now.
    pub fn apply(&self, mut decisions: Decisions, session: &Session) -> Result<Decisions, Error> {
        for what in &self.forget {
            let before = decisions.clone();
            forget(what, &mut decisions);
            if decisions == before {
                session.warn(message!("nothing-to-forget", what));
            }
        }
        let Decisions { policy, adjust, starter, archive, .. } = &mut decisions;
        let table = |path: &Path| {
            Table::read(path, self.encoding, sheet::is_header)
                .map_err(|it| it.at(names::readable(path)).into())
        };
        let sources = |path: &Path| Ok(Reader::new(self.encoding)?.starter(path)?);
        renew("policy", policy, self.policy.as_deref(), policy::read, session)?;
        renew("adjust", adjust, self.adjust.as_deref(), table, session)?;
        renew("starter", starter, self.starter.as_deref(), sources, session)?;
        match (self.archives.first(), &*archive) {
            (Some(first), _) => {
                keep(archive, first, Reader::new(self.encoding)?.archives(&self.archives)?)
            }
            (None, Some(Kept { path, .. })) => {
                session.note(message!("file-remembered", flag = "archive", path = shown(path)))
            }
            (None, None) => {}
        }
        Ok(decisions)
    }
}

fn forget(what: &str, decisions: &mut Decisions) {
    match what {
        "all" => *decisions = Decisions::default(),
        "policy" => decisions.policy = None,
        "adjust" => decisions.adjust = None,
        "starter" => decisions.starter = None,
        "archive" => decisions.archive = None,
        key => {
            let Matching { choices, assignments } = &mut decisions.matching;
            choices.retain(|it| it.0 != key && it.0.rsplit_once(':').is_none_or(|it| it.0 != key));
            assignments.retain(|it| it.0 != key && it.1 != key);
        }
    }
}

fn renew<T: PartialEq>(
    flag: &str,
    kept: &mut Option<Kept<T>>,
    given: Option<&Path>,
    read: impl Fn(&Path) -> Result<T, Error>,
    session: &Session,
) -> Result<(), Error> {
    match (given, &*kept) {
        (Some(path), _) => keep(kept, path, read(path)?),
        (None, Some(Kept { path, content, .. })) => {
            // A pipe cannot be read a second time.
            let now = Some(Path::new(path)).filter(|it| it.is_file() || it.is_dir()).map(read);
            match now.is_some_and(|now| !now.is_ok_and(|now| now == *content)) {
                true => session.warn(message!("remembered-file-changed", flag, path = shown(path))),
                false => session.note(message!("file-remembered", flag, path = shown(path))),
            }
        }
        (None, None) => {}
    }
    Ok(())
}

fn keep<T: PartialEq>(kept: &mut Option<Kept<T>>, path: &Path, content: T) {
    let now = std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64);
    let at = kept
        .as_ref()
        .map_or(now, |old| if old.content == content { old.at } else { now.max(old.at + 1) });
    *kept = Some(Kept { path: names::readable(names::whole(path)), content, at });
}

/// Adds what is `given` to what is `kept`, and returns the earlier decisions that still hold.
pub fn rematch(
    kept: &mut Matching,
    given: &mut Matching,
    names: ProblemNames,
    session: &Session,
) -> Matching {
    kept.choices.retain(|old| !given.choices.iter().any(|new| replaces(new, old, names)));
    kept.assignments.retain(|old| given.assignments.iter().all(|new| new.0 != old.0));
    given.choices.retain(|choice| !choice.1.is_empty());
    note_remembered(kept, session);
    let remembered = kept.clone();
    for (all, new) in
        [(&mut kept.choices, &given.choices), (&mut kept.assignments, &given.assignments)]
    {
        all.extend_from_slice(new);
        all.sort();
    }
    remembered
}

/// Whether two choices are about the same student's work on the same problem.
fn replaces(new: &(String, String), old: &(String, String), names: ProblemNames) -> bool {
    let scope = |(key, file): &(String, String)| {
        let named = names
            .0
            .iter()
            .zip(0..)
            .find_map(|(id, at)| Some((key.strip_suffix(&format!(":{id}"))?, at)));
        match named {
            Some((student, at)) => (student.to_owned(), BTreeSet::from([at])),
            None if file.is_empty() || names.0.len() == 1 => {
                (key.clone(), (0..names.0.len()).collect())
            }
            None => (key.clone(), names.problems_of(file, false)),
        }
    };
    let ((student, problems), (other, others)) = (scope(new), scope(old));
    let is_everything = problems.len() == names.0.len();
    student == other && (is_everything || problems == others || new.1 == old.1)
}

fn note_remembered(Matching { choices, assignments }: &Matching, session: &Session) {
    let flags = |flag: &str, pairs: &[(String, String)]| {
        Vec::from_iter(pairs.iter().map(|(key, value)| {
            format!("{flag} {}={}", command_line::quote(key), command_line::quote(value))
        }))
    };
    let flags = [flags("--choose", choices), flags("--assign", assignments)].concat();
    if !flags.is_empty() {
        session.note(message!("flags-remembered", flags = some_of(&flags)));
    }
}

/// From the current folder, if it is inside that.
pub(super) fn shown(path: &str) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    Path::new(path).strip_prefix(here).map_or(path.to_owned(), names::readable)
}
