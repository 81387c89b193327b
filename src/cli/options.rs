//! The flags that several commands share. A doc comment on a group of them would become the
//! first line of each such command's help.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;

use crate::engine::Settings;
use crate::engine::class::decisions::Amendments;
use crate::engine::settings::UserPath;
use crate::formats::problem::CasePattern;
use crate::model::units::{self, parse_duration, parse_size};
use crate::model::{
    Ignore, Invocation, Message, Mode, NamedFiles, Protocol, function, parse_file_name,
    parse_input_path, parse_tolerance,
};
use crate::render::words;
use crate::system::process::Sandbox;
use crate::system::{decode, names};

#[derive(clap::Args)]
#[command(next_help_heading = "Judging")]
pub struct Options {
    /// Cases to run at once [default: the number of CPUs]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// How output is compared with the answer [default: the problem's, or lines]
    #[arg(long, value_name = "MODE")]
    #[arg(value_parser = PossibleValuesParser::new(Mode::ALL.map(Mode::name)).try_map(|name| name.parse::<Mode>().or(Err(name))))]
    compare: Option<Mode>,
    /// Let a number differ by this much, absolutely or relatively, like 1e-6
    #[arg(long, value_name = "ERROR", value_parser = worded(parse_tolerance))]
    tolerance: Option<f64>,
    /// Also forgive these differences, like case,prompts
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(Ignore::ALL.map(Ignore::name)).try_map(|name| name.parse::<Ignore>().or(Err(name))))]
    ignore: Vec<Ignore>,
    /// A program that rules on each output, with its arguments [default: the problem's]
    #[arg(long, value_name = "COMMAND", value_parser = worded(parse_program), conflicts_with_all = ["compare", "tolerance", "ignore"])]
    checker: Option<Invocation>,
    /// A program that talks with the submission [default: the problem's]
    #[arg(long, value_name = "COMMAND", value_parser = worded(parse_program), conflicts_with_all = ["compare", "tolerance", "ignore"])]
    interactor: Option<Invocation>,
    /// How the checker or interactor is called, and replies [default: the problem's, or testlib]
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(Protocol::ALL.map(Protocol::name)).try_map(|name| name.parse::<Protocol>().or(Err(name))))]
    protocol: Option<Protocol>,
    /// Where testlib.h is, for a problem that needs it and has none
    #[arg(long, value_name = "PATH", env = "GRADER_TESTLIB", hide_env_values = true)]
    testlib: Option<UserPath>,
    /// Use only the cases that match, like 'sample/*'; may be repeated
    #[arg(long = "case", value_name = "GLOB", value_parser = checked(CasePattern::new))]
    cases: Vec<String>,
    /// Stop at the first case that fails
    #[arg(long)]
    fail_fast: bool,
    #[command(flatten)]
    running: Running,
}

// Those about a single run of a program.
#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct Running {
    /// CPU time per case, like 2s or 500ms [default: the problem's, or 2s]
    #[arg(long, value_name = "TIME", value_parser = worded(parse_duration))]
    time_limit: Option<Duration>,
    /// Peak memory per case, like 256MiB [default: the problem's, or 512MiB]
    #[arg(long, value_name = "SIZE", value_parser = worded(parse_size))]
    memory_limit: Option<u64>,
    /// Output per case [default: the problem's, or the larger of 64MiB and twice the answer]
    #[arg(long, value_name = "SIZE", value_parser = worded(parse_size))]
    output_limit: Option<u64>,
    /// Multiply time limits, for a slower or faster machine
    #[arg(long, value_name = "FACTOR", value_parser = worded(units::parse_factor))]
    time_scale: Option<f64>,
    /// Call this function of the submission; a case has one JSON value a line, and the answer is JSON
    #[arg(long, value_name = "NAME", value_parser = worded(function::parse_name))]
    function: Option<String>,
    /// How programs are contained
    #[arg(long, value_name = "LEVEL", default_value = "auto")]
    #[arg(value_parser = PossibleValuesParser::new(["auto"].into_iter().chain(Sandbox::ALL.map(Sandbox::name))))]
    sandbox: String,
    /// The language of the sources, like pypy [default: by file name]
    #[arg(long, value_name = "ID")]
    language: Option<String>,
    /// Build C and C++ with the address and undefined-behaviour sanitizers
    #[arg(long)]
    sanitize: bool,
    /// Start every compiler and program afresh, with nothing prepared in advance
    #[arg(long)]
    no_fast_paths: bool,
    /// Give the input as this file, like input.txt or res/input.txt, in place of stdin
    #[arg(long, value_name = "NAME", value_parser = worded(parse_input_path))]
    input_file: Option<String>,
    /// Take the output from this file, in place of stdout
    #[arg(long, value_name = "NAME", value_parser = worded(parse_file_name))]
    output_file: Option<String>,
    /// The encoding of sources, cases, rosters and names in a download that are not UTF-8, like shift_jis [default: detected]
    #[arg(long, value_name = "NAME", value_parser = worded(decode::encoding_named))]
    encoding: Option<&'static Encoding>,
}

