//! Makes one compiler command quicker, by what each compiler allows.

use std::ffi::OsString;
use std::io;
use std::sync::Arc;

use super::cache::{CacheEntry, Draft};
use super::header;
use super::shared_work::{self, When};
use super::site::{BuildSite, compile_values, environment, key_for};
use super::toolchain::Toolchain;
use crate::engine::languages::template::{Template, Values};
use crate::engine::sources::layout::Sources;

/// Makes a compiler or a runtime load what it needs for an ordinary solution.
pub const JAVA_EXERCISE: (&str, &str) =
    ("GraderExercise.java", include_str!("../harness/GraderExercise.java"));
const GO_PACKAGES: &str =
    "bufio bytes container/heap container/list fmt io math math/bits os sort strconv strings";
const GO_CACHE: &str = ".go-cache";

#[derive(Default)]
pub struct Quicker {
    pub argv: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    /// What the command reads besides.
    pub entry: Option<Arc<CacheEntry>>,
    /// If it fails, the plain command must decide.
    pub may_differ: bool,
}

/// The command that compiles `sources` in `draft`. Call [`tidy`] after it.
pub fn quickest(
    site: &BuildSite,
    command: &Template,
    draft: &Draft,
    sources: &Sources,
    toolchain: &Toolchain,
    flags: &[OsString],
) -> Quicker {
    let values = compile_values(sources, flags);
    let (plain, tool) = (
        Quicker { argv: command.fill(values), ..Quicker::default() },
        command.tool().unwrap_or_default(),
    );
    let with =
        |more: &[OsString]| command.fill(Values { flags: &[flags, more].concat(), ..values });
    let Some(usual) = sources.language.precompile.as_ref().filter(|_| site.is_fast) else {
        return plain;
    };
    if tool.ends_with("javac") {
        let Some((options, entry)) = javac_archive(site, &plain.argv, sources, toolchain) else {
            return plain;
        };
        let mut argv = plain.argv;
        argv.splice(1..1, options.map(|option| [OsString::from("-J"), option].join("".as_ref())));
        Quicker { argv, entry: Some(entry), ..plain }
    } else if tool == "go" {
        let env = go_cache(site, draft, &plain.argv, sources, toolchain).map(|()| cache_in(draft));
        Quicker { env: env.into_iter().collect(), ..plain }
    } else if !tool.contains("g++") || toolchain.version.contains("clang") {
        plain
    } else if is_a_testlib_tool(sources) && flags.iter().any(|flag| flag == "-O2") {
        // Most of the time would go to optimising the parts of testlib that it never calls.
        Quicker { argv: with(&["-O1".into(), "-fwhole-program".into()]), may_differ: true, ..plain }
    } else if let Some(header) = header::precompiled(site, usual, sources, toolchain, flags) {
        Quicker {
            argv: with(&header.flags),
            entry: Some(header.entry),
            may_differ: header.is_forced,
            ..plain
        }
    } else {
        plain
    }
}

/// Removes what only the compiler needed.
pub fn tidy(draft: &Draft) -> io::Result<()> {
    let cache = draft.files.join(GO_CACHE);
    if cache.exists() { std::fs::remove_dir_all(cache) } else { Ok(()) }
}

/// A generator, a validator, a checker or an interactor. No submission is built differently.
fn is_a_testlib_tool(sources: &Sources) -> bool {
    const CALLS: [&str; 4] =
        ["registerGen", "registerValidation", "registerTestlibCmd", "registerInteraction"];
    let (library, own): (Vec<_>, Vec<_>) =
        sources.files.iter().partition(|file| file.staged.ends_with("testlib.h"));
    sources.compiled.len() == 1
        && !library.is_empty()
        && own.iter().any(|file| CALLS.iter().any(|call| file.text.contains(call)))
}

/// The options of javac's own JVM in `command`, without their `-J`.
pub fn jvm_options(command: &[OsString]) -> impl Iterator<Item = &str> {
    command.iter().filter_map(|word| word.to_str()?.strip_prefix("-J"))
}

/// An archive of javac's own classes, and the options that make a JVM use it. Needs Java 13.
pub fn javac_archive(
    site: &BuildSite,
    command: &[OsString],
    sources: &Sources,
    toolchain: &Toolchain,
) -> Option<([OsString; 2], Arc<CacheEntry>)> {
    const ARCHIVE: &str = "javac.jsa";
    let make = |draft: &Draft| {
        draft.write(JAVA_EXERCISE.0, JAVA_EXERCISE.1)?;
        let mut argv = command[..1].to_vec();
        argv.extend(jvm_options(command).map(|option| format!("-J{option}").into()));
        argv.extend([
            format!("-J-XX:ArchiveClassesAtExit={ARCHIVE}").into(),
            JAVA_EXERCISE.0.into(),
        ]);
        shared_work::run_in(site, draft, (&sources.language, toolchain), argv, Vec::new())?;
        Ok(draft.files.join(ARCHIVE).metadata().map(drop)?)
    };
    let entry =
        shared_work::get(site, key_for(site, "classes", toolchain), When::Repeatedly, make)?;
    Some((using_archive(&entry, ARCHIVE), entry))
}

/// An archive that no longer fits is passed over, and must not be complained of.
pub fn using_archive(entry: &CacheEntry, name: &str) -> [OsString; 2] {
    let mut option = OsString::from("-XX:SharedArchiveFile=");
    option.push(entry.files.join(name));
    [option, "-Xlog:disable".into()]
}

fn cache_in(draft: &Draft) -> (OsString, OsString) {
    ("GOCACHE".into(), draft.files.join(GO_CACHE).into())
}

/// Gives `draft` its own copy of a Go build cache that holds the usual standard packages.
fn go_cache(
    site: &BuildSite,
    draft: &Draft,
    command: &[OsString],
    sources: &Sources,
    toolchain: &Toolchain,
) -> Option<()> {
    let mut env = environment(&sources.language, compile_values(sources, &[]));
    let mut key = key_for(site, "packages", toolchain);
    key.add(format!("{command:?} {env:?}"));
    let make = |seed: &Draft| {
        let imports =
            String::from_iter(GO_PACKAGES.split(' ').map(|name| format!("import _ \"{name}\"\n")));
        seed.write("main.go", format!("package main\n{imports}func main() {{}}\n"))?;
        env.push(cache_in(seed));
        shared_work::run_in(site, seed, (&sources.language, toolchain), command.to_vec(), env)
    };
    let files = shared_work::get(site, key, When::AtOnce, make)?.contents().ok()?;
    files
        .iter()
        .filter(|file| file.0.starts_with(GO_CACHE))
        .try_for_each(|(name, bytes)| draft.write(name, bytes))
        .ok()
}
