//! A download from Blackboard: `title_USER_attempt_TIME_file`.

use super::pattern::Pattern;
use super::sender::{Layout, Numbering, Sender};

pub const LAYOUT: Layout = Layout {
    lms: "Blackboard",
    numbering: Numbering::None,
    recognises: |top| Pattern::of_lms(NAMES).fits_most(top),
    sort: |top, _| {
        let mut sorted = Pattern::of_lms(NAMES).sort(top);
        drop_assignment_title(&mut sorted.senders);
        for sender in &mut sorted.senders {
            let (date, time) = sender.attempt.split_at("2026-03-10".len());
            sender.arrival.submitted = format!("{date} {}", time[1..].replace('-', ":"));
        }
        Ok(sorted)
    },
};

const NAMES: &str = r"^(?P<id>.+?)_(?:attempt|시도|확인)_(?P<attempt>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|(?P<receipt>\.txt))$";

/// Blackboard puts the title before the user name, and either may hold a `_`.
fn drop_assignment_title(senders: &mut [Sender]) {
    let ids: Vec<_> = senders.iter().map(|sender| sender.id.clone()).collect();
    let Some(first) = ids.first() else { return };
    let shared = first
        .match_indices('_')
        .map(|(at, _)| at + 1)
        .rfind(|&end| ids.iter().all(|id| id.starts_with(&first[..end])));
    for sender in senders {
        sender.titled_id = Some(sender.id.clone());
        sender.id.drain(..shared.unwrap_or(0));
    }
}
