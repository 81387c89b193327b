//! Tells the prompts in a text from its results.

use std::collections::HashSet;
use std::ops::Range;

use super::pieces::{ERASED, Line, lines, number_length};

/// In bytes.
const LONGEST: usize = 300;
/// So many characters of a line tell which result it is.
const SHAPE: usize = 48;
const MARKS: [char; 9] = [':', '?', '>', '=', '：', '？', '→', '▶', '》'];
/// English asks with the first word of a sentence, and Korean with the last.
const OPENINGS: [&str; 5] = ["enter", "input", "please", "press", "type in"];
const ASKING: [&str; 9] =
    ["enter ", "input ", "please ", "press ", "type ", "입력", "하세요", "주세요", "십시오"];
/// With one of these, it tells and does not ask.
const REPLIES: [&str; 9] = [
    "invalid",
    "wrong",
    "error",
    "input is",
    "input was",
    "input must",
    "input has",
    "잘못",
    "안녕",
];
const ENDINGS: [&str; 3] = ["세요", "시오", "하라"];

pub fn after_prompts(line: Line<'_>) -> Line<'_> {
    let follows_a_prompt = line.text.starts_with(ERASED);
    Line { follows_a_prompt, ..if follows_a_prompt { line.without_indent() } else { line } }
}

/// In an answer, any text may be a result, so only what plainly asks for input is left out.
pub fn answer_without(answer: &str) -> String {
    let (mut kept, mut is_first) = (answer.to_owned(), true);
    for line in lines(answer).filter(|line| !line.is_blank()) {
        let mut start = 0;
        while let Some(end) = prompt_end(line.text, start) {
            let prompt = &line.text[start..end];
            // A sentence such as "Please enter a positive number." can be the reply to an input.
            let is_sentence = !prompt.ends_with(MARKS) && end == line.text.trim_end().len();
            if !plainly_asks(prompt) || is_sentence && !(is_first && is_a_request(prompt)) {
                break;
            }
            start = end;
        }
        let is_all = is_first
            && is_a_request(&line.text[start..])
            && !line.text[start..].contains(MARKS)
            && !line.text.trim_end().ends_with(|c: char| c.is_ascii_digit());
        let end = if is_all { line.text.len() } else { start };
        erase(&mut kept, line.offset..line.offset + end);
        erase_later_prompts(&mut kept, line.after(end));
        is_first &= line.after(end).is_blank();
    }
    if kept.trim().is_empty() { answer.to_owned() } else { kept }
}

/// What an answer's results look like.
pub struct Results {
    lines: HashSet<String>,
    /// Such as `Sum =`.
    labels: HashSet<String>,
}

impl Results {
    pub fn of(answer: &str) -> Self {
        let labels = lines(answer).flat_map(|line| line.text.split_inclusive(MARKS).next());
        Self {
            lines: lines(answer).map(|line| shape(line.text)).filter(|it| !it.is_empty()).collect(),
            labels: labels.filter(|label| label.ends_with(MARKS)).map(shape).collect(),
        }
    }

    pub fn output_without(&self, output: &str) -> String {
        let mut kept = output.to_owned();
        for line in lines(output) {
            let start = self.result_start(line.text);
            erase(&mut kept, line.offset..line.offset + start);
            erase_later_prompts(&mut kept, line.after(start));
        }
        kept
    }

    fn is_one(&self, text: &str) -> bool {
        self.lines.contains(&shape(text))
    }

    /// How much of the start of `line` is prompts.
    fn result_start(&self, line: &str) -> usize {
        let (mut start, mut last_label) = (0, None);
        while !self.is_one(&line[start..]) {
            let end = prompt_end(line, start).filter(|&end| !self.hides_one(&line[start..end]));
            let Some(end) = end else {
                return last_label.unwrap_or_else(|| start + self.unmarked(&line[start..]));
            };
            if let Some(length) = Some(self.unmarked(&line[start..])).filter(|&it| {
                it > 0
                    && line
                        .get(start + it..end)
                        .is_some_and(|label| label.contains(char::is_alphabetic))
            }) {
                return start + length;
            }
            let (after, is_label) =
                (line[end..].trim_start(), self.labels.contains(&shape(&line[start..end])));
            if is_label && after.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()) {
                return start;
            }
            // A lone `>` can be a result, and a prompt has a space after it.
            if end == line.len() && !line[start..].contains(char::is_alphabetic) {
                break;
            }
            last_label = (is_label && !after.is_empty()).then_some(start).or(last_label);
            start = end;
        }
        start
    }

    /// Whether it starts like a result that has words and a number.
    fn hides_one(&self, prompt: &str) -> bool {
        let mut ends =
            prompt.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| &prompt[..=at]);
        ends.any(|start| start.contains(char::is_alphabetic) && self.is_one(start))
    }

    /// The length of a prompt like `Enter n` that has no mark at its end. Only a result with a
    /// number can be told from it on the same line.
    fn unmarked(&self, text: &str) -> usize {
        if !asks(start_of(text)) || starts_with_a_number(text) {
            return 0;
        }
        let head = start_of(text);
        let before_numbers = &head[..head.find(|c: char| c.is_ascii_digit()).unwrap_or(0)];
        let places = before_numbers.char_indices().map(|it| it.0).chain([before_numbers.len()]);
        let mut places = places.filter(|&at| {
            let starts_a_result = text[at..].starts_with(|c: char| c.is_alphanumeric() || c == '-');
            starts_a_result && asks(&text[..at])
        });
        let is_whole = text.len() <= LONGEST && !text.contains(MARKS);
        places.find(|&at| self.is_one(&text[at..])).unwrap_or(if is_whole { text.len() } else { 0 })
    }
}

