//! From a class's log to its grades, with a warning wherever students were not judged alike.

use std::collections::{BTreeMap, BTreeSet};

use super::doubts::Doubts;
use crate::engine::Session;
use crate::formats::log::lines::LogLine;
use crate::formats::log::{self, BuildLine, Class, Judged, Log, Results, Shard, Totals};
use crate::model::score::score;
use crate::model::{
    ClassFacts, Containment, Error, Event, Grade, Gradebook, Message, Points, Policy, Report,
    Scored, Standing, Status, Verdict, some_of,
};
use crate::system::machine;

pub struct Grading {
    /// Of a shard, only its own students.
    pub class: Class,
    pub shard: Shard,
    pub facts: ClassFacts,
    /// How many cases were judged now, if judging was asked for.
    pub judged: Option<usize>,
    /// Those that the last run gave.
    pub earlier_totals: Option<Totals>,
    /// Only reports are written, and the log is left as it is.
    pub is_rewrite: bool,
}

#[derive(Default)]
pub struct Graded {
    pub book: Gradebook,
    pub totals: Totals,
    /// The weakest level that anything ran at.
    pub sandbox: Option<Containment>,
    /// Why some could not be judged.
    pub errors: Vec<Message>,
}

impl Grading {
    pub fn new(
        mut class: Class,
        shard: Shard,
        policy: Option<Policy>,
        results: &Results,
        session: &Session,
    ) -> Result<Self, Error> {
        let mut layout = class.glossary.message(&class.layout);
        if shard != Shard::WHOLE {
            class.strays.clear();
            class.students.retain(|entry| shard.has(&entry.student.id));
            layout = message!("shard-of", layout, shard = shard.to_string());
            class.layout = class.glossary.enter(&layout, (session.log_text.sentence)(&layout));
        }
        let cases = class
            .problems
            .iter()
            .flat_map(|problem| problem.cases.iter().map(move |case| (problem, case)));
        let inputs = cases.filter_map(|(problem, case)| {
            let input = results.inputs.get(&case.digest)?;
            Some(((problem.id.clone(), case.name.clone()), (input.text.clone(), input.svg.clone())))
        });
        let similar =
            (shard == Shard::WHOLE).then(|| super::similar::compare(&class, results, session));
        let facts = ClassFacts {
            title: class.title.clone(),
            students: Vec::new(),
            strays: class.glossary.messages(&class.strays),
            facts: [vec![layout], machines(&class, &results.judged, session)?].concat(),
            inputs: inputs.collect(),
            policy,
            similar: similar.transpose()?.unwrap_or_default(),
        };
        Ok(Self {
            class,
            shard,
            facts,
            judged: None,
            earlier_totals: results.grades.clone(),
            is_rewrite: false,
        })
    }

    /// Grades one student at a time, since a large class's records would not fit in memory.
    /// `visit` sees each grade with what it was made of.
    pub fn give(
        &self,
        judged: &Judged,
        session: &Session,
        mut visit: impl FnMut(&log::StudentEntry, &Grade, &Scored),
    ) -> Result<Graded, Error> {
        let (mut graded, mut doubts) = (Graded::default(), Doubts::default());
        for entry in &self.class.students {
            let records = log::records(judged, &self.class, entry)?;
            let scored = Vec::from_iter(records.iter().map(|record| (record, score(record))));
            for (record, score) in &scored {
                doubts.add(record);
                session.tell(Event::result(None, record, score));
                graded.sandbox = graded.sandbox.into_iter().chain(record.sandbox).min();
                if record.verdict() == Verdict::JudgeError && graded.errors.len() < 5 {
                    graded.errors.extend(record.message().filter(|it| !graded.errors.contains(it)));
                }
            }
            let grade = graded.book.add(entry.student.clone(), &scored, self.facts.policy.as_ref());
            let (student, total) =
                (grade.student.id.clone(), grade.total.as_ref().map(Points::rounded));
            graded
                .totals
                .insert(student.clone(), total.map(|it| it.to_string()).unwrap_or_default());
            let (name, max_total) = (grade.student.name.clone(), grade.max.rounded());
            session.tell(Event::Grade { student, name, total, max_total });
            visit(entry, grade, &scored);
        }
        doubts
            .warnings()
            .into_iter()
            .chain(overlooked_extensions(&graded.book, &self.facts))
            .for_each(|it| session.warn(it));
        Ok(graded)
    }

