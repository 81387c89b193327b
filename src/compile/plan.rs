//! What a submission is, and what building it will take.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::executable::{self, Start};
use super::gather::{self, Gathered};
use super::{Error, Language, Languages, command, java};
use crate::exec;
use crate::files::digest::Digest;
use crate::files::{self, names};
use crate::model::source::Source;
use crate::model::text::some_of;
use crate::model::{Origin, Place, Program, Submission};

pub struct Plan {
    pub(super) kind: Kind,
    /// The files on disk that make up the submission.
    pub paths: Vec<PathBuf>,
}

pub(super) enum Kind {
    Ready(Program),
    /// An executable script: the words of its `#!` line, and its content.
    Script {
        interpreter: Vec<OsString>,
        content: Vec<u8>,
    },
    Sources(Box<Sources>),
}

#[derive(Clone)]
pub(super) struct Sources {
    pub language: Language,
    pub files: Vec<Source>,
    /// The staged names that the compiler is given.
    pub compiled: Vec<String>,
    pub main: String,
    /// Empty if no class has a `main` method, or the language has no classes.
    pub class: String,
    pub notes: Vec<String>,
}

impl Plan {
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

    /// The language's own smallest program.
    pub fn hello(language: &Language) -> Option<Self> {
        Some(Self { kind: Kind::Sources(Box::new(Sources::hello(language)?)), paths: Vec::new() })
    }
}

pub fn plan(submission: &Submission, languages: &Languages) -> Result<Plan, Error> {
    match &submission.origin {
        Origin::Builtin(name) => builtin(name),
        Origin::Path(path) => of_path(path, submission, languages),
        Origin::Command(line) => command::program(line).map(|program| {
            let words = shell_words::split(line).into_iter().flatten().map(PathBuf::from);
            Plan {
                kind: Kind::Ready(program),
                paths: words.filter(|word| word.is_file()).collect(),
            }
        }),
    }
    .map_err(|fault| Error { name: submission.name.clone(), fault })
}

/// For files that are in memory: their paths and contents, the entry point first. `preferred` is
/// used for the files that it can build, as PyPy is for `.py`.
pub fn plan_sources(
    files: &[(String, Vec<u8>)],
    languages: &Languages,
    preferred: Option<&str>,
) -> Result<Plan, String> {
    let extension = |name: &str| names::extension(Path::new(name));
    let own = extension(&files[0].0);
    let preferred = preferred
        .and_then(|name| languages.named(name))
        .filter(|language| language.extensions.contains(&own));
    let language = preferred
        .or(languages.for_extension(&own))
        .ok_or_else(|| format!("{} is in no language of this problem", files[0].0))?;
    let wanted: Vec<_> =
        files.iter().filter(|(name, _)| language.takes(&extension(name))).collect();
    let mut gathered = Gathered::default();
    for (name, bytes) in &wanted {
        let staged = if wanted.len() == 1 {
            format!("main.{own}")
        } else {
            names::readable(Path::new(name).with_extension(extension(name)))
        };
        if staged.split('/').any(|part| part.len() > 200 || part.contains('\0')) {
            return Err(format!("{name} has a name that cannot be used"));
        }
        gathered.add_bytes(bytes, staged, name.clone())?;
    }
    Ok(Plan {
        kind: Kind::Sources(Box::new(Sources::new(language, gathered, true)?)),
        paths: Vec::new(),
    })
}

/// A built-in solver runs as a process like any other: this binary, as `grader solve NAME`.
fn builtin(name: &str) -> Result<Plan, String> {
    let binary = exec::own_binary().map_err(|error| error.to_string())?;
    let program = Program::new(vec![binary.into(), "solve".into(), name.into()], Place::Scratch);
    Ok(Plan { kind: Kind::Ready(program), paths: Vec::new() })
}

fn of_path(path: &Path, submission: &Submission, languages: &Languages) -> Result<Plan, String> {
    let known = || {
        languages.all().iter().map(|language| language.id.as_str()).collect::<Vec<_>>().join(", ")
    };
    let chosen = submission.language.as_ref().map(|name| {
        languages
            .named(name)
            .ok_or_else(|| format!("`{name}` is not a language; those are {}", known()))
    });
    let chosen = chosen.transpose()?;
    let (language, gathered) = if path.is_dir() {
        let files = gather::files_in(path)?;
        let language = chosen.map_or_else(|| language_of_folder(&files, languages), Ok)?;
        let wanted = |extension: &str| language.takes(extension);
        (language, Gathered::of_folder(path, &files, &submission.name, wanted)?)
    } else {
        let start = executable::start(path)?;
        let by_interpreter =
            start.interpreter_name().and_then(|name| languages.for_interpreter(&name));
        let language =
            chosen.or(by_interpreter).or(languages.for_extension(&names::extension(path)));
        match language.filter(|_| !matches!(start, Start::Binary)) {
            Some(language) => (language, Gathered::of_file(path, &submission.name, language)?),
            None => return of_executable(path, start),
        }
    };
    let paths = gathered.paths.clone();
    Ok(Plan { kind: Kind::Sources(Box::new(Sources::new(language, gathered, false)?)), paths })
}

fn of_executable(path: &Path, start: Start) -> Result<Plan, String> {
    let interpreter = executable::check(path, &start)?;
    let real = path.canonicalize().map_err(|error| files::reason(&error))?;
    let kind = match interpreter {
        Some(interpreter) => Kind::Script {
            interpreter,
            content: std::fs::read(path).map_err(|error| files::reason(&error))?,
        },
        None => Kind::Ready(Program {
            reads: vec![real.clone().into()],
            ..Program::new(vec![real.into()], Place::Scratch)
        }),
    };
    Ok(Plan { kind, paths: vec![path.to_owned()] })
}

