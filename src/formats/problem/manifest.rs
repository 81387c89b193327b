//! The `problem.toml` format.

use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use super::calling::{self, DriverTable, FunctionTable};
use super::groups::GroupTable;
use super::recipes::{self, Recipe};
use super::{Error, text_file, toml_file};
use crate::model::setting::{Factor, FileName, InputPath, Parsed, Share, Size, Tolerance};
use crate::model::{
    BuildRules, Checking, CodeRules, Comparison, Ignore, Ignored, Invocation, LanguageRules,
    LanguageTables, Limits, Message, Mode, NamedFiles, Problem, Profile, Programs, Protocol, Rules,
    Submission,
};

const FORMAT: i64 = 1;

const AT_THE_TOP: &str = "";
const HOMES: &[(&str, &str)] = &[
    ("time", "limits"),
    ("memory", "limits"),
    ("output", "limits"),
    ("processes", "limits"),
    ("input", "files"),
    ("mode", "check"),
    ("tolerance", "check"),
    ("program", "check"),
    ("ignore", "check"),
    ("format_credit", "check"),
    ("forbid", "rules"),
    ("require", "rules"),
    ("interactor", "check"),
    ("protocol", "check"),
    ("title", AT_THE_TOP),
    ("aliases", AT_THE_TOP),
    ("source", AT_THE_TOP),
    ("cases", AT_THE_TOP),
    ("profile", AT_THE_TOP),
    ("solvers", AT_THE_TOP),
    ("validator", AT_THE_TOP),
    ("raw", AT_THE_TOP),
];

