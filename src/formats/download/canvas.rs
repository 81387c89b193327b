//! A download from Canvas: `name_USER_UPLOAD_file`.

use std::collections::BTreeSet;

use super::pattern::Pattern;
use super::sender::{Layout, Tops};

pub const LAYOUT: Layout = Layout {
    lms: "Canvas",
    has_own_numbers: true,
    recognises,
    sort: |top, problems| Ok(Pattern::of_lms(NAMES).sort(top, problems)),
};

const NAMES: &str = r"^(?P<name>.*?)(?P<late>_?(?i:late))?_(?P<id>\d+)_(?:(?P<upload>\d{2,})_(?P<file>.+)|(?:text|link)\.html)$";

fn recognises(top: &Tops) -> bool {
    let pattern = Pattern::of_lms(NAMES);
    let matches: Vec<_> = top.keys().filter_map(|name| pattern.regex.captures(name)).collect();
    let distinct = |field| {
        let values = matches.iter().filter_map(|found| found.name(field));
        values.map(|text| text.as_str()).collect::<BTreeSet<_>>().len()
    };
    // `hw_1_20240001_kim.c` has the shape of a Canvas name, but one "user" for the whole class.
    let one_user = distinct("id") < distinct("name") || distinct("id") == 1 && matches.len() > 4;
    pattern.fits_most(top) && !one_user
}
