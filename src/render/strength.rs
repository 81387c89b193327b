//! What `harden` found.

use std::fmt::Write;
use std::io;

use serde_json::{Value, json};

use super::paint::{self, BAD, BOLD, DIM, GOOD, keep_start, paint};
use super::{Verbosity, View, detail, json_text, words};
use crate::engine::harden::Strength;
use crate::engine::harden::suspect::{Fate, Finding};
use crate::model::units::MIB;
use crate::model::{compare, some_of, visible};
use crate::system::names;

const INPUT_LINES: u64 = 8;

/// Caught, missed, and not told apart.
fn counts(strength: &Strength) -> [usize; 3] {
    let place = |finding: &Finding| match finding.fate {
        Fate::Caught(_) => 0,
        Fate::Missed(_) => 1,
        Fate::NotToldApart => 2,
    };
    [0, 1, 2].map(|wanted| strength.findings.iter().filter(|it| place(it) == wanted).count())
}

pub fn text(strength: &Strength, seed: u32, view: View) -> String {
    let Strength { problem, cases, are_mutants, findings, inputs, saved } = strength;
    let mut text = String::new();
    for finding in findings.iter().filter(|_| view.verbosity > Verbosity::Quiet) {
        match &finding.fate {
            Fate::Missed(find) => {
                let input = compare::head(&find.input[..], INPUT_LINES).unwrap_or_default();
                let failure = format!(
                    "{} {}",
                    paint::verdict(find.record.verdict, 0),
                    words::line_or_blank(&find.record.message)
                );
                let heading = paint(BOLD, say!("heading-input"));
                let (start, input) = (
                    suspect(finding, &paint(BAD.bold(), say!("label-missed")), view),
                    detail::excerpt(&input, view.text_columns()),
                );
                let _ = writeln!(text, "{start}  {failure}\n  {heading}\n{input}");
            }
            Fate::NotToldApart if view.verbosity == Verbosity::Verbose => {
                text += &(suspect(finding, &paint(DIM, say!("label-not-told-apart")), view) + "\n");
            }
            _ => {}
        }
    }
    let ([caught, missed, untold], all) = (counts(strength), findings.len());
    let heading =
        say!("hardening-tried", problem = paint(BOLD, visible(problem)), all, are_mutants, cases);
    let rows = [
        vec![caught.to_string(), say!("hardening-caught")],
        vec![
            paint(if missed > 0 { BAD } else { GOOD }.bold(), missed),
            say!("hardening-missed", are_mutants),
        ],
        vec![untold.to_string(), say!("hardening-untold", inputs, seed)],
    ];
    let ending = match saved.as_deref().unwrap_or_default() {
        [] if missed > 0 && saved.is_ok() => say!("how-to-save-cases") + "\n",
        [] => String::new(),
        paths => {
            words::line(&message!(
                "hardened-cases-saved",
                cases = paths.len(),
                paths = some_of(&Vec::from_iter(paths.iter().map(names::readable)))
            )) + "\n"
        }
    };
    format!("{text}{heading}\n{}{ending}", paint::columns(&rows))
}

fn suspect(Finding { name, change, .. }: &Finding, label: &str, view: View) -> String {
    let Some(change) = change else { return format!("{label} {}\n", paint(BOLD, visible(name))) };
    let place = paint(BOLD, visible(format!("{name}:{}", change.line)));
    let line = |style, mark, code: &str| {
        format!(
            "    {} {}\n",
            paint(DIM, '│'),
            paint(style, keep_start(&format!("{mark} {}", visible(code)), 2 * view.text_columns()))
        )
    };
    format!(
        "{label} {place}, {}\n{}{}",
        say!("mutation-kind", kind = change.kind),
        line(GOOD, '-', &change.before),
        line(BAD, '+', &change.after)
    )
}

/// This is the published format: fields are only ever added.
pub fn json(strength: &Strength) -> io::Result<Vec<u8>> {
    let text = |bytes: &[u8]| {
        str::from_utf8(bytes).ok().filter(|it| it.len() as u64 <= MIB).map(str::to_owned)
    };
    let program = |Finding { name, change, fate }: &Finding| {
        let (outcome, case, find) = match fate {
            Fate::Caught(case) => ("caught", Some(case), None),
            Fate::Missed(find) => ("missed", None, Some(find)),
            Fate::NotToldApart => ("not_told_apart", None, None),
        };
        json!({
            "name": name,
            "change": change,
            "outcome": outcome,
            "case": case,
            "verdict": find.map(|it| it.record.verdict),
            "input": find.and_then(|it| text(&it.input)),
            "answer": find.and_then(|it| text(it.answer.as_ref()?)),
        })
    };
    let [caught, missed, not_told_apart] = counts(strength);
    json_text::document(&json!({
        "format": 1,
        "problem": strength.problem,
        "caught": caught,
        "missed": missed,
        "not_told_apart": not_told_apart,
        "inputs": strength.inputs,
        "programs": Value::from_iter(strength.findings.iter().map(program)),
        "saved": Value::from_iter(strength.saved.iter().flatten().map(names::readable)),
    }))
}
