//! The files that a source names in its imports and includes.

use crate::model::Source;
use crate::model::tokens::TokenKind;

/// An import statement is looked at no further than so many tokens.
const LONGEST: usize = 400;

/// The paths that `source` imports, as they are written. `a.b` is given as `a/b` too.
pub fn imported(source: &Source) -> Vec<String> {
    let tokens = source.syntax.tokens(&source.text).filter_map(|(kind, token)| match kind {
        TokenKind::Space if token.contains('\n') => Some("\n"),
        TokenKind::Space | TokenKind::Comment => None,
        _ => Some(token),
    });
    let tokens = Vec::from_iter(tokens);
    let is_keyword = |token: &str| source.syntax.imports.iter().any(|it| it == token);
    let ends = |token: &&str| ["\n", ";", ":"].contains(token);
    let mut paths = Vec::new();
    for at in (0..tokens.len()).filter(|&at| is_keyword(tokens[at])) {
        let before = tokens[at.saturating_sub(LONGEST)..at].rsplit(ends).next().unwrap_or_default();
        let after = &tokens[at + 1..tokens.len().min(at + LONGEST)];
        let mut pairs = after.windows(2).take_while(|pair| pair[0] != ";" && !is_keyword(pair[0]));
        let from = pairs.find(|pair| pair[0] == "from").map(|pair| pair[1]);
        let next = after.iter().copied().find(|&token| token != "(");
        if let Some(path) = next.into_iter().chain(from).find(|it| it.starts_with(['"', '\''])) {
            paths.push(path.trim_matches(['"', '\'']).to_owned());
            continue;
        }
        let package = match before {
            [] => String::new(),
            ["from", name @ ..] => name.concat() + ".",
            _ => continue,
        };
        let names = match after {
            ["(", inside @ ..] => inside.split(|&token| token == ")").next(),
            _ => after.split(ends).next(),
        };
        for name in names.unwrap_or_default().split(|&token| token == ",") {
            let name = name.split(|&token| token == "as").next().unwrap_or_default().concat();
            let whole = format!("{package}{}", name.trim());
            // Importing `a.b` runs `a` first.
            let outer = whole.match_indices('.').map(|(end, _)| &whole[..end]);
            paths.extend(outer.chain([&*whole]).map(|name| name.replace('.', "/")));
            paths.push(whole);
        }
    }
    paths
}

/// What a line includes: as it is written, and without its quotes or brackets.
pub fn directive(line: &str) -> Option<(String, String)> {
    let rest =
        line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    let name = rest.strip_prefix(['"', '<'])?.split_once(['"', '>'])?.0;
    Some((rest[..name.len() + 2].to_owned(), name.to_owned()))
}

/// The paths that `source` includes in quotes.
pub fn included(source: &Source) -> Vec<String> {
    let code = source.code(true);
    let quoted = code.lines().filter_map(directive).filter(|(written, _)| written.starts_with('"'));
    quoted.map(|(_, name)| name.replace('\\', "/")).collect()
}
