//! ZIP archives: their names as people wrote them, and unpacking that stays inside a folder.

use std::fs::{self, File};
use std::io::{self, Read, Seek};

use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::decode::{self, Stated};
use crate::model::{Message, reason};
use crate::system::RealPath;
use crate::system::os;

const MAX_ENTRIES: usize = 250_000;
const MAX_GIB: u64 = 16;

pub fn names(archive: &mut ZipArchive<impl Read + Seek>, stated: Stated) -> Vec<String> {
    let raw = (0..archive.len()).map(|index| {
        archive.by_index_raw(index).map(|entry| entry.name_raw().to_vec()).unwrap_or_default()
    });
    let (names, _) = decode::pieces(Vec::from_iter(raw).iter().map(Vec::as_slice), stated);
    names.iter().map(|name| name.replace('\\', "/").nfc().collect()).collect()
}

/// Unpacks the archive at `path` into the empty folder `top`. The error is what is wrong with it.
pub fn unpack(path: &Path, top: &Path) -> Result<(), Message> {
    let file = File::open(path).map_err(|error| reason(&error))?;
    let mut archive = ZipArchive::new(io::BufReader::new(file))
        .map_err(|error| message!("zip-unreadable", error = error.to_string()))?;
    let too_large = || message!("zip-too-large", most = MAX_GIB, max_entries = MAX_ENTRIES);
    let mut room = MAX_GIB << 30;
    if archive.len() > MAX_ENTRIES
        || archive.decompressed_size().is_some_and(|size| size > room.into())
    {
        return Err(too_large());
    }
    let mut links = Vec::new();
    for (index, name) in names(&mut archive, None).into_iter().enumerate() {
        if name.split('/').any(|part| part == "..") {
            return Err(message!("zip-leaves-folder", name));
        } else if !os::can_store(&name) {
            return Err(message!("name-not-for-windows", name));
        }
        let place = top.join(name.trim_start_matches('/'));
        let mut unpack_one = || -> io::Result<u64> {
            let mut entry = archive.by_index(index)?;
            if name.ends_with('/') {
                return fs::create_dir_all(&place).map(|()| 0);
            }
            fs::create_dir_all(place.parent().unwrap_or(top))?;
            if entry.is_symlink() {
                let mut target = String::new();
                entry.take(4096).read_to_string(&mut target)?;
                links.push((name.clone(), place.clone(), target));
                return Ok(0);
            }
            let mut file = File::create_new(&place)?;
            let runs = entry.unix_mode().is_some_and(|mode| mode & 0o111 != 0);
            os::mark_executable(&file, runs)?;
            // The length that an archive states may be a lie.
            io::copy(&mut entry.by_ref().take(room + 1), &mut file)
        };
        let length = unpack_one()
            .map_err(|error| message!("zip-not-unpacked", name, reason = reason(&error)))?;
        room = room.checked_sub(length).ok_or_else(too_large)?;
    }
    // Made last, when every folder is a real one, so that nothing is written through a link.
    // Where a link is made as a copy, one that leads to another must wait for that.
    let mut waiting = Vec::from_iter(&links);
    while let Some((name, place, target)) = waiting.pop() {
        let count = waiting.len();
        waiting.retain(|(_, place, target)| os::link(target, place, top).is_err());
        match os::link(target, place, top) {
            Err(_) if waiting.len() < count => {
                waiting.extend(links.iter().find(|it| it.1 == *place))
            }
            made => {
                made.map_err(|error| message!("zip-not-unpacked", name, reason = reason(&error)))?
            }
        }
    }
    let real_top = top.real().map_err(|error| reason(&error))?;
    match links.iter().find(|link| link.1.real().is_ok_and(|real| !real.starts_with(&real_top))) {
        Some((name, ..)) => Err(message!("zip-link-leaves", name)),
        None => Ok(()),
    }
}
