//! A precompiled header for g++.
//!
//! It is found by `-I`, and so used only where GCC itself can tell that it changes nothing. A plain
//! header beside it passes every other include on to the real one. GCC uses none after a `#pragma`,
//! so for a source that opens with some, those very lines are precompiled along and forced in.

use std::ffi::OsString;
use std::sync::Arc;

use super::cache::{CacheEntry, Draft};
use super::shared_work::{self, When};
use super::site::{BuildSite, key_for};
use super::toolchain::Toolchain;
use crate::engine::sources::layout::Sources;

/// What beginners include in place of the header that has everything.
const BEGINNERS: &str = "iostream";
const OPENING: &str = "opening.h";

pub struct Header {
    pub flags: [OsString; 2],
    pub entry: Arc<CacheEntry>,
    pub is_forced: bool,
}

pub fn precompiled(
    site: &BuildSite,
    usual: &str,
    sources: &Sources,
    toolchain: &Toolchain,
    flags: &[OsString],
) -> Option<Header> {
    let mentions = |header: &str| sources.files.iter().any(|file| file.text.contains(header));
    let opens_with =
        |header| sources.files.iter().find_map(|file| pragmas_before(&file.text, header));
    let header = if mentions(usual) { usual } else { opens_with(BEGINNERS).map(|_| BEGINNERS)? };
    let may_be_forced = matches!(&sources.files[..], [file] if !could_tell(&file.text));
    let pragmas = opens_with(header).filter(|_| may_be_forced).unwrap_or_default();
    let (is_forced, mut key) = (!pragmas.is_empty(), key_for(site, "header", toolchain));
    flags
        .iter()
        .fold(key.add(format!("{pragmas}{header}")), |key, flag| key.add(flag.as_encoded_bytes()));
    let make = |draft: &Draft| {
        let made = format!("{OPENING}.gch");
        draft.write(OPENING, format!("{pragmas}#include <{header}>\n"))?;
        let mut argv = vec![toolchain.tools[0].0.clone().into()];
        argv.extend_from_slice(flags);
        argv.extend(["-x", "c++-header", OPENING, "-o", &made].map(OsString::from));
        shared_work::run_in(site, draft, (&sources.language, toolchain), argv, Vec::new())?;
        if !is_forced {
            draft
                .write(header, format!("#pragma GCC system_header\n#include_next <{header}>\n"))?;
            std::fs::rename(draft.files.join(made), draft.files.join(format!("{header}.gch")))?;
            std::fs::remove_file(draft.files.join(OPENING))?;
        }
        Ok(())
    };
    let entry = shared_work::get(site, key, When::Repeatedly, make)?;
    let flags = match is_forced {
        true => ["-include".into(), entry.files.join(OPENING).into()],
        false => ["-I".into(), entry.files.clone().into()],
    };
    Some(Header { flags, entry, is_forced })
}

/// After a precompiled `#pragma`, macros such as `__AVX2__` are defined, which after an ordinary one
/// they may not be. A source could notice that by naming one, or through a further header.
fn could_tell(source: &str) -> bool {
    let names_one = |(at, _): (usize, &str)| {
        let name = &source[at + 2..];
        name.starts_with(|c: char| c.is_ascii_uppercase())
            && !["VA_ARGS__", "LINE__"].iter().any(|it| name.starts_with(it))
    };
    source.matches("include").count() > 1 || source.match_indices("__").any(names_one)
}

/// `None` if anything but `#pragma GCC optimize` or `target` comes before the include of `header`.
pub fn pragmas_before(source: &str, header: &str) -> Option<String> {
    let mut pragmas = String::new();
    for line in source.lines().map(str::trim) {
        if line.ends_with('\\') || line.contains("/*") {
            return None;
        }
        let code = line.split("//").next()?.trim_end();
        let bare = code.replace([' ', '\t'], "");
        if bare == format!("#include<{header}>") {
            return Some(pragmas);
        }
        if ["#pragmaGCCoptimize", "#pragmaGCCtarget"].iter().any(|start| bare.starts_with(start)) {
            pragmas.extend([code, "\n"]);
        } else if !bare.is_empty() {
            return None;
        }
    }
    None
}
