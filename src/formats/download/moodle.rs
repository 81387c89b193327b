//! A download from Moodle: `name_PARTICIPANT_assignsubmission_file_`.

use super::pattern::Pattern;
use super::sender::Layout;

pub const LAYOUT: Layout = Layout {
    lms: "Moodle",
    has_own_numbers: true,
    recognises: |top| Pattern::of_lms(NAMES).fits_most(top),
    sort: |top, problems| Ok(Pattern::of_lms(NAMES).sort(top, problems)),
};

const NAMES: &str = r"^(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)$";
