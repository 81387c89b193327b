//! Examples as they are copied from a problem's page.

use crate::model::Message;
use crate::model::text::squeezed;

/// The line between an input and its answer.
const DIVIDER: &str = "---";

#[derive(Debug, PartialEq)]
pub struct Example {
    pub input: String,
    pub answer: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Input,
    Output,
}

/// Without what a page and a paste add: no-break spaces, carriage returns and empty lines at the end.
pub fn cleaned(text: &str) -> String {
    let text = text.replace('\u{A0}', " ").replace("\r\n", "\n");
    let text = text.trim_end_matches('\n');
    if text.is_empty() { String::new() } else { format!("{text}\n") }
}

/// Its letters, without those of a button that says "Copy".
fn letters(line: &str) -> String {
    let letters = squeezed(line).replace(char::is_numeric, "");
    letters.trim_end_matches("copy").trim_end_matches("복사").to_owned()
}

/// Like `Sample Input 1` or `예제 출력 2 복사`.
fn heading(line: &str) -> Option<Heading> {
    match letters(line)
        .trim_start_matches("sample")
        .trim_start_matches("example")
        .trim_start_matches("예제")
        .trim_end_matches("예제")
        .trim_end_matches("예시")
    {
        "input" | "입력" => Some(Heading::Input),
        "output" | "출력" => Some(Heading::Output),
        _ => None,
    }
}

/// The examples in a text that has the page's headings. `None` if it does not start with one.
pub fn under_headings(text: &str) -> Option<Vec<Example>> {
    let is_a_title = |line: &&str| {
        line.trim().is_empty() || ["example", "examples", "예제"].contains(&&*letters(line))
    };
    let is_a_button = |line: &str| ["copy", "복사"].contains(&&*squeezed(line));
    let mut parts = Vec::<(Heading, String)>::new();
    for line in text.lines().skip_while(is_a_title) {
        // The two kinds take turns, so an input may well have a line that says "input".
        let wanted = if parts.len() % 2 == 0 { Heading::Input } else { Heading::Output };
        if heading(line) == Some(wanted) {
            parts.push((wanted, String::new()));
            continue;
        }
        let body = &mut parts.last_mut()?.1;
        if !body.is_empty() || !(is_a_button(line) || line.trim().is_empty()) {
            body.extend([line, "\n"]);
        }
    }
    let example = |pair: &[(Heading, String)]| Example {
        input: cleaned(&pair[0].1),
        answer: pair.get(1).map(|it| cleaned(&it.1)),
    };
    (parts.len() > 1).then(|| parts.chunks(2).map(example).collect())
}

/// A text with headings, or an input and its answer with a divider between them, or just an input.
pub fn examples(text: &str) -> Result<Vec<Example>, Message> {
    if let Some(examples) = under_headings(text) {
        return Ok(examples);
    }
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    let parts = Vec::from_iter(
        lines.split(|line| line.trim() == DIVIDER).map(|part| cleaned(&part.concat())),
    );
    match &parts[..] {
        [input] => Ok(vec![Example { input: input.clone(), answer: None }]),
        [input, answer] => Ok(vec![Example { input: input.clone(), answer: Some(answer.clone()) }]),
        _ => Err(message!("several-dividers", dividers = parts.len() - 1)),
    }
}
