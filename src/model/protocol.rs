//! What a checker's or an interactor's exit code and words mean, by each protocol.

use super::language::line_like;
use super::message::Message;
use super::{Credit, Protocol, Scores};

/// The files in which a Kattis program replies.
pub const JUDGE_MESSAGE: &str = "judgemessage.txt";
pub const TEAM_MESSAGE: &str = "teammessage.txt";
pub const SCORE: &str = "score.txt";
pub const MULTIPLIER: &str = "score_multiplier.txt";
pub const NEXT_PASS: &str = "nextpass.in";

/// What a program that ended by itself has left.
pub struct Said<'a> {
    pub code: i32,
    pub stdout: &'a str,
    pub stderr: &'a str,
    pub file: &'a dyn Fn(&str) -> Option<String>,
    /// The names of its own source files.
    pub sources: &'a [&'a str],
    /// The lines with which runtimes report a crash.
    pub crash: &'a [String],
}

#[derive(Debug, PartialEq)]
pub struct Reply {
    pub accepted: bool,
    pub credit: Option<Credit>,
    pub message: String,
}

/// A number as the program gave it.
enum Number {
    Share(f64),
    Points(f64),
}

/// The error says how the program broke the protocol.
pub fn decode(
    protocol: Protocol,
    scores: Scores,
    out_of: f64,
    said: &Said,
) -> Result<Reply, Message> {
    let (accepted, number, message) = match protocol {
        Protocol::Testlib => testlib(said)?,
        Protocol::Kattis => kattis(said, scores)?,
        Protocol::Cms => cms(said)?,
    };
    let reply =
        |accepted, credit| Ok(Reply { accepted, credit, message: message.trim().to_owned() });
    let share = |share: f64| {
        reply(share == 1.0, (share > 0.0 && share < 1.0).then_some(Credit::Share(share)))
    };
    let too_many = |points: f64, most: f64| message!("too-many-points", points, most);
    match (number, scores) {
        (None, Scores::Kattis { needed: true, .. }) if accepted => {
            Err(message!("score-not-written", score = SCORE))
        }
        (None, _) | (_, Scores::Ignored) => reply(accepted, None),
        (_, Scores::Refused) => Err(message!("score-not-wanted")),
        (Some(Number::Share(share)), _) if share > 1.0 => Err(message!("share-over-one", share)),
        (Some(Number::Share(_)), Scores::Kattis { most: None, .. }) => {
            Err(message!("multiplier-not-wanted", score = SCORE, multiplier = MULTIPLIER))
        }
        (Some(Number::Share(share)), Scores::Kattis { .. }) => {
            reply(true, Some(Credit::Share(share)))
        }
        (Some(Number::Share(part)), _) => share(part),
        (Some(Number::Points(points)), Scores::Kattis { most, .. }) => {
            match most.filter(|most| points > most * (1.0 + 1e-9)) {
                Some(most) => Err(too_many(points, most)),
                None => reply(true, Some(Credit::Points(points))),
            }
        }
        (Some(Number::Points(points)), Scores::Polygon { worth: 0.0 }) => reply(points > 0.0, None),
        (Some(Number::Points(points)), Scores::Polygon { worth }) if points > worth => {
            Err(too_many(points, worth))
        }
        (Some(Number::Points(points)), Scores::Polygon { worth }) => {
            reply(points == worth, Some(Credit::Points(points)))
        }
        (Some(Number::Points(points)), Scores::Shares) if points > out_of => {
            Err(message!("over-out-of", fault = too_many(points, out_of)))
        }
        (Some(Number::Points(points)), Scores::Shares) => share(points / out_of),
    }
}

type Decoded = Result<(bool, Option<Number>, String), Message>;

fn score(text: &str) -> Result<f64, Message> {
    let word = text.split_whitespace().next().unwrap_or_default();
    let number = word.parse().ok().filter(|number: &f64| (0.0..=1e15).contains(number));
    number.ok_or_else(|| {
        message!("score-not-a-number", text = word.chars().take(40).collect::<String>())
    })
}

