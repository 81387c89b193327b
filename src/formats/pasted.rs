//! Examples as they are copied from a problem's page.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::model::Message;

/// The line between an input and its answer.
const DIVIDER: &str = "---";
/// What a page's button says.
const BUTTONS: [&str; 2] = ["Copy", "복사"];
/// The headings of what follows the examples on a page.
const AFTERWARDS: [&str; 9] =
    ["Note", "Notes", "Explanation", "힌트", "노트", "출처", "설명", "예제 설명", "알고리즘 분류"];

static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    let heading = r"(?i)^\s*(sample|example|예제)?\s*(?:(input|입력)|output|출력)\s*(예제|예시)?\s*#?(\d{1,4})?:?\s*(?:copy|복사)?\s*$";
    Regex::new(heading).expect("a pattern")
});

#[derive(Debug, PartialEq)]
pub struct Example {
    pub input: String,
    pub answer: Option<String>,
}

/// Like `Sample Input 1` or `예제 출력 2 복사`.
#[derive(Clone, Copy, PartialEq)]
struct Heading {
    is_input: bool,
    says_example: bool,
    number: Option<u32>,
}

impl Heading {
    fn of(line: &str) -> Option<Self> {
        let parts = HEADING.captures(Some(line).filter(|line| line.len() < 80)?)?;
        let number = parts.get(4).and_then(|it| it.as_str().parse().ok());
        Some(Self {
            is_input: parts.get(2).is_some(),
            says_example: parts.get(1).or(parts.get(3)).is_some(),
            number,
        })
    }

    /// Any other line is data, however much it looks like a heading.
    fn next(self) -> Self {
        Self {
            is_input: !self.is_input,
            number: self.number.map(|it| it + u32::from(!self.is_input)),
            ..self
        }
    }
}

/// Without what a page and a paste add: no-break spaces, carriage returns and empty lines at the end.
pub fn cleaned(text: &str) -> String {
    let text = text.replace('\u{A0}', " ").replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_end_matches('\n');
    if text.is_empty() { String::new() } else { format!("{text}\n") }
}

/// An input or an answer that was pasted by itself, perhaps with its heading.
pub fn one_part(text: &str) -> String {
    let text = cleaned(text);
    let body =
        text.split_once('\n').filter(|it| Heading::of(it.0).is_some_and(|it| it.says_example));
    body.map_or(&*text, |it| it.1).to_owned()
}

/// The examples in a text that has the page's headings. `None` if it does not start with one.
pub fn under_headings(text: &str) -> Option<Vec<Example>> {
    let text = cleaned(text);
    let mut lines = text
        .lines()
        .skip_while(|line| ["", "Example", "Examples", "예제"].contains(&line.trim()))
        .peekable();
    let mut heading = Heading::of(lines.next()?).filter(|it| it.is_input)?;
    let has_buttons = lines.peek().is_some_and(|line| BUTTONS.contains(&line.trim()));
    let (mut parts, mut is_over) = (vec![String::new()], false);
    for line in lines {
        let body = parts.last_mut()?;
        is_over |= !heading.is_input && !body.is_empty() && AFTERWARDS.contains(&line.trim());
        let is_before_the_data =
            line.trim().is_empty() || has_buttons && BUTTONS.contains(&line.trim());
        if Heading::of(line) == Some(heading.next()) {
            (heading, is_over) = (heading.next(), false);
            parts.push(String::new());
        } else if !(is_over || body.is_empty() && is_before_the_data) {
            body.extend([line, "\n"]);
        }
    }
    let example = |pair: &[String]| Example {
        input: cleaned(&pair[0]),
        answer: pair.get(1).map(|it| cleaned(it)),
    };
    (parts.len() > 1).then(|| parts.chunks(2).map(example).collect())
}

/// A text with headings, or an input and its answer with a divider between them, or just an input.
pub fn examples(text: &str) -> Result<Vec<Example>, Message> {
    if let Some(examples) = under_headings(text) {
        return Ok(examples);
    }
    let text = cleaned(text);
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    let parts = Vec::from_iter(
        lines.split(|line| line.trim() == DIVIDER).map(|part| one_part(&part.concat())),
    );
    match &parts[..] {
        [input] => Ok(vec![Example { input: input.clone(), answer: None }]),
        [input, answer] => Ok(vec![Example { input: input.clone(), answer: Some(answer.clone()) }]),
        _ => Err(message!("several-dividers", dividers = parts.len() - 1)),
    }
}

impl Example {
    /// A sentence after an answer that starts with none. Some pages explain an example there.
    pub fn likely_explanation(&self) -> Option<&str> {
        let is_a_sentence = |line: &&str| {
            line.split_whitespace().count() >= 4
                && line.trim_end().ends_with(['.', '。'])
                && line.contains(char::is_alphabetic)
        };
        let mut lines = self.answer.as_ref()?.lines();
        lines.next().filter(|first| !is_a_sentence(first)).and_then(|_| lines.find(is_a_sentence))
    }
}
