//! The flags that all judging commands share, and how they override a problem.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Console, Error};
use crate::formats::problem::{self, CasePattern};
use crate::model::units::{self, parse_duration, parse_size};
use crate::model::{
    Data, Format, Invocation, Message, Mode, Problem, Protocol, parse_file_name, parse_tolerance,
    some_of,
};
use crate::system::files::names;
use crate::system::process::{self, Sandbox};

#[derive(clap::Args)]
#[command(next_help_heading = "Judging")]
pub struct Options {
    /// Cases to run at once [default: the number of CPUs]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// CPU time per case, like 2s or 500ms [default: the problem's, or 2s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// Peak memory per case, like 256MiB [default: the problem's, or 512MiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<u64>,
    /// Output per case [default: the problem's, or the larger of 64MiB and twice the answer]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    output_limit: Option<u64>,
    /// Multiply time limits, for a slower or faster machine
    #[arg(long, value_name = "FACTOR", value_parser = units::parse_factor)]
    time_scale: Option<f64>,
    /// How output is compared with the answer [default: the problem's, or lines]
    #[arg(long, value_name = "MODE")]
    #[arg(value_parser = PossibleValuesParser::new(Mode::ALL.map(Mode::name)).try_map(|name| name.parse::<Mode>()))]
    compare: Option<Mode>,
    /// Let a number differ by this much, absolutely or relatively, like 1e-6
    #[arg(long, value_name = "ERROR", value_parser = parse_tolerance)]
    tolerance: Option<f64>,
    /// A program that rules on each output, with its arguments [default: the problem's]
    #[arg(long, value_name = "COMMAND", value_parser = parse_program, conflicts_with_all = ["compare", "tolerance"])]
    checker: Option<Invocation>,
    /// A program that talks with the submission [default: the problem's]
    #[arg(long, value_name = "COMMAND", value_parser = parse_program, conflicts_with_all = ["compare", "tolerance"])]
    interactor: Option<Invocation>,
    /// How the checker or interactor is called, and replies [default: the problem's, or testlib]
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(Protocol::ALL.map(Protocol::name)).try_map(|name| name.parse::<Protocol>()))]
    protocol: Option<Protocol>,
    /// Where testlib.h is, for a problem that needs it and has none
    #[arg(long, value_name = "PATH", env = "GRADER_TESTLIB", hide_env_values = true)]
    testlib: Option<PathBuf>,
    /// Use only the cases that match, like 'sample/*'; may be repeated
    #[arg(long = "case", value_name = "GLOB", value_parser = CasePattern::new)]
    cases: Vec<CasePattern>,
    /// Stop at the first case that fails
    #[arg(long)]
    pub fail_fast: bool,
    /// How programs are contained
    #[arg(long, value_name = "LEVEL", default_value = "auto")]
    pub sandbox: SandboxChoice,
    /// The language of the sources, like pypy [default: by file name]
    #[arg(long, value_name = "ID")]
    pub language: Option<String>,
    /// Build C and C++ with the address and undefined-behaviour sanitizers
    #[arg(long)]
    pub sanitize: bool,
    /// Give the input as this file, in place of stdin
    #[arg(long, value_name = "NAME", value_parser = parse_file_name)]
    input_file: Option<String>,
    /// Take the output from this file, in place of stdout
    #[arg(long, value_name = "NAME", value_parser = parse_file_name)]
    output_file: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum SandboxChoice {
    Auto,
    Namespaces,
    Landlock,
    None,
}

impl SandboxChoice {
    /// `None` for the strongest that works.
    pub fn level(self) -> Option<Sandbox> {
        match self {
            Self::Auto => None,
            Self::Namespaces => Some(Sandbox::Namespaces),
            Self::Landlock => Some(Sandbox::Landlock),
            Self::None => Some(Sandbox::None),
        }
    }
}

/// A path with a space in it needs no second layer of quotes.
pub fn parse_program(line: &str) -> Result<Invocation, Message> {
    let line = if Path::new(line).exists() { shell_words::quote(line) } else { line.into() };
    Invocation::parse(&line, Path::new(""))
}

pub fn load(name: &Path, console: &Console) -> Result<Vec<Problem>, Error> {
    let mut warnings = Vec::new();
    let loaded = problem::load(name, &mut warnings);
    warnings.iter().for_each(|warning| console.warn(warning));
    loaded.map_err(Error::Problem)
}

pub fn only(problems: Vec<Problem>) -> Result<Problem, Error> {
    <[Problem; 1]>::try_from(problems).map(|[problem]| problem).map_err(|problems| {
        let ids: Vec<_> = problems.into_iter().map(|problem| problem.id).collect();
        Error::BadInput(format!("this takes one problem; name one of {}", some_of(&ids)))
    })
}

impl Options {
    /// The problems that `name` stands for, with the flags applied. Each has a case.
    pub fn load(&self, name: &Path, console: &Console) -> Result<Vec<Problem>, Error> {
        let mut problems = load(name, console)?;
        if let Some(empty) = problems.iter().find(|problem| problem.cases.is_empty()) {
            let folder = empty.case_folder.as_deref().unwrap_or(name);
            let advice = match empty.format {
                Format::Own => "a case is NAME.in with NAME.out or NAME.ans".to_owned(),
                format => format!("the {} problem {} has no test data", format.name(), empty.id),
            };
            return Err(Error::BadInput(format!(
                "{}: no cases here; {advice}",
                names::readable(folder)
            )));
        }
        self.select_cases(&mut problems)?;
        self.apply(&mut problems, console)?;
        Ok(problems)
    }