fn testlib(said: &Said) -> Decoded {
    const OPENINGS: [&str; 6] = [
        "ok ",
        "wrong answer",
        "wrong output format",
        "unexpected eof",
        "points ",
        "partially correct (",
    ];
    // The first such line is the checker's own. A later one may quote the submission.
    let line =
        said.stderr.lines().find(|line| OPENINGS.iter().any(|opening| line.starts_with(opening)));
    let words = if said.stderr.trim().is_empty() { said.stdout } else { said.stderr }.trim();
    let message = ["ok ", "wrong answer "]
        .iter()
        .find_map(|opening| words.strip_prefix(opening))
        .unwrap_or(words)
        .to_owned();
    let after = |opening: &str| line?.strip_prefix(opening);
    // `_pc(N)` exits with N, so `_pc(0)` would pass for an acceptance.
    let percent =
        after("partially correct (").and_then(|rest| rest.split_once(')')?.0.parse::<u8>().ok());
    match (said.code, percent.map(i32::from)) {
        (code, Some(percent)) if code == percent || code == percent + 50 => {
            Ok((false, Some(Number::Share(f64::from(percent) / 100.0)), message))
        }
        (0, _) => Ok((true, None, message)),
        (1 | 2, _) if line.is_none() && is_crash(said) => Err(message!("checker-crashed")),
        (1 | 2 | 4 | 8, _) => Ok((false, None, message)),
        (7, _) => {
            let points = after("points ").unwrap_or(words);
            let number = match points.strip_prefix("points_info=") {
                Some(info) => score(info).or(Err(message!("quitpi-not-a-number")))?,
                None => score(points)?,
            };
            Ok((false, Some(Number::Points(number)), message))
        }
        (code @ (42 | 43), _) => Err(message!("kattis-exit-code", code)),
        (code, _) => Err(message!("checker-exit-code", code)),
    }
}

/// Many runtimes die with an exit code that testlib has for a wrong answer. A trace that
/// names none of the checker's files is one that it quotes.
fn is_crash(Said { stderr, sources, crash, .. }: &Said) -> bool {
    line_like(crash, stderr).is_some() && sources.iter().any(|name| stderr.contains(name))
}

fn kattis(said: &Said, scores: Scores) -> Decoded {
    let accepted = match said.code {
        42 => true,
        43 => false,
        code => return Err(message!("not-a-kattis-exit-code", code)),
    };
    let mut messages: Vec<_> = [JUDGE_MESSAGE, TEAM_MESSAGE]
        .into_iter()
        .filter_map(said.file)
        .map(|text| text.trim().to_owned())
        .collect();
    messages.retain(|message| !message.is_empty());
    messages.dedup();
    let message = if messages.is_empty() { said.stderr.to_owned() } else { messages.join("\n") };
    // Libraries for validators open these files whether or not they are used.
    let written = |name| {
        (said.file)(name).filter(|text| !text.trim().is_empty() && scores != Scores::Ignored)
    };
    let number = match (written(SCORE), written(MULTIPLIER)) {
        (None, None) => None,
        (Some(_), Some(_)) => {
            return Err(message!("two-scores", score = SCORE, multiplier = MULTIPLIER));
        }
        (Some(points), None) => Some(Number::Points(score(&points)?)),
        (None, Some(share)) => Some(Number::Share(score(&share)?)),
    };
    match number {
        Some(Number::Points(0.0) | Number::Share(0.0)) if !accepted => Ok((false, None, message)),
        Some(_) if !accepted => Err(message!("score-with-rejection")),
        number => Ok((accepted, number, message)),
    }
}

fn cms(said: &Said) -> Decoded {
    if said.code != 0 {
        return Err(message!("checker-exit-code", code = said.code));
    }
    Ok((false, Some(Number::Share(score(said.stdout)?)), said.stderr.to_owned()))
}

/// What a checker said. A CMS checker may name a stock phrase in place of words of its own.
pub fn phrase(protocol: Protocol, said: String) -> Message {
    match (protocol, said.as_str()) {
        (Protocol::Cms, "translate:success") => message!("cms-correct"),
        (Protocol::Cms, "translate:partial") => message!("cms-partly-correct"),
        (Protocol::Cms, "translate:wrong") => message!("cms-wrong"),
        _ => message!("checker-said", said),
    }
}
