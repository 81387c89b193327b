//! Carries out a plan: compiles what the cache lacks, and says how to run the result.

use std::collections::HashMap;
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::cache::{Draft, Entry};
use super::plan::{Kind, Sources};
use super::step::Step;
use super::template::Values;
use super::toolchain::Toolchain;
use super::{Cache, Fault, Language, Plan, elf, included};
use crate::exec::{self, Cancel, Isolation};
use crate::files::digest::Digest;
use crate::model::source::{Renaming, Source};
use crate::model::text::{visible, visible_lines};
use crate::model::units::{self, MIB};
use crate::model::{BuildRecord, Clip, Limits, Place, Program, Sandbox, Verdict};

/// Part of every key. Raise it when the same inputs should no longer share an entry.
const CACHE_FORMAT: &str = "1";
const SCRIPT_PROCESSES: u32 = 64;

/// Leak checks need ptrace, and a leak is no fault in a solution.
const SANITIZER_OPTIONS: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:quarantine_size_mb=64",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

type Memo<T> = Mutex<HashMap<String, Arc<OnceLock<T>>>>;

pub struct Builder {
    pub(super) isolation: Isolation,
    pub(super) cache: Cache,
    pub(super) cancel: Cancel,
    toolchains: Memo<Result<Arc<Toolchain>, Fault>>,
    pub(super) runtimes: Memo<Option<String>>,
    pub(super) headers: Mutex<HashMap<String, Option<Arc<Entry>>>>,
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
    pub(super) made_with: Option<(Language, Limits, bool)>,
}

pub struct Ready {
    pub program: Program,
    pub renaming: Renaming,
    /// The size of an executable that is too large to start.
    pub unmappable: Option<u64>,
    _entry: Option<Entry>,
}

impl Ready {
    fn new(program: Program, entry: Option<Entry>) -> Self {
        let unmappable = elf::unmappable_size(Path::new(&program.argv[0]));
        Self { program, renaming: Renaming::default(), unmappable, _entry: entry }
    }
}

impl Builder {
    pub fn new(isolation: Isolation, cache: Cache, cancel: Cancel) -> Self {
        Self {
            isolation,
            cache,
            cancel,
            toolchains: Mutex::default(),
            runtimes: Mutex::default(),
            headers: Mutex::default(),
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
        build.record.failure = Some((verdict, visible(message)));
        build.record.output = output;
        build
    }

    /// Whether the programs that `language` needs are installed.
    pub fn has_tools(language: &Language) -> bool {
        Toolchain::find(language).is_ok()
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
        let mut flags: Vec<OsString> = language.flags.iter().map(Into::into).collect();
        let mut env = Vec::new();
        build.made_with = Some((language.clone(), build.limits, sanitize));
        build.sources = sources.files.clone();
        build.limits = language.allow(build.limits);
        build.time_allowance = language.time_allowance();
        build.record.language = Some(visible(&language.name));
        build.record.notes = sources.notes.iter().map(visible).collect();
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
            let message = "no class has a `public static void main(String[] args)`".to_owned();
            return Err(Fault::Rejected { message, output: String::new() });
        }

        let memory = build.limits.memory.div_ceil(MIB);
        // The JVM takes no more than 1 GiB, and a runtime needs some of the real stack for itself.
        let stack = memory
            .min(1024)
            .min(exec::stack_ceiling().map_or(u64::MAX, |most| (most / MIB * 7 / 8).max(1)));
        let values =
            Values { build: &entry.files, memory, stack, ..compile_values(sources, &flags) };
        build
            .record
            .commands
            .push(command_line(&language.run.fill(Values { build: Path::new("."), ..values })));
        env.splice(..0, environment(language, values));
        let program =
            program(toolchain.resolve(language.run.fill(values)), env, &toolchain, &entry);
        Ok(Ready { renaming, ..Ready::new(program, Some(entry)) })
    }

