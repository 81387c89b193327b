//! Holds a submission's code to what the problem forbids and requires.

use std::collections::HashSet;

use super::outline;
use crate::engine::hint::Place;
use crate::model::tokens::{Token, TokenKind};
use crate::model::{CodeRules, Message, Source};

/// After one of these, a word is a variable's name.
const DECLARING: [&str; 15] = [
    "int", "long", "short", "char", "bool", "boolean", "_Bool", "float", "double", "unsigned",
    "size_t", "auto", "var", "let", "val",
];

/// The first rule that `sources` break.
pub fn broken(rules: &CodeRules, sources: &[&Source]) -> Option<Message> {
    if rules.forbid.is_empty() && rules.require.is_empty() {
        return None;
    }
    let tokens = Vec::from_iter(sources.iter().map(|it| it.syntax.with_interpolated(&it.text)));
    let own = Own::of(sources, &tokens);
    let files = || sources.iter().zip(&tokens);
    let forbidden = rules.forbid.iter().find_map(|rule| {
        let is_a_variable = tokens.iter().any(|tokens| declares(tokens, rule));
        files().find_map(|(source, tokens)| {
            let at = places(source, tokens, rule)
                .find(|&at| !own.has(tokens, at, rule, is_a_variable))?;
            let line = source.text[..tokens[at].at].matches('\n').count() + 1;
            Some(message!("code-forbidden", rule, place = Place { source, line }.describe()))
        })
    });
    let is_absent = |rule: &&String| {
        files().all(|(source, tokens)| places(source, tokens, rule).next().is_none())
    };
    forbidden.or_else(|| {
        rules.require.iter().find(is_absent).map(|rule| message!("code-required", rule))
    })
}

/// Where the tokens of `rule` stand in a row.
fn places<'a>(
    source: &Source,
    tokens: &'a [Token],
    rule: &'a str,
) -> impl Iterator<Item = usize> + use<'a> {
    let wanted = source.syntax.code(rule);
    let fits = move |row: &[Token]| {
        !wanted.is_empty()
            && row.iter().map(|it| it.text).take(wanted.len()).eq(wanted.iter().copied())
    };
    (0..tokens.len()).filter(move |&at| fits(&tokens[at..]))
}

fn declares(tokens: &[Token], name: &str) -> bool {
    let is_declared = |at: usize| {
        let (before, next) =
            (&tokens[at.saturating_sub(60)..at], tokens.get(at + 1).map_or("", |it| it.text));
        // Back over the list that it is in, as in `int a[3], *b = 0, max;` and `def f(a, max)`.
        let mut depth = 0;
        let head = before.iter().rposition(|it| {
            depth +=
                i32::from([")", "]"].contains(&it.text)) - i32::from(["(", "["].contains(&it.text));
            depth < 0
                || depth == 0
                    && (DECLARING.contains(&it.text)
                        || [";", "{", "}", ":", "for"].contains(&it.text))
        });
        let word = |back: usize| {
            head.and_then(|head| before.get(head.checked_sub(back)?)).map_or("", |it| it.text)
        };
        let is_listed = before.last().is_some_and(|it| [",", "*", "&", word(0)].contains(&it.text));
        let is_opened = DECLARING.contains(&word(0))
            || word(0) == "for"
            || word(0) == "(" && ["def", "function", "fun"].contains(&word(2));
        let mut targets = tokens[at..]
            .chunks(2)
            .take(8)
            .take_while(|it| it[0].kind == TokenKind::Word)
            .map(|it| it.get(1).map_or("", |it| it.text));
        let is_unpacked = next == "," && depth >= 0 && targets.find(|&it| it != ",") == Some("=");
        let ends = [",", ";", "[", ")", ":", "in"].contains(&next);
        !DECLARING.contains(&name) && (is_listed && is_opened && ends || is_unpacked)
    };
    outline::assigns(tokens, name)
        || (0..tokens.len()).any(|at| tokens[at].text == name && is_declared(at))
}

/// The names that a submission gives to things of its own. A flag called `sorted` is no use of
/// Python's `sorted`.
struct Own<'a> {
    definitions: HashSet<&'a str>,
    /// Its types, and the variables that hold them.
    objects: HashSet<&'a str>,
}

impl<'a> Own<'a> {
    fn of(sources: &[&'a Source], tokens: &[Vec<Token<'a>>]) -> Self {
        let all = Vec::from_iter(sources.iter().flat_map(|source| outline::definitions(source)));
        let types =
            HashSet::from_iter(all.iter().filter(|it| it.arguments.is_none()).map(|it| it.name));
        let mut objects: HashSet<&str> = types.clone();
        objects.extend(["self", "this"]);
        for row in tokens.iter().flat_map(|tokens| tokens.windows(3)) {
            objects.extend(types.contains(row[0].text).then_some(row[1].text));
            objects
                .extend((row[1].text == "=" && types.contains(row[2].text)).then_some(row[0].text));
        }
        objects.remove(")");
        let macros = tokens
            .iter()
            .flat_map(|it| it.windows(3))
            .filter(|it| it[0].text == "define" && it[2].text == "(");
        Self {
            definitions: all.iter().map(|it| it.name).chain(macros.map(|it| it[1].text)).collect(),
            objects,
        }
    }

    /// Whether the `name` at `at` is the submission's own.
    fn has(&self, tokens: &[Token], at: usize, name: &str, is_a_variable: bool) -> bool {
        let text = |steps: isize| {
            at.checked_add_signed(steps).and_then(|at| tokens.get(at)).map_or("", |it| it.text)
        };
        let owner = match [text(-2), text(-1)] {
            [")", "."] if text(-3) == "(" => Some(text(-4)),
            [owner, "."] => Some(owner),
            [":", ":"] | ["-", ">"] => Some(text(-3)),
            _ => None,
        };
        let is_defined =
            self.definitions.contains(name) && owner.is_none_or(|it| self.objects.contains(it));
        is_defined || is_a_variable && text(1) != "("
    }
}
