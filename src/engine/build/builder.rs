//! Carries out a plan: has it compiled, and says how to run the result and under what limits.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::cache::CacheEntry;
use super::compiling::{compile_values, environment, first_messages};
use super::fault::Fault;
use super::toolchain::Toolchain;
use super::{Cache, Language, Plan};
use crate::engine::languages::template::Values;
use crate::engine::sources::layout::Sources;
use crate::engine::sources::plan::Kind;
use crate::model::source::{Renaming, Source};
use crate::model::text::visible;
use crate::model::units::MIB;
use crate::model::{BuildRecord, Clip, Limits, Message, Place, Program, Verdict};
use crate::system::elf;
use crate::system::process::{self, Cancel, Isolation};

const SCRIPT_PROCESSES: u32 = 64;

/// Leak checks need ptrace, and a leak is no fault in a solution.
const SANITIZER_OPTIONS: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:quarantine_size_mb=64",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// Values that are each worked out once. Only those who want the same one wait for it.
pub struct Memo<T>(Mutex<HashMap<String, Arc<OnceLock<T>>>>);

impl<T: Clone> Memo<T> {
    pub fn get(&self, name: String, make: impl FnOnce() -> T) -> T {
        let slot =
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(name).or_default().clone();
        slot.get_or_init(make).clone()
    }
}

pub struct Builder {
    pub isolation: Isolation,
    pub cache: Cache,
    pub cancel: Cancel,
    pub toolchains: Memo<Result<Arc<Toolchain>, Fault>>,
    pub runtimes: Memo<Option<Message>>,
    pub precompiled: Memo<Option<Arc<CacheEntry>>>,
}

pub struct Build {
    pub record: BuildRecord,
    /// The limits in force, with the language's allowance.
    pub limits: Limits,
    /// The factor on the time limit, and the time added after it.
    pub time_allowance: (f64, Duration),
    pub sources: Vec<Source>,
    /// `None` if `record` has a failure.
    pub ready: Option<Ready>,
    /// The language, the limits before its allowance, and whether sanitizers were asked for.
    pub made_with: Option<(Language, Limits, bool)>,
}

pub struct Ready {
    pub program: Program,
    pub renaming: Renaming,
    /// The size of an executable that is too large to start.
    pub unmappable: Option<u64>,
    /// Files for the work folder of each run.
    pub work_files: Vec<(String, Vec<u8>)>,
    _entry: Option<CacheEntry>,
}

impl Ready {
    fn new(program: Program, entry: Option<CacheEntry>) -> Self {
        let unmappable = elf::unmappable_size(Path::new(&program.argv[0]));
        Self {
            program,
            renaming: Renaming::default(),
            unmappable,
            work_files: Vec::new(),
            _entry: entry,
        }
    }
}

impl Builder {
    pub fn new(isolation: Isolation, cache: Cache, cancel: Cancel) -> Self {
        Self {
            isolation,
            cache,
            cancel,
            toolchains: Memo(Mutex::default()),
            runtimes: Memo(Mutex::default()),
            precompiled: Memo(Mutex::default()),
        }
    }

    pub fn cache(&self) -> &Cache {
        &self.cache
    }

    /// `limits` are before the language's allowance.
    pub fn build(&self, plan: &Plan, limits: Limits, sanitize: bool) -> Build {
        let mut build = Build {
            record: BuildRecord::default(),
            limits,
            time_allowance: (1.0, Duration::ZERO),
            sources: Vec::new(),
            ready: None,
            made_with: None,
        };
        let ready = match &plan.kind {
            Kind::Ready(program) => Ok(Ready::new(program.clone(), None)),
            Kind::Script { interpreter, content } => {
                build.limits.processes = build.limits.processes.max(SCRIPT_PROCESSES);
                self.script(interpreter, content)
            }
            Kind::Sources(sources) => self.sources(sources, sanitize, &mut build),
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
        let key = self.key("script", &toolchain).add(content).hex();
        let entry = self.cache.get(&key).map_or_else(
            || {
                let draft = self.cache.draft()?;
                let is_crlf = |(at, byte): &(usize, &u8)| {
                    **byte == b'\r' && content.get(at + 1) == Some(&b'\n')
                };
                draft.write(
                    "script",
                    content
                        .iter()
                        .enumerate()
                        .filter(|b| !is_crlf(b))
                        .map(|b| *b.1)
                        .collect::<Vec<_>>(),
                )?;
                self.cache.publish(draft, &key, "")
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
        let mut flags: Vec<OsString> =
            language.flags.iter().chain(&sources.flags).map(Into::into).collect();
        let mut env = Vec::new();
        build.made_with = Some((language.clone(), build.limits, sanitize));
        build.sources = sources.files.clone();
        build.limits = language.allow(build.limits);
        build.time_allowance = language.time_allowance();
        build.record.language = Some(visible(&language.name));
        build.record.notes = sources.notes.clone();
        if let Some(extra) = language.sanitize.as_ref().filter(|_| sanitize) {
            flags.retain(|flag| flag != "-static");
            flags.extend(extra.iter().map(Into::into));
            env.extend(SANITIZER_OPTIONS.map(|(name, value)| (name.into(), value.into())));
            build.limits.time *= 5;
            build.limits.runtime_memory += build.limits.memory + 128 * MIB;
            build.record.language = Some(visible(format!("{} with sanitizers", language.name)));
        }
        let toolchain = self.toolchain(language)?;
        build.record.toolchain = toolchain.version.clone();
        let compile =
            language.compile.iter().map(|command| command.fill(compile_values(sources, &flags)));
        build.record.commands.extend(compile.map(|argv| command_line(&argv)));

        let entry = self.compile_or_blame(sources, &toolchain, &flags)?;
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
        let stack = memory
            .min(1024)
            .min(process::stack_ceiling().map_or(u64::MAX, |most| (most / MIB * 7 / 8).max(1)));
        let values =
            Values { build: &entry.files, memory, stack, ..compile_values(sources, &flags) };
        build
            .record
            .commands
            .push(command_line(&language.run.fill(Values { build: Path::new("."), ..values })));
        env.splice(..0, environment(language, values));
        let program =
            program(toolchain.resolve(language.run.fill(values)), env, &toolchain, &entry);
        Ok(Ready {
            renaming,
            work_files: sources.work_files.clone(),
            ..Ready::new(program, Some(entry))
        })
    }
}

fn program(
    argv: Vec<OsString>,
    env: Vec<(OsString, OsString)>,
    toolchain: &Toolchain,
    entry: &CacheEntry,
) -> Program {
    Program {
        env: std::iter::once(toolchain.search_path()).chain(env).collect(),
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
        word => shell_words::quote(&word).into_owned(),
    };
    visible(argv.iter().map(word).collect::<Vec<_>>().join(" "))
}
