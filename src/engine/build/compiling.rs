//! Compiles sources into a cache entry, or finds the entry that an earlier build left.

use std::ffi::OsString;
use std::path::Path;

use super::cache::{CacheEntry, Draft};
use super::fault::Fault;
use super::lookup::install_advice;
use super::step::Step;
use super::toolchain::Toolchain;
use super::{Builder, Language, included};
use crate::engine::languages::template::Values;
use crate::engine::sources::layout::Sources;
use crate::model::source::Renaming;
use crate::model::text::visible_lines;
use crate::model::{Clip, units};
use crate::system::files::digest::Digest;
use crate::system::files::names;
use crate::system::os;
use crate::system::process::Sandbox;

/// Part of every key. Raise it when the same inputs should no longer share an entry.
const CACHE_FORMAT: &str = "1";

impl Builder {
    /// A failure is the submission's only if the same toolchain can build a known good program.
    pub fn compile_or_blame(
        &self,
        sources: &Sources,
        toolchain: &Toolchain,
        flags: &[OsString],
    ) -> Result<CacheEntry, Fault> {
        let result = self.compile(sources, toolchain, flags);
        let (Err(Fault::Rejected { .. }), Some(hello)) =
            (&result, Sources::hello(&sources.language))
        else {
            return result;
        };
        match self.compile(&hello, toolchain, flags) {
            Ok(_) => result,
            // Many systems have no static C library, and a verdict does not depend on it.
            Err(Fault::Rejected { .. }) if flags.iter().any(|flag| flag == "-static") => {
                let flags: Vec<_> =
                    flags.iter().filter(|flag| *flag != "-static").cloned().collect();
                self.compile_or_blame(sources, toolchain, &flags)
            }
            Err(Fault::Rejected { message, output }) => {
                let (name, advice) = (&sources.language.name, install_advice(&sources.language));
                let message = message!("toolchain-broken", name, message, advice);
                Err(Fault::Broken { message, output })
            }
            Err(broken) => Err(broken),
        }
    }

    fn compile(
        &self,
        sources: &Sources,
        toolchain: &Toolchain,
        flags: &[OsString],
    ) -> Result<CacheEntry, Fault> {
        let language = &sources.language;
        let values = compile_values(sources, flags);
        let mut env = environment(language, values);
        let mut key = self.key("build", toolchain);
        let command = language.compile.iter().flat_map(|command| command.fill(values));
        for word in command.chain(env.iter().flat_map(|pair| [pair.0.clone(), pair.1.clone()])) {
            key.add(word.as_encoded_bytes());
        }
        let texts = sources.files.iter().map(|file| (&file.staged, file.text.as_bytes()));
        let mut files = texts.chain(sources.extras.iter().map(|(name, bytes)| (name, &bytes[..])));
        for (name, bytes) in files.clone() {
            key.add(name).add(bytes);
        }
        while let Some(entry) = self.cache.get(&key.hex()) {
            let state = included::state(&entry.files);
            if entry.note.starts_with(&state) {
                return Ok(entry);
            }
            // The build for the headers as they are now is an entry of its own.
            key.add(state);
        }
        let key = key.hex();

        let draft = self.cache.draft()?;
        files.try_for_each(|(name, bytes)| draft.write(name, bytes))?;
        let publish = |draft: Draft, said: &[u8]| {
            let note =
                format!("{}\n{}", included::state(&draft.files), String::from_utf8_lossy(said));
            Ok(self.cache.publish(draft, &key, &note)?)
        };
        let Some(command) = &language.compile else { return publish(draft, b"") };
        env.push((included::VARIABLE.into(), included::LIST.into()));
        draft.make_plain()?;
        let (argv, precompiled) = self.quickest(command, sources, toolchain, flags);
        let reads = precompiled.as_ref().map(|entry| entry.files.as_path());
        let (folder, time) = (Some(draft.files.as_path()), language.compile_time);
        let finished = self.run_step(Step { toolchain, argv, env, folder, reads, time })?;
        let mut disks =
            std::iter::once(self.cache.root().to_owned()).chain(self.isolation.shared_disk());
        match finished.failure {
            None => publish(draft, &finished.output.head),
            Some(message) => {
                if let Some(disk) = disks.find(|disk| os::is_nearly_full(disk)) {
                    return Err(Fault::broken(message!(
                        "build-disk-full",
                        path = names::readable(&disk)
                    )));
                }
                let renaming = Renaming::new(&sources.files, &draft.files.to_string_lossy());
                Err(Fault::Rejected {
                    message,
                    output: first_messages(&renaming.clip(&finished.output)),
                })
            }
        }
    }

    /// What was built uncontained may hold any file, so it is never used for a contained run.
    pub fn key(&self, kind: &str, toolchain: &Toolchain) -> Digest {
        let mut key = toolchain.identity.clone();
        key.add(CACHE_FORMAT)
            .add(kind)
            .add(&toolchain.version)
            .add([u8::from(self.isolation.level == Sandbox::None)]);
        key
    }
}

/// The compiler works in the build folder and is given relative paths, so that its result does
/// not depend on where that is. Nor may it depend on the limits.
pub fn compile_values<'a>(sources: &'a Sources, flags: &'a [OsString]) -> Values<'a> {
    let Sources { compiled, main, class, .. } = sources;
    Values { build: Path::new("."), sources: compiled, flags, main, class, memory: 2048, stack: 64 }
}

pub fn environment(language: &Language, values: Values) -> Vec<(OsString, OsString)> {
    language
        .env
        .iter()
        .map(|(name, value)| (name.into(), value.fill(values).join(" ".as_ref())))
        .collect()
}

/// The first errors are the real ones; the rest follow from them.
pub fn first_messages(output: &Clip) -> String {
    let text = visible_lines(output.head.trim_ascii_end());
    match output.omitted + output.tail.len() as u64 {
        0 => text,
        rest => format!("{text}\n… and {} more", units::size(rest)),
    }
}
