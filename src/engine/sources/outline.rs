//! The functions and the types that a source file defines.

use std::ops::Range;

use crate::model::text::nearest;
use crate::model::tokens::{Token, TokenKind};
use crate::model::{Message, Source};

const TYPES: [&str; 7] = ["class", "interface", "enum", "record", "struct", "union", "object"];
const FUNCTIONS: [&str; 5] = ["def", "fun", "function", "fn", "func"];

pub struct Definition<'a> {
    pub name: &'a str,
    /// `None` for a type. Otherwise the fewest and the most arguments that it takes.
    pub arguments: Option<(usize, usize)>,
    /// The type that it is in, in the languages that write no keyword before a function.
    pub owner: Option<&'a str>,
    /// In those languages, all of it. Otherwise its name.
    pub span: Range<usize>,
    /// A C++ function that takes any type.
    pub is_generic: bool,
}

pub fn definitions(source: &Source) -> Vec<Definition<'_>> {
    let tokens = without_directives(source);
    if source.syntax.has_includes || ["java", "cs"].contains(&source.extension()) {
        return by_braces(&tokens, source.syntax.has_includes);
    }
    let definition = |(at, pair): (usize, &[Token])| {
        let (keyword, name) = (pair[0].text, tokens[at + 1]);
        let is_function = FUNCTIONS.contains(&keyword);
        let is_one = name.kind == TokenKind::Word && (is_function || TYPES.contains(&keyword));
        is_one.then(|| Definition {
            name: name.text,
            arguments: is_function.then(|| arguments(&tokens[at + 2..])),
            owner: None,
            span: name.at..name.end(),
            is_generic: false,
        })
    };
    tokens.windows(2).enumerate().filter_map(definition).collect()
}

/// What to say of `sources`, which do not give the problem its function `name`.
pub fn missing(sources: &[Source], name: &str) -> Message {
    let defined = sources.iter().flat_map(definitions).map(|it| it.name);
    let others = defined.filter(|it| *it == name || *it != "Solution" && !it.ends_with("main"));
    let is_near =
        |near: &&str| strsim::jaro_winkler(&name.to_lowercase(), &near.to_lowercase()) > 0.7;
    match nearest(name, others).filter(is_near) {
        Some(near) if near == name => message!("function-unfit", name),
        Some(near) => message!("function-misnamed", name, near),
        None => message!("function-missing", name),
    }
}

/// Whether the code gives `name` a value, as in `name = 1`.
pub fn assigns(tokens: &[Token], name: &str) -> bool {
    tokens.windows(3).any(|it| it[0].text == name && it[1].text == "=" && it[2].text != "=")
}

/// The changes that give each word `old` the name `new`.
pub fn renaming(source: &Source, old: &str, new: &str) -> Vec<(Range<usize>, String)> {
    let named = source.syntax.placed(&source.text).into_iter().filter(|token| token.text == old);
    named.map(|token| (token.at..token.end(), new.to_owned())).collect()
}

fn without_directives(source: &Source) -> Vec<Token<'_>> {
    let (mut tokens, mut passed) = (source.syntax.placed(&source.text), 0);
    tokens.retain(|token| {
        if token.text == "#" && token.at >= passed && source.syntax.has_includes {
            let mut ends = source.text[token.at..].match_indices('\n').map(|it| token.at + it.0);
            passed = ends.find(|&end| !source.text[..end].ends_with('\\')).unwrap_or(usize::MAX);
        }
        token.at >= passed
    });
    tokens
}

fn by_braces<'a>(tokens: &[Token<'a>], is_c: bool) -> Vec<Definition<'a>> {
    let mut found = Vec::<Definition>::new();
    // For each open brace: what it is the body of, and whether definitions may stand in it.
    let (mut open, mut start) = (Vec::<(Option<usize>, bool)>::new(), 0);
    for (at, token) in tokens.iter().enumerate() {
        match token.text {
            "{" => {
                let head = &tokens[start..at];
                let is_outside = open.last().is_none_or(|it| it.1);
                let owner = open.last().and_then(|it| it.0).map(|index| found[index].name);
                let definition = is_outside.then(|| of_head(head, owner, is_c)).flatten();
                let is_a_namespace = head.iter().any(|it| it.text == "namespace")
                    || matches!(head, [first, _] if first.text == "extern");
                let may_hold =
                    definition.as_ref().map_or(is_a_namespace, |it| it.arguments.is_none());
                open.push((definition.is_some().then_some(found.len()), is_outside && may_hold));
                found.extend(definition);
            }
            "}" => {
                if let Some((Some(index), _)) = open.pop() {
                    found[index].span.end = token.end();
                }
            }
            ";" => {}
            _ => continue,
        }
        start = at + 1;
    }
    found
}

/// What a brace is the body of, by all that stands before it.
fn of_head<'a>(head: &[Token<'a>], owner: Option<&'a str>, is_c: bool) -> Option<Definition<'a>> {
    let is_annotation = |at: usize| at >= 2 && head[at - 2].text == "@";
    let bracket = (1..head.len()).find(|&at| head[at].text == "(" && !is_annotation(at));
    let before = &head[..bracket.unwrap_or(head.len())];
    let keyword =
        before.windows(2).rfind(|it| TYPES.contains(&it[0].text) && it[1].kind == TokenKind::Word);
    let (name, arguments) = match (keyword, bracket) {
        _ if before.iter().any(|it| it.text == "=") => return None,
        (Some(pair), _) if !is_c || bracket.is_none() => (pair[1], None),
        (_, Some(at)) => (head[at - 1], Some(arguments(&head[at..]))),
        _ => return None,
    };
    let is_generic = before.iter().any(|it| it.text == "template")
        || head[before.len()..].iter().any(|it| it.text == "auto");
    let span = head[0].at..name.end();
    Some(Definition { name: name.text, arguments, owner, span, is_generic })
        .filter(|_| name.kind == TokenKind::Word)
}

/// `tokens` start with the bracket. Python's `self` is no argument.
fn arguments(tokens: &[Token]) -> (usize, usize) {
    let (mut depth, mut params) = (0, vec![Vec::new()]);
    for (at, token) in tokens.iter().enumerate() {
        let is_arrow = token.text == ">" && at > 0 && tokens[at - 1].text == "-";
        depth += i32::from(["(", "[", "{", "<"].contains(&token.text));
        depth -= i32::from([")", "]", "}", ">"].contains(&token.text) && !is_arrow);
        match (depth, token.text, params.last_mut()) {
            (..=0, ..) => break,
            (1, ",", _) => params.push(Vec::new()),
            (1, _, Some(param)) if at > 0 => param.push(token.text),
            _ => {}
        }
    }
    params.retain(|it| !matches!(it[..], [] | ["void" | "/"] | ["self" | "cls", ..]));
    let is_many = |it: &Vec<&str>| {
        ["*", "vararg"].contains(&it[0]) || it.windows(2).any(|it| it == [".", "."])
    };
    let fewest = params.iter().filter(|it| !it.contains(&"=") && !is_many(it)).count();
    (fewest, if params.iter().any(is_many) { usize::MAX } else { params.len() })
}
