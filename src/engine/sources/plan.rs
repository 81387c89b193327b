//! What a submission is, and what building it will take.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::executable::{self, Start};
use super::layout::Driven;
use super::layout::Sources;
use super::tree::{self, SourceTree};
use super::{classroom, code_rules, driver, function};
use super::{command, problem_files};
use crate::engine::languages::language::source_extension;
use crate::engine::languages::set::gives_way;
use crate::engine::{Language, Languages};
use crate::model::build_rules::Library;
use crate::model::command_line;
use crate::model::units::GIB;
use crate::model::{
    BuildRules, Driver, Message, Origin, Place, Program, Role, Source, Submission, notebook, reason,
};
use crate::system::RealPath;
use crate::system::files::decode::Stated;
use crate::system::{Digest, binaries, names, programs};
use std::sync::Arc;

/// What a plan is made with.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub languages: &'a Languages,
    pub build_rules: &'a BuildRules,
    pub role: Role,
    pub encoding: Stated,
}

pub struct Plan {
    pub kind: Kind,
    /// The files on disk that make up the submission.
    pub paths: Vec<PathBuf>,
}

pub enum Kind {
    Ready(Program),
    /// One whose file fixes a small stack for it, as on Windows.
    ShallowStack(Program),
    /// An executable script: the words of its `#!` line, and its content.
    Script {
        interpreter: Vec<OsString>,
        content: Vec<u8>,
    },
    Sources(Box<Sources>),
}

impl Plan {
    pub fn of(sources: Sources) -> Self {
        Self { kind: Kind::Sources(Box::new(sources)), paths: Vec::new() }
    }
    /// The user's own command, which runs uncontained in the user's folder.
    pub fn is_command(&self) -> bool {
        matches!(&self.kind, Kind::Ready(program) if program.place == Place::User)
    }

    pub fn needs_the_cache(&self) -> bool {
        !matches!(self.kind, Kind::Ready(_))
    }

    pub fn can_be_sanitized(&self) -> bool {
        matches!(&self.kind, Kind::Sources(sources) if sources.language.sanitize.is_some())
    }

    /// The digest of its files' contents, and that of all that decides what program it is.
    pub fn digests(&self) -> (Digest, Digest) {
        let (mut contents, mut whole) = (Digest::default(), Digest::default());
        if let Kind::Sources(sources) = &self.kind {
            whole.add(sources.language.definition());
            for file in &sources.files {
                contents.add(file.text.trim_end());
                whole.add(&file.shown).add(&file.text);
            }
            sources.flags.iter().fold(&mut whole, Digest::add);
            sources.rejection.iter().flat_map(serde_json::to_vec).fold(&mut whole, Digest::add);
            for (name, bytes) in sources.extras.iter().chain(&sources.work_files) {
                whole.add(name).add(bytes);
            }
        }
        for bytes in self
            .paths
            .iter()
            .filter(|_| !matches!(self.kind, Kind::Sources(_)))
            .flat_map(std::fs::read)
        {
            contents.add(&bytes);
            whole.add(&bytes);
        }
        (contents, whole)
    }

    /// The program that it needs and that is not installed, if there is one.
    pub fn missing_tool(&self) -> Option<String> {
        let Kind::Sources(sources) = &self.kind else { return None };
        sources.language.missing_tool()
    }

    /// The language's own smallest program.
    pub fn hello(language: &Language) -> Option<Self> {
        Sources::hello(language).map(Self::of)
    }
}

pub fn plan(submission: &Submission, context: Context) -> Result<Plan, Message> {
    match &submission.origin {
        Origin::Builtin(name) => builtin(name),
        Origin::Path(path) => of_path(path, submission, context),
        Origin::Command(line) => command::program(line).map(|program| {
            let words = command_line::split(line).into_iter().flatten().map(PathBuf::from);
            Plan {
                kind: Kind::Ready(program),
                paths: words.filter(|word| word.is_file()).collect(),
            }
        }),
    }
}

