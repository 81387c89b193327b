//! Work that every build would repeat, done once per toolchain: a precompiled `<bits/stdc++.h>`
//! for g++, and an archive of its own classes for javac.
//!
//! The header is found by `-I` and never forced in, so it is used only where GCC itself can tell
//! that it changes nothing. A plain header beside it passes every other include on to the real one.

use std::ffi::OsString;
use std::sync::Arc;

use super::cache::{CacheEntry, Draft};
use super::fault::Fault;
use super::site::{BuildSite, compile_values, key_for};
use super::step::{Step, run_step};
use super::toolchain::Toolchain;
use crate::engine::languages::template::{Template, Values};
use crate::engine::sources::layout::Sources;
use crate::system::Digest;

const ARCHIVE: &str = "javac.jsa";
/// Makes javac load the classes that it needs for an ordinary solution.
const EXERCISE: &str = "import java.util.*;
class Main { public static void main(String[] words) throws Exception {
    List<Integer> all = new ArrayList<>();
    for (String word : words) switch (word) { case \"\": break; default: all.add(word.length()); }
    all.sort((a, b) -> b - a);
    try (Scanner in = new Scanner(System.in)) { System.out.println(in.nextLong() + \" \" + all); }
} }";

/// The command that compiles `sources`, with what it reads to go faster. Whatever cannot be
/// precompiled only makes the build slower.
pub fn quickest(
    site: &BuildSite,
    command: &Template,
    sources: &Sources,
    toolchain: &Toolchain,
    flags: &[OsString],
) -> (Vec<OsString>, Option<Arc<CacheEntry>>) {
    let values = compile_values(sources, flags);
    let (mut argv, tool) = (command.fill(values), command.tool().unwrap_or_default());
    let mut entry = None;
    match &sources.language.precompile {
        Some(_) if tool.ends_with("javac") => {
            let key = key_for(site, "classes", toolchain);
            entry = once(site, key, |draft| archive_javac(site, draft, &argv, sources, toolchain));
            if let Some(entry) = &entry {
                let mut option = OsString::from("-J-XX:SharedArchiveFile=");
                option.push(entry.files.join(ARCHIVE));
                // An archive that no longer fits is passed over, and must not be complained of.
                argv.splice(1..1, [option, "-J-Xlog:disable".into()]);
            }
        }
        Some(header)
            if tool.contains("g++")
                && !toolchain.version.contains("clang")
                && sources.files.iter().any(|file| file.text.contains(header)) =>
        {
            let mut key = key_for(site, "header", toolchain);
            flags.iter().fold(key.add(header), |key, flag| key.add(flag.as_encoded_bytes()));
            entry = once(site, key, |draft| {
                precompile_header(site, draft, header, sources, toolchain, flags)
            });
            if let Some(entry) = &entry {
                let flags = [flags, &["-I".into(), entry.files.clone().into()]].concat();
                argv = command.fill(Values { flags: &flags, ..values });
            }
        }
        _ => {}
    }
    (argv, entry)
}

fn once(
    site: &BuildSite,
    key: Digest,
    make: impl FnOnce(&Draft) -> Result<(), Fault>,
) -> Option<Arc<CacheEntry>> {
    let key = key.hex();
    let made = || {
        let draft = site.cache.draft().ok()?;
        make(&draft).ok()?;
        site.cache.publish(draft, &key, "").ok()
    };
    site.precompiled.get(key.clone(), || site.cache.get(&key).or_else(made).map(Arc::new))
}

fn precompile_header(
    site: &BuildSite,
    draft: &Draft,
    header: &str,
    sources: &Sources,
    toolchain: &Toolchain,
    flags: &[OsString],
) -> Result<(), Fault> {
    draft.write("all.h", format!("#include <{header}>\n"))?;
    let mut argv = vec![toolchain.tools[0].0.clone().into()];
    argv.extend_from_slice(flags);
    argv.extend(["-x", "c++-header", "all.h", "-o", "all.gch"].map(OsString::from));
    run_in(site, draft, argv, sources, toolchain)?;
    draft.write(header, format!("#pragma GCC system_header\n#include_next <{header}>\n"))?;
    std::fs::rename(draft.files.join("all.gch"), draft.files.join(format!("{header}.gch")))?;
    Ok(std::fs::remove_file(draft.files.join("all.h"))?)
}

/// Needs Java 13 or later. `command` gives the options of javac's own JVM.
fn archive_javac(
    site: &BuildSite,
    draft: &Draft,
    command: &[OsString],
    sources: &Sources,
    toolchain: &Toolchain,
) -> Result<(), Fault> {
    draft.write("Main.java", EXERCISE)?;
    let mut argv = command[..1].to_vec();
    argv.extend(command.iter().filter(|word| word.as_encoded_bytes().starts_with(b"-J")).cloned());
    argv.extend([format!("-J-XX:ArchiveClassesAtExit={ARCHIVE}").into(), "Main.java".into()]);
    run_in(site, draft, argv, sources, toolchain)?;
    Ok(draft.files.join(ARCHIVE).metadata().map(drop)?)
}

fn run_in(
    site: &BuildSite,
    draft: &Draft,
    argv: Vec<OsString>,
    sources: &Sources,
    toolchain: &Toolchain,
) -> Result<(), Fault> {
    draft.make_plain()?;
    let (folder, time) = (Some(draft.files.as_path()), sources.language.compile_time);
    let finished =
        run_step(site, Step { toolchain, argv, env: Vec::new(), folder, reads: None, time })?;
    finished.failure.map_or(Ok(()), |failure| Err(Fault::broken(failure)))
}