/// A path with a space in it needs no second layer of quotes.
pub fn parse_program(line: &str) -> Result<Invocation, Message> {
    let line = if Path::new(line).exists() { shell_words::quote(line) } else { line.into() };
    Invocation::parse(&line, Path::new(""))
}

/// A parser for clap, which wants a fault in words.
pub fn worded<T>(
    parse: fn(&str) -> Result<T, Message>,
) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| parse(text).map_err(|fault| words::raw(&fault))
}

/// One that keeps the text, once `parse` has taken it.
pub fn checked<T>(
    parse: fn(&str) -> Result<T, Message>,
) -> impl Fn(&str) -> Result<String, String> + Clone {
    move |text| worded(parse)(text).map(|_| text.to_owned())
}

impl Options {
    pub fn settings(&self) -> Settings {
        Settings {
            jobs: self.jobs,
            compare: self.compare,
            tolerance: self.tolerance,
            ignore: self.ignore.clone(),
            checker: self.checker.clone(),
            interactor: self.interactor.clone(),
            protocol: self.protocol,
            testlib: self.testlib.clone(),
            cases: self.cases.clone(),
            fail_fast: self.fail_fast,
            ..self.running.settings()
        }
    }
}

impl Running {
    pub fn settings(&self) -> Settings {
        Settings {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            output_limit: self.output_limit,
            time_scale: self.time_scale,
            function: self.function.clone(),
            sandbox: Sandbox::ALL.into_iter().find(|level| level.name() == self.sandbox),
            language: self.language.clone(),
            sanitize: self.sanitize,
            no_fast_paths: self.no_fast_paths,
            encoding: self.encoding,
            files: NamedFiles { input: self.input_file.clone(), output: self.output_file.clone() },
            ..Settings::default()
        }
    }
}

// For the commands that make or check inputs.
#[derive(clap::Args)]
pub struct Spec {
    /// A description of the input [default: the problem's input.spec]
    #[arg(long, value_name = "FILE")]
    spec: Option<UserPath>,
}

impl Spec {
    pub fn settings(&self, options: &Options) -> Settings {
        Settings { spec: self.spec.clone(), ..options.settings() }
    }
}

// For the commands that look for similar sources.
#[derive(clap::Args)]
pub struct Comparing {
    /// Code that everyone was given, which does not count as similarity
    #[arg(long, value_name = "DIR")]
    pub starter: Option<PathBuf>,
    /// An earlier class's submissions, to compare these with too; may be repeated
    #[arg(long = "archive", value_name = "DIR")]
    pub archives: Vec<PathBuf>,
}

// For `class` and `report`.
#[derive(clap::Args)]
#[command(next_help_heading = "Decisions, which the output folder remembers")]
pub struct Deciding {
    /// A TOML file with the due date, late penalties, weights and exceptions
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// A sheet of exceptions, with columns like id, due, score.PROBLEM and reason
    #[arg(long, value_name = "FILE")]
    adjust: Option<PathBuf>,
    #[command(flatten)]
    comparing: Comparing,
    /// Take back policy, adjust, starter, archive, all, or the choices for an ID; may be repeated
    #[arg(long, value_name = "WHAT")]
    forget: Vec<String>,
}

impl Deciding {
    pub fn amendments(&self, encoding: decode::Stated) -> Amendments {
        Amendments {
            policy: self.policy.clone(),
            adjust: self.adjust.clone(),
            starter: self.comparing.starter.clone(),
            archives: self.comparing.archives.clone(),
            forget: self.forget.iter().map(names::readable).collect(),
            encoding,
        }
    }
}
