use proptest::prelude::*;

use super::*;
use crate::model::CaseRecord;

/// A group's points in thousandths, whether its cases share them, whether it requires the group
/// before it, and which of its cases pass.
type Plain = (u64, bool, bool, Vec<bool>);

fn record(groups: &[Plain]) -> Record {
    let mut record = Record::default();
    for (index, (thousandths, each, requires, passes)) in groups.iter().enumerate() {
        let names: Vec<_> = (0..passes.len()).map(|case| format!("{index}/{case}")).collect();
        record.cases.extend(names.iter().zip(passes).map(|(name, &passed)| {
            let verdict = if passed { Verdict::Accepted } else { Verdict::TimeLimit };
            CaseRecord::named(name, false, verdict, None)
        }));
        record.groups.push(Group {
            name: index.to_string(),
            micropoints: thousandths * 1000,
            scoring: if *each { Scoring::Each } else { Scoring::All },
            requires: Vec::from_iter(
                index.checked_sub(1).filter(|_| *requires).map(|before| before.to_string()),
            ),
            cases: names,
        });
    }
    record
}

/// In hundredths, by whole numbers alone: every count of cases divides 420.
fn plainly(groups: &[Plain]) -> u64 {
    let (mut sum, mut last_is_whole) = (0, true);
    for (thousandths, each, requires, passes) in groups {
        let (passed, count) =
            (passes.iter().filter(|&&passed| passed).count() as u64, passes.len() as u64);
        let is_open = !requires || last_is_whole;
        if is_open && (*each || passed == count) {
            sum += thousandths * 420 * passed / count;
        }
        last_is_whole = is_open && passed == count;
    }
    (sum + 2100) / 4200
}

fn hundredths(points: &Points) -> u64 {
    (points.rounded().value() * 100.0).round() as u64
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn groups_score_as_whole_number_arithmetic_does(
        groups in prop::collection::vec((0..50_000u64, any::<bool>(), any::<bool>(), prop::collection::vec(prop::bool::weighted(0.8), 1..=7)), 1..5)
    ) {
        let mut record = record(&groups);
        let Score { total, max, groups: parts, .. } = score(&record);
        let total = total.unwrap();
        prop_assert_eq!(hundredths(&total), plainly(&groups));
        prop_assert_eq!(hundredths(&max), (groups.iter().map(|group| group.0).sum::<u64>() + 5) / 10);
        prop_assert_eq!(&Points::sum(parts.iter().map(|part| &part.1)), &total);
        record.groups.reverse();
        record.cases.reverse();
        prop_assert_eq!(score(&record).total, Some(total));
    }

    #[test]
    fn without_groups_the_cases_share_a_hundred_points(passes in prop::collection::vec(any::<bool>(), 1..400)) {
        let (passed, count) = (passes.iter().filter(|&&passed| passed).count() as u64, passes.len() as u64);
        let mut record = Record { groups: Vec::new(), ..record(&[(0, true, false, passes)]) };
        prop_assert_eq!(hundredths(&score(&record).total.unwrap()), (passed * 20_000 + count) / (2 * count));
        record.cases[0].verdict = Verdict::JudgeError;
        prop_assert_eq!(score(&record).total, None);
    }
}
