//! For a problem that calls a student's functions, the file to judge is the one that has them, and
//! not the one that has a `main`.

use std::collections::BTreeMap;

use super::student_files::File;
use crate::engine::Languages;
use crate::engine::languages::language::source_extension;
use crate::engine::sources::entry::Part;
use crate::engine::sources::{driver, function};
use crate::model::{BuildRules, Driver, Source};
use crate::system::files::decode::Stated;

/// `rules` and `languages` are each problem's.
pub fn settle(
    files: &mut [File],
    rules: &[&BuildRules],
    languages: &[&Languages],
    encoding: Stated,
) {
    let called =
        rules.iter().enumerate().filter(|it| it.1.function.is_some() || !it.1.drivers.is_empty());
    let mut claims = BTreeMap::<usize, Vec<usize>>::new();
    let mut tests = Vec::new();
    for (problem, rules) in called {
        let may_be_for_it =
            |at: &usize| files[*at].is_unsettled || files[*at].problems.contains(&problem);
        let places =
            (0..files.len()).filter(may_be_for_it).filter(|&at| !files[at].is(Part::Aside));
        let sources =
            Vec::from_iter(places.filter_map(|at| Some((at, files[at].source(encoding)?))));
        let holders = holders(&sources, rules, languages[problem]);
        for (at, source) in &sources {
            let is_a_copy = rules.drivers.iter().any(|driver| driver::is_a_copy(source, driver));
            let is_a_test =
                !holders.is_empty() && !files[*at].is_unsettled && files[*at].is(Part::Program);
            match holders.contains(at) {
                true => claims.entry(*at).or_default().push(problem),
                false => tests.extend((is_a_copy || is_a_test).then_some(*at)),
            }
        }
    }
    for at in tests {
        files[at].code.iter_mut().for_each(|code| code.part = Part::Aside);
    }
    for (at, problems) in claims {
        let file = &mut files[at];
        file.code.iter_mut().for_each(|code| (code.part, code.is_header) = (Part::Program, false));
        // Every problem may ask for a function of the same name, and then the name tells nothing.
        let name = |problem: usize| rules[problem].function.as_ref().map(|it| &it.name);
        if let ([only], true) = (&problems[..], file.is_unsettled) {
            let is_shared = (0..rules.len())
                .any(|it| it != *only && name(it).is_some() && name(it) == name(*only));
            if !is_shared {
                (file.problems, file.is_unsettled, file.is_vague) = ([*only].into(), false, false);
            }
        }
    }
}

/// The places of the files that have what the problem calls.
fn holders(sources: &[(usize, Source)], rules: &BuildRules, languages: &Languages) -> Vec<usize> {
    if let Some(wanted) = &rules.function {
        return sources
            .iter()
            .filter(|it| function::is_in(&it.1, &wanted.name))
            .map(|it| it.0)
            .collect();
    }
    let of_driver = |driver: &Driver| {
        let language = languages.named(&driver.language)?;
        let is_in_it = |it: &&(usize, Source)| {
            let extension = source_extension(it.1.staged.as_ref());
            language.extensions.contains(&extension) || language.headers.contains(&extension)
        };
        let (places, kept): (Vec<_>, Vec<_>) =
            sources.iter().filter(is_in_it).map(|it| (it.0, &it.1)).unzip();
        Some(
            driver::candidates(&kept, driver, language).into_iter().map(move |index| places[index]),
        )
    };
    rules.drivers.iter().filter_map(of_driver).flatten().collect()
}