/// For files that are in memory: their paths and contents, the entry point first. `preferred` is
/// used for the files that it can build, as PyPy is for `.py`.
pub fn plan_sources(
    files: &[(String, Vec<u8>)],
    context: Context,
    preferred: Option<&str>,
) -> Result<Plan, Message> {
    let languages = context.languages;
    let own = source_extension(Path::new(&files[0].0));
    let preferred = preferred
        .and_then(|name| languages.named(name))
        .filter(|language| language.extensions.contains(&own));
    let language = preferred
        .or(capital_c(Path::new(&files[0].0), context))
        .or(languages.for_extension(&own))
        .or(of_header(&own, context))
        .ok_or_else(|| message!("not-in-a-language", file = files[0].0))?;
    let mut tree = SourceTree::new(language, context.encoding);
    tree.add_download(&Vec::from_iter(
        files.iter().filter(|file| language.wants(Path::new(&file.0))),
    ))?;
    of_tree(tree, language, &Submission::new("", Origin::Path(PathBuf::new())), context)
}

/// Every submission that has sources ends here, wherever they were read from.
fn of_tree(
    mut tree: SourceTree,
    language: &Language,
    submission: &Submission,
    context: Context,
) -> Result<Plan, Message> {
    let (is_tool, rules) = (context.role == Role::Tool, context.build_rules);
    if submission.own || is_tool {
        problem_files::for_own_program(&mut tree, language, context.build_rules)?;
    }
    tree.is_fixed = is_tool;
    if !is_tool {
        problem_files::for_solution(&mut tree, language, context.build_rules)?;
    }
    let paths = tree.paths.clone();
    let as_written = Vec::from_iter(tree.sources.iter().filter(|_| rules.needs_source()).cloned());
    let mut sources =
        if is_tool { Sources::new(language, tree)? } else { of_solution(tree, language, context)? };
    sources.flags.extend(submission.flags.iter().cloned());
    if let Some(driver) = driver::for_language(rules, language).filter(|_| !is_tool) {
        sources.driven = Some(Arc::new(driven(driver, language, context)));
    }
    let is_built = |written: &&Source| {
        let mut kept = sources.files.iter().filter(|file| file.shown == written.shown);
        let is_a_copy = |driver| driver::is_a_copy(written, driver) && as_written.len() > 1;
        !rules.drivers.iter().any(is_a_copy)
            && kept.any(|file| {
                language.syntax.imports.is_empty() || sources.compiled.contains(&file.staged)
            })
    };
    let built = Vec::from_iter(as_written.iter().filter(is_built));
    if context.role == Role::Submission && sources.rejection.is_none() {
        sources.rejection = code_rules::broken(&rules.code, &built);
    }
    let is_used =
        |library: &&Library| sources.files.iter().any(|it| it.text.contains(library.sign));
    sources.libraries = context.build_rules.libraries.iter().filter(is_used).copied().collect();
    Ok(Plan { kind: Kind::Sources(Box::new(sources)), paths })
}

/// A whole program, or functions with what calls them.
fn of_solution(
    tree: SourceTree,
    language: &Language,
    context: Context,
) -> Result<Sources, Message> {
    let rules = context.build_rules;
    let own = HashSet::<_>::from_iter(tree.sources.iter().map(|source| source.shown.clone()));
    let mut sources = match (&rules.function, driver::for_language(rules, language)) {
        (Some(function), _) => {
            let (files, name) =
                (vec!["grader-call".into(), "GraderCall".into()], Some(function.name.clone()));
            let driven = Driven { files, function: name, solver: None, stub: None };
            Sources {
                driven: Some(Arc::new(driven)),
                ..function::program(tree, language, function)?
            }
        }
        (_, Some(driver)) => driver::program(tree, language, driver)?,
        _ if rules.drivers.is_empty() => Sources::new(language, tree)?,
        _ => {
            let allowed = Vec::from_iter(rules.drivers.iter().map(|driver| &driver.hand_in));
            return Err(message!("hand-in-expected", allowed, language = language.name));
        }
    };
    if rules.is_classroom && language.syntax.has_includes {
        let (header, note) = classroom::adapt(&mut sources.files, |file| own.contains(&file.shown));
        sources.notes.extend(note);
        if let Some(header) = header {
            let flag = if language.tools().first() == Some(&"cl") { "-FI" } else { "-include" };
            sources.flags.extend([flag, classroom::HEADER_NAME].map(str::to_owned));
            sources.extras.push((classroom::HEADER_NAME.into(), header.into()));
        }
    }
    Ok(sources)
}

