//! Which of a submission's files starts its program.

use std::collections::HashSet;

use crate::model::tokens::is_in_word;
use crate::model::{Message, Source, some_of};

/// The indices of the sources that are programs of their own: those with a `main`, or, in a
/// language whose every file can be run, those that no other imports.
pub fn programs(sources: &[&Source]) -> Vec<usize> {
    let imported: Vec<_> = sources.iter().map(|source| imported_names(source)).collect();
    let is_program = |&index: &usize| {
        let (source, stem) = (sources[index], sources[index].stem());
        let mut others = imported.iter().enumerate().filter(|other| other.0 != index);
        match source.syntax.imports.is_empty() {
            true => has_main(source),
            false => stem != "__init__" && !others.any(|(_, names)| names.contains(stem)),
        }
    };
    (0..sources.len()).filter(is_program).collect()
}

/// For a folder that its author has named as one solution, so that a usual name can settle it.
/// Among a student's files that would be a guess, and a person decides between the `programs`.
pub fn of_folder<'a>(sources: &[&'a Source]) -> Result<&'a Source, Message> {
    let all = |test: &dyn Fn(&Source) -> bool| {
        (0..sources.len()).filter(|&at| test(sources[at])).collect()
    };
    let named = |stems: [&str; 2]| all(&|source| stems.contains(&&*source.stem().to_lowercase()));
    let choices: [Vec<_>; 4] = [
        named(["main", "__main__"]),
        named(["index", "solution"]),
        all(&has_main),
        programs(sources),
    ];
    let only = choices.iter().find(|choice| choice.len() == 1).map(|choice| sources[choice[0]]);
    let files = some_of(&Vec::from_iter(sources.iter().map(|source| &source.staged)));
    only.ok_or_else(|| message!("several-programs", files, extension = sources[0].extension()))
}

fn has_main(Source { syntax, text, .. }: &Source) -> bool {
    let code = Vec::from_iter(syntax.code(text).into_iter().map(|it| it.trim_matches(['"', '\''])));
    let mut marks =
        syntax.main.iter().map(|mark| syntax.code(mark)).filter(|mark| !mark.is_empty());
    marks.any(|mark| code.windows(mark.len()).any(|tokens| tokens == mark))
}

/// The words on each line that imports something.
fn imported_names(source: &Source) -> HashSet<String> {
    let code = source.code(true);
    let lines =
        code.lines().filter(|line| source.syntax.imports.iter().any(|it| line.contains(it)));
    // A file's name may have a hyphen in it, and so may stand beside a minus sign.
    let names = lines.flat_map(|line| line.split(|c| !is_in_word(c) && c != '-'));
    names.flat_map(|name| name.split('-').chain([name])).map(str::to_owned).collect()
}
