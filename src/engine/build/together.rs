//! Compiles many small programs in one process, where starting the compiler is most of the work.
//!
//! Each has its own folder, and none of their code runs. Those that compile are put in the cache,
//! where the ordinary build finds them. It compiles the others again, and so decides every error.

use std::ffi::OsString;
use std::fs;

use super::compiling::{self, Compilable};
use super::precompile::{javac_archive, jvm_options};
use super::site::{BuildSite, compile_values, environment};
use super::step::{Step, run_step};
use crate::engine::sources::layout::Sources;
use crate::model::Runtime;

pub const FEWEST: usize = 3;
const MOST: usize = 12;
const LARGEST_PROGRAM: usize = 64 * 1024;

pub fn is_fit(sources: &Sources) -> bool {
    let bytes: usize = sources.files.iter().map(|file| file.text.len()).sum();
    sources.language.fast().is_some()
        && sources.rejection.is_none()
        && sources.libraries.is_empty()
        && bytes <= LARGEST_PROGRAM
}

/// Those of `all` that are not in the cache, in batches that are each compiled alike.
pub fn batches(site: &BuildSite, all: impl Iterator<Item = Compilable>) -> Vec<Vec<Compilable>> {
    let mut batches = Vec::<Vec<Compilable>>::new();
    for one in
        all.filter(|it| compiling::look_up(site, &it.sources, &it.toolchain, &it.flags).is_err())
    {
        let is_alike = |first: &Compilable| {
            first.sources.language.definition() == one.sources.language.definition()
        };
        match batches.iter_mut().find(|batch| batch.len() < MOST && is_alike(&batch[0])) {
            Some(batch) => batch.push(one),
            None => batches.push(vec![one]),
        }
    }
    batches.retain(|batch| batch.len() >= FEWEST);
    batches
}

pub fn compile(site: &BuildSite, batch: &[Compilable]) -> Option<()> {
    let (Compilable { sources, toolchain, flags }, all) = (&batch[0], site.cache.draft().ok()?);
    let (language, values) = (&sources.language, compile_values(sources, flags));
    let (command, mut archive) = (language.compile.as_ref()?.fill(values), None);
    let (mut argv, name, text): (Vec<OsString>, _, _) = match language.fast()?.runtime {
        Runtime::CPython => (
            command[..4].to_vec(),
            "compile_together.py",
            include_str!("../harness/compile_together.py"),
        ),
        Runtime::Jvm => {
            archive = javac_archive(site, &command, sources, toolchain);
            let options = jvm_options(&command)
                .map(Into::into)
                .chain(archive.iter().flat_map(|it| it.0.clone()));
            (
                std::iter::once("java".into()).chain(options).collect(),
                "CompileTogether.java",
                include_str!("../harness/CompileTogether.java"),
            )
        }
    };
    all.write(name, text).ok()?;
    argv.push(name.into());
    let folders = Vec::from_iter((0..batch.len()).map(|number| format!("grader-program-{number}")));
    for (Compilable { sources, .. }, folder) in batch.iter().zip(&folders) {
        compiling::files(sources)
            .try_for_each(|(name, bytes)| all.write(&format!("{folder}/{name}"), bytes))
            .ok()?;
        all.write(&format!("{folder}.list"), sources.compiled.join("\n")).ok()?;
        argv.push(folder.into());
    }
    all.make_plain().ok()?;
    let (env, reads) =
        (environment(language, values), archive.as_ref().map(|it| it.1.files.as_path()));
    let step = Step {
        toolchain,
        argv,
        env,
        folder: Some(&all.files),
        reads,
        time: language.compile_time / 2,
    };
    run_step(site, step).ok()?.failure.is_none().then_some(())?;

    all.make_plain().ok()?;
    for (Compilable { sources, toolchain, flags }, folder) in batch.iter().zip(&folders) {
        let said = fs::read(all.files.join(format!("{folder}.said")));
        if let (Ok(said), Err(key)) = (said, compiling::look_up(site, sources, toolchain, flags)) {
            let draft = site.cache.draft().ok()?;
            fs::remove_dir(&draft.files)
                .and_then(|()| fs::rename(all.files.join(folder), &draft.files))
                .ok()?;
            compiling::publish(site, draft, &key, &said).ok()?;
        }
    }
    Some(())
}
