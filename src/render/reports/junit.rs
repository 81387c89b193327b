//! JUnit XML: a suite per submission and problem, and a test per case.

use std::io;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use crate::model::{CaseRecord, Record, Report, Verdict, visible};
use crate::render::{View, detail, paint, words};

pub fn render(report: &Report) -> io::Result<Vec<u8>> {
    let mut xml = quick_junit::Report::new("grader");
    for record in &report.records {
        let mut suite =
            TestSuite::new(visible(format!("{}: {}", record.problem, record.submission)));
        suite.add_property(("sandbox", record.sandbox.unwrap_or(report.sandbox()).name));
        suite.add_test_cases(record.cases.iter().map(|case| test_case(record, case)));
        suite
            .set_time(record.cases.iter().flat_map(|case| case.usage).map(|usage| usage.cpu).sum());
        xml.add_test_suite(suite);
    }
    let mut bytes = Vec::new();
    xml.serialize(&mut bytes).map_err(io::Error::other)?;
    Ok(bytes)
}

fn test_case(record: &Record, case: &CaseRecord) -> TestCase {
    let mut status = match case.verdict {
        Verdict::Accepted => TestCaseStatus::success(),
        // An unfinished run must not look green.
        Verdict::Skipped if !record.interrupted => TestCaseStatus::skipped(),
        Verdict::Skipped | Verdict::JudgeError => {
            TestCaseStatus::non_success(NonSuccessKind::Error)
        }
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    status.set_type(case.verdict.code()).set_message(format!(
        "{}: {}",
        case.verdict,
        words::line_or_blank(&case.message)
    ));
    if case.verdict.is_failure() {
        // GitLab shows only the body, so it repeats the message.
        let body = match record.build.failure {
            Some(_) if std::ptr::eq(case, &record.cases[0]) => {
                detail::build(&record.build, &record.submission, View::PLAIN)
            }
            _ => detail::failure(record.comparison, case, "", View::PLAIN.text_columns()),
        };
        status.set_description(paint::plain(&body));
    }
    let mut test = TestCase::new(visible(&case.name), status);
    // Jenkins splits a class name at its last dot, which would turn `a.cpp` into `cpp`.
    let class = [&record.problem, &record.submission].map(|name| visible(name).replace('.', "_"));
    test.set_classname(class.join(".")).set_time(case.usage.unwrap_or_default().cpu);
    test
}
