//! The imports that a Python program opens with, which can be done once for all its runs.

use std::sync::LazyLock;

use regex_lite::Regex;

/// Importing these does nothing that depends on the process. `random` seeds itself again in a copy.
const MODULES: &str = "argparse|array|bisect|collections|copy|dataclasses|datetime|decimal|fractions|functools|heapq|\
io|itertools|json|math|operator|os|random|re|statistics|string|sys|time|typing";

/// Those that come before any other statement.
pub fn imports(source: &str) -> String {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
        let one = format!(r"(?:{MODULES})(?: as \w+)?");
        Regex::new(&format!(r"^(?:import {one}(?:, *{one})*|from (?:{MODULES}) import [\w, *]+)$"))
            .expect("it is valid")
    });
    static SUMMARY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"^(?:\s|#.*\n)*"""[^"\\]*"""\r?\n"#).expect("it is valid"));
    let rest = &source[SUMMARY.find(source).map_or(0, |found| found.end())..];
    let statements = rest.lines().map(|line| line.split('#').next().unwrap_or_default().trim_end());
    let imports = statements.filter(|it| !it.is_empty()).take_while(|it| IMPORT.is_match(it));
    imports.flat_map(|statement| [statement, "\n"]).collect()
}

#[test]
fn only_what_comes_before_all_else_is_taken() {
    let source = "#!/bin/python\n\"\"\"Prints\nimport re\n\"\"\"\n\nimport sys, random as r  # why\nfrom math import *\nx = 1\nimport heapq\n";
    assert_eq!(imports(source), "import sys, random as r\nfrom math import *\n");
    for other in [
        "import numpy\nimport re",
        "import re; f()",
        "import real",
        "from re import (\nsub)",
        " import re",
    ] {
        assert_eq!(imports(other), "", "{other}");
    }
}