    /// A failure is the submission's only if the same toolchain can build a known good program.
    fn compile_or_blame(
        &self,
        sources: &Sources,
        toolchain: &Toolchain,
        flags: &[OsString],
    ) -> Result<Entry, Fault> {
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
                let message = format!(
                    "the {name} toolchain fails even on a known good program ({message}); check its settings, or {advice}"
                );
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
    ) -> Result<Entry, Fault> {
        let language = &sources.language;
        let values = compile_values(sources, flags);
        let mut env = environment(language, values);
        let mut key = self.key("build", toolchain);
        let command = language.compile.iter().flat_map(|command| command.fill(values));
        for word in command.chain(env.iter().flat_map(|pair| [pair.0.clone(), pair.1.clone()])) {
            key.add(word.as_bytes());
        }
        for file in &sources.files {
            key.add(&file.staged).add(&file.text);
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
        sources.files.iter().try_for_each(|file| draft.write(&file.staged, &file.text))?;
        let publish = |draft: Draft, said: &[u8]| {
            let note =
                format!("{}\n{}", included::state(&draft.files), String::from_utf8_lossy(said));
            Ok(self.cache.publish(draft, &key, &note)?)
        };
        let Some(command) = &language.compile else { return publish(draft, b"") };
        env.push((included::VARIABLE.into(), included::LIST.into()));
        draft.make_plain()?;
        let header = self.precompiled(sources, toolchain, flags);
        let reads = header.as_ref().map(|header| header.files.as_path());
        let flags: Vec<_> = flags
            .iter()
            .cloned()
            .chain(reads.into_iter().flat_map(|folder| ["-I".into(), folder.into()]))
            .collect();
        let argv = command.fill(Values { flags: &flags, ..values });
        let (folder, time) = (Some(draft.files.as_path()), language.compile_time);
        let finished = self.run_step(Step { toolchain, argv, env, folder, reads, time })?;
        match finished.failure {
            None => publish(draft, &finished.output.head),
            Some(_) if self.cache.is_nearly_full() => Err(Fault::broken(format!(
                "the disk that holds {} is full",
                self.cache.root().display()
            ))),
            Some(message) => {
                let renaming = Renaming::new(&sources.files, &draft.files.to_string_lossy());
                Err(Fault::Rejected {
                    message,
                    output: first_messages(&renaming.clip(&finished.output)),
                })
            }
        }
    }

    /// What was built uncontained may hold any file, so it is never used for a contained run.
    pub(super) fn key(&self, kind: &str, toolchain: &Toolchain) -> Digest {
        let mut key = toolchain.identity.clone();
        key.add(CACHE_FORMAT)
            .add(kind)
            .add(&toolchain.version)
            .add([u8::from(self.isolation.level == Sandbox::None)]);
        key
    }

    fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, Fault> {
        let name = format!("{:?} {:?} {:?}", language.tools(), language.reads, language.version);
        let slot = self
            .toolchains
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(name)
            .or_default()
            .clone();
        let find = || {
            let toolchain = Toolchain::find(language).map_err(|tool| {
                Fault::broken(format!(
                    "{} needs `{tool}`, which is not installed; {}",
                    language.name,
                    install_advice(language)
                ))
            })?;
            Ok(Arc::new(Toolchain { version: self.version(language, &toolchain)?, ..toolchain }))
        };
        slot.get_or_init(find).clone()
    }

    /// Asked afresh each time, since a wrapper can change what it runs, unless asking is slow.
    fn version(&self, language: &Language, toolchain: &Toolchain) -> Result<String, Fault> {
        let Some((tool, _)) = toolchain.tools.first() else { return Ok(String::new()) };
        let key = self.key("version", toolchain).add(language.version.join(" ")).hex();
        if let Some(entry) = self.cache.get(&key) {
            return Ok(entry.note);
        }
        let argv = std::iter::once(tool).chain(&language.version).map(Into::into).collect();
        let (start, time) = (Instant::now(), language.compile_time);
        let finished = self.run_step(Step {
            toolchain,
            argv,
            env: Vec::new(),
            folder: None,
            reads: None,
            time,
        })?;
        if finished.failure.is_some() {
            return Ok(String::new());
        }
        let text = visible_lines(&finished.output.head);
        let lines = text.lines().filter(|line| {
            !line.contains("warning") && line.contains(|c: char| c.is_ascii_digit())
        });
        let version: String = lines
            .take(1)
            .flat_map(|line| line.trim_start_matches("info: ").chars())
            .take(200)
            .collect();
        if start.elapsed() > Duration::from_millis(100) {
            let _ = self.cache.draft().and_then(|draft| self.cache.publish(draft, &key, &version));
        }
        Ok(version)
    }
}

/// The compiler works in the build folder and is given relative paths, so that its result does
/// not depend on where that is. Nor may it depend on the limits.
fn compile_values<'a>(sources: &'a Sources, flags: &'a [OsString]) -> Values<'a> {
    let Sources { compiled, main, class, .. } = sources;
    Values { build: Path::new("."), sources: compiled, flags, main, class, memory: 2048, stack: 64 }
}

fn environment(language: &Language, values: Values) -> Vec<(OsString, OsString)> {
    language
        .env
        .iter()
        .map(|(name, value)| (name.into(), value.fill(values).join(" ".as_ref())))
        .collect()
}

fn program(
    argv: Vec<OsString>,
    env: Vec<(OsString, OsString)>,
    toolchain: &Toolchain,
    entry: &Entry,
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

fn install_advice(language: &Language) -> String {
    language
        .install
        .as_ref()
        .map_or("install it".to_owned(), |command| format!("on Debian or Ubuntu run `{command}`"))
}

/// The first errors are the real ones; the rest follow from them.
fn first_messages(output: &Clip) -> String {
    let text = visible_lines(output.head.trim_ascii_end());
    match output.omitted + output.tail.len() as u64 {
        0 => text,
        rest => format!("{text}\n… and {} more", units::size(rest)),
    }
}