/// With the builds that tell whether a failure is the driver's.
fn driven(driver: &Driver, language: &Language, context: Context) -> Driven {
    let new_tree = || {
        let mut tree = SourceTree::new(language, context.encoding);
        tree.is_called = true;
        tree
    };
    let is_in_it = |path: &&PathBuf| {
        let extension = source_extension(path);
        path.is_file()
            && (language.extensions.contains(&extension) || language.headers.contains(&extension))
    };
    let solver = driver.solvers.iter().filter(is_in_it).find_map(|path| {
        let (mut tree, name) = (new_tree(), names::readable(path));
        tree.add_file(path, &name, language).ok()?;
        Some((name, of_solution(tree, language, context).ok()?))
    });
    let stub = || {
        let class =
            driver.hand_in.strip_suffix(".java").map(|name| format!("public class {name} {{}}"));
        let (mut tree, name) = (new_tree(), &driver.hand_in);
        tree.add_bytes(class.unwrap_or_default().as_bytes(), name.clone(), name.clone()).ok()?;
        Some(Sources { rejection: None, ..of_solution(tree, language, context).ok()? })
    };
    let files = driver.files.iter().map(|file| file.0.clone()).collect();
    Driven { files, function: None, stub: solver.is_none().then(stub).flatten(), solver }
}

/// The language of a driver for which a header is handed in.
fn of_header<'a>(extension: &str, context: Context<'a>) -> Option<&'a Language> {
    let drivers = context.build_rules.drivers.iter().filter(|_| context.role != Role::Tool);
    let mut languages = drivers.filter_map(|driver| {
        let language = context.languages.named(&driver.language)?;
        let is_header = |extension: &str| language.headers.iter().any(|it| it == extension);
        (is_header(extension) && is_header(&names::extension(Path::new(&driver.hand_in))))
            .then_some(language)
    });
    languages.next()
}

/// A built-in solver runs as a process like any other: this binary, as `grader solve NAME`.
fn builtin(name: &str) -> Result<Plan, Message> {
    let binary = programs::own_binary().map_err(Message::text)?;
    let program = Program::new(vec![binary.into(), "solve".into(), name.into()], Place::Scratch);
    Ok(Plan { kind: Kind::Ready(program), paths: Vec::new() })
}

fn capital_c<'a>(path: &Path, context: Context<'a>) -> Option<&'a Language> {
    let is_one =
        context.build_rules.capital_c && path.extension().is_some_and(|extension| extension == "C");
    context.languages.named("cpp").filter(|_| is_one)
}

