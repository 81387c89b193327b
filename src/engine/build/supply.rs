//! Gives a program what it can count on at an online judge, where this machine lacks it.

use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;

use super::cache::CacheEntry;
use super::fault::Fault;
use super::site::{BuildSite, key_for};
use super::toolchain::Toolchain;
use crate::engine::Language;
use crate::engine::sources::layout::Sources;
use crate::model::{BUILT_IN, DeepCopy, Lack, Program};
use crate::system::{binaries, names, programs};

/// Adds the files and the flags that its language lists.
pub fn add(
    site: &BuildSite,
    toolchain: &Toolchain,
    sources: &mut Sources,
    flags: &mut Vec<OsString>,
) {
    let is_lacking = |lack| match lack {
        Lack::Tmp => site.isolation.level.closes_tmp(),
        Lack::Gcc => ["clang", "Microsoft"].iter().any(|maker| toolchain.version.contains(maker)),
        Lack::Devices => std::env::consts::FAMILY != "unix",
    };
    for supply in BUILT_IN.get(&sources.language.id).iter().flat_map(|it| &it.supply) {
        let is_needed = sources.files.iter().any(|file| file.text.contains(&supply.needed_by));
        if !is_lacking(supply.without) || !is_needed {
            continue;
        }
        let as_bytes = |(name, text): &(String, String)| (name.clone(), text.clone().into());
        flags.extend(supply.flags.iter().map(Into::into));
        match &supply.build_file {
            Some((name, text)) if supply.is_compiled => sources.add_compiled(name, text),
            file => sources.extras.extend(file.iter().map(as_bytes)),
        }
        sources.work_files.extend(supply.work_file.iter().map(as_bytes));
    }
}

/// Has `program` run by a copy of its interpreter with a larger stack, if `language` allows that.
pub fn deep_interpreter(
    site: &BuildSite,
    language: &Language,
    program: &mut Program,
) -> Result<Option<CacheEntry>, Fault> {
    let Some(DeepCopy { home }) = BUILT_IN.get(&language.id).and_then(|it| it.deep_copy.as_ref())
    else {
        return Ok(None);
    };
    let original = PathBuf::from(&program.argv[0]);
    let is_at_home = home.iter().all(|(_, file)| original.with_file_name(file).is_file());
    if !binaries::has_a_small_stack(&original) || !is_at_home {
        return Ok(None);
    }
    let home = home.iter().zip(original.parent());
    program.env.extend(home.map(|((variable, _), folder)| (variable.into(), folder.into())));
    deep_copy(site, program).map(Some)
}

/// Has `program` run from a copy of its executable with a larger stack.
pub fn deep_copy(site: &BuildSite, program: &mut Program) -> Result<CacheEntry, Fault> {
    let original = PathBuf::from(&program.argv[0]);
    let name = names::readable(original.file_name().unwrap_or_default());
    let key = key_for(site, "deep", &Toolchain::of_interpreter(&original)?).hex();
    let copy = || {
        let draft = site.cache.draft()?;
        draft.copy(&name, File::open(&original)?)?;
        binaries::enlarge_stack(&draft.files.join(&name))?;
        site.cache.publish(draft, &key, "")
    };
    let entry = site.cache.get(&key).map_or_else(copy, Ok)?;
    program.argv[0] = entry.files.join(name).into();
    // Its libraries are still beside the original.
    program.env.insert(0, ("PATH".into(), programs::search_path(original.parent().into_iter())));
    Ok(entry)
}
