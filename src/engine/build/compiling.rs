//! Compiles sources into a cache entry, or finds the entry that an earlier build left.

use std::ffi::OsString;
use std::sync::Arc;

use super::cache::{CacheEntry, Draft};
use super::fault::Fault;
use super::included;
use super::lookup::install_advice;
use super::precompile::{self, Quicker};
use super::site::{BuildSite, compile_values, environment, key_for};
use super::step::{Step, run_step};
use super::toolchain::Toolchain;
use crate::engine::sources::layout::Sources;
use crate::model::source::Renaming;
use crate::model::{Clip, Message, units, visible_lines};
use crate::system::{Digest, binaries, names, os};

/// Sources with all that their compiler is given.
pub struct Compilable {
    pub sources: Sources,
    pub toolchain: Arc<Toolchain>,
    pub flags: Vec<OsString>,
}

/// With the sources that it was built from, if those are fewer than it has. A file that the program
/// does not use must not fail it, and only the compiler can say for sure which those are.
pub fn compile_what_is_needed(
    site: &BuildSite,
    sources: &Sources,
    toolchain: &Toolchain,
    flags: &[OsString],
) -> Result<(CacheEntry, Option<Sources>), Fault> {
    let fault = match compile_or_blame(site, sources, toolchain, flags) {
        Ok(entry) => return Ok((entry, None)),
        Err(fault) => fault,
    };
    let is_an_error =
        matches!(&fault, Fault::Rejected { message, .. } if message.code == "compile-error");
    for fewer in sources.fallbacks.iter().filter(|_| is_an_error).map(|kept| sources.narrowed(kept))
    {
        match compile_or_blame(site, &fewer, toolchain, flags) {
            Err(Fault::Rejected { .. }) => {}
            result => return Ok((result?, Some(fewer))),
        }
    }
    Err(fault)
}

/// A failure is the submission's only if the same toolchain can build a known good program.
fn compile_or_blame(
    site: &BuildSite,
    sources: &Sources,
    toolchain: &Toolchain,
    flags: &[OsString],
) -> Result<CacheEntry, Fault> {
    let result = compile(site, sources, toolchain, flags);
    let (Err(Fault::Rejected { .. }), Some(mut hello)) =
        (&result, Sources::hello(&sources.language))
    else {
        return result;
    };
    // The flags may name a file of ours.
    hello
        .extras
        .extend(sources.extras.iter().filter(|file| flags.contains(&(&file.0).into())).cloned());
    match compile(site, &hello, toolchain, flags) {
        Ok(_) => result,
        // Many systems have no static C library, and a verdict does not depend on it.
        Err(Fault::Rejected { .. }) if flags.iter().any(|flag| flag == "-static") => {
            let flags: Vec<_> = flags.iter().filter(|flag| *flag != "-static").cloned().collect();
            compile_or_blame(site, sources, toolchain, &flags)
        }
        Err(Fault::Rejected { message, output }) => {
            let (name, advice) = (&sources.language.name, install_advice(&sources.language));
            let message = message!("toolchain-broken", name, message, advice);
            Err(Fault::Broken { message, output })
        }
        Err(broken) => Err(broken),
    }
}

pub fn files(sources: &Sources) -> impl Iterator<Item = (&String, &[u8])> {
    let texts = sources.files.iter().map(|file| (&file.staged, file.text.as_bytes()));
    texts.chain(sources.extras.iter().map(|(name, bytes)| (name, &bytes[..])))
}

fn links(sources: &Sources) -> impl Iterator<Item = &&'static str> {
    sources.libraries.iter().flat_map(|library| library.link)
}

