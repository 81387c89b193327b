//! A package's validators, and what it adds to programs.

use std::path::{Path, PathBuf};

use super::Error;
use super::package::Package;
use crate::formats::problem::folder::{entries, file_name, own_program};
use crate::formats::problem::yaml_file::scalar;
use crate::formats::problem::{labelled, text_file};
use crate::model::build_rules::Library;
use crate::model::{Included, Problem, Submission};
use crate::system::names;

/// Kattis's codes for languages, with the extension that stands for each here.
const CODES: [(&str, &str); 12] = [
    ("python3numpy", "py"),
    ("cgmp", "c"),
    ("javaalgs4", "java"),
    ("csharp", "cs"),
    ("ruby", "rb"),
    ("python3", "py"),
    ("python", "py"),
    ("kotlin", "kt"),
    ("rust", "rs"),
    ("javascript", "js"),
    ("bash", "sh"),
    ("cppgmp", "cpp"),
];

/// The libraries that come with some of those codes.
const LIBRARIES: [(&str, Library); 5] = [
    ("python3numpy", Library { sign: "numpy", link: &[], missing: "No module named 'numpy'" }),
    ("javaalgs4", Library { sign: "algs4", link: &[], missing: "algs4 does not exist" }),
    ("cgmp", Library { sign: "gmp.h", link: &["-lgmp"], missing: "gmp.h: No such file" }),
    ("cppgmp", Library { sign: "gmp.h", link: &["-lgmp"], missing: "gmp.h: No such file" }),
    (
        "cppgmp",
        Library { sign: "gmpxx.h", link: &["-lgmpxx", "-lgmp"], missing: "gmpxx.h: No such file" },
    ),
];

pub fn language(code: &str) -> String {
    CODES.iter().find(|known| known.0 == code).map_or(code, |known| known.1).to_owned()
}

/// Kattis's plain code for the language with this extension.
pub fn code_of(extension: &str) -> &str {
    let is_plain = |code: &str| LIBRARIES.iter().all(|it| it.0 != code);
    CODES
        .iter()
        .find(|known| known.1 == extension && is_plain(known.0))
        .map_or(extension, |known| known.0)
}

/// Python 2 shares its extension with Python 3, and is told by the first line.
pub fn program(folder: &Path, path: &Path) -> Submission {
    let is_old = |path: &PathBuf| {
        let first_line = || Some(text_file::text(path).ok()?.lines().next()?.to_owned());
        names::extension(path) == "py"
            && first_line().is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
    };
    let files =
        if path.is_dir() { entries(path).unwrap_or_default() } else { vec![path.to_owned()] };
    Submission {
        language: files.iter().any(is_old).then(|| "python2".into()),
        ..own_program(folder, path)
    }
}

pub fn add(package: &Package, problem: &mut Problem) -> Result<(), Error> {
    let (folder, settings) = (package.folder, &package.settings);
    let listed = |name: &str| match folder.join(name) {
        inner if inner.is_dir() => entries(&inner),
        _ => Ok(Vec::new()),
    };
    let programs = |name| {
        Ok::<_, Error>(
            listed(name)?
                .into_iter()
                .filter(|path| labelled::is_program(path) && !package.ignores(path))
                .collect::<Vec<_>>(),
        )
    };

    let (old, new) = (programs("output_validators")?, programs("output_validator")?);
    let needs_one = ["custom", "interactive", "multi-pass"].iter().any(|kind| package.is(kind));
    let paths = match &new[..] {
        [] if needs_one || !package.is_legacy => old,
        [] => {
            problem.notices.extend(old.first().map(|_| message!("output-validators-unused")));
            Vec::new()
        }
        [nested] if nested.is_dir() && listed("output_validator")?.len() == 1 => new,
        _ => vec![folder.join("output_validator")],
    };
    let checking = &mut problem.rules.checking;
    checking.checkers = paths.iter().map(|path| program(folder, path).into()).collect();
    if package.is("interactive") {
        if paths.len() > 1 {
            return Err(Error::new(
                &folder.join("output_validators"),
                message!("several-interactors"),
            ));
        }
        checking.interactor = checking.checkers.pop();
    }
    if needs_one && paths.is_empty() {
        problem.rules.unchecked = Some(message!("output-validator-missing"));
    }

    for path in [programs("input_validators")?, programs("input_format_validators")?].concat() {
        match names::extension(&path).as_str() {
            "ctd" | "viva" => {
                problem.notices.push(message!("validator-skipped", path = file_name(&path)))
            }
            _ => problem.programs.validators.push(program(folder, &path).into()),
        }
    }

    let codes = settings.words("languages");
    // NumPy is for CPython.
    problem.languages.preferred.take_if(|_| codes.iter().any(|code| code == "python3numpy"));
    let build_rules = &mut problem.languages.build_rules;
    build_rules.capital_c = true;
    build_rules.libraries = LIBRARIES
        .iter()
        .filter(|it| codes.iter().any(|code| code == it.0))
        .map(|it| it.1)
        .collect();
    build_rules.allowed =
        codes.iter().filter(|code| *code != "all").map(|code| language(code)).collect();
    for (name, value) in
        settings.get("constants").and_then(|constants| constants.as_object()).into_iter().flatten()
    {
        build_rules
            .constants
            .extend(scalar(value.get("value").unwrap_or(value)).map(|text| (name.clone(), text)));
        let variants = value.as_object().into_iter().flatten();
        build_rules
            .constants
            .extend(variants.filter_map(|(variant, value)| {
                Some((format!("{name}.{variant}"), scalar(value)?))
            }));
    }
    for top in listed("include")?.into_iter().filter(|path| path.is_dir()) {
        let read = |(name, path): (String, PathBuf)| {
            Ok((name, build_rules.file_with_constants(text_file::read(&path)?)))
        };
        let files = files_under(&top)?.into_iter().map(read).collect::<Result<_, Error>>()?;
        let language = Some(language(&file_name(&top))).filter(|code| code != "default");
        build_rules.included.push(Included { language, files });
    }
    Ok(())
}

/// Files that go with a program, each with its path under `top`.
pub fn files_under(top: &Path) -> Result<Vec<(String, PathBuf)>, Error> {
    const MOST: usize = 200;
    let walk = walkdir::WalkDir::new(top).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for (count, entry) in
        walk.filter_entry(|entry| !names::is_litter(entry.file_name())).enumerate()
    {
        let entry = entry.map_err(|error| {
            Error::new(top, message!("cannot-be-read", reason = error.to_string()))
        })?;
        if count > MOST {
            return Err(Error::new(top, message!("too-many-included-files", most = MOST)));
        }
        if entry.file_type().is_file() {
            files.push((
                names::readable(entry.path().strip_prefix(top).unwrap_or(top)),
                entry.into_path(),
            ));
        }
    }
    Ok(files)
}
