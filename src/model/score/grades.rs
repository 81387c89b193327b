//! From records and a policy to each student's grade.

use std::collections::HashMap;

use super::policy::{Exception, Lateness, Policy};
use super::{Points, Score, score};
use crate::model::{Message, Record, Report, Standing, Student, Verdict};

/// One student's records, a problem each, with their scores before any policy.
pub type Scored<'a> = [(&'a Record, Score)];

/// It holds little of the records, so that a whole class's fit in memory.
pub struct Grade {
    pub student: Student,
    /// One per problem.
    pub marks: Vec<Mark>,
    /// A problem that was not handed in adds nothing. Any other blank leaves the total blank.
    pub total: Option<Points>,
    pub max: Points,
    /// `None` without a policy.
    pub changes: Option<Box<Changes>>,
}

pub struct Mark {
    pub problem: String,
    pub score: Option<Points>,
    pub max: Points,
    pub standing: Standing,
    pub status: &'static str,
    pub verdict: Verdict,
    pub cases: Vec<Verdict>,
    pub files: Vec<String>,
    /// They hold no timings or paths, so the same verdicts always give the same notes.
    pub notes: Vec<Message>,
    /// It has no score until a person says when it was handed in.
    pub lacks_time: bool,
}

/// How the total comes from the raw score.
#[derive(Default)]
pub struct Changes {
    pub raw: Option<Points>,
    /// What each kind of change adds, which may be negative.
    pub late: Points,
    pub overridden: Points,
    /// Each change, and then the instructor's own words.
    pub reasons: Vec<Message>,
}

#[derive(Default)]
pub struct Gradebook {
    /// Each problem's id, and the names of its cases.
    pub problems: Vec<(String, Vec<String>)>,
    pub grades: Vec<Grade>,
}

impl Gradebook {
    /// In the order of the records. `visit` sees each grade with what it was made of.
    pub fn of(report: &Report, mut visit: impl FnMut(&Grade, &Scored)) -> Self {
        let students =
            HashMap::<_, _>::from_iter(report.class.students.iter().map(|it| (&it.id, it)));
        let (mut all, mut places, mut book) = (Vec::new(), HashMap::new(), Self::default());
        for record in &report.records {
            let place = *places.entry(&record.submission).or_insert(all.len());
            all.resize_with(all.len().max(place + 1), Vec::new);
            all[place].push(record);
        }
        for records in all {
            let id = &records[0].submission;
            let unnamed = || Student { id: id.clone(), ..Student::default() };
            let student = students.get(id).map_or_else(unnamed, |&it| it.clone());
            let scored = Vec::from_iter(records.into_iter().map(|it| (it, score(it))));
            visit(book.add(student, &scored, report.class.policy.as_ref()), &scored);
        }
        book
    }

    pub fn add(&mut self, student: Student, scored: &Scored, policy: Option<&Policy>) -> &Grade {
        for (record, _) in scored {
            if self.problems.iter().all(|known| known.0 != record.problem) {
                let names = record.cases.iter().map(|case| case.name.clone()).collect();
                self.problems.push((record.problem.clone(), names));
            }
        }
        let mut marks = Vec::from_iter(scored.iter().map(|(record, score)| mark(record, score)));
        let changes = policy.map(|policy| Box::new(apply(policy, &student.id, scored, &mut marks)));
        let max = Points::sum(marks.iter().map(|mark| &mark.max));
        self.grades.push(Grade { student, total: total(&marks), max, marks, changes });
        &self.grades[self.grades.len() - 1]
    }

    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.grades.iter().flat_map(|grade| &grade.marks)
    }
}

fn mark(record: &Record, score: &Score) -> Mark {
    let state = match (record.standing, record.verdict()) {
        (Standing::Submitted, it @ (Verdict::JudgeError | Verdict::CompileError)) => {
            Some(it.name())
        }
        (Standing::Submitted, _) => None,
        _ => Some(message!("status-name", status = record.status())),
    };
    let partial = record.partial.then(|| message!("note-partial"));
    let changed_the_work = |it: &&Message| ["built-without", "main-made-int"].contains(&&*it.code);
    let notes = record.notes.iter().chain(record.build.notes.iter().filter(changed_the_work));
    Mark {
        problem: record.problem.clone(),
        score: score.total.clone(),
        max: score.max.clone(),
        standing: record.standing,
        status: record.status(),
        verdict: record.verdict(),
        cases: record.cases.iter().map(|case| case.verdict).collect(),
        files: record.files.clone(),
        notes: state.into_iter().chain(partial).chain(notes.cloned()).collect(),
        lacks_time: false,
    }
}

