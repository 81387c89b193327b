//! What the class page's script says. It fills in the names in braces.

use serde_json::{Map, Value};

use crate::model::Verdict;
use crate::render::words;

/// By their codes. The names of verdicts and statuses are under those.
pub fn all() -> Map<String, Value> {
    let messages = [
        message!("page-shown", shown = "{shown}", all = "{all}"),
        message!("heading-input"),
        message!("page-ladder"),
        message!("page-fails-on"),
        message!("page-no-room-for-cases", cases = "{cases}"),
        message!("page-more", more = "{more}"),
        message!("page-none-similar"),
        message!("page-students"),
        message!("page-graded"),
        message!("page-median"),
        message!("page-full-marks"),
        message!("page-mean", most = "{most}"),
        message!("page-score-range", from = "{from}", to = "{to}"),
        message!("page-none-failed"),
        message!("page-verdict-on", verdict = "{verdict}", cases = "{cases}"),
        message!("page-and-more", first = "{first}", more = "{more}"),
        message!("page-none-failing-alike"),
        message!("page-none-identical"),
        message!("page-id"),
        message!("page-name"),
        message!("page-score"),
        message!("page-total"),
        message!("page-notes"),
    ];
    let statuses = ["graded", "missing", "unreadable", "ambiguous", "refused", "error"];
    let messages = messages.into_iter().map(|message| (message.code.to_string(), message));
    let statuses = statuses.map(|status| (status.to_owned(), message!("status-name", status)));
    let verdicts = Verdict::ALL.map(|verdict| (verdict.code().to_owned(), verdict.name()));
    messages
        .chain(statuses)
        .chain(verdicts)
        .map(|(code, message)| (code, words::raw(&message).into()))
        .collect()
}
