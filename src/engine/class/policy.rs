//! The policy for a class, with a warning wherever it may not do what was meant.

use super::decisions::shown;
use crate::engine::Session;
use crate::formats::log::{self, Class, Decisions, Kept, StudentEntry, WorkEntry};
use crate::formats::policy::{self, Course, sheet};
use crate::model::moment::DateOrder;
use crate::model::score::policy::{Amount, Exception};
use crate::model::{Error, Message, Points, Policy, Standing, some_of};

/// `None` if there is neither a policy's file nor a sheet of adjustments. `earlier` are the
/// decisions as they were before this command.
pub fn policy_for(
    class: &Class,
    decisions: &Decisions,
    earlier: &Decisions,
    session: &Session,
) -> Result<Option<Policy>, Error> {
    if decisions.policy.is_none() && decisions.adjust.is_none() {
        return Ok(None);
    }
    let problems = class.problems.iter().map(|it| (it.id.as_str(), log::worth(it))).collect();
    let course = Course::new(problems, class.students.iter().map(|entry| &entry.student));
    let of_file = |decisions: &Decisions| {
        let parsed = decisions
            .policy
            .as_ref()
            .map(|it| policy::parse(shown(&it.path).as_ref(), &it.content, &course));
        parsed.transpose().map(Option::unwrap_or_default)
    };
    let mut policy = of_file(decisions)?;
    if let Some(Kept { path, content, .. }) = &decisions.adjust {
        let scores =
            |policy: &Policy| policy.students.values().map(|it| it.scores.len()).sum::<usize>();
        let (in_it, before) = (|fault: Message| fault.at(shown(path)), scores(&policy));
        let mut warnings = sheet::apply(content, &course, &mut policy).map_err(in_it)?;
        let is_outdated = decisions.adjust == earlier.adjust
            && scores(&policy) > before
            && of_file(earlier).is_ok_and(|old| old.weights != policy.weights);
        warnings.extend(is_outdated.then(|| message!("scores-of-other-weights")));
        warnings.into_iter().chain(content.warning()).for_each(|it| session.warn(in_it(it)));
    }
    let times = class
        .students
        .iter()
        .flat_map(|entry| &entry.work)
        .map(|work| work.arrival.submitted.as_str());
    policy.date_order = DateOrder::of(times);
    check_late_rules(&policy, class)?;
    doubts(&policy, class).into_iter().flatten().for_each(|doubt| session.warn(doubt));
    Ok(Some(policy))
}

fn handed_in(entry: &StudentEntry) -> impl Iterator<Item = &WorkEntry> {
    entry.work.iter().filter(|work| work.standing == Standing::Submitted)
}

/// Refuses rules that could be applied to nobody.
fn check_late_rules(policy: &Policy, class: &Class) -> Result<(), Message> {
    let work = class.students.iter().flat_map(handed_in);
    let questions =
        Vec::from_iter(work.map(|it| policy.lateness(&Exception::default(), &it.arrival).err()));
    let all_are = |code: &str| {
        !questions.is_empty()
            && questions.iter().all(|it| it.as_ref().is_some_and(|it| it.code == code))
    };
    let is_settled_by_hand =
        policy.students.values().any(|it| it.submitted.is_some() || it.late.is_some());
    match (all_are("due-needed"), all_are("time-unknown") && !is_settled_by_hand) {
        (true, _) => Err(message!("due-needed")),
        (_, true) => Err(message!("times-unknown")),
        _ => Ok(()),
    }
}

fn doubts(policy: &Policy, class: &Class) -> [Option<Message>; 5] {
    let none = Exception::default();
    let students = |test: &dyn Fn(&StudentEntry, &Exception) -> bool| {
        let fits =
            |it: &&StudentEntry| test(it, policy.students.get(&it.student.id).unwrap_or(&none));
        let ids = Vec::from_iter(class.students.iter().filter(fits).map(|entry| &entry.student.id));
        (!ids.is_empty()).then(|| some_of(&ids))
    };
    let is_open =
        |own: &Exception| policy.late.is_set() && own.submitted.is_none() && own.late.is_none();
    let by_mark = students(&|entry, own| {
        let has_only_a_mark =
            |it: &WorkEntry| it.arrival.late.is_some() && it.arrival.submitted.is_empty();
        is_open(own) && policy.due.is_some() && handed_in(entry).any(has_only_a_mark)
    });
    let unsure =
        students(&|entry, own| is_open(own) && handed_in(entry).any(|it| it.arrival.is_unsure));
    let absent = students(&|entry, own| {
        let is_only_on_the_roster =
            |it: &WorkEntry| it.standing == Standing::Missing && !it.arrival.submitted.is_empty();
        policy.missing.is_some()
            && own.scores.is_empty()
            && entry.work.iter().all(is_only_on_the_roster)
    });
    let has_a_due = policy.due.is_some() || policy.students.values().any(|it| it.due.is_some());
    let fraction = [&policy.late.per_day, &policy.late.flat, &policy.late.most]
        .into_iter()
        .find_map(|it| match it {
            Some(Amount::Points(points))
                if points.0 < Points::whole(1).0 && *points != Points::default() =>
            {
                Some(points.rounded())
            }
            _ => None,
        });
    [
        (has_a_due && !policy.late.is_set()).then(|| message!("due-without-penalty")),
        fraction.map(|points| message!("penalty-is-points", points)),
        by_mark.map(|students| message!("late-by-mark", students)),
        unsure.map(|students| message!("one-time-for-downloads", students)),
        absent.map(|students| message!("missing-with-time", students)),
    ]
}
