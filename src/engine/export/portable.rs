//! A checker or a validator with all the files that it needs, and commands that any judge has.

use crate::engine::sources::plan::{self, Kind, Plan};
use crate::engine::{Prepared, planning};
use crate::formats::export::programs::Portable;
use crate::model::{Invocation, Message, Role};

pub fn of_validator(problem: &Prepared, validator: &Invocation) -> Result<Portable, Message> {
    if let Some(name) = validator.program.builtin() {
        return Ok(Portable {
            arguments: vec![name.into()],
            ..Portable::python((problem.builtins.validator)(name)?.in_python())
        });
    }
    let plan = plan::plan(&validator.program, planning::context(problem, Role::Tool));
    of_plan(validator, &plan.map_err(|fault| fault.at(&validator.program.name))?)
}

pub fn of_plan(
    Invocation { program, arguments }: &Invocation,
    plan: &Plan,
) -> Result<Portable, Message> {
    let unfit = || message!("program-not-exportable", name = program.name);
    let sources = match &plan.kind {
        Kind::Sources(sources) => sources,
        Kind::Script { content, .. } => {
            let (files, run) = (vec![("run".into(), content.clone())], vec!["{}/run".into()]);
            return Ok(Portable { files, build: Vec::new(), run, arguments: arguments.clone() });
        }
        Kind::Ready(_) | Kind::ShallowStack(_) => return Err(unfit()),
    };
    let (main, has_script) =
        (format!("{{}}/{}", sources.main), sources.extras.iter().any(|it| it.0 == "build"));
    let (compiler, run): (&str, &[&str]) = match &*sources.language.id {
        "scripts" => (if has_script { "./build" } else { "" }, &["{}/run"]),
        "c" => ("gcc -O2 -o program", &["{}/program"]),
        "cpp" => ("g++ -O2 -std=gnu++20 -o program", &["{}/program"]),
        "java" => ("javac -encoding UTF-8 -d .", &["java", "-cp", "{}", &sources.class]),
        "python" | "pypy" => ("", &["python3", &main]),
        "shell" => ("", &["bash", &main]),
        _ => return Err(unfit()),
    };
    let mut build = Vec::from_iter(compiler.split_whitespace().map(str::to_owned));
    if !build.is_empty() {
        build.extend(
            sources
                .compiled
                .iter()
                .chain(&sources.flags)
                .cloned()
                .chain((sources.language.id == "c").then(|| "-lm".into())),
        );
    }
    let files = sources
        .files
        .iter()
        .map(|it| (it.staged.clone(), it.text.clone().into_bytes()))
        .chain(sources.extras.iter().cloned());
    Ok(Portable {
        files: files.collect(),
        build,
        run: run.iter().map(|&it| it.into()).collect(),
        arguments: arguments.clone(),
    })
}