/// What an earlier build left, or else the key under which to publish this one.
pub fn look_up(
    site: &BuildSite,
    sources: &Sources,
    toolchain: &Toolchain,
    flags: &[OsString],
) -> Result<CacheEntry, String> {
    let (language, values) = (&sources.language, compile_values(sources, flags));
    let mut key = key_for(site, "build", toolchain);
    let command = language.compile.iter().flat_map(|command| command.fill(values));
    for word in command.chain(environment(language, values).into_iter().flat_map(<[_; 2]>::from)) {
        key.add(word.as_encoded_bytes());
    }
    links(sources).fold(&mut key, Digest::add);
    for (name, bytes) in files(sources) {
        key.add(name).add(bytes);
    }
    while let Some(entry) = site.cache.get(&key.hex()) {
        let state = included::state(&entry.files);
        if entry.note.starts_with(&state) {
            return Ok(entry);
        }
        // The build for the headers as they are now is an entry of its own.
        key.add(state);
    }
    Err(key.hex())
}

pub fn publish(
    site: &BuildSite,
    draft: Draft,
    key: &str,
    said: &[u8],
) -> Result<CacheEntry, Fault> {
    let note = format!("{}\n{}", included::state(&draft.files), String::from_utf8_lossy(said));
    Ok(site.cache.publish(draft, key, &note)?)
}

fn compile(
    site: &BuildSite,
    sources: &Sources,
    toolchain: &Toolchain,
    flags: &[OsString],
) -> Result<CacheEntry, Fault> {
    let key = match look_up(site, sources, toolchain, flags) {
        Ok(entry) => return Ok(entry),
        Err(key) => key,
    };
    let (language, values, draft) =
        (&sources.language, compile_values(sources, flags), site.cache.draft()?);
    files(sources).try_for_each(|(name, bytes)| draft.write(name, bytes))?;
    let Some(command) = &language.compile else { return publish(site, draft, &key, b"") };
    let run = |Quicker { mut argv, mut env, entry, .. }| {
        env.splice(..0, environment(language, values));
        env.push((included::VARIABLE.into(), included::LIST.into()));
        argv.extend(links(sources).map(Into::into));
        draft.make_plain()?;
        let (folder, reads) =
            (Some(draft.files.as_path()), entry.as_ref().map(|it| it.files.as_path()));
        run_step(site, Step { toolchain, argv, env, folder, reads, time: language.compile_time })
    };
    let quicker = precompile::quickest(site, command, &draft, sources, toolchain, flags);
    let may_differ = quicker.may_differ;
    let mut finished = run(quicker)?;
    if may_differ && finished.failure.is_some() {
        finished = run(Quicker { argv: command.fill(values), ..Quicker::default() })?;
    }
    precompile::tidy(&draft)?;
    let mut disks =
        std::iter::once(site.cache.root().to_owned()).chain(site.isolation.shared_disk());
    match finished.failure {
        None => {
            for entry in draft.files.read_dir()? {
                binaries::enlarge_stack(&entry?.path())?;
            }
            publish(site, draft, &key, &finished.output.head)
        }
        Some(message) => {
            if let Some(disk) = disks.find(|disk| os::is_nearly_full(disk)) {
                return Err(Fault::broken(message!(
                    "build-disk-full",
                    path = names::readable(&disk)
                )));
            }
            let renaming = Renaming::new(&sources.files, &draft.files.to_string_lossy());
            let output = first_messages(&renaming.clip(&finished.output));
            let is_ours = finished.is_a_crash.then(|| message.clone());
            Err(match missing_library(sources, &output).or(is_ours) {
                Some(message) => Fault::Broken { message, output },
                None => Fault::Rejected { message, output },
            })
        }
    }
}

/// The first errors are the real ones; the rest follow from them.
pub fn first_messages(output: &Clip) -> String {
    let text = visible_lines(output.head.trim_ascii_end());
    match output.omitted + output.tail.len() as u64 {
        0 => text,
        rest => format!("{text}\n… and {} more", units::size(rest)),
    }
}

/// Why it is not the submission's fault, if a tool `said` that a promised library is missing.
pub fn missing_library(sources: &Sources, said: &str) -> Option<Message> {
    let library = sources.libraries.iter().find(|library| said.contains(library.missing))?;
    Some(message!("library-missing", library = library.sign))
}
