//! Says whose fault it is when a submission does not build with the code that calls it.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::fault::Fault;
use crate::engine::sources::layout::{Driven, Sources};
use crate::engine::sources::outline;
use crate::model::{BuildRecord, Source, Verdict};

/// How linkers name what nothing defines.
static UNDEFINED: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?:undefined reference to [`']|undefined symbol: |external symbol (?:"[^(]* )?|^\s+"_?)(?:\w+(?:<.*>)?::)*(\w+)"#;
    Regex::new(pattern).expect("a valid pattern")
});

/// How compilers name what the submission's own file, or its class, should have declared.
static UNDECLARED: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?:member named|undeclared identifier|unknown type name|implicit declaration of function) ['‘](\w+)|['‘](\w+)['’] (?:was not declared|does not name a type|is not a member)|symbol:\s+(?:method (\w+)|(?:class|variable) ([A-Z]\w*))";
    Regex::new(pattern).expect("a valid pattern")
});

/// `control` builds other sources in the same way.
pub fn explain(
    fault: Fault,
    sources: &Sources,
    control: impl Fn(&Sources) -> BuildRecord,
) -> Fault {
    let (Fault::Rejected { message, output }, Some(driven)) = (&fault, &sources.driven) else {
        return fault;
    };
    if let Some((solver, with_it)) = &driven.solver {
        let record = control(with_it);
        let is_the_solvers =
            first_error(&record.output).is_some_and(|error| error.contains(solver.as_str()));
        if matches!(record.failure, Some((Verdict::CompileError, _)))
            && !is_the_solvers
            && !record.output.is_empty()
        {
            return Fault::Broken {
                message: message!("driver-unbuilt-with-solver", solver),
                output: record.output,
            };
        }
    }
    if message.code != "compile-error" {
        return fault;
    }
    let is_calling = |source: &Source| driven.files.iter().any(|it| source.shown.starts_with(it));
    let (theirs, own): (Vec<_>, Vec<_>) = sources.files.iter().cloned().partition(is_calling);
    let error = first_error(output);
    let is_in_the_driver = error.is_some_and(|error| is_in(error, driven));
    let is_used = |name: &&str| theirs.iter().any(|it| it.syntax.code(&it.text).contains(name));
    let unlinked = output.lines().find_map(|line| name_in(&UNDEFINED, line).filter(is_used));
    let undeclared = error.filter(|_| is_in_the_driver).and_then(|error| {
        // Java names it on a later line.
        let mut lines = output.lines().skip_while(|line| *line != error).take(4);
        let is_visible = !sources.language.syntax.has_includes
            || own.iter().any(|it| !sources.compiled.contains(&it.staged));
        lines
            .find_map(|line| name_in(&UNDECLARED, line))
            .filter(|_| is_visible || error.contains("implicit"))
    });
    let message = match (unlinked.or(undeclared), &driven.function) {
        (_, Some(name)) if is_in_the_driver => message!("function-types-unfit", name),
        (Some("main"), None) => {
            return Fault::Broken { message: message!("driver-unbuilt"), output: output.clone() };
        }
        (Some(name), None) => outline::missing(&own, name),
        (None, None) if is_in_the_driver => {
            let alone = driven.stub.as_ref().map(control);
            if alone.is_some_and(|it| it.output.lines().any(|line| Some(line) == error)) {
                return Fault::Broken {
                    message: message!("driver-unbuilt"),
                    output: output.clone(),
                };
            }
            message!("driver-cannot-call")
        }
        (None, None) if output.contains("undefined reference to `main'") => {
            return Fault::Broken { message: message!("driver-unbuilt"), output: output.clone() };
        }
        _ => return fault,
    };
    Fault::Rejected { message, output: output.clone() }
}

fn name_in<'a>(pattern: &Regex, line: &'a str) -> Option<&'a str> {
    Some(pattern.captures(line)?.iter().skip(1).flatten().next()?.as_str())
}

/// The line that says where the first error is.
fn first_error(output: &str) -> Option<&str> {
    let is_one = |line: &&str| {
        line.contains("error:")
            || line.contains(": error")
            || line.contains("File \"")
            || line.starts_with("Sorry: ")
    };
    output.lines().find(is_one)
}

fn is_in(error: &str, driven: &Driven) -> bool {
    let place = error.split("error").next().unwrap_or(error);
    let mut words = place.split(|c: char| c.is_whitespace() || "\"(),:".contains(c));
    words.any(|word| {
        driven.files.iter().any(|file| word.trim_start_matches("./").starts_with(file.as_str()))
    })
}
