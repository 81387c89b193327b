//! A package's validators. Each kind is one flat folder, since DOMjudge takes no more: `build` sorts
//! the problem's programs out and compiles them, and `adapter.py` speaks for them as a judge expects.

use std::io;

use serde_json::{Value, json};

use super::package::{Package, plain_name};
use crate::model::description::Description;
use crate::model::{Checking, Comparison};

pub const OUTPUT_VALIDATOR: &str = "output_validator/validator";

/// One of the problem's programs, as any judge can build it.
pub struct Portable {
    pub files: Vec<(String, Vec<u8>)>,
    /// It runs in the program's folder.
    pub build: Vec<String>,
    /// `{}` stands for that folder.
    pub run: Vec<String>,
    pub arguments: Vec<String>,
}

impl Portable {
    pub fn python(text: &str) -> Self {
        Self {
            files: vec![("main.py".into(), text.into())],
            build: Vec::new(),
            run: vec!["python3".into(), "{}/main.py".into()],
            arguments: Vec::new(),
        }
    }

    pub fn described(description: &Description) -> io::Result<Self> {
        let mut program = Self::python(include_str!("described.py"));
        program.files.push(("description.json".into(), description.as_json()?));
        program.files.push(("input.spec".into(), description.text.clone().into()));
        Ok(program)
    }
}

/// Each with the flag of the group that it is for, if it is not for all.
pub fn write_input_validator(
    package: &mut Package,
    validators: &[(Option<String>, Portable)],
) -> io::Result<()> {
    let programs = Vec::from_iter(
        validators
            .iter()
            .map(|(group, program)| (json!({"job": "validator", "group": group}), program)),
    );
    write(package, "input_validators/validator", &programs)
}

/// `programs` are those of `checking`, in their order.
pub fn write_output_validator(
    package: &mut Package,
    checking: &Checking,
    programs: &[Portable],
) -> io::Result<()> {
    let jobs = checking
        .interactor
        .iter()
        .map(|_| "interactor")
        .chain(std::iter::repeat("checker"))
        .zip(programs);
    let (protocol, Checking { out_of, trims, .. }) = (checking.protocol.name(), checking);
    let programs = Vec::from_iter(jobs.map(|(job, program)| {
        (json!({"job": job, "protocol": protocol, "full": out_of, "trims": trims}), program)
    }));
    write(package, OUTPUT_VALIDATOR, &programs)
}

/// For a comparison that Kattis's own validator does not have.
pub fn write_comparison(
    package: &mut Package,
    Comparison { mode, tolerance, .. }: Comparison,
) -> io::Result<()> {
    let tolerance = tolerance.map_or("None".into(), |it| format!("{it:e}"));
    let call = format!("main({}, {tolerance})", json!(mode.name()));
    package.add(
        "output_validator/compare.py",
        include_str!("compare.py").replace("main(\"lines\", None)", &call),
    )
}

fn write(package: &mut Package, folder: &str, programs: &[(Value, &Portable)]) -> io::Result<()> {
    let (mut build, mut listed) = ("cd \"$(dirname \"$0\")\"\n".to_owned(), Vec::new());
    let mut command = |words: &[&str]| build += &(shell_words::join(words) + "\n");
    for ((facts, program), number) in programs.iter().zip(1..) {
        let home = format!("program{number}");
        for ((name, bytes), place) in program.files.iter().zip(1..) {
            let (flat, path) =
                (format!("{number}.{place}-{}", plain_name(name)), format!("{home}/{name}"));
            package.add(&format!("{folder}/{flat}"), bytes)?;
            command(&["mkdir", "-p", path.rsplit_once('/').unwrap_or_default().0]);
            command(&["cp", &flat, &path]);
            if bytes.starts_with(b"#!") {
                command(&["chmod", "+x", &path]);
            }
        }
        if !program.build.is_empty() {
            command(&["cd", &home]);
            command(&Vec::from_iter(program.build.iter().map(String::as_str)));
            command(&["cd", ".."]);
        }
        let mut facts = facts.clone();
        (facts["folder"], facts["command"], facts["arguments"]) =
            (json!(home), json!(program.run), json!(program.arguments));
        listed.push(facts);
    }
    package.add_script(&format!("{folder}/build"), &build)?;
    package.add_script(
        &format!("{folder}/run"),
        "exec python3 \"$(dirname \"$0\")/adapter.py\" \"$@\"\n",
    )?;
    package
        .add(&format!("{folder}/programs.json"), serde_json::to_string_pretty(&listed)? + "\n")?;
    package.add(&format!("{folder}/adapter.py"), include_str!("adapter.py"))
}
