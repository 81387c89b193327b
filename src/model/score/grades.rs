//! From records and a policy to each student's grade.

use std::collections::HashMap;

use super::{Points, Score, score};
use crate::model::{Record, Report, Standing, Student};

/// What decides a grade besides the verdicts.
#[derive(Default)]
pub struct Policy {
    /// What full marks count as. By default, what the problems are worth together.
    pub out_of: Option<Points>,
}

pub struct Grade<'a> {
    pub student: Student,
    /// One per problem.
    pub results: Vec<(&'a Record, Score)>,
    /// A problem that was not handed in adds nothing. Any other blank leaves the total blank.
    pub total: Option<Points>,
    pub max: Points,
}

/// In the order of the records.
pub fn grades<'a>(report: &'a Report, policy: &Policy) -> Vec<Grade<'a>> {
    let students: HashMap<_, _> =
        report.class.students.iter().map(|student| (&student.id, student)).collect();
    let (mut grades, mut places) = (Vec::<Grade>::new(), HashMap::new());
    for record in &report.records {
        let place = *places.entry(&record.submission).or_insert(grades.len());
        if place == grades.len() {
            let unnamed = || Student { id: record.submission.clone(), ..Student::default() };
            let student =
                students.get(&record.submission).map_or_else(unnamed, |&student| student.clone());
            grades.push(Grade {
                student,
                results: Vec::new(),
                total: None,
                max: Points::default(),
            });
        }
        grades[place].results.push((record, score(record)));
    }
    for grade in &mut grades {
        let handed_in =
            grade.results.iter().filter(|(record, _)| record.standing != Standing::Missing);
        let scores: Option<Vec<_>> = handed_in.map(|(_, score)| score.total.as_ref()).collect();
        grade.total = scores.filter(|scores| !scores.is_empty()).map(Points::sum);
        grade.max = Points::sum(grade.results.iter().map(|(_, score)| &score.max));
        if let Some(out_of) = &policy.out_of {
            grade.total = grade.total.as_ref().map(|total| total.rescaled(&grade.max, out_of));
            grade.max = out_of.clone();
        }
    }
    grades
}
