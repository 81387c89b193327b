//! Writes the files and the exit code that a case expects, from what its solver left.

use std::io::{self, Read};
use std::path::PathBuf;

use super::finding::{Finding, RegenMode, Write, written};
use crate::engine::judge::leaves;
use crate::engine::problem_programs::Made;
use crate::model::{Case, Data, Message, Rules, Verdict};
use crate::system::files::{atomic, names};

/// A file to write, and how the stored one differs if there is one.
type Change<'a> = (PathBuf, Box<dyn Read + 'a>, Option<Message>);

pub fn store(made: &Made, case: &Case, rules: &Rules, mode: RegenMode) -> io::Result<Finding> {
    let Some(stored) = &case.rules.leaves else { return Ok(Finding::Current) };
    let files = made.written(case, rules)?;
    if let Some((name, _)) = stored.files.iter().find(|it| files.iter().all(|new| new.0 != it.0)) {
        return Ok(Finding::NotGenerated(message!("solver-leaves-no-file", name)));
    }
    let mut changes = Vec::<Change>::new();
    for (name, content) in files {
        let Some((_, path)) = stored.files.iter().find(|file| file.0 == *name) else {
            changes.push((stored.path("expected").join(name), content.reader(), None));
            continue;
        };
        let ruling = leaves::of_file(&Data::File(path.clone()), content, rules)?;
        if ruling.verdict != Verdict::Accepted {
            changes.push((path.clone(), content.reader(), ruling.message.map(|it| it.at(name))));
        }
    }
    if stored.exit.unwrap_or(0) != made.exit_code {
        let how =
            stored.exit.map(|wanted| message!("exit-code-differs", wanted, got = made.exit_code));
        let path =
            [stored.path("exit.txt"), stored.path("EXIT")].into_iter().find(|it| it.exists());
        let code = io::Cursor::new(format!("{}\n", made.exit_code));
        changes.push((path.unwrap_or(stored.path("exit")), Box::new(code), how));
    }
    let Some((first, ..)) = changes.first() else { return Ok(Finding::Current) };
    let differences = Vec::from_iter(changes.iter().filter_map(|change| change.2.clone()));
    let folder = atomic::folder_of(&stored.stem);
    let shown =
        changes.iter().map(|it| names::readable(it.0.strip_prefix(folder).unwrap_or(&it.0)));
    let (files, first) = (shown.collect(), first.clone());
    let write = match mode {
        RegenMode::Force => written(write_all(changes), &first),
        RegenMode::Fill if differences.is_empty() => written(write_all(changes), &first),
        _ => Write::NotAsked,
    };
    Ok(Finding::Leaves { files, differences, write })
}

/// Together, since a case that has some of its files is taken to expect no others.
fn write_all(changes: Vec<Change>) -> io::Result<()> {
    let (paths, contents): (Vec<_>, Vec<_>) = changes.into_iter().map(|it| (it.0, it.1)).unzip();
    paths.iter().try_for_each(|path| std::fs::create_dir_all(atomic::folder_of(path)))?;
    atomic::replace_together(paths.iter().map(PathBuf::as_path).zip(contents).collect())
}
