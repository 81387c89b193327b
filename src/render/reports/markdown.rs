//! GitHub-flavoured Markdown, small enough for a job summary.

use std::fmt::Write;

use crate::model::score::score;
use crate::model::{Record, Report, Usage, Verdict, units, visible};
use crate::render::{View, detail, paint, summary, table, words};

/// GitHub drops a whole job summary that is over 1 MiB.
const BUDGET: usize = 900 * 1024;
const ROWS: usize = 200;

pub fn render(report: &Report) -> String {
    let mut page = format!("# {}\n\n", say!("markdown-title"));
    if report.interrupted() {
        page += &format!("**{}**\n\n", say!("markdown-interrupted"));
    }
    page += &say!("markdown-results");
    page += "\n|---|---|---|--:|--:|\n";
    for record in &report.records {
        let score = score(record);
        let _ = writeln!(
            page,
            "| {} | {} | {} | {}/{} | {} |",
            text(&record.problem),
            text(&record.submission),
            badge(record.verdict()),
            record.count(Verdict::Accepted),
            record.cases.len(),
            score.total.map_or(String::new(), |total| format!(
                "{total}/{}{}",
                score.max,
                summary::partial_mark(record)
            )),
        );
    }
    let _ = writeln!(page, "\n{}", say!("markdown-sandbox", name = report.sandbox().name));
    for (index, record) in report.records.iter().enumerate() {
        let section = section(record);
        if page.len() + section.len() > BUDGET {
            let rest = say!("markdown-left-out", submissions = report.records.len() - index);
            let _ = writeln!(page, "\n{rest}");
            break;
        }
        page += &section;
    }
    page
}

fn section(record: &Record) -> String {
    let mut part = format!("\n## {}: {}\n\n", text(&record.problem), text(&record.submission));
    let _ = writeln!(part, "{}\n", text(&summary::rules(record)));
    if record.build.failure.is_some() {
        return part + &fenced(&detail::build(&record.build, &record.submission, View::PLAIN));
    }
    part += &say!("markdown-cases");
    part += "\n|---|---|--:|--:|---|\n";
    let rows = table::rows(std::slice::from_ref(record), true);
    for row in rows.iter().take(ROWS) {
        let cases = &record.cases[row.clone()];
        let usage = Usage::peak(cases);
        let _ = writeln!(
            part,
            "| {} | {} | {} | {} | {} |",
            text(&table::label(cases)),
            badge(cases[0].verdict),
            usage.map(|usage| units::time(usage.cpu)).unwrap_or_default(),
            usage.map(|usage| units::memory(usage.memory)).unwrap_or_default(),
            text(&words::line_or_blank(if cases.len() == 1 { &cases[0].message } else { &None })),
        );
    }
    if let Some(row) = rows.get(ROWS) {
        let _ = writeln!(
            part,
            "\n{}",
            say!("markdown-more-cases", more_cases = record.cases.len() - row.start)
        );
    }
    for case in detail::worth_showing(record, 3) {
        part += &fenced(&detail::failure(record.comparison, case, "", View::PLAIN.text_columns()));
    }
    part
}

fn fenced(painted: &str) -> String {
    let body = paint::plain(painted);
    let longest_run = body.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("\n{fence}text\n{body}{fence}\n")
}

fn badge(verdict: Verdict) -> String {
    match verdict {
        Verdict::Accepted => format!("✅ {verdict}"),
        Verdict::Skipped => verdict.to_string(),
        _ => format!("❌ **{verdict}**"),
    }
}

/// Text that cannot become markup, HTML, a mention or a new cell.
fn text(value: &str) -> String {
    let mut escaped = String::new();
    for c in visible(value).chars() {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '!' | '$' | '@' => {
                escaped.extend(['\\', c])
            }
            _ => escaped.push(c),
        }
    }
    escaped.replace("://", "\\://").replace("www.", "www\\.")
}
