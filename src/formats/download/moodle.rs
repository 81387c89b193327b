//! A download from Moodle: `name_PARTICIPANT_assignsubmission_file_`.

use super::pattern::Pattern;
use super::sender::{Layout, Numbering};

pub const LAYOUT: Layout = Layout {
    lms: "Moodle",
    numbering: Numbering::OfParticipants,
    recognises: |top| Pattern::of_lms(NAMES).fits_most(top),
    sort: |top, _| Ok(Pattern::of_lms(NAMES).sort(top)),
};

/// A team's entry has the group's name and number. The default group has no number.
const NAMES: &str = r"^(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)$";
