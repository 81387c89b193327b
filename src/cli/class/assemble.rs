//! From a class's log to its report, with a warning wherever students were not judged alike.

use std::collections::{BTreeMap, BTreeSet};

use crate::cli::Console;
use crate::formats::log::{BuildLine, Class, Results, Shard};
use crate::model::some_of;
use crate::render::{ClassFacts, Report};
use crate::system::machine;

pub fn report_of(class: &Class, results: &Results, console: &Console) -> Report {
    let works = class.work(Shard::WHOLE);
    let builds = works.iter().flat_map(|(work, _)| {
        results.earlier_builds.get(*work).into_iter().flatten().chain(results.builds.get(*work))
    });
    let builds: Vec<_> = builds.collect();
    let machines: BTreeSet<_> =
        builds.iter().map(|build| format!("judged on {} ({})", build.host, build.cpu)).collect();
    let mixtures = mixtures(&builds);
    mixtures.iter().for_each(|mixture| {
        console.warn(format_args!(
            "{mixture}; for like treatment, grade again on like machines into a new folder"
        ))
    });
    let broken = builds.iter().filter(|build| build.is_broken());
    let mut hosts = BTreeSet::from_iter(broken.map(|build| build.host.clone()));
    hosts.remove(&machine::host());
    if !hosts.is_empty() {
        console.warn(format_args!(
            "builds failed on {}, so mend the toolchain there; on Slurm, load its module first, or give --sbatch=--exclude=NODE",
            some_of(&Vec::from_iter(hosts))
        ));
    }
    let cases = class
        .problems
        .iter()
        .flat_map(|problem| problem.cases.iter().map(move |case| (problem, case)));
    let inputs = cases.filter_map(|(problem, case)| {
        let input = results.inputs.get(&case.digest)?;
        Some(((problem.id.clone(), case.name.clone()), (input.text.clone(), input.svg.clone())))
    });
    let facts = ClassFacts {
        title: class.title.clone(),
        students: class.students.iter().map(|entry| entry.student.clone()).collect(),
        strays: class.strays.clone(),
        facts: [class.layout.clone()]
            .into_iter()
            .chain(machines)
            .chain(mixtures.iter().map(|mixture| format!("warning: {mixture}")))
            .collect(),
        inputs: inputs.collect(),
    };
    Report { class: facts, ..Report::new(crate::formats::log::records(&results, class)) }
}

/// The ways in which students were not all judged alike.
fn mixtures(builds: &[&BuildLine]) -> Vec<String> {
    // By what differs: each value, with a host that had it.
    let mut seen: BTreeMap<String, BTreeMap<&str, &str>> = BTreeMap::new();
    for build in builds {
        let compiler = build
            .language
            .as_ref()
            .filter(|_| !build.toolchain.is_empty())
            .map(|language| (format!("{language} compiler"), &build.toolchain));
        for (what, value) in
            [("CPU".to_owned(), &build.cpu), ("sandbox level".to_owned(), &build.sandbox)]
                .into_iter()
                .chain(compiler)
        {
            seen.entry(what).or_default().insert(value, &build.host);
        }
    }
    let describe = |(what, values): (String, BTreeMap<&str, &str>)| {
        let values: Vec<_> =
            values.iter().map(|(value, host)| format!("{value} on {host}")).collect();
        format!("these results come from more than one {what}: {}", some_of(&values))
    };
    seen.into_iter().filter(|(_, values)| values.len() > 1).map(describe).collect()
}
