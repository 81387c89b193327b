//! From a class's log to its grades, with a warning wherever students were not judged alike.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::Session;
use crate::formats::log::lines::LogLine;
use crate::formats::log::{BuildLine, Class, Log, Results, Shard, Totals};
use crate::model::{
    ClassFacts, Error, Event, Grade, Message, Points, Policy, Report, Standing, Status, Verdict,
    grades, some_of,
};
use crate::system::machine;

pub struct Grading {
    /// Of a shard, only its own students.
    pub class: Class,
    pub shard: Shard,
    pub report: Report,
    /// How many cases were judged now, if judging was asked for.
    pub judged: Option<usize>,
    pub totals: Totals,
    /// Those that the last run gave.
    pub earlier_totals: Option<Totals>,
    /// Only the reports are written again, so no grade can have moved.
    pub is_rewrite: bool,
}

impl Grading {
    pub fn new(mut class: Class, shard: Shard, results: &Results, session: &Session) -> Self {
        let mut layout = class.glossary.message(&class.layout);
        if shard != Shard::WHOLE {
            class.strays.clear();
            class.students.retain(|entry| shard.has(&entry.student.id));
            layout = message!("shard-of", layout, shard = shard.to_string());
            class.layout = class.glossary.enter(&layout, (session.log_text.sentence)(&layout));
        }
        let (report, mut totals) = (report_of(&class, layout, results, session), Totals::new());
        super::doubts::of_results(&report.records).for_each(|doubt| session.warn(doubt));
        for Grade { student, results, total, max } in grades(&report, &Policy::default()) {
            results
                .iter()
                .for_each(|(record, score)| session.tell(Event::result(None, record, score)));
            let total = total.as_ref().map(Points::rounded);
            totals.insert(
                student.id.clone(),
                total.map(|total| total.to_string()).unwrap_or_default(),
            );
            session.tell(Event::Grade {
                student: student.id,
                name: student.name,
                total,
                max_total: max.rounded(),
            });
        }
        Self {
            class,
            shard,
            report,
            judged: None,
            totals,
            earlier_totals: results.grades.clone(),
            is_rewrite: false,
        }
    }

    /// Notes the totals in the log, once they have been given out.
    pub fn remember(&self, log: &mut Log) -> Result<(), Error> {
        if self.is_rewrite
            || self.shard != Shard::WHOLE
            || self.earlier_totals.as_ref() == Some(&self.totals)
        {
            return Ok(());
        }
        log.append(LogLine::Grades(self.totals.clone()))?;
        log.sync()
    }

    /// In a shard, what needs a person is left to the merge, so that a scheduler does not take it
    /// for a failure.
    pub fn status(&self) -> Status {
        match self.report.records.iter().any(|record| record.verdict() == Verdict::JudgeError) {
            true => Status::CouldNotJudge,
            false if self.shard == Shard::WHOLE => intake_status(&self.class),
            false => Status::Passed,
        }
    }
}

/// It fails if a person must decide something.
pub fn intake_status(class: &Class) -> Status {
    let mut work = class.students.iter().flat_map(|entry| &entry.work);
    let needs_a_person = !class.strays.is_empty()
        || work.any(|work| matches!(work.standing, Standing::Ambiguous | Standing::Refused));
    if needs_a_person { Status::Failed } else { Status::Passed }
}

fn report_of(class: &Class, layout: Message, results: &Results, session: &Session) -> Report {
    let works = class.work(Shard::WHOLE);
    let builds = works.iter().flat_map(|(work, _)| {
        results.earlier_builds.get(*work).into_iter().flatten().chain(results.builds.get(*work))
    });
    let builds: Vec<_> = builds.collect();
    let machines = BTreeSet::from_iter(builds.iter().map(|build| (&build.host, &build.cpu)));
    let machines = machines.iter().map(|(host, cpu)| message!("judged-on", host, cpu));
    let mixtures = mixtures(&builds);
    for fault in &mixtures {
        session.warn(message!("grade-again-alike", fault));
    }
    let broken = builds.iter().filter(|build| build.is_broken());
    let mut hosts = BTreeSet::from_iter(broken.map(|build| build.host.clone()));
    hosts.remove(&machine::host());
    if !hosts.is_empty() {
        session.warn(message!("builds-failed-on", hosts = some_of(&Vec::from_iter(hosts))));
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
        strays: class.glossary.messages(&class.strays),
        facts: [layout]
            .into_iter()
            .chain(machines)
            .chain(mixtures.iter().map(|mixture| message!("labelled-warning", fault = mixture)))
            .collect(),
        inputs: inputs.collect(),
    };
    Report { class: facts, ..Report::new(crate::formats::log::records(results, class)) }
}

/// The ways in which students were not all judged alike.
fn mixtures(builds: &[&BuildLine]) -> Vec<Message> {
    // For each thing that may differ: each of its values, with a host that had it.
    let (mut cpus, mut sandboxes, mut compilers) =
        (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    for build in builds {
        cpus.insert(&build.cpu, &build.host);
        sandboxes.insert(&build.sandbox, &build.host);
        if let Some(language) = build.language.as_ref().filter(|_| !build.toolchain.is_empty()) {
            compilers
                .entry(language)
                .or_insert_with(BTreeMap::new)
                .insert(&build.toolchain, &build.host);
        }
    }
    let compilers =
        compilers.into_iter().map(|(language, seen)| (message!("compiler-of", language), seen));
    let all = [(message!("cpu"), cpus), (message!("sandbox-level"), sandboxes)]
        .into_iter()
        .chain(compilers);
    let describe = |(what, seen): (Message, BTreeMap<&String, &String>)| {
        let values =
            Vec::from_iter(seen.iter().map(|(value, host)| message!("value-on-host", value, host)));
        message!("judged-unlike", what, values = some_of(&values))
    };
    all.filter(|(_, seen)| seen.len() > 1).map(describe).collect()
}