/// Where the prompt that starts at `start` would end.
fn prompt_end(line: &str, start: usize) -> Option<usize> {
    let text = start_of(&line[start..]);
    if starts_with_a_number(text) {
        return None;
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let end = text.char_indices().map(|(at, c)| at + c.len_utf8()).find(|&end| {
        let (before, after) = text.split_at(end);
        let Some(words) = before.strip_suffix(MARKS) else {
            let ends_a_sentence = before.ends_with(['.', '!'])
                && !after.starts_with(char::is_alphanumeric)
                || ENDINGS.iter().any(|ending| before.ends_with(ending));
            return ends_a_sentence && before.rfind('(') <= before.rfind(')') && asks(before);
        };
        // As in `12:30`, and in `Enter n (n > 0):`.
        let is_inside = words.ends_with(is_digit) && after.starts_with(is_digit) && !asks(words)
            || words.rfind(['(', '[']) > words.rfind([')', ']']);
        !is_inside
    })?;
    let closing = |c: char| MARKS.contains(&c) || c == ' ' || c == '!' || c == '.';
    let rest = &text[end..];
    let mut marks = rest[..rest.find(|c| !closing(c)).unwrap_or(rest.len())].trim_end();
    // What follows a space may be the result, as in `Enter two numbers: >`, and so may `.5`.
    if rest[marks.len()..].starts_with(is_digit) {
        marks = marks.strip_suffix('.').unwrap_or(marks).trim_end();
    } else if marks.len() == line[start + end..].trim_end().len() && text[..end].ends_with(MARKS) {
        marks = marks.split(' ').next().unwrap_or_default();
    }
    Some(start + end + marks.len())
}

/// A program that ends a result without a line feed has its next prompt on the same line.
fn erase_later_prompts(kept: &mut String, line: Line) {
    let mut passed = 1;
    for (at, _) in line.text.match_indices(['E', 'I', 'P', '계']) {
        let text = &line.text[at..];
        let is_a_pause = ["Press ", "계속하려면 "].iter().any(|it| text.starts_with(it))
            && text.len() <= LONGEST;
        if at >= passed && (is_a_pause || opens_a_request(text) && asks(start_of(text))) {
            let end = prompt_end(text, 0).filter(|&end| text[..end].ends_with(MARKS));
            passed = at + end.unwrap_or(if is_a_pause { text.len() } else { 0 });
            erase(kept, line.offset + at..line.offset + passed);
        }
    }
}

fn erase(text: &mut String, part: Range<usize>) {
    text.replace_range(part.clone(), &ERASED.to_string().repeat(part.len()));
}

fn start_of(text: &str) -> &str {
    &text[..crate::model::text::char_start(text.as_bytes(), LONGEST)]
}

/// `1st number:` and `3개의 정수:` do not.
fn starts_with_a_number(text: &str) -> bool {
    let text = text.trim_start();
    let length = (!text.is_empty()).then(|| number_length(text, 0, true)).flatten();
    length
        .is_some_and(|it| !text[it..].starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase()))
}

fn asks(text: &str) -> bool {
    let text = text.to_lowercase() + " ";
    let is_a_word = |(at, _)| !text[..at].ends_with(|c: char| c.is_ascii_alphabetic());
    let is_a_reply = REPLIES.iter().any(|it| text.contains(it));
    ASKING.iter().any(|word| text.match_indices(word).any(is_a_word)) && !is_a_reply
}

fn opens_a_request(text: &str) -> bool {
    OPENINGS.iter().any(|word| {
        text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
            && text[word.len()..].starts_with(' ')
    })
}

fn plainly_asks(text: &str) -> bool {
    let words = text.trim().trim_end_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let is_a_question =
        text.ends_with('?') && ["how many", "what is your"].iter().any(|it| words.starts_with(it));
    let ends_in_korean = words.ends_with("입력")
        || words.contains("입력") && ENDINGS.iter().any(|it| words.contains(it));
    text.len() <= LONGEST
        && (is_a_question || asks(text) && (opens_a_request(text.trim_start()) || ends_in_korean))
}

/// For a whole line with no mark. One that starts with "Please" is as often a complaint.
fn is_a_request(text: &str) -> bool {
    plainly_asks(text) && !text.trim_start().to_lowercase().starts_with("please")
}

/// The start of `text` in lower case and without spaces or marks, with `0` for each number.
fn shape(text: &str) -> String {
    let (mut shape, mut at, text) = (String::new(), 0, start_of(text.trim_start()));
    while let Some(c) = text[at..].chars().next().filter(|_| shape.len() < SHAPE) {
        let number = number_length(text, at, true);
        at += number.unwrap_or(c.len_utf8());
        match number {
            Some(_) if shape.ends_with('0') => {}
            Some(_) => shape.push('0'),
            None if shape.is_empty() && MARKS.contains(&c) => shape.push(c),
            None => shape.extend(c.to_lowercase().filter(|c| c.is_alphabetic())),
        }
    }
    if shape.is_empty() { text.trim_end().to_owned() } else { shape }
}
