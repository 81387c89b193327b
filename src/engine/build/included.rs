//! The headers outside a submission that a build read. They are not known beforehand, so they
//! cannot be in its key; the entry lists them, and is used only while they are unchanged.

use std::path::Path;

use crate::system::{Digest, os};

/// GCC adds each file that it reads to the make rule in the file that this variable names.
pub const VARIABLE: &str = "SUNPRO_DEPENDENCIES";
pub const LIST: &str = "included.d";

/// A digest of the present state of the files that the build in `folder` read.
pub fn state(folder: &Path) -> String {
    let rules = std::fs::read(folder.join(LIST)).unwrap_or_default();
    let rules = String::from_utf8_lossy(&rules).replace("\\ ", "\0");
    let mut digest = Digest::default();
    for path in rules
        .split_whitespace()
        .filter(|word| Path::new(word).is_absolute())
        .map(|word| word.replace('\0', " "))
    {
        // Our own precompiled header may be evicted and made again without changing anything.
        let path = Path::new(&path);
        if let (Ok(data), false) = (
            path.metadata(),
            folder.ancestors().nth(2).is_some_and(|cache| path.starts_with(cache)),
        ) {
            digest
                .add(path.as_os_str().as_encoded_bytes())
                .add(format!("{:?}", os::change_stamp(&data)));
        }
    }
    digest.hex()
}