fn of_path(path: &Path, submission: &Submission, context: Context) -> Result<Plan, Message> {
    let Context { languages, build_rules, role, encoding } = context;
    let is_tool = role == Role::Tool;
    let own = submission.own || is_tool;
    let known = || {
        languages.all().iter().map(|language| language.id.as_str()).collect::<Vec<_>>().join(", ")
    };
    let chosen = submission.language.as_ref().map(|name| {
        languages.named(name).ok_or_else(|| message!("no-such-language", name, known = known()))
    });
    let chosen = chosen.transpose()?;
    if path.is_dir() {
        let mut files = tree::files_in(path, own)?;
        // Beside source files, a notebook is only where they were tried out.
        if files.iter().any(|file| languages.for_extension(&names::extension(file)).is_some()) {
            files.retain(|file| names::extension(file) != notebook::EXTENSION);
        }
        if is_tool && ["build", "run"].iter().any(|script| path.join(script).is_file()) {
            let sources = Sources::scripted(problem_files::verbatim(path, &files, build_rules)?);
            return Ok(Plan { kind: Kind::Sources(Box::new(sources)), paths: files });
        }
        let chosen = chosen.or_else(|| files.iter().find_map(|file| capital_c(file, context)));
        let by_header =
            || files.iter().find_map(|file| of_header(&names::extension(file), context));
        let by_files =
            || language_of_folder(&files, languages).or_else(|fault| by_header().ok_or(fault));
        let language = chosen.map_or_else(by_files, Ok)?;
        let (wanted, others): (Vec<_>, Vec<_>) = files
            .into_iter()
            .partition(|file| language.wants(file.strip_prefix(path).unwrap_or(file)));
        let mut tree = SourceTree::new(language, encoding);
        tree.add_folder(path, &wanted, &submission.name)?;
        if is_tool {
            tree.extras = problem_files::verbatim(path, &others, build_rules)?;
        }
        tree.entry = submission.entry.clone();
        return of_tree(tree, language, submission, context);
    }
    let start = executable::start(path)?;
    let by_header = of_header(&names::extension(path), context);
    let by_extension = languages.for_extension(&source_extension(path)).or(by_header);
    // `#!/usr/bin/env python3` does not choose between CPython and PyPy where a format does.
    let by_interpreter = start.interpreter_name().filter(|name| {
        !(name == "python3" && by_extension.is_some_and(|language| language.id == "pypy"))
    });
    let by_interpreter = by_interpreter.and_then(|name| languages.for_interpreter(&name));
    let language = chosen.or(by_interpreter).or(capital_c(path, context)).or(by_extension);
    match language.filter(|_| !matches!(start, Start::Binary)) {
        Some(language) => {
            let mut tree = SourceTree::new(language, encoding);
            tree.is_called = by_header.is_some();
            tree.add_file(path, &submission.name, language)?;
            of_tree(tree, language, submission, context)
        }
        None if own && !matches!(start, Start::Binary) && path.extension().is_some() => {
            let unknown = message!("language-not-set-up", extension = names::extension(path));
            of_executable(path, start).map_err(|_| unknown)
        }
        None => of_executable(path, start),
    }
}

fn of_executable(path: &Path, start: Start) -> Result<Plan, Message> {
    let interpreter = executable::check(path, &start)?;
    let real = path.real().map_err(|error| reason(&error))?;
    let most = if interpreter.is_some() { tree::MAX_BYTES } else { GIB };
    if path.metadata().is_ok_and(|data| data.len() > most) {
        return Err(message!("program-too-large", most));
    }
    let kind = match interpreter {
        Some(interpreter) => Kind::Script {
            interpreter,
            content: std::fs::read(path).map_err(|error| reason(&error))?,
        },
        None => {
            // One made by .NET or PyInstaller cannot be moved away from its other files.
            let others = [real.with_extension("dll"), real.with_file_name("_internal")];
            let is_shallow =
                binaries::has_a_small_stack(&real) && !others.iter().any(|it| it.exists());
            let reads = vec![real.into_os_string()];
            let program = Program { reads: reads.clone(), ..Program::new(reads, Place::Scratch) };
            if is_shallow { Kind::ShallowStack(program) } else { Kind::Ready(program) }
        }
    };
    Ok(Plan { kind, paths: vec![path.to_owned()] })
}

fn language_of_folder<'a>(
    files: &[PathBuf],
    languages: &'a Languages,
) -> Result<&'a Language, Message> {
    let found = files.iter().filter_map(|file| languages.for_extension(&source_extension(file)));
    let mut ids: BTreeSet<_> = found.map(|language| language.id.as_str()).collect();
    let all = ids.clone();
    ids.retain(|id| !gives_way(id, all.iter().copied()));
    // A build script beside the sources, or a C file in a C++ project, is no second language.
    for (minor, major) in [("shell", None), ("c", Some("cpp"))] {
        if major.map_or(ids.len() > 1, |major| ids.contains(major)) {
            ids.remove(minor);
        }
    }
    let ids = Vec::from_iter(ids);
    match ids[..] {
        [id] => languages.named(id).ok_or(message!("no-known-source")),
        [] => Err(message!("no-known-source")),
        _ => Err(message!(
            "several-languages",
            languages = ids
                .iter()
                .map(Message::text)
                .reduce(|first, second| message!("both", first, second))
        )),
    }
}
