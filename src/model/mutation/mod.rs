//! The small mistakes that can be planted in a right solution. They are found by its tokens, so one
//! may not compile, and is then dropped.

mod change;
mod code;
mod mistakes;

use super::Source;
use super::random::Random;
pub use change::{Change, Kind, Mutation};
pub use code::{Code, Dialect};

/// At most so many, in the order of the source. Where there are more, each kind gets its share.
pub fn mutations(
    source: &Source,
    dialect: Dialect,
    most: usize,
    random: &mut Random,
) -> Vec<Mutation> {
    let mut all = mistakes::all(&Code::of(source, dialect));
    random.shuffle(&mut all);
    let mut counts = std::collections::BTreeMap::new();
    let mut turn = |kind| *counts.entry(kind).and_modify(|count| *count += 1).or_insert(0);
    let mut turns = Vec::from_iter(all.into_iter().map(|it| (turn(it.kind), it)));
    turns.sort_by_key(|it| it.0);
    let mut chosen = Vec::from_iter(turns.into_iter().take(most).map(|it| it.1));
    chosen.sort_by(|a, b| {
        (a.part.start, a.part.end, &a.new).cmp(&(b.part.start, b.part.end, &b.new))
    });
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{BUILT_IN, Syntax};

    fn mutants(language: &str, name: &str, text: &str) -> Vec<String> {
        let syntax = Syntax::of(&BUILT_IN[language].language).into();
        let source = Source { staged: name.into(), shown: name.into(), text: text.into(), syntax };
        let all =
            mutations(&source, Dialect::of(source.extension()).unwrap(), 1000, &mut Random::new(0));
        all.iter().map(|it| it.change(text).after).collect()
    }

    #[test]
    fn each_kind_is_planted_and_types_comments_and_strings_are_spared() {
        let cpp = "#include <map>\nmap<int, vector<int>> m; // a < b\nint a[100];\nint main() {\nlong long s = -INF;\n\
                   if (i < n && ok(\"x + 1\")) s = max(s, t);\n}";
        let all = mutants("cpp", "a.cpp", cpp);
        for wanted in [
            "int a[99];",
            "int s = -INF;",
            "long long s = 0;",
            "i <= n &&",
            "i < n - 1 &&",
            "if (i < n) s",
            "if (ok(",
            "if (0) s",
            "min(s, t)",
            "\")) ;",
        ] {
            assert!(all.iter().any(|it| it.contains(wanted)), "{wanted}: {all:#?}");
        }
        assert!(
            all.iter()
                .all(|it| !it.contains("map") && (!it.contains("\"") || it.contains("x + 1"))),
            "{all:#?}"
        );
        let all = mutants(
            "python",
            "a.py",
            "for i in range(n):\n    if a or \\\n b: s += i\n    break\n",
        );
        for wanted in
            ["for i in range(1, n):", "for i in range(n - 1):", "if a: s += i", "b: s = i", "pass"]
        {
            assert!(all.iter().any(|it| it.contains(wanted)), "{wanted}: {all:#?}");
        }
    }
}
