//! Joins the logs of shards, and refuses a set that would not give the whole class's true grades.

use std::path::{Path, PathBuf};

use crate::formats::log::{self, Class, Judged, Keep, ProblemEntry, Results, Shard, WorkEntry};
use crate::model::{Error, Message, some_of};
use crate::system::files::names::readable;

pub struct Merged {
    pub class: Class,
    pub results: Results,
    /// The students on whom two copies of a shard disagree.
    pub disputed: Vec<String>,
}

pub fn merge(folders: &[PathBuf]) -> Result<Merged, Error> {
    // In order of name, so that the order in which they are given changes nothing.
    let mut folders: Vec<_> = folders.iter().map(PathBuf::as_path).collect();
    folders.sort();
    // Each distinct class, with the folders that are of it.
    let mut versions: Vec<(Class, Vec<&Path>)> = Vec::new();
    let (mut merged, mut shards, mut disputed) = (Results::default(), Vec::new(), Vec::new());
    for folder in folders {
        let mut results = Results::load(folder).map_err(|error| error.message)?;
        results.check_class(folder)?;
        let class = results
            .class
            .take()
            .ok_or_else(|| Error::from(message!("log-without-class", folder = readable(folder))))?;
        disputed.extend(disputes(&merged.judged, &results.judged, &class));
        let own = if results.is_partial() { results.shards.clone() } else { vec![Shard::WHOLE] };
        merged.decisions.absorb(std::mem::take(&mut results.decisions));
        log::absorb(&mut merged, results, (&class, Shard::WHOLE), Keep::Own, |_| Ok(()))?;
        shards.extend(own.into_iter().map(|shard| (shard, folder)));
        match versions.iter_mut().find(|version| version.0 == class) {
            Some(version) => version.1.push(folder),
            None => versions.push((class, vec![folder])),
        }
    }
    versions.sort_by_key(|version| std::cmp::Reverse(version.1.len()));
    let (class, usual) = versions.remove(0);
    if let Some((other, odd)) = versions.first() {
        let odd: Vec<_> = odd.iter().map(|folder| with_shard(folder, &shards)).collect();
        let (usual, difference) = (with_shard(usual[0], &shards), difference(other, &class));
        return Err(message!("shards-differ", usual, difference, odd = some_of(&odd)).into());
    }
    check_complete(&class, &merged, &shards)?;
    disputed.sort();
    disputed.dedup();
    Ok(Merged { class, results: merged, disputed })
}

fn with_shard(folder: &Path, shards: &[(Shard, &Path)]) -> Message {
    match shards.iter().find(|(shard, own)| *own == folder && shard.count > 1) {
        Some((shard, _)) => {
            message!("folder-of-shard", folder = readable(folder), shard = shard.to_string())
        }
        None => Message::text(readable(folder)),
    }
}

fn disputes(known: &Judged, other: &Judged, class: &Class) -> Vec<String> {
    let differs = |(work, problem): (&str, usize)| {
        let mut cases = class.problems[problem].cases.iter().map(|case| case.digest.as_str());
        other.has_build(work)
            && known.has_build(work)
            && cases.any(|case| {
                known.is_done(work, case)
                    && other.is_done(work, case)
                    && known.verdict(work, case) != other.verdict(work, case)
            })
    };
    let disputed = class.students.iter().filter(|entry| entry.keys().any(differs));
    disputed.map(|entry| entry.student.id.clone()).collect()
}

fn check_complete(
    class: &Class,
    results: &Results,
    shards: &[(Shard, &Path)],
) -> Result<(), Error> {
    let count = shards.iter().map(|(shard, _)| shard.count).max().unwrap_or(1);
    let is_whole = shards.iter().any(|(shard, _)| *shard == Shard::WHOLE);
    let given = |wanted: Shard| shards.iter().find(|(shard, _)| *shard == wanted);
    let all = |count| (1..=count).map(move |index| Shard { index, count });
    // A folder that is used again may also remember shards of another count.
    let full = shards
        .iter()
        .map(|(shard, _)| shard.count)
        .find(|&count| all(count).all(|shard| given(shard).is_some()));
    let Some(count) = full else {
        let other = shards.iter().find(|(shard, _)| shard.count != count && !is_whole);
        let missing: Vec<_> = all(count)
            .filter(|&shard| given(shard).is_none())
            .map(|shard| shard.to_string())
            .collect();
        return Err(Error::from(match (other, &missing[..]) {
            (Some((shard, folder)), _) => message!(
                "shards-of-two-splits",
                count,
                shard = shard.to_string(),
                folder = readable(folder)
            ),
            (None, [one]) => message!("shard-missing", one),
            (None, _) => message!("shards-missing", missing = some_of(&missing)),
        }));
    };
    match all(count).find(|&shard| !results.covers(class, shard)).and_then(given) {
        Some((shard, folder)) => Err(Error::from(message!(
            "shard-unfinished",
            shard = shard.to_string(),
            folder = readable(folder)
        ))),
        None => Ok(()),
    }
}

/// How `one` differs from `other`, to follow "made".
pub fn difference(one: &Class, other: &Class) -> Message {
    let ids =
        |class: &Class| class.problems.iter().map(|problem| problem.id.clone()).collect::<Vec<_>>();
    if ids(one) != ids(other) {
        return message!(
            "differ-in-problems",
            one = some_of(&ids(one)),
            other = some_of(&ids(other))
        );
    }
    if let Some((one, other)) =
        one.problems.iter().zip(&other.problems).find(|(one, other)| one != other)
    {
        let lacks = |one: &ProblemEntry, other: &ProblemEntry| {
            one.cases.iter().find(|case| !other.cases.contains(case)).map(|case| case.name.clone())
        };
        return match lacks(one, other).or(lacks(other, one)) {
            Some(case) => message!("differ-in-case", case, problem = one.id),
            None if one.limits != other.limits => message!(
                "differ-in-limits",
                problem = one.id,
                one = one.limits,
                other = other.limits
            ),
            None => message!("differ-in-rules", problem = one.id),
        };
    }
    let sent = |class: &Class| {
        let sources = |work: &[WorkEntry]| Vec::from_iter(work.iter().map(|it| it.sources.clone()));
        let sent = class.students.iter().map(|it| (it.student.id.clone(), sources(&it.work)));
        sent.collect::<std::collections::BTreeSet<_>>()
    };
    if let Some((id, _)) = sent(one).symmetric_difference(&sent(other)).next() {
        return message!("differ-in-submissions", id);
    }
    match one.students.iter().zip(&other.students).any(|(one, other)| !one.keys().eq(other.keys()))
    {
        true => {
            message!("differ-in-settings")
        }
        false => message!("differ-in-rosters"),
    }
}
