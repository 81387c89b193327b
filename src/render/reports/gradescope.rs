//! Gradescope's `results.json`.

use std::io;

use serde_json::{Value, json};

use crate::model::score::score;
use crate::model::{Points, Report, Verdict, visible};
use crate::render::{View, detail, paint, words};

/// When students see the cases that are not samples. The first is the default.
pub const VISIBILITIES: [&str; 4] = ["after_published", "after_due_date", "visible", "hidden"];

pub fn render(report: &Report, visibility: &str) -> io::Result<Vec<u8>> {
    let (mut tests, mut output) = (Vec::new(), String::new());
    let scores: Vec<_> = report.records.iter().map(score).collect();
    for record in &report.records {
        output += &paint::plain(&detail::build(&record.build, &record.submission, View::PLAIN));
        let (passed, all) = (record.count(Verdict::Accepted), record.cases.len());
        output += &(say!("problem-passed", passed, all, problem = visible(&record.problem)) + "\n");
        output.extend(record.partial.then(|| say!("note-partial") + "\n"));
        tests.extend(record.cases.iter().map(|case| {
            // A program can echo a hidden input, so nothing that it wrote goes with that case.
            let shown = case.sample && case.verdict.is_failure() && record.build.failure.is_none();
            let body = shown.then(|| {
                paint::plain(&detail::failure(record.comparison, &case.for_student(), "", 100))
            });
            json!({
                "name": visible(format!("{}: {}", record.problem, case.name)),
                "status": if case.verdict == Verdict::Accepted { "passed" } else { "failed" },
                "output": body.unwrap_or(words::line(&case.verdict.name())),
                "output_format": "text",
                "visibility": if case.sample { "visible" } else { visibility },
            })
        }));
    }
    let totals: Option<Vec<_>> = scores.iter().map(|score| score.total.as_ref()).collect();
    // With no score at all, Gradescope reports a failed autograder and gives no zero.
    let document: Value = match totals {
        Some(totals) => {
            json!({ "score": Points::sum(totals).rounded(), "output": output, "output_format": "text", "stdout_visibility": "hidden", "tests": tests })
        }
        None => {
            let unbuilt = report
                .records
                .iter()
                .filter(|record| record.build.failure.is_some())
                .map(|record| words::line_or_blank(&record.message()));
            json!({ "output": format!("{}\n{}", say!("tell-your-instructor"), unbuilt.collect::<Vec<_>>().join("\n")), "output_format": "text" })
        }
    };
    Ok(serde_json::to_vec_pretty(&document)?)
}
