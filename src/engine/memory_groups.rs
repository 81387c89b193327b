//! Gives each group with `sanitize` its own runs of its cases.

use std::collections::HashSet;
use std::sync::Arc;

use crate::engine::{Prepared, Session};
use crate::model::Case;
use crate::system::machine;

/// A case that is also in another group is run twice, so that a leak costs only this group's points.
pub fn add_cases(problem: &mut Prepared, session: &Session) {
    let rules = &mut problem.rules;
    if rules.sanitized_groups.is_empty() {
        return;
    }
    if !machine::FINDS_LEAKS {
        session.warn(message!("memory-checked-in-part", problem = problem.id));
    }
    let (checked, plain): (Vec<_>, Vec<_>) =
        rules.groups.iter_mut().partition(|group| rules.sanitized_groups.contains(&group.name));
    let plain = HashSet::<_>::from_iter(plain.iter().flat_map(|group| &group.cases));
    let name = |name: &String| name.clone() + if plain.contains(name) { " (memory)" } else { "" };
    let mut members = HashSet::new();
    for case in checked.into_iter().flat_map(|group| &mut group.cases) {
        members.insert(std::mem::replace(case, name(case)));
    }
    let mut copies = Vec::new();
    for case in problem.cases.iter_mut().filter(|case| members.contains(&case.name)) {
        let mut copy = Case { name: name(&case.name), ..case.clone() };
        Arc::make_mut(&mut copy.rules).sanitize = true;
        if copy.name == case.name { *case = copy } else { copies.push(copy) }
    }
    problem.cases.extend(copies);
}
