//! Holds the catalogue and the source to each other: a mistake in either would only show when
//! that message is next said.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use regex_lite::Regex;

type Names = BTreeSet<String>;

fn captured(pattern: &str, text: &str) -> Names {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// Each entry's text, by its code.
fn entries(locale: &str) -> BTreeMap<String, String> {
    let entry = Regex::new(r"(?m)^([a-z][\w-]*) =(.*(?:\n[ }].*)*)").unwrap();
    let text = std::fs::read_to_string(format!("{SOURCE}/render/locales/{locale}.ftl")).unwrap();
    entry.captures_iter(&text).map(|found| (found[1].to_owned(), found[2].to_owned())).collect()
}

/// Without the help, which English has in the source. A test there holds the others to it.
fn catalogue(locale: &str) -> BTreeMap<String, String> {
    entries(locale).into_iter().filter(|entry| !entry.0.starts_with("help-")).collect()
}

fn locales() -> Vec<String> {
    let files = std::fs::read_dir(format!("{SOURCE}/render/locales")).unwrap();
    let locales = Vec::from_iter(
        files.map(|file| file.unwrap().file_name().to_str().unwrap().replace(".ftl", "")),
    );
    assert!(locales.len() > 1);
    locales
}

/// The code and the arguments of each `message!` and `say!` in the source, and of each `say` in a page.
fn calls() -> Vec<(String, Names)> {
    let files = walkdir::WalkDir::new(SOURCE).into_iter().map(|entry| entry.unwrap().into_path());
    let files = Vec::from_iter(files);
    let texts = |kind: &'static str| {
        let own = files.iter().filter(move |path| path.extension().is_some_and(|it| it == kind));
        own.map(|path| std::fs::read_to_string(path).unwrap())
    };
    let mut open: Vec<TokenStream> = texts("rs").map(|text| text.parse().unwrap()).collect();
    let in_pages =
        texts("html").chain(texts("txt")).flat_map(|text| captured(r#"say\("([\w-]+)"\)"#, &text));
    let mut calls = Vec::from_iter(in_pages.map(|code| (code, Names::new())));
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
    let calls = calls();
    for locale in locales() {
        let catalogue = catalogue(&locale);
        let faults = calls.iter().filter_map(|(code, given)| {
            let Some(text) = catalogue.get(code) else { return Some(format!("{code} is missing")) };
            let whole =
                references(text).iter().fold(text.clone(), |all, part| all + &catalogue[part]);
            let taken = captured(r"\$(\w+)", &whole);
            (taken != *given).then(|| format!("{code} takes {taken:?}, and is given {given:?}"))
        });
        assert_eq!(Vec::from_iter(faults), [""; 0], "in {locale}");
    }
}

#[test]
fn each_entry_is_used() {
    let mut used: Names = calls().into_iter().map(|call| call.0).collect();
    used.extend(catalogue("en").values().flat_map(|text| references(text)));
    for locale in locales() {
        let unused = catalogue(&locale).into_keys().filter(|code| !used.contains(code));
        assert_eq!(Vec::from_iter(unused), [""; 0], "in {locale}");
    }
}

#[test]
fn the_class_page_s_script_is_given_all_that_it_says() {
    let said = captured(r#"say\("([\w-]+)""#, include_str!("../src/render/reports/html/class.js"));
    let given = captured(
        r#"message!\(\s*"([\w-]+)""#,
        include_str!("../src/render/reports/html/script_words.rs"),
    );
    assert_eq!(Vec::from_iter(said.symmetric_difference(&given)), ["status-name"]);
}

#[test]
fn no_korean_particle_depends_on_a_value() {
    let value = r#"\{ (?:\$\w+|[A-Z]+\(\$\w+\)) \}[`"')\]]*"#;
    let particle = Regex::new(&format!(
        r"{value}(?:이|가|을|를|은|는|과|와|으로|로|이나|나|이라|라)(?:[ ,.(]|$)"
    ))
    .unwrap();
    let faults = entries("ko")
        .into_iter()
        .filter(|entry| entry.1.lines().any(|line| particle.is_match(line)));
    assert_eq!(Vec::from_iter(faults.map(|entry| entry.0)), [""; 0]);
    assert!(particle.is_match("`{ $name }`을 읽을 수 없습니다"));
}

#[test]
fn each_code_in_the_manual_is_in_the_catalogue() {
    let (_, table) = include_str!("../docs/events.md").split_once("| Code |").unwrap();
    let (codes, catalogue) = (captured(r"`([a-z-]+)`", table), catalogue("en"));
    assert!(codes.len() > 10);
    assert_eq!(Vec::from_iter(codes.iter().filter(|code| !catalogue.contains_key(*code))), [""; 0]);
}
