//! Holds the catalogue and the source to each other: a mistake in either would only show when
//! that message is next said.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use regex_lite::Regex;

type Names = BTreeSet<String>;

fn captured(pattern: &str, text: &str) -> Names {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

/// Each entry's text, by its code.
fn catalogue() -> BTreeMap<String, String> {
    let entry = Regex::new(r"(?m)^([a-z][\w-]*) =(.*(?:\n[ }].*)*)").unwrap();
    let entries = entry.captures_iter(include_str!("../src/render/en.ftl"));
    entries.map(|found| (found[1].to_owned(), found[2].to_owned())).collect()
}

/// The code and the arguments of each `message!` and `say!` in the source.
fn calls() -> Vec<(String, Names)> {
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).into_iter();
    let files = files.map(|entry| entry.unwrap().into_path());
    let sources = files.filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    let mut open: Vec<TokenStream> =
        sources.map(|path| std::fs::read_to_string(path).unwrap().parse().unwrap()).collect();
    let mut calls = Vec::new();
    while let Some(stream) = open.pop() {
        let mut before = [String::new(), String::new()];
        for token in stream {
            if let TokenTree::Group(group) = &token {
                open.push(group.stream());
                if before == ["message", "!"] || before == ["say", "!"] {
                    calls.extend(call(group.stream()));
                }
            }
            before = [std::mem::take(&mut before[1]), token.to_string()];
        }
    }
    assert!(calls.len() > 500);
    calls
}

fn call(inside: TokenStream) -> Option<(String, Names)> {
    let mut tokens: Vec<_> = inside.into_iter().map(|token| token.to_string()).collect();
    tokens.push(",".into());
    let code = tokens[0].strip_prefix('"')?.trim_end_matches('"').to_owned();
    let names = tokens.windows(3).filter(|near| near[0] == "," && [",", "="].contains(&&*near[2]));
    Some((code, names.map(|near| near[1].clone()).collect()))
}

fn references(text: &str) -> Names {
    captured(r"\{ ([a-z][\w-]*) \}", text)
}

#[test]
fn each_message_has_words_that_take_just_its_arguments() {
    let catalogue = catalogue();
    let faults = calls().into_iter().filter_map(|(code, given)| {
        let Some(text) = catalogue.get(&code) else { return Some(format!("{code} is missing")) };
        let whole = references(text).iter().fold(text.clone(), |all, part| all + &catalogue[part]);
        let taken = captured(r"\$(\w+)", &whole);
        (taken != given).then(|| format!("{code} takes {taken:?}, and is given {given:?}"))
    });
    assert_eq!(Vec::from_iter(faults), [""; 0]);
}

#[test]
fn each_entry_is_used() {
    let catalogue = catalogue();
    let mut used: Names = calls().into_iter().map(|call| call.0).collect();
    used.extend(catalogue.values().flat_map(|text| references(text)));
    assert_eq!(Vec::from_iter(catalogue.keys().filter(|code| !used.contains(*code))), [""; 0]);
}

#[test]
fn each_code_in_the_manual_is_in_the_catalogue() {
    let (_, table) = include_str!("../docs/events.md").split_once("| Code |").unwrap();
    let (codes, catalogue) = (captured(r"`([a-z-]+)`", table), catalogue());
    assert!(codes.len() > 10);
    assert_eq!(Vec::from_iter(codes.iter().filter(|code| !catalogue.contains_key(*code))), [""; 0]);
}
