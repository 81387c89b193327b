//! Carries out a plan: has it compiled, and says how to run the result and under what limits.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use super::cache::CacheEntry;
use super::class_archive::ClassArchive;
use super::compiling::{Compilable, compile_what_is_needed, first_messages};
use super::fault::Fault;
use super::site::{BuildSite, Memo, compile_values, environment, key_for};
use super::toolchain::Toolchain;
use super::{Cache, lookup, supply, together};
use crate::engine::languages::template::Values;
use crate::engine::sources::layout::Sources;
use crate::engine::sources::plan::{Kind, Plan};
use crate::model::source::Renaming;
use crate::model::units::MIB;
use crate::model::{
    BuildRecord, Clip, Exit, Limits, Message, Place, Program, Source, Verdict, command_line,
    visible, visible_lines,
};
use crate::system::binaries;
use crate::system::process::{self, Cancel, Isolation, Runner, Task};

const SCRIPT_PROCESSES: u32 = 64;

/// Leak checks need ptrace, and a leak is no fault in a solution.
const SANITIZER_OPTIONS: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:quarantine_size_mb=64",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

pub struct Builder {
    site: BuildSite,
    /// For each language, why even its known good program cannot run.
    runtimes: Memo<Option<Message>>,
}

pub struct Build {
    pub record: BuildRecord,
    /// The limits in force, with the language's allowance.
    pub limits: Limits,
    /// The factor on the time limit, and the time added after it.
    pub time_allowance: (f64, Duration),

    /// `None` if `record` has a failure.
    pub ready: Option<Ready>,
    /// `None` for what was not built from sources.
    pub made_from: Option<Sources>,
    /// The limits before the language's allowance, and whether sanitizers were asked for.
    pub made_with: (Limits, bool),
}

pub struct Ready {
    pub program: Program,
    pub renaming: Renaming,
    /// The size of an executable that is too large to start.
    pub unmappable: Option<u64>,
    /// Files for the work folder of each run.
    pub work_files: Vec<(String, Vec<u8>)>,
    entries: Vec<CacheEntry>,
}

impl Ready {
    /// What it was built into.
    pub fn entry(&self) -> Option<&CacheEntry> {
        self.entries.last()
    }

    fn new(program: Program, entries: impl IntoIterator<Item = CacheEntry>) -> Self {
        let unmappable = binaries::unmappable_size(Path::new(&program.argv[0]));
        Self {
            program,
            renaming: Renaming::default(),
            unmappable,
            work_files: Vec::new(),
            entries: entries.into_iter().collect(),
        }
    }
}

impl Builder {
    pub fn new(isolation: Isolation, cache: Cache, is_fast: bool, cancel: Cancel) -> Self {
        let (toolchains, shared_work, runtimes) = Default::default();
        Self {
            site: BuildSite { isolation, cache, cancel, toolchains, is_fast, shared_work },
            runtimes,
        }
    }

