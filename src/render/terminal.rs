//! The report that a person reads: per problem a table, the failures, and a summary.

use std::fmt::Write;

use super::paint::{BAD, BOLD, DIM, GOOD, NOTICE, columns, paint, width};
use super::{Verbosity, View, detail, summary, table, words};
use crate::engine::Prepared;
use crate::model::score::{is_partial, score};
use crate::model::{Record, Report, Verdict, visible};

/// `problems` pairs each problem with how many of the report's records, in order, are of it.
pub fn render(report: &Report, problems: &[(&Prepared, usize)], view: View) -> String {
    let mut parts = Vec::new();
    let mut rest = &report.records[..];
    for &(problem, count) in problems {
        let records;
        (records, rest) = rest.split_at(count);
        let mut text = String::new();
        if view.verbosity > Verbosity::Quiet {
            let _ = writeln!(text, "{}\n{}", heading(&problem.id, &problem.title), rules(records));
            if records.iter().any(|record| record.build.failure.is_none()) {
                let _ = writeln!(
                    text,
                    "{}",
                    table::render(records, view.verbosity < Verbosity::Verbose, view.columns)
                );
            }
            text += &failures(records, view);
            text += &groups(records);
        } else if problems.len() > 1 {
            let _ = writeln!(text, "{}", heading(&problem.id, &problem.title));
        }
        let verdicts = records.iter().map(|record| width(&summary::verdict(record))).max();
        let names = records.iter().map(|record| width(&visible(&record.submission))).max();
        for record in records {
            let _ = writeln!(
                text,
                "{}",
                summary::line(record, [verdicts.unwrap_or(0), names.unwrap_or(0).min(40)])
            );
        }
        parts.push(text);
    }
    if report.records.len() > 1 {
        parts.push(total(report));
    }
    parts.join(if view.verbosity > Verbosity::Quiet { "\n" } else { "" })
}

pub fn heading(id: &str, title: &Option<String>) -> String {
    let title = title.as_ref().map(|title| format!("  {}", visible(title)));
    paint(BOLD, visible(id)) + &title.unwrap_or_default()
}

/// One line if the same rules held for all, else one each; then any notes on the sources.
fn rules(records: &[Record]) -> String {
    let rules: Vec<_> = records.iter().map(summary::rules).collect();
    let mut lines = vec![rules[0].clone()];
    if rules.iter().any(|other| *other != rules[0]) {
        lines = records
            .iter()
            .zip(&rules)
            .map(|(record, rules)| format!("{}: {rules}", visible(&record.submission)))
            .collect();
    }
    lines.extend(
        records
            .iter()
            .flat_map(|record| &record.build.notes)
            .map(|note| say!("labelled-note", note = words::line(note))),
    );
    lines.iter().map(|line| paint(DIM, line) + "\n").collect()
}

fn failures(records: &[Record], view: View) -> String {
    let wanted = match (view.verbosity, records.len()) {
        (Verbosity::Verbose, _) => usize::MAX,
        (_, 1) => 2,
        _ => 1,
    };
    let (mut text, mut unshown) = (String::new(), 0);
    for record in records {
        let build = detail::build(&record.build, &record.submission, view);
        if !build.is_empty() {
            let _ = writeln!(text, "{build}");
        }
        if record.build.failure.is_some() {
            continue;
        }
        let shown = detail::worth_showing(record, wanted);
        unshown +=
            record.cases.iter().filter(|case| case.verdict.is_failure()).count() - shown.len();
        let whose = if records.len() > 1 { record.submission.as_str() } else { "" };
        for case in record.cases.iter().filter(|it| it.stderr.is_some() && !it.verdict.is_failure())
        {
            let name = paint(BOLD, visible(format!("{} {whose}", case.name).trim_end()));
            let _ = writeln!(
                text,
                "{} {name}\n{}",
                crate::render::paint::verdict(case.verdict, 0),
                detail::whole_stderr(case)
            );
        }
        for case in shown {
            let _ = writeln!(
                text,
                "{}",
                detail::failure(record.comparison, case, whose, view.text_columns())
            );
        }
    }
    if unshown > 0 {
        let more = say!("more-failures", more_failures = unshown);
        let _ = writeln!(text, "{}\n", paint(DIM, say!("more-failures-hidden", more)));
    }
    text
}

/// Each group's points, for a submission that is judged by itself.
fn groups(records: &[Record]) -> String {
    let [record] = records else { return String::new() };
    let score = score(record);
    if score.groups.len() < 2
        || score.total.is_none()
        || record.partial
        || record.build.failure.is_some()
    {
        return String::new();
    }
    let rows = score.groups.iter().map(|(name, earned, possible)| {
        let points = if possible.approximate() == 0.0 {
            earned.to_string()
        } else {
            format!("{earned}/{possible}")
        };
        vec![
            visible(name),
            paint(
                if earned.approximate() < possible.approximate() { NOTICE } else { GOOD },
                points,
            ),
        ]
    });
    let heading =
        [say!("heading-group"), say!("heading-points")].map(|word| paint(DIM, word)).to_vec();
    columns(&std::iter::once(heading).chain(rows).collect::<Vec<_>>()) + "\n"
}

fn total(report: &Report) -> String {
    let all = report.records.len();
    let count = |wanted: Verdict| report.records.iter().filter(|r| r.verdict() == wanted).count();
    let (passed, unjudged) = (
        count(Verdict::Accepted)
            - report.records.iter().filter(|record| is_partial(record)).count(),
        count(Verdict::JudgeError),
    );
    let mut line = say!("submissions-passed", passed, all);
    if report.interrupted() {
        return paint(NOTICE.bold(), say!("interrupted-total", line)) + "\n";
    }
    if unjudged > 0 {
        line = say!("some-unjudged", line, unjudged);
    }
    paint(if passed == all { GOOD } else { BAD }.bold(), line) + "\n"
}