fn language_of_folder<'a>(
    files: &[PathBuf],
    languages: &'a Languages,
) -> Result<&'a Language, String> {
    let found = files.iter().filter_map(|file| languages.for_extension(&names::extension(file)));
    let mut ids: BTreeSet<_> = found.map(|language| language.id.as_str()).collect();
    // A build script beside the sources, or a C file in a C++ project, is no second language.
    for (minor, major) in [("shell", None), ("c", Some("cpp"))] {
        if major.map_or(ids.len() > 1, |major| ids.contains(major)) {
            ids.remove(minor);
        }
    }
    let ids = Vec::from_iter(ids);
    match ids[..] {
        [id] => languages.named(id).ok_or_else(String::new),
        [] => {
            Err("has no source file of a known language; `grader doctor` lists the languages"
                .into())
        }
        _ => Err(format!(
            "has sources in {}; name one file, or choose with --language",
            ids.join(" and ")
        )),
    }
}

impl Sources {
    fn new(
        language: &Language,
        Gathered { sources: mut files, notes, .. }: Gathered,
        starts_at_first: bool,
    ) -> Result<Self, String> {
        let class =
            if language.uses("class") { name_java_files(&mut files)? } else { String::new() };
        let included: Vec<_> = files
            .iter()
            .filter(|_| !language.headers.is_empty())
            .flat_map(gather::includes)
            .collect();
        let is_compiled = |file: &&Source| {
            files.len() == 1
                || !language.headers.iter().any(|header| header == file.extension())
                    && !included.iter().any(|path| path == Path::new(&file.staged))
        };
        let compiled: Vec<_> = files.iter().filter(is_compiled).collect();
        let main = match compiled[..] {
            [] => return Err(format!("has no {} source file", language.name)),
            [_, _, ..] if language.uses("main") && !starts_at_first => entry_point(&compiled)?,
            [first, ..] => first,
        };
        // Where one file starts the program, another that none mentions is no part of it.
        let is_used = |file: &&&Source| {
            let stem = Path::new(&file.staged).file_stem().map(names::readable).unwrap_or_default();
            let mentions = |other: &Source| {
                other.staged != file.staged
                    && other
                        .code(true)
                        .split(|c: char| !c.is_alphanumeric() && c != '_')
                        .any(|word| word == stem)
            };
            !language.uses("main") || file.staged == main.staged || files.iter().any(mentions)
        };
        Ok(Self {
            language: language.clone(),
            main: main.staged.clone(),
            compiled: compiled.iter().filter(is_used).map(|file| file.staged.clone()).collect(),
            class,
            notes,
            files,
        })
    }

    pub fn hello(language: &Language) -> Option<Self> {
        let staged = format!("main.{}", language.extensions.first()?);
        let source = Source { shown: staged.clone(), staged, text: language.hello.clone()? };
        Self::new(language, Gathered { sources: vec![source], ..Gathered::default() }, true).ok()
    }
}

fn entry_point<'a>(files: &[&'a Source]) -> Result<&'a Source, String> {
    let named = |file: &Source, stems: &[&str]| {
        Path::new(&file.staged)
            .file_stem()
            .is_some_and(|stem| stems.iter().any(|s| stem.eq_ignore_ascii_case(s)))
    };
    let tests: [&dyn Fn(&Source) -> bool; 3] = [
        &|file| named(file, &["main", "__main__"]),
        &|file| named(file, &["index", "solution"]),
        &|file| ["__main__", "fn main("].iter().any(|sign| file.code(true).contains(sign)),
    ];
    for test in tests {
        if let [only] = files.iter().filter(|file| test(file)).collect::<Vec<_>>()[..] {
            return Ok(only);
        }
    }
    let names: Vec<_> = files.iter().map(|file| file.staged.clone()).collect();
    Err(format!(
        "any of {} could be the program; name the right one main.{}",
        some_of(&names),
        files[0].extension()
    ))
}

/// Names each file for its public class, as `javac` demands, and returns the class to run.
fn name_java_files(files: &mut [Source]) -> Result<String, String> {
    let (mut mains, mut public_mains) = (Vec::new(), Vec::new());
    let single = files.len() == 1;
    for (index, file) in files.iter_mut().enumerate() {
        let outline = java::outline(file);
        let own = Path::new(&file.staged).file_stem().map(names::readable).filter(|_| !single);
        let name = outline.public_type.clone().or(own).unwrap_or("Main".into());
        // Two files may declare the same class; the compiler is the one to say so.
        file.staged = if single { format!("{name}.java") } else { format!("{index}/{name}.java") };
        public_mains.extend(
            outline.mains.iter().filter(|main| main.rsplit('.').next() == Some(&name)).cloned(),
        );
        mains.extend(outline.mains);
    }
    let named_main: Vec<_> =
        mains.iter().filter(|main| main.rsplit('.').next() == Some("Main")).cloned().collect();
    match [&named_main, &public_mains, &mains].into_iter().find(|classes| classes.len() == 1) {
        Some(classes) => Ok(classes[0].clone()),
        None if single || mains.is_empty() => Ok(mains.first().cloned().unwrap_or_default()),
        None => {
            Err(format!("each of {} has a main method; name the right class Main", some_of(&mains)))
        }
    }
}
