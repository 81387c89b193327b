//! Reads a file that describes a problem, as any editor may have saved it.

use std::path::Path;

use super::Error;
use crate::model::units::MIB;
use crate::system::{decode, files};

const MAX_BYTES: u64 = 16 * MIB;

pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let unreadable = |error| Error::unreadable(path, &error);
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(Error::new(path, message!("not-a-regular-file")));
    }
    let bytes = files::read_at_most(path, MAX_BYTES).map_err(unreadable)?;
    bytes.ok_or_else(|| Error::new(path, message!("file-too-large", most = MAX_BYTES)))
}

pub fn decode(path: &Path, bytes: &[u8]) -> Result<String, Error> {
    Some(decode::text(bytes, None).0)
        .filter(|text| !text.contains('\0'))
        .ok_or_else(|| Error::new(path, message!("not-text")))
}

pub fn text(path: &Path) -> Result<String, Error> {
    decode(path, &read(path)?)
}