fn total(marks: &[Mark]) -> Option<Points> {
    let counted = marks.iter().filter(|it| it.standing != Standing::Missing || it.score.is_some());
    let scores: Option<Vec<_>> = counted.map(|mark| mark.score.as_ref()).collect();
    scores.filter(|scores| !scores.is_empty()).map(Points::sum)
}

fn apply(policy: &Policy, id: &str, scored: &Scored, marks: &mut [Mark]) -> Changes {
    let none = Exception::default();
    let own = policy.students.get(id).unwrap_or(&none);
    for mark in marks.iter_mut() {
        if let Some(weight) = policy.weights.get(&mark.problem) {
            mark.score = mark.score.as_ref().map(|score| score.rescaled(&mark.max, weight));
            mark.max = weight.clone();
        }
    }
    let mut changes = Changes { raw: total(marks), ..Changes::default() };
    changes.reasons.extend(own.due.map(|due| message!("change-due", due = due.to_string())));
    changes.reasons.extend((own.late == Some(false)).then(|| message!("change-waived")));
    take_penalties(policy, own, scored, marks, &mut changes);

    let (max, count) = (Points::sum(marks.iter().map(|mark| &mark.max)), marks.len());
    for mark in marks {
        let missing = policy.missing.as_ref().filter(|_| mark.standing == Standing::Missing);
        let (new, change) = match (own.scores.get(&mark.problem), missing, &mark.score) {
            (Some(new), _, Some(old)) => {
                (new.clone(), message!("change-score", new = new.rounded(), old = old.rounded()))
            }
            (Some(new), _, None) => (new.clone(), message!("change-blank", new = new.rounded())),
            (None, Some(missing), _) => {
                let new = missing.on(&mark.max, &max);
                (new.clone(), message!("change-missing", new = new.rounded()))
            }
            (None, None, _) => continue,
        };
        changes.overridden.0 += &new.0 - mark.score.replace(new.clone()).unwrap_or_default().0;
        changes.reasons.push(if count > 1 { change.at(&mark.problem) } else { change });
    }
    changes.reasons.extend(own.reasons.iter().map(Message::text));
    changes
}

fn take_penalties(
    policy: &Policy,
    own: &Exception,
    scored: &Scored,
    marks: &mut [Mark],
    changes: &mut Changes,
) {
    let (mut late, count) = (Vec::new(), marks.len());
    for (mark, (record, _)) in marks.iter_mut().zip(scored) {
        let at_stake = mark.score.clone().filter(|score| *score != Points::default());
        let Some(score) = at_stake.filter(|_| !own.scores.contains_key(&mark.problem)) else {
            continue;
        };
        match policy.lateness(own, &record.arrival) {
            Ok(Lateness::OnTime) => {}
            Ok(lateness) => late.push((mark, score, lateness)),
            Err(question) => {
                (mark.score, mark.lacks_time) = (None, true);
                mark.notes.insert(0, question);
            }
        }
    }
    let all = Points::sum(late.iter().map(|it| &it.1));
    for (mark, score, lateness) in late {
        let days = if let Lateness::Days { days, .. } = lateness { days } else { 0 };
        let penalty = policy.late.penalty(days, &score, &all);
        let points = penalty.rounded();
        let change = match lateness {
            Lateness::Days { submitted, .. } => {
                message!("change-late", days, points, submitted = submitted.to_string())
            }
            _ => message!("change-marked-late", points),
        };
        changes.reasons.push(if count > 1 { change.at(&mark.problem) } else { change });
        changes.late.0 -= &penalty.0;
        mark.score = Some(Points(score.0 - penalty.0));
    }
}