    /// Those of `plans` that are quicker to [compile together](Self::compile_together) first.
    pub fn batches<'a>(&self, plans: impl Iterator<Item = &'a Plan>) -> Vec<Vec<Compilable>> {
        let fit = Vec::from_iter(plans.filter_map(|plan| match &plan.kind {
            Kind::Sources(sources) if self.site.is_fast && together::is_fit(sources) => {
                Some(sources)
            }
            _ => None,
        }));
        if fit.len() < together::FEWEST {
            return Vec::new();
        }
        together::batches(&self.site, fit.iter().flat_map(|it| self.compilable(it, false)))
    }

    pub fn compile_together(&self, batch: &[Compilable]) -> Option<()> {
        together::compile(&self.site, batch)
    }

    pub fn class_archive(&self, build: &Build) -> Option<ClassArchive> {
        let sources =
            build.made_from.as_ref().filter(|it| ClassArchive::suits(it, build.limits))?;
        ClassArchive::get(&self.site, &sources.language)
    }

    fn compilable(&self, sources: &Sources, sanitize: bool) -> Result<Compilable, Fault> {
        let (language, mut sources) = (&sources.language, sources.clone());
        let mut flags: Vec<OsString> =
            language.flags.iter().chain(&sources.flags).map(Into::into).collect();
        if let Some(extra) = language.sanitize.as_ref().filter(|_| sanitize) {
            flags.retain(|flag| flag != "-static");
            flags.extend(extra.iter().map(Into::into));
        }
        let toolchain = lookup::toolchain(&self.site, language)?;
        supply::add(&self.site, &toolchain, &mut sources, &mut flags);
        Ok(Compilable { sources, toolchain, flags })
    }

    pub fn cache(&self) -> &Cache {
        &self.site.cache
    }

    /// `limits` are before the language's allowance.
    pub fn build(&self, plan: &Plan, limits: Limits, sanitize: bool) -> Build {
        let mut build = Build {
            record: BuildRecord::default(),
            limits,
            time_allowance: (1.0, Duration::ZERO),
            ready: None,
            made_from: None,
            made_with: (limits, sanitize),
        };
        let ready = match &plan.kind {
            Kind::Ready(program) => Ok(Ready::new(program.clone(), None)),
            Kind::ShallowStack(program) => {
                let mut program = program.clone();
                supply::deep_copy(&self.site, &mut program).map(|copy| Ready::new(program, [copy]))
            }
            Kind::Script { interpreter, content } => {
                build.limits.processes = build.limits.processes.max(SCRIPT_PROCESSES);
                self.script(interpreter, content)
            }
            Kind::Sources(sources) => {
                self.sources(sources, sanitize, &mut build).map_err(|fault| {
                    let control = |other: &Sources| {
                        self.build(&Plan::of(other.clone()), limits, sanitize).record
                    };
                    super::driver_blame::explain(fault, sources, control)
                })
            }
        };
        let (verdict, message, output) = match ready {
            Ok(mut ready) => {
                ready.program.processes = build.limits.processes;
                return Build { ready: Some(ready), ..build };
            }
            Err(Fault::Rejected { message, output }) => (Verdict::CompileError, message, output),
            Err(Fault::Broken { message, output }) => (Verdict::JudgeError, message, output),
        };
        build.record.failure = Some((verdict, message));
        build.record.output = output;
        build
    }

    /// A copy is run, because the script's own file may be closed to a contained user.
    fn script(&self, interpreter: &[OsString], content: &[u8]) -> Result<Ready, Fault> {
        let toolchain = Toolchain::of_interpreter(Path::new(&interpreter[0]))?;
        let key = key_for(&self.site, "script", &toolchain).add(content).hex();
        let entry = self.site.cache.get(&key).map_or_else(
            || {
                let draft = self.site.cache.draft()?;
                let is_crlf = |(at, byte): &(usize, &u8)| {
                    **byte == b'\r' && content.get(at + 1) == Some(&b'\n')
                };
                let kept = content.iter().enumerate().filter(|byte| !is_crlf(byte));
                draft.write("script", Vec::from_iter(kept.map(|byte| *byte.1)))?;
                self.site.cache.publish(draft, &key, "")
            },
            Ok,
        )?;
        let mut argv = interpreter.to_vec();
        argv[0] = toolchain.tools[0].1.clone().into();
        argv.push(entry.files.join("script").into());
        Ok(Ready::new(program(argv, Vec::new(), &toolchain, &entry), Some(entry)))
    }

    fn sources(
        &self,
        sources: &Sources,
        sanitize: bool,
        build: &mut Build,
    ) -> Result<Ready, Fault> {
        let language = &sources.language;
        let mut env = Vec::new();
        build.made_from = Some(sources.clone());
        build.limits = language.allow(build.limits);
        build.time_allowance = language.time_allowance();
        build.record.language = Some(visible(&language.name));
        build.record.notes = sources.notes.clone();
        if let Some(message) = sources.rejection.clone() {
            return Err(Fault::Rejected { message, output: String::new() });
        }
        if sanitize && language.sanitize.is_some() {
            env.extend(SANITIZER_OPTIONS.map(|(name, value)| (name.into(), value.into())));
            build.limits.time *= 5;
            build.limits.runtime_memory += build.limits.memory + 128 * MIB;
            build.record.language = Some(visible(format!("{} with sanitizers", language.name)));
        }
        let Compilable { ref sources, toolchain, flags } = self.compilable(sources, sanitize)?;
        build.record.toolchain = toolchain.version.clone();
        let compile =
            language.compile.iter().map(|command| command.fill(compile_values(sources, &flags)));
        build.record.commands.extend(compile.map(|argv| command_line(&argv)));

        let (entry, fewer) = compile_what_is_needed(&self.site, sources, &toolchain, &flags)?;
        if let Some(fewer) = fewer {
            build.record.notes = fewer.notes.clone();
            build.made_from = Some(fewer);
        }
        let renaming = Renaming::new(&sources.files, &entry.files.to_string_lossy());
        build.record.output = first_messages(&renaming.clip(&Clip {
            head: entry.note.split_once('\n').unwrap_or_default().1.into(),
            ..Clip::default()
        }));
        if language.uses("class") && sources.class.is_empty() {
            let message = message!("no-main-class");
            return Err(Fault::Rejected { message, output: String::new() });
        }

        let memory = build.limits.memory.div_ceil(MIB);
        // The JVM takes no more than 1 GiB, and a runtime needs some of the real stack for itself.
        let is_java = language.run.tool() == Some("java");
        let ceiling =
            process::stack_ceiling().filter(|&(_, is_the_users)| is_the_users || !is_java);
        let stack =
            ceiling.map_or(1024, |(most, _)| (most / MIB * 7 / 8).clamp(1, 1024)).min(memory);
        let mut work_files = sources.work_files.clone();
        // Java splits a class path at each such mark, so it is given copies in its work folder.
        let is_split = is_java && std::env::join_paths([&entry.files]).is_err();
        work_files.extend(is_split.then(|| entry.contents()).transpose()?.into_iter().flatten());
        let folder = if is_split { Path::new(".") } else { &entry.files };
        let values = Values { build: folder, memory, stack, ..compile_values(sources, &flags) };
        build
            .record
            .commands
            .push(command_line(&language.run.fill(Values { build: Path::new("."), ..values })));
        env.splice(..0, environment(language, values));
        let mut program =
            program(toolchain.resolve(language.run.fill(values)), env, &toolchain, &entry);
        let copy = supply::deep_interpreter(&self.site, language, &mut program)?;
        Ok(Ready { renaming, work_files, ..Ready::new(program, copy.into_iter().chain([entry])) })
    }
}