    /// All the records at once, as `--report` needs them.
    pub fn report(&self, judged: &Judged) -> Result<Report, Error> {
        let mut records = Vec::new();
        for entry in &self.class.students {
            records.extend(log::records(judged, &self.class, entry)?);
        }
        let students = self.class.students.iter().map(|entry| entry.student.clone()).collect();
        Ok(Report { records, class: ClassFacts { students, ..self.facts.clone() } })
    }

    /// Notes the totals in the log, once they have been given out.
    pub fn remember(&self, totals: Totals, log: &mut Log) -> Result<(), Error> {
        if self.is_rewrite
            || self.shard != Shard::WHOLE
            || self.earlier_totals.as_ref() == Some(&totals)
        {
            return Ok(());
        }
        log.append(LogLine::Grades(totals))?;
        log.sync()
    }

    /// In a shard, what needs a person is left to the merge, so that a scheduler does not take it
    /// for a failure.
    pub fn status(&self, book: &Gradebook) -> Status {
        match book.marks().any(|mark| mark.verdict == Verdict::JudgeError) {
            true => Status::CouldNotJudge,
            false if self.shard != Shard::WHOLE => Status::Passed,
            false if book.marks().any(|mark| mark.lacks_time) => Status::Failed,
            false => intake_status(&self.class),
        }
    }
}

/// Moodle's worksheet tells of an extension only in words, and the policy does not know of it.
fn overlooked_extensions(book: &Gradebook, facts: &ClassFacts) -> Option<Message> {
    let tells_of_one = |note: &Message| {
        let status = note.args.get("status").and_then(|it| it.as_str()).unwrap_or_default();
        status.contains("Extension") || status.contains("연장")
    };
    let exceptions = &facts.policy.as_ref()?.students;
    let overlooked = book.grades.iter().filter(|grade| {
        grade.changes.as_ref().is_some_and(|it| it.late != Points::default())
            && exceptions.get(&grade.student.id).is_none_or(|own| own.due.is_none())
            && grade.marks.iter().flat_map(|mark| &mark.notes).any(tells_of_one)
    });
    let ids = Vec::from_iter(overlooked.map(|grade| &grade.student.id));
    (!ids.is_empty()).then(|| message!("extension-overlooked", students = some_of(&ids)))
}

/// It fails if a person must decide something.
pub fn intake_status(class: &Class) -> Status {
    let mut work = class.students.iter().flat_map(|entry| &entry.work);
    let needs_a_person = !class.strays.is_empty()
        || work.any(|work| matches!(work.standing, Standing::Ambiguous | Standing::Refused));
    if needs_a_person { Status::Failed } else { Status::Passed }
}

/// Where the class was judged, and how students were not all judged alike.
fn machines(class: &Class, judged: &Judged, session: &Session) -> Result<Vec<Message>, Error> {
    let mut kinds = BTreeMap::new();
    for (work, _) in class.work(Shard::WHOLE) {
        for build in judged.builds(work)? {
            let BuildLine { host, cpu, sandbox, language, toolchain, .. } = build.clone();
            kinds
                .entry((host, cpu, sandbox, language, toolchain, build.is_broken()))
                .or_insert(build);
        }
    }
    let builds = Vec::from_iter(kinds.values());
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
    Ok(machines.chain(mixtures.iter().map(|fault| message!("labelled-warning", fault))).collect())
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
