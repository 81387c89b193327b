//! An answer that is a regular expression.

use regex_lite::{Regex, RegexBuilder};

use super::pieces::{Line, lines};
use super::prompts::{self, Results};
use crate::model::units::MIB;
use crate::model::{Comparison, Ignore, Message};

const LONGEST_PATTERN: usize = 64 * 1024;
/// A longer output matches no pattern.
const LONGEST_OUTPUT: usize = 16 * MIB as usize;
/// So many of a pattern's first lines are tried, to say which of them fails.
const LINES_TRIED: usize = 40;

/// The pattern that only `output` matches.
pub fn literal(output: &[u8]) -> Vec<u8> {
    regex_lite::escape(&String::from_utf8_lossy(output)).into()
}

pub fn check(pattern: &[u8]) -> Result<(), Message> {
    let pattern = joined(&Vec::from_iter(lines(&String::from_utf8_lossy(pattern))));
    compile(&pattern, r"\z", false).map(drop)
}

fn compile(pattern: &str, end: &str, ignores_case: bool) -> Result<Regex, Message> {
    if pattern.len() > LONGEST_PATTERN {
        return Err(message!("answer-pattern-too-long", most = LONGEST_PATTERN));
    }
    let build = |text: &str| {
        RegexBuilder::new(text).multi_line(true).case_insensitive(ignores_case).build()
    };
    // By itself first, since `a)(b` would pass between brackets.
    let built = build(pattern).and_then(|_| build(&format!(r"\A(?:{pattern}){end}")));
    built.map_err(|error| message!("bad-answer-pattern", error = error.to_string()))
}

/// Without blanks at the ends of lines, and without blank lines at the end.
fn joined(lines: &[Line]) -> String {
    Vec::from_iter(lines.iter().map(|line| line.text.trim_end())).join("\n").trim_end().to_owned()
}

pub fn first_difference(
    answer: &str,
    output: &str,
    how: Comparison,
) -> Result<Option<[usize; 2]>, Message> {
    let (rows, ignores_case) = (Vec::from_iter(lines(answer)), how.ignore.has(Ignore::Case));
    let whole = compile(&joined(&rows), r"\z", ignores_case)?;
    if output.len() > LONGEST_OUTPUT {
        return Ok(Some([answer.len(), 0]));
    }
    let mut printed = Vec::from_iter(lines(output));
    if whole.is_match(&joined(&printed)) {
        return Ok(None);
    }
    let stripped;
    if how.ignore.has(Ignore::Prompts) {
        stripped = Results::of(
            &[r"\s*", r"\s+", r"\s", r"\"]
                .iter()
                .fold(answer.to_owned(), |text, it| text.replace(it, "")),
        )
        .output_without(output);
        printed = lines(&stripped).map(prompts::after_prompts).collect();
        printed.retain(|line| !(line.follows_a_prompt && line.is_blank()));
        if whole.is_match(&joined(&printed)) {
            return Ok(None);
        }
    }
    let (text, mut found) = (joined(&printed), [0, printed.first().map_or(0, |line| line.offset)]);
    for count in 1..=rows.len().min(LINES_TRIED) {
        // A group may span lines, and then its start is no pattern.
        let Ok(start) = compile(&joined(&rows[..count]), "$", ignores_case) else { continue };
        let Some(matched) = start.find(&text) else { break };
        let next = printed.get(matched.as_str().matches('\n').count() + 1);
        found = [(rows.get(count), answer), (next, output)]
            .map(|(line, whole)| line.map_or(whole.len(), |line| line.offset));
    }
    Ok(Some(found))
}