    /// One problem, whose cases do not matter. With no `name`, one that has only the flags.
    pub fn load_one(&self, name: Option<&Path>, console: &Console) -> Result<Problem, Error> {
        let bare = || Ok(vec![Problem { id: "this search".into(), ..Problem::default() }]);
        let mut problems = name.map_or_else(bare, |name| load(name, console))?;
        self.apply(&mut problems, console)?;
        only(problems)
    }

    fn apply(&self, problems: &mut [Problem], console: &Console) -> Result<(), Error> {
        if let Some(path) = self
            .testlib
            .as_ref()
            .filter(|path| !path.is_file() && !path.join("testlib.h").is_file())
        {
            return Err(Error::BadInput(format!(
                "--testlib or GRADER_TESTLIB: there is no testlib.h at {}",
                names::readable(path)
            )));
        }
        for problem in problems.iter_mut() {
            self.apply_checking(problem, console)
                .map_err(|fault| Error::BadInput(format!("{}: {fault}", problem.id)))?;
            problem.build_rules.testlib = self.testlib.clone();
            problem.inference = problem.inference.filter(|_| self.time_limit.is_none());
            let Problem { limits, comparison, time_scale, files, .. } = problem;
            *time_scale = self.time_scale;
            files.input = self.input_file.clone().or(files.input.take());
            files.output = self.output_file.clone().or(files.output.take());
            limits.time = self.time_limit.unwrap_or(limits.time);
            limits.memory = self.memory_limit.unwrap_or(limits.memory);
            limits.output = self.output_limit.or(limits.output);
            comparison.mode = self.compare.unwrap_or(comparison.mode);
            comparison.tolerance = self.tolerance.or(comparison.tolerance);
        }
        if let Some(stack) = process::stack_ceiling()
            && problems.iter().any(|problem| problem.limits.memory > stack)
        {
            console.warn(format_args!(
                "the stack is capped at {} here (see `ulimit -Hs`), so deep recursion may crash \
                 within the memory limit",
                units::size(stack)
            ));
        }
        Ok(())
    }

    fn apply_checking(&self, problem: &mut Problem, console: &Console) -> Result<(), String> {
        let compares = self.compare.is_some() || self.tolerance.is_some();
        let names_a_program = self.checker.is_some() || self.interactor.is_some();
        let checking = &mut problem.checking;
        if compares && (checking.passes > 1 || checking.interactor.is_some()) {
            return Err(
                "its own program rules on a run, so --compare and --tolerance mean nothing".into(),
            );
        }
        if let Some(own) = checking.describe().filter(|_| compares) {
            console.warn(format_args!(
                "outputs are compared as the flags say, and the {own} is not used"
            ));
        }
        if compares || self.checker.is_some() {
            checking.checkers = Vec::from_iter(self.checker.clone());
        }
        checking.interactor = self.interactor.clone().or(checking.interactor.take());
        checking.protocol = self.protocol.unwrap_or(checking.protocol);
        if self.protocol.is_some() && !checking.is_custom() {
            return Err("--protocol is for a --checker or an --interactor; name one".into());
        }
        if compares || names_a_program {
            (problem.unchecked, problem.unused_checker) = (None, None);
        }
        if let Some(path) = &problem.unused_checker {
            console.warn(format_args!(
                "{} is not used; if it is this problem's checker, give it with --checker",
                names::readable(path)
            ));
        }
        for case in problem.cases.iter_mut().chain(&mut problem.left_out) {
            if let Some(mut own) = case.rules.comparison.filter(|_| compares) {
                (own.mode, own.tolerance) = (self.compare.unwrap_or(own.mode), self.tolerance);
                std::sync::Arc::make_mut(&mut case.rules).comparison = Some(own);
            }
            if !checking.has_outputs() {
                case.answer.get_or_insert(Data::EMPTY);
            }
        }
        checking
            .fault()
            .filter(|_| problem.unchecked.is_none())
            .map_or(Ok(()), |fault| Err(fault.into()))
    }

    fn select_cases(&self, problems: &mut Vec<Problem>) -> Result<(), Error> {
        let names = || problems.iter().flat_map(|problem| &problem.cases).map(|case| &case.name);
        if let Some(idle) = self.cases.iter().find(|p| !names().any(|name| p.matches(name))) {
            let names = some_of(&names().cloned().collect::<Vec<_>>());
            return Err(Error::BadInput(format!(
                "--case '{idle}' matches no case; the cases are {names}"
            )));
        }
        if !self.cases.is_empty() {
            for problem in problems.iter_mut() {
                let cases = std::mem::take(&mut problem.cases).into_iter();
                (problem.cases, problem.left_out) =
                    cases.partition(|case| self.cases.iter().any(|p| p.matches(&case.name)));
            }
            problems.retain(|problem| !problem.cases.is_empty());
        }
        Ok(())
    }

    pub fn check_sanitize(&self, entries: &[crate::engine::judge::Planned]) -> Result<(), Error> {
        if self.sanitize && !entries.iter().any(|entry| entry.plan.can_be_sanitized()) {
            return Err(Error::BadInput("--sanitize needs C or C++ source to build".into()));
        }
        Ok(())
    }

    pub fn jobs(&self) -> NonZeroUsize {
        let present = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        // A Slurm job may see more CPUs than it was given.
        let given = ["SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"]
            .iter()
            .find_map(|name| std::env::var(name).ok()?.parse().ok());
        self.jobs
            .and_then(|jobs| NonZeroUsize::new(jobs.into()))
            .unwrap_or(given.unwrap_or(present).min(present))
    }
}
