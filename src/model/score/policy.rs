//! What decides a grade besides the verdicts, and how late a piece of work is by it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Points;
use crate::model::Message;
use crate::model::moment::{DateOrder, Moment};

const DAY: i64 = 86_400;

#[derive(Clone, Default)]
pub struct Policy {
    pub due: Option<Moment>,
    /// What a student gets for handing in nothing.
    pub missing: Option<Amount>,
    pub late: LateRules,
    /// By the problem's id.
    pub weights: BTreeMap<String, Points>,
    /// By the student's id.
    pub students: BTreeMap<String, Exception>,
    /// That of the class's times of handing in.
    pub date_order: Option<DateOrder>,
}

#[derive(Clone, Default)]
pub struct LateRules {
    pub flat: Option<Amount>,
    pub per_day: Option<Amount>,
    pub most: Option<Amount>,
    /// In seconds.
    pub grace: i64,
}

#[derive(Clone)]
pub enum Amount {
    Percent(Points),
    Points(Points),
}

/// What holds for one student.
#[derive(Clone, Default)]
pub struct Exception {
    pub due: Option<Moment>,
    pub submitted: Option<Moment>,
    /// `false` waives the penalty.
    pub late: Option<bool>,
    /// By the problem's id. No penalty is taken from these.
    pub scores: BTreeMap<String, Points>,
    pub reasons: Vec<String>,
}

/// What the download or the roster says of when a piece of work came.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    /// As it was written. It is read only if a rule needs it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub submitted: String,
    /// From an LMS that marks late work.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub late: Option<bool>,
    /// The student's work came in several downloads, and there is one time for them all.
    #[serde(default, skip_serializing_if = "std::ops::Not::not", rename = "time_unsure")]
    pub is_unsure: bool,
}

#[derive(Clone, Copy)]
pub enum Lateness {
    OnTime,
    /// It has only the LMS's mark.
    Marked,
    Days {
        days: i64,
        submitted: Moment,
    },
}

impl Amount {
    /// The part that falls on `part`, where the amount is for `whole`.
    pub fn on(&self, part: &Points, whole: &Points) -> Points {
        match self {
            Self::Percent(percent) => percent.rescaled(&Points::whole(100), part),
            Self::Points(points) => part.rescaled(whole, points),
        }
    }
}

impl LateRules {
    pub fn is_set(&self) -> bool {
        self.flat.is_some() || self.per_day.is_some()
    }

    /// What is taken from `score`, where `all` is the sum of the student's late scores.
    pub fn penalty(&self, days: i64, score: &Points, all: &Points) -> Points {
        let on = |amount: &Option<Amount>| amount.as_ref().map(|it| it.on(score, all).0);
        let daily = on(&self.per_day).unwrap_or_default() * Points::whole(days).0;
        let sum = on(&self.flat).unwrap_or_default() + daily;
        Points(on(&self.most).into_iter().fold(sum.min(score.0.clone()), Ord::min))
    }
}

impl Policy {
    /// The error says what a person must supply.
    pub fn lateness(&self, own: &Exception, arrival: &Arrival) -> Result<Lateness, Message> {
        if !self.late.is_set() || own.late == Some(false) {
            return Ok(Lateness::OnTime);
        }
        let written =
            Some(&arrival.submitted).filter(|it| !it.is_empty() && own.submitted.is_none());
        let written = written.map(|text| Moment::parse(text, self.date_order)).transpose()?;
        let needs_a_time = self.late.per_day.is_some() || self.late.grace > 0 || own.due.is_some();
        match (own.submitted.or(written), own.due.or(self.due), own.late.or(arrival.late)) {
            (Some(submitted), Some(due), _) => match self.by_the_clock(submitted, due)? {
                Lateness::OnTime if own.late == Some(true) => {
                    Err(message!("marked-late-but-on-time"))
                }
                lateness => Ok(lateness),
            },
            (_, _, Some(false)) => Ok(Lateness::OnTime),
            (_, _, Some(true)) if !needs_a_time => Ok(Lateness::Marked),
            (Some(_), None, _) => Err(message!("due-needed")),
            (None, _, Some(true)) => Err(message!("late-by-how-much")),
            (None, ..) => Err(message!("time-unknown")),
        }
    }

    fn by_the_clock(&self, submitted: Moment, due: Moment) -> Result<Lateness, Message> {
        let usual = self.due.and_then(|it| it.offset).or(due.offset);
        let shift = match (submitted.offset.or(usual), due.offset.or(usual)) {
            (Some(_), None) => return Err(message!("offset-needed", time = submitted.to_string())),
            (own, of_due) => own.unwrap_or(0) - of_due.unwrap_or(0),
        };
        let last = due.on_its_clock(86_399) + self.late.grace + shift;
        let days = |otherwise| {
            let days = ((submitted.on_its_clock(otherwise) - last).max(0) + DAY - 1) / DAY;
            (days, if self.late.per_day.is_some() { days } else { days.min(1) })
        };
        // A date with no time will do, if the penalty is the same from 00:01 to 23:59.
        match (days(60), days(86_340)) {
            (early, late) if early.1 != late.1 => {
                Err(message!("hour-needed", date = submitted.to_string()))
            }
            ((0, _), _) => Ok(Lateness::OnTime),
            ((days, _), _) => Ok(Lateness::Days { days, submitted }),
        }
    }
}