#[derive(Deserialize)]
struct Version {
    format: Option<toml::Value>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Manifest {
    /// The version of this format, which is 1.
    #[serde(rename = "format")]
    _format: Option<i64>,
    /// The name that reports show.
    title: Option<String>,
    /// Other names that a student's file for this problem may have, in a class with several problems.
    aliases: Vec<String>,
    /// Where the problem comes from, such as a link.
    source: Option<String>,
    /// The case folder, relative to this file. By default, this folder.
    cases: Option<PathBuf>,
    /// Use case files byte for byte, without mending line endings or encodings.
    raw: bool,
    /// "boj" follows that judge's rules. "classroom" accepts what Visual Studio accepts.
    profile: Option<Profile>,
    /// Right solutions, the fastest first: paths, or `builtin:NAME`.
    solvers: Vec<String>,
    /// A program that exits with 0 on a valid input, with its arguments.
    validator: Option<String>,
    /// Recipes for generated cases.
    generate: Vec<Recipe>,
    /// Cases that are scored together. Without groups, the cases share 100 points.
    group: Vec<GroupTable>,
    /// What a submission may use on one case.
    limits: LimitsTable,
    /// How outputs are ruled on.
    check: CheckTable,
    /// Files in the work folder that stand in for stdin and stdout.
    files: FilesTable,
    /// Changes to languages, and new ones, by id.
    languages: LanguageTables,
    /// Your own program that calls the submission's functions, for c, cpp, java or python.
    driver: BTreeMap<String, DriverTable>,
    /// The submission is one function, and the cases hold its arguments and results as JSON.
    function: Option<FunctionTable>,
    /// Code that a submission must not have, or must have.
    rules: CodeRules,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table")]
struct LimitsTable {
    /// CPU time, like "2s". A bare number means seconds.
    time: Option<Parsed<Duration>>,
    /// Peak memory, like "512MiB". A bare number means MiB.
    memory: Option<Parsed<Size>>,
    /// By default, the larger of 64 MiB and twice the answer.
    output: Option<Parsed<Size>>,
    /// More than 1 lets a program fork.
    processes: Option<NonZeroU16>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table")]
struct FilesTable {
    input: Option<Parsed<InputPath>>,
    output: Option<Parsed<FileName>>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table")]
struct CheckTable {
    /// Which differences from the answer are forgiven.
    mode: Option<Parsed<Mode>>,
    /// How far a number may be off, absolutely or relatively.
    tolerance: Option<Parsed<Tolerance>>,
    /// Further differences that are forgiven.
    ignore: Option<Vec<Parsed<Ignore>>>,
    /// The share of a case, from 0 to 1, for an output that is right only when forgiven.
    format_credit: Option<Parsed<Share>>,
    /// A checker, with its arguments.
    program: Option<String>,
    /// A program that talks with the submission, with its arguments.
    interactor: Option<String>,
    /// How the checker or interactor is called, and replies.
    protocol: Option<Parsed<Protocol>>,
    /// How many times a Kattis checker may have the submission run on one case.
    passes: Option<NonZeroU16>,
    /// CPU time for the checker or interactor.
    time: Option<Parsed<Duration>>,
    /// The points with which a testlib checker gives a whole case.
    out_of: Option<Parsed<Factor>>,
}

impl CheckTable {
    fn comparison(&self, profile: Option<Profile>) -> Comparison {
        let of_profile = (profile == Some(Profile::Boj)).then_some(Mode::Boj);
        // An empty list is the way to turn the profile's off.
        let is_off = self.ignore.as_ref().is_some_and(Vec::is_empty);
        let prompts = (profile == Some(Profile::Classroom) && !is_off).then_some(Ignore::Prompts);
        Comparison {
            mode: self.mode.map(|mode| mode.0).or(of_profile).unwrap_or_default(),
            tolerance: self.tolerance.as_ref().map(|tolerance| tolerance.0.0),
            ignore: Ignored::NONE.with(self.ignore.iter().flatten().map(|it| it.0).chain(prompts)),
            format_credit: self.format_credit.as_ref().map(|share| share.0.0),
            is_json: false,
            are_prompts_free: prompts.is_some()
                && !self.ignore.iter().flatten().any(|it| it.0 == Ignore::Prompts),
        }
    }
    fn checking(&self, folder: &Path) -> Result<Checking, Message> {
        let program = |line: &Option<String>| {
            line.as_ref().map(|line| Invocation::parse(line, folder)).transpose()
        };
        let defaults = Checking::default();
        let checking = Checking {
            checkers: Vec::from_iter(program(&self.program)?),
            interactor: program(&self.interactor)?,
            protocol: self.protocol.map_or(defaults.protocol, |protocol| protocol.0),
            passes: self.passes.map_or(defaults.passes, |passes| passes.get().into()),
            time: self.time.map_or(defaults.time, |time| time.0),
            out_of: self.out_of.map_or(defaults.out_of, |factor| factor.0.0),
            ..defaults
        };
        let compares = self.mode.is_some()
            || self.tolerance.is_some()
            || self.ignore.is_some()
            || self.format_credit.is_some();
        let needs_a_program =
            self.protocol.is_some() || self.time.is_some() || self.out_of.is_some();
        match checking.is_custom() {
            true if compares => Err(message!("comparison-beside-program")),
            false if needs_a_program => Err(message!("checking-without-program")),
            _ => checking.fault().map_or(Ok(checking), Err),
        }
    }
}

pub struct Parts {
    /// Without its id and cases.
    pub problem: Problem,
    pub cases: Option<PathBuf>,
    /// Each generated case's name and command.
    pub planned: Vec<(String, Invocation)>,
    pub groups: Vec<GroupTable>,
}

pub fn parse(path: &Path, bytes: &[u8]) -> Result<Parts, Error> {
    let text = text_file::decode(path, bytes)?;
    // The version comes first: a newer format's keys are not typos.
    let Version { format } = toml_file::parse(path, &text, &[])?;
    match format.map(|format| format.as_integer()) {
        None | Some(Some(FORMAT)) => {}
        Some(Some(newer)) if newer > FORMAT => {
            let fault = message!("format-too-new", format = newer, supported = FORMAT);
            return Err(Error::new(path, fault));
        }
        Some(_) => {
            return Err(Error::new(path, message!("bad-format", supported = FORMAT)));
        }
    }
    let manifest: Manifest = toml_file::parse(path, &text, HOMES)?;
    // A problem may come from anyone, and must not choose what the sandbox lets through.
    if let Some((id, _)) = manifest.languages.iter().find(|(_, table)| table.widens_sandbox()) {
        let fault = message!("reads-in-problem", id);
        return Err(Error::new(path, fault));
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let (limits, defaults) = (manifest.limits, Limits::default());

    let in_key =
        |key: &'static str| move |fault: Message| Error::new(path, message!("in-key", key, fault));
    let validator = manifest.validator.map(|line| Invocation::parse(&line, folder));
    let (generators, planned) =
        recipes::expand(&manifest.generate, folder).map_err(in_key("[[generate]]"))?;
    let programs = Programs {
        validators: Vec::from_iter(validator.transpose().map_err(in_key("`validator`"))?),
        generators,
        solvers: manifest
            .solvers
            .iter()
            .map(|name| Submission { own: true, ..Submission::named(name, folder) })
            .collect(),
        ..Programs::default()
    };
    let rules = Rules {
        checking: manifest.check.checking(folder).map_err(in_key("[check]"))?,
        raw: manifest.raw,
        files: NamedFiles {
            input: manifest.files.input.map(|name| name.0.0),
            output: manifest.files.output.map(|name| name.0.0),
        },
        limits: Limits {
            time: limits.time.map_or(defaults.time, |time| time.0),
            memory: limits.memory.map_or(defaults.memory, |size| size.0.0),
            output: limits.output.map(|size| size.0.0),
            processes: limits.processes.map_or(defaults.processes, |count| count.get().into()),
            ..defaults
        },
        comparison: manifest.check.comparison(manifest.profile),
        ..Rules::default()
    };
    if manifest.rules.forbid.iter().chain(&manifest.rules.require).any(|it| it.trim().is_empty()) {
        return Err(in_key("[rules]")(message!("rule-empty")));
    }
    let function = manifest.function.map(FunctionTable::function).transpose();
    let build_rules = BuildRules {
        is_classroom: manifest.profile == Some(Profile::Classroom),
        drivers: calling::drivers(manifest.driver, path)?,
        function: function.map_err(in_key("[function]"))?,
        code: manifest.rules,
        ..BuildRules::default()
    };
    let languages = LanguageRules {
        profile: manifest.profile,
        own: manifest.languages,
        build_rules,
        ..Default::default()
    };
    let (title, aliases, source) = (manifest.title, manifest.aliases, manifest.source);
    let problem =
        Problem { title, aliases, source, rules, languages, programs, ..Problem::default() };
    Ok(Parts { problem, cases: manifest.cases, planned, groups: manifest.group })
}
