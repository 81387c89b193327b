//! Many mutants of a C++ source as one program, which the compiler builds in a fraction of the time.
//! Each is in a namespace of its own, and a variable says which one runs.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::model::Source;
use crate::model::mutation::{Code, Dialect};

pub const VARIABLE: &str = "GRADER_MUTANT";

const START: &str = r#"
#include <cstdlib>
template <class R> int grader_start(R (*main)(), int, char **) { return main(); }
template <class R, class C, class V> int grader_start(R (*main)(C, V), int count, char **words) { return main(count, (V)words); }
int main(int count, char **words) {
    switch (std::atoi(std::getenv("GRADER_MUTANT"))) {
"#;

/// `copies` have their numbers. `None` if they have no `main` to be found.
pub fn text(copies: &[(usize, &Source)]) -> Option<String> {
    fn directive(line: &str) -> Option<&str> {
        line.trim_start().strip_prefix('#').map(str::trim_start)
    }
    let is_shared = |line: &&str| {
        directive(line).is_some_and(|it| it.starts_with("include") || it.starts_with("pragma"))
    };
    let mut whole =
        String::from_iter(copies.first()?.1.text.split_inclusive('\n').filter(is_shared));
    for (number, copy) in copies {
        // As a system header it gets no warnings, so that the compiler names only those that fail.
        let _ = writeln!(whole, "\nnamespace grader_{number} {{\n# 1 \"mutant-{number}\" 3");
        whole.extend(returning_zero(copy)?.split_inclusive('\n').filter(|line| !is_shared(line)));
        whole += "\n}\n";
        for defined in copy.text.lines().filter_map(|line| directive(line)?.strip_prefix("define"))
        {
            let name =
                defined.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
            let _ = writeln!(whole, "#undef {name}");
        }
    }
    whole = whole + "# 1 \"start\" 3" + START;
    for (number, _) in copies {
        let _ = writeln!(
            whole,
            "    case {number}: return grader_start(grader_{number}::main, count, words);"
        );
    }
    Some(whole + "    }\n}\n")
}

/// Only the real `main` may end without a `return`.
fn returning_zero(source: &Source) -> Option<String> {
    let code = Code::of(source, Dialect::C);
    let body = |at: usize| {
        Some(code.partners.get(at + 1).copied()?? + 1).filter(|&open| code.text(open) == "{")
    };
    let open = (0..code.tokens.len()).filter(|&at| code.text(at) == "main").find_map(body)?;
    let (before, after) = source.text.split_at(code.tokens[code.partners[open]?].at);
    Some(format!("{before} return 0; {after}"))
}

/// The copies that the compiler's `output` finds fault with.
pub fn faulty(output: &str) -> BTreeSet<usize> {
    output
        .split("mutant-")
        .skip(1)
        .filter_map(|rest| rest.split_once(':')?.0.parse().ok())
        .collect()
}
