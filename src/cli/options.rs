//! The flags that all judging commands share, and how they override a problem.

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Console, Error};
use crate::exec;
use crate::files::names;
use crate::model::text::some_of;
use crate::model::units::{self, parse_duration, parse_size};
use crate::model::{Mode, Problem, Sandbox, parse_file_name, parse_tolerance};
use crate::problem::{self, CasePattern};

#[derive(clap::Args)]
#[command(next_help_heading = "Judging")]
pub struct Options {
    /// Cases to run at once [default: the number of CPUs]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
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

pub fn load(name: &Path, console: &Console) -> Result<Vec<Problem>, Error> {
    let mut warnings = Vec::new();
    let loaded = problem::load(name, &mut warnings);
    warnings.iter().for_each(|warning| console.warn(warning));
    Ok(loaded?)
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
            return Err(Error::BadInput(format!(
                "{}: no cases here; a case is NAME.in with NAME.out or NAME.ans",
                names::readable(folder)
            )));
        }
        self.select_cases(&mut problems)?;
        self.apply(&mut problems, console);
        Ok(problems)
    }

    /// One problem, whose cases do not matter. With no `name`, one that has only the flags.
    pub fn load_one(&self, name: Option<&Path>, console: &Console) -> Result<Problem, Error> {
        let bare = || Ok(vec![Problem { id: "this search".into(), ..Problem::default() }]);
        let mut problems = name.map_or_else(bare, |name| load(name, console))?;
        self.apply(&mut problems, console);
        only(problems)
    }

    fn apply(&self, problems: &mut [Problem], console: &Console) {
        for Problem { limits, comparison, time_scale, files, .. } in problems.iter_mut() {
            *time_scale = self.time_scale;
            files.input = self.input_file.clone().or(files.input.take());
            files.output = self.output_file.clone().or(files.output.take());
            limits.time = self.time_limit.unwrap_or(limits.time);
            limits.memory = self.memory_limit.unwrap_or(limits.memory);
            limits.output = self.output_limit.or(limits.output);
            comparison.mode = self.compare.unwrap_or(comparison.mode);
            comparison.tolerance = self.tolerance.or(comparison.tolerance);
        }
        if let Some(stack) = exec::stack_ceiling()
            && problems.iter().any(|problem| problem.limits.memory > stack)
        {
            console.warn(format_args!(
                "the stack is capped at {} here (see `ulimit -Hs`), so deep recursion may crash \
                 within the memory limit",
                units::size(stack)
            ));
        }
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

    pub fn jobs(&self) -> NonZeroUsize {
        let jobs = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        jobs.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}
