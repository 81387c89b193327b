use proptest::prelude::*;

use super::*;
use crate::model::Verdict;

const STORED: &str = include_str!("../../../tests/stored/results-1.jsonl");

fn result(work: u8, case: u8, verdict: Verdict, message: &str) -> LogLine {
    let fields = serde_json::json!({
        "work": work.to_string(), "case": case.to_string(), "verdict": verdict,
        "cpu_us": 1, "wall_us": 1, "memory": 1, "message": message,
    });
    LogLine::Case(serde_json::from_value(fields).unwrap())
}

fn known(results: &Results) -> Vec<(String, String, Verdict, String)> {
    let keys = (0..2)
        .flat_map(|work: u8| (0..3).map(move |case: u8| (work.to_string(), case.to_string())));
    let known = keys.filter_map(|(work, case)| {
        let result = results.judged.result(&work, &case).unwrap()?;
        Some((work, case, result.verdict, result.message))
    });
    known.collect()
}

#[test]
fn a_stored_log_cut_anywhere_gives_no_verdict_that_the_whole_does_not() {
    let (whole, _) = Results::read(STORED.as_bytes()).unwrap();
    let class = whole.class.as_ref().unwrap();
    let all = |results: &Results| {
        Vec::from_iter(
            class.students.iter().flat_map(|it| records(&results.judged, class, it).unwrap()),
        )
    };
    let true_records = all(&whole);
    for cut in 0..=STORED.len() {
        let (part, _) = Results::read(&STORED.as_bytes()[..cut]).unwrap();
        for (record, truth) in all(&part).iter().zip(&true_records) {
            assert!(record.interrupted || record.verdict() == truth.verdict(), "cut at {cut}");
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(12))]

    #[test]
    fn a_log_cut_at_any_byte_keeps_each_whole_line_and_can_be_carried_on(
        written in prop::collection::vec((0..2u8, 0..3u8, prop::sample::select(vec![Verdict::Accepted, Verdict::WrongAnswer]), "[a한\"\n}]{0,4}"), 1..6)
    ) {
        let lines = || written.iter().map(|(work, case, verdict, message)| result(*work, *case, *verdict, message));
        let folder = tempfile::tempdir().unwrap();
        let (folder, path) = (folder.path(), folder.path().join(FILE));
        let mut log = Log::open(folder, true).unwrap();
        // Each line's end, without its line feed, and what is known by then.
        let mut stages = vec![(0, Vec::new())];
        for line in lines() {
            log.append(line).unwrap();
            stages.push((path.metadata().unwrap().len() as usize - 1, known(&log.results)));
        }
        drop(log);
        let bytes = std::fs::read(&path).unwrap();
        for cut in 0..=bytes.len() {
            std::fs::remove_file(&path).and_then(|()| std::fs::write(&path, &bytes[..cut])).unwrap();
            let mut log = Log::open(folder, true).unwrap();
            let done = stages.iter().rposition(|stage| stage.0 <= cut).unwrap();
            prop_assert_eq!(&known(&log.results), &stages[done].1, "cut at {}", cut);
            lines().skip(done).for_each(|line| log.append(line).unwrap());
            prop_assert_eq!(&known(&Results::load(folder).unwrap()), &stages[written.len()].1, "cut at {}", cut);
        }
    }
}