fn program(
    argv: Vec<OsString>,
    env: Vec<(OsString, OsString)>,
    toolchain: &Toolchain,
    entry: &CacheEntry,
) -> Program {
    Program {
        env: toolchain.environment().chain(env).collect(),
        reads: toolchain.reads.iter().cloned().chain([entry.files.clone().into()]).collect(),
        ..Program::new(argv, Place::Scratch)
    }
}

fn command_line(argv: &[OsString]) -> String {
    let word = |word: &OsString| match word.to_string_lossy() {
        word if word.starts_with('-')
            && !shell_words::quote(&word.replace('=', "")).contains('\'') =>
        {
            word.into_owned()
        }
        word => command_line::quote(&word),
    };
    visible(argv.iter().map(word).collect::<Vec<_>>().join(" "))
}

impl Builder {
    /// Why the language's known good program also crashes when it is run as `build` is, if it does.
    pub fn runtime_fault(&self, build: &Build) -> Option<Message> {
        let (language, (limits, sanitize)) =
            (&build.made_from.as_ref()?.language, &build.made_with);
        let name = format!("{language:?} {} {sanitize}", limits.memory);
        let check = || {
            let hello = self.build(
                &Plan::hello(language)?,
                Limits { time: Duration::from_secs(20), ..*limits },
                *sanitize,
            );
            let mut runner =
                Runner::start(&hello.ready.as_ref()?.program, &self.site.isolation).ok()?;
            let run = runner
                .run(runner.feed(0).ok()?, Task::new(hello.limits.caps(0)), &self.site.cancel)
                .ok()?;
            (run.outcome.stop.is_none() && run.outcome.exit != Exit::Code(0)).then(|| {
                let said =
                    visible_lines(&run.stderr.head).lines().take(2).collect::<Vec<_>>().join("; ");
                message!("runtime-broken", said, language = language.name)
            })
        };
        self.runtimes.get(name, check)
    }
}

impl Build {
    pub fn sources(&self) -> &[Source] {
        self.made_from.as_ref().map_or(&[], |sources| &sources.files)
    }
}
