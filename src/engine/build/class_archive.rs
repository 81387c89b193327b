//! An archive of the JDK's classes that beginners use, from which a JVM starts sooner.

use std::ffi::OsString;
use std::sync::Arc;

use super::cache::{CacheEntry, Draft};
use super::lookup;
use super::precompile::{JAVA_EXERCISE, using_archive};
use super::shared_work::{self, When};
use super::site::{BuildSite, key_for};
use crate::engine::Language;
use crate::engine::sources::layout::Sources;
use crate::model::units::MIB;
use crate::model::{Limits, NamedFiles, Program};

const ARCHIVE: &str = "classes.jsa";
const CLASS: &str = "GraderExercise";
/// A short run has no use for the slower JIT compiler, nor for compiling what only the start runs.
const LESS_COMPILING: [&str; 2] = ["-XX:TieredStopAtLevel=1", "-XX:CompileThresholdScaling=10"];
/// Only with this collector can Java 17 take the objects that its start makes from an archive too.
const COLLECTOR: [&str; 3] = ["-XX:+UseG1GC", "-XX:ParallelGCThreads=1", "-XX:ConcGCThreads=1"];

pub struct ClassArchive(Arc<CacheEntry>);

impl ClassArchive {
    /// Our collector lets one array fill the heap, and the usual one does not. So the heap must be
    /// known to be much larger than what a fast run may use.
    pub fn suits(sources: &Sources, limits: Limits) -> bool {
        sources.language.is_run_as_built_in()
            && sources.flags.is_empty()
            && limits.memory >= 64 * MIB
    }

    /// `None` while it is being made, and where it cannot be.
    pub fn get(site: &BuildSite, language: &Language) -> Option<Self> {
        let toolchain = lookup::toolchain(site, language).ok()?;
        let make = |draft: &Draft| {
            let run = |line: String| {
                let argv = line.split(' ').map(OsString::from).collect();
                shared_work::run_in(site, draft, (language, &toolchain), argv, Vec::new())
            };
            let java = format!("java {} -XX:-UsePerfData -Xmx256m", COLLECTOR.join(" "));
            draft.write(JAVA_EXERCISE.0, JAVA_EXERCISE.1)?;
            run(format!(
                "javac -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-Xmx256m {}",
                JAVA_EXERCISE.0
            ))?;
            run(format!("{java} -Xshare:off -XX:DumpLoadedClassList=loaded -cp . {CLASS} all"))?;
            // The numbers in it would clash with those of the JDK's own list.
            let loaded = std::fs::read_to_string(draft.files.join("loaded"))?;
            let of_the_jdk = loaded
                .lines()
                .filter(|line| !line.contains(CLASS))
                .flat_map(|line| line.split(" id: ").next());
            draft.write("wanted", Vec::from_iter(of_the_jdk).join("\n") + "\n")?;
            run(format!(
                "{java} -Xshare:dump -XX:ExtraSharedClassListFile=wanted -XX:SharedArchiveFile={ARCHIVE}"
            ))
        };
        shared_work::get(
            site,
            key_for(site, "runtime classes and objects", &toolchain),
            When::AtOnce,
            make,
        )
        .map(Self)
    }

    pub fn added_to(&self, program: &Program) -> Program {
        let mut program = program.clone();
        let options = LESS_COMPILING.into_iter().chain(COLLECTOR).map(OsString::from);
        program.argv.retain(|word| word != "-XX:+UseSerialGC");
        program.argv.splice(1..1, using_archive(&self.0, ARCHIVE).into_iter().chain(options));
        program.reads.push(self.0.files.clone().into());
        program
    }

    /// A beginner's program that needs no input, started as `program` is.
    pub fn exercise(&self, program: &Program) -> Option<Program> {
        let options = &program.argv[..=program.argv.iter().position(|word| word == "-cp")?];
        let folder = OsString::from(&self.0.files);
        Some(Program {
            argv: [options, &[folder.clone(), CLASS.into()]].concat(),
            reads: [&program.reads[..], &[folder]].concat(),
            files: NamedFiles::default(),
            ..program.clone()
        })
    }
}
