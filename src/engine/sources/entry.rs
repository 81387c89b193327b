//! Which of a submission's files starts its program.

use super::usage::Usage;
use crate::model::tokens::is_in_word;
use crate::model::{Message, Source, some_of};

/// Words that only a unit test has.
const TEST_LIBRARIES: [&str; 9] =
    ["unittest", "pytest", "junit", "gtest", "minitest", "rspec", "NUnit", "Xunit", "describe"];

/// What a file is to a submission.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// It could be run as the solution.
    Program,
    Helper,
    /// A unit test, or what an editor left behind.
    Aside,
}

/// A program has a `main`, or, in a language whose every file can be run, is imported by none.
pub fn parts(sources: &[&Source], usage: &Usage) -> Vec<Part> {
    let (all, starts) = (0..sources.len(), Vec::from_iter(sources.iter().map(|it| has_main(it))));
    let has_main_folder = sources.iter().any(|it| format!("/{}", it.staged).contains("/src/main/"));
    let is_test = |at: usize| {
        let Source { syntax, staged, .. } = sources[at];
        let uses_a_program = !syntax.has_includes && usage.0[at].iter().any(|&used| starts[used]);

        has_main_folder && format!("/{staged}").contains("/src/test/")
            || is_named_as_test(sources[at])
                && (uses_a_program && !reads_input(sources[at]) || has_test_library(sources[at]))
    };
    let is_aside =
        Vec::from_iter(all.clone().map(|at| is_left_by_a_tool(sources[at].stem()) || is_test(at)));
    let kept = || all.clone().filter(|&at| !is_aside[at]);
    let used = usage.reach(kept().flat_map(|at| usage.0[at].iter().copied()));
    // Files that only import each other are all in doubt.
    let from_outside = usage.reach(kept().filter(|at| !used.contains(at)));
    let is_main = |&at: &usize| {
        is_named_main(sources[at])
            && !sources[at].syntax.has_includes
            && (starts[at] || !sources[at].syntax.imports.is_empty())
    };
    let under_main = usage.reach(kept().filter(is_main));
    let part = |at: usize| {
        let source = sources[at];
        let is_run_whole = !source.syntax.imports.is_empty()
            && source.stem() != "__init__"
            && !source.text.trim().is_empty();
        let is_imported = used.contains(&at) && from_outside.contains(&at);
        match starts[at] || is_run_whole && (!is_imported || reads_input_at_once(source)) {
            _ if is_aside[at] => Part::Aside,
            true if is_main(&at) || !under_main.contains(&at) => Part::Program,
            _ => Part::Helper,
        }
    };
    all.clone().map(part).collect()
}

fn has_test_library(Source { syntax, text, .. }: &Source) -> bool {
    syntax.code(text).iter().any(|word| TEST_LIBRARIES.contains(word))
}

pub fn is_unit_test(source: &Source) -> bool {
    is_named_as_test(source) && has_test_library(source)
}

/// VS Code's Code Runner saves a selection under this name, to run it.
pub fn is_left_by_a_tool(stem: &str) -> bool {
    stem.starts_with("tempCodeRunnerFile")
}

pub fn is_named_main(source: &Source) -> bool {
    ["main", "__main__"].contains(&&*source.stem().to_lowercase())
}

fn is_named_as_test(source: &Source) -> bool {
    let path = source.staged.rsplit_once('.').map_or(&*source.staged, |it| it.0);
    let mut words = path.split(|c: char| !c.is_alphabetic());
    words.any(|word| {
        let as_camel_case =
            ["Test", "Tests"].iter().any(|it| word.starts_with(it) || word.ends_with(it));
        as_camel_case || ["test", "tests", "spec"].contains(&&*word.to_lowercase())
    })
}

/// For a folder that its author has named as one solution, so that a usual name can settle it.
/// Among a student's files that would be a guess, and a person decides between the programs.
pub fn of_folder(sources: &[&Source], usage: &Usage) -> Result<usize, Message> {
    let parts = parts(sources, usage);
    let all = |test: &dyn Fn(usize) -> bool| {
        let is_code = |at: usize| {
            !sources[at].syntax.imports.is_empty()
                || !parts.contains(&Part::Program)
                || parts[at] == Part::Program
        };
        Vec::from_iter(
            (0..sources.len()).filter(|&at| parts[at] != Part::Aside && is_code(at) && test(at)),
        )
    };
    let choices = [
        all(&|at| is_named_main(sources[at])),
        all(&|at| ["index", "solution"].contains(&&*sources[at].stem().to_lowercase())),
        all(&|at| has_main(sources[at]) && parts[at] == Part::Program),
        all(&|at| parts[at] == Part::Program),
    ];
    let files = some_of(&Vec::from_iter(sources.iter().map(|source| &source.staged)));
    let only = choices.iter().find(|choice| choice.len() == 1).map(|choice| choice[0]);
    only.ok_or_else(|| message!("several-programs", files, extension = sources[0].extension()))
}

pub fn has_main(Source { syntax, text, .. }: &Source) -> bool {
    let code = Vec::from_iter(syntax.code(text).into_iter().map(|it| it.trim_matches(['"', '\''])));
    let mut marks =
        syntax.main.iter().map(|mark| syntax.code(mark)).filter(|mark| !mark.is_empty());
    marks.any(|mark| code.windows(mark.len()).any(|tokens| tokens == mark))
}

/// Whether it has a word with which programs read their input.
pub fn reads_input(source: &Source) -> bool {
    const READS: [&str; 14] = [
        "input",
        "stdin",
        "Stdin",
        "scanf",
        "scanf_s",
        "getchar",
        "cin",
        "Scanner",
        "InputStreamReader",
        "readLine",
        "ReadLine",
        "readFileSync",
        "gets",
        "read",
    ];
    source.syntax.code(&source.text).iter().any(|word| READS.contains(word))
}

/// Whether a line that is not indented reads the input, as a helper's would not.
fn reads_input_at_once(source: &Source) -> bool {
    const READS: [&str; 5] = ["input(", "stdin.read(", "stdin.readline(", "readFileSync(", "gets"];
    let reads = |line: &str| {
        READS
            .iter()
            .any(|it| line.match_indices(it).any(|(at, _)| !line[..at].ends_with(is_in_word)))
    };
    source
        .code(false)
        .lines()
        .any(|line| !line.starts_with([' ', '\t']) && !line.starts_with("def ") && reads(line))
}
