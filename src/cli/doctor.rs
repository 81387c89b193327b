//! `grader doctor`

use std::fmt::Write;
use std::num::NonZeroUsize;

use super::engine::{self, Engine};
use super::{Console, Error, submissions};
use crate::engine::judge::{GiveUp, Planned, Role};
use crate::engine::languages::language::Language;
use crate::engine::sources::plan::Plan;
use crate::model::text::visible;
use crate::model::{Case, Data, Origin, Problem, Record, Status, Submission, Verdict, units};
use crate::render::paint::{BAD, BOLD, DIM, GOOD, pad, paint};
use crate::render::words;
use crate::system::files::names;
use crate::system::folders;
use crate::system::process::{Isolation, Runner, Sandbox, remedy};

pub fn doctor(console: &Console) -> Result<Status, Error> {
    let cancel = super::on_interrupt()?;
    let jobs =
        engine::workers(std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN), 16)?;
    let cache = engine::open_cache(true, console)?;
    let isolation = engine::isolate(None, &[cache.root().to_owned()])?;
    let mut healthy = isolation.level != Sandbox::None;
    console.print(&sandboxes(isolation.level))?;

    // Each installed language really builds and runs its smallest program, in that sandbox.
    let hello = Case::new("hello", Data::EMPTY, Some(b"hello\n".to_vec().into()));
    let problem = Problem { cases: vec![hello], time_scale: Some(5.0), ..Problem::default() };
    let languages = submissions::languages(&problem)?;
    let installed: Vec<_> =
        languages.all().iter().filter(|language| language.is_installed()).collect();
    let entries: Vec<_> = (installed.iter())
        .filter_map(|language| {
            let submission = Submission::new(&language.id, Origin::Path(Default::default()));
            Some(Planned {
                problem: &problem,
                submission,
                role: Role::Submission,
                checkers: Default::default(),
                plan: Plan::hello(language)?,
            })
        })
        .collect();
    let engine = Engine::with(isolation, cache, jobs, &cancel)?;
    let records = engine.judge.judge(
        &Vec::from_iter(&engine.build(&entries, false, console)),
        GiveUp::Never,
        |_| false,
        |_| {},
    );
    if cancel.is_set() {
        return Ok(Status::Interrupted);
    }
    healthy &= records.iter().all(|record| record.verdict() == Verdict::Accepted);

    let mut text = format!("\n{}\n", paint(BOLD, "Languages"));
    for language in languages.all() {
        let record = records.iter().find(|record| record.submission == language.id);
        text +=
            &language_line(language, installed.iter().any(|other| other.id == language.id), record);
    }
    let cache = engine.builder.cache();
    let (used, limit) =
        (units::size(cache.size()), units::size(crate::cli::engine::cache_limit()?));
    let _ = writeln!(
        text,
        "\n{}\n  build cache  {} ({used} of {limit})",
        paint(BOLD, "Files"),
        visible(names::readable(cache.root()))
    );
    if let Some(path) = folders::languages_file() {
        let absent = if path.exists() { "" } else { " (none yet)" };
        let _ = writeln!(text, "  languages    {}{absent}", visible(names::readable(path)));
    }
    console.print(&text)?;
    Ok(if healthy { Status::Passed } else { Status::Failed })
}

fn sandboxes(in_force: Sandbox) -> String {
    let mut text = format!("{}\n", paint(BOLD, "Sandbox"));
    for level in Sandbox::STRONGEST_FIRST {
        let name = pad(level.name(), 12);
        let _ = match Runner::try_out(&Isolation::new(level, &[])) {
            Ok(_) if level == Sandbox::None && in_force != level => Ok(()),
            Ok(_) if level == Sandbox::None => {
                writeln!(text, "  {} {name} in force: nothing is contained", paint(BAD, '!'))
            }
            Ok(_) => writeln!(
                text,
                "  {} {name} {}",
                paint(GOOD, '✓'),
                if level == in_force { "in force" } else { "available" }
            ),
            Err(error) => writeln!(
                text,
                "  {} {name} {}\n      {}",
                paint(BAD, '✗'),
                words::line(&error.0),
                remedy(level)
            ),
        };
    }
    text
}

fn language_line(language: &Language, installed: bool, record: Option<&Record>) -> String {
    let advice = language
        .install
        .as_ref()
        .map(|command| format!("; on Debian or Ubuntu run `{}`", visible(command)));
    let (mark, state) = match record {
        None if installed => {
            (paint(GOOD, '✓'), "installed; it has no `hello` program to try".to_owned())
        }
        None => (paint(DIM, '-'), format!("not installed{}", advice.unwrap_or_default())),
        Some(record) => match record.deciding_case() {
            None => (paint(GOOD, '✓'), record.build.toolchain.clone()),
            Some(case) => {
                let output =
                    record.build.output.lines().take(5).map(|line| format!("\n      {line}"));
                (paint(BAD, '✗'), words::line_or_blank(&case.message) + &output.collect::<String>())
            }
        },
    };
    let extension = language.extensions.first().map(|extension| format!(".{}", visible(extension)));
    format!(
        "  {mark} {} {} {state}\n",
        pad(&visible(&language.id), 12),
        pad(&paint(DIM, extension.unwrap_or_default()), 6)
    )
}
