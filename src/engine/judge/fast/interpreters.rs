//! The warm Python interpreters of one worker. Each serves any program that is started alike.
//!
//! A sandbox shows the same folders for as long as it lives. So each interpreter has a folder of
//! its own, into which the files of the program whose turn it is are copied.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::opening;
use super::surcharge::{Surcharge, Surcharges};
use crate::engine::build::{Build, Builder, CacheEntry, Draft};
use crate::model::{Program, Role};
use crate::system::process::{Cancel, Isolation, Runner, WARM_PYTHON};

/// A search uses a generator, a reference and a submission.
const KEPT: usize = 3;
const PROGRAM: &str = "program";
const HOOK: &str = "start";

/// The most recently used comes last.
#[derive(Default)]
pub struct Interpreters(Vec<Interpreter>);

#[derive(PartialEq)]
pub struct Kind {
    /// Without its own folder.
    program: Program,
    /// The file that is run, in that folder.
    main: PathBuf,
    opening: String,
    role: Role,
}

pub struct Interpreter {
    kind: Kind,
    pub runner: Runner,
    pub surcharge: Surcharge,
    folder: Draft,
    /// The build whose files are in it.
    holds: PathBuf,
}

/// What an interpreter is started with.
pub type Surroundings<'a> = (&'a Builder, &'a Isolation, &'a Surcharges, &'a Cancel);

impl Kind {
    /// A program that `is_busy` gets an interpreter that has done its opening imports.
    fn of(build: &Build, role: Role, is_busy: bool) -> Option<Self> {
        let (ready, sources) = (build.ready.as_ref()?, build.made_from.as_ref()?);
        let (mut program, built) = (ready.program.clone(), &ready.entry()?.files);
        let main = Path::new(&program.argv.pop()?).strip_prefix(built).ok()?.to_owned();
        program.reads.retain(|path| path != built);
        // Any other file could stand in for a standard module.
        let is_alone =
            sources.files.len() == 1 && sources.extras.is_empty() && sources.main == "main.py";
        let opening = if is_busy && is_alone {
            opening::imports(&sources.files[0].text)
        } else {
            String::new()
        };
        program.env.iter().all(|(name, _)| name != "PYTHONPATH").then_some(Self {
            program,
            main,
            opening,
            role,
        })
    }
}

impl Interpreters {
    /// One that is ready to run `build`. Give it back with [`Self::keep`] unless it has failed.
    pub fn take(
        &mut self,
        build: &Build,
        role: Role,
        is_busy: bool,
        memory: u64,
        with: Surroundings,
    ) -> Option<Interpreter> {
        let kind = Kind::of(build, role, is_busy)?;
        let mut interpreter = match self.0.iter().position(|it| it.kind == kind) {
            Some(index) => self.0.remove(index),
            None => {
                self.0.drain(..self.0.len().saturating_sub(KEPT - 1));
                Interpreter::start(kind, memory, with)?
            }
        };
        interpreter.hold(build.ready.as_ref()?.entry()?).ok()?;
        Some(interpreter)
    }

    pub fn keep(&mut self, interpreter: Interpreter) {
        self.0.push(interpreter);
    }
}

impl Interpreter {
    fn start(
        kind: Kind,
        memory: u64,
        (builder, isolation, surcharges, cancel): Surroundings,
    ) -> Option<Self> {
        let (hook, folder) = (WARM_PYTHON?, builder.cache().draft().ok()?);
        let main = format!("{PROGRAM}/{}", kind.main.to_str()?);
        folder.write(&format!("{HOOK}/sitecustomize.py"), hook).ok()?;
        folder.write(&format!("{HOOK}/opening.py"), &kind.opening).ok()?;
        folder.write(&main, &kind.opening).and_then(|()| folder.make_plain()).ok()?;
        let mut ordinary = kind.program.clone();
        ordinary.argv.push(folder.files.join(main).into());
        ordinary.reads.push(folder.files.clone().into());
        let mut warm = Program { is_warm: true, ..ordinary.clone() };
        warm.env.push(("PYTHONPATH".into(), std::env::join_paths([folder.files.join(HOOK)]).ok()?));

        let mut runner = Runner::start(&warm, isolation).ok()?;
        let measure = || {
            Surcharge::measure(
                &mut Runner::start(&ordinary, isolation).ok()?,
                &mut runner,
                memory,
                cancel,
            )
        };
        let surcharge = surcharges.get(
            format!("{:?} {:?} {}", kind.program.argv, kind.program.env, kind.opening),
            measure,
        )?;
        Some(Self { kind, runner, surcharge, folder, holds: PathBuf::new() })
    }

    fn hold(&mut self, built: &CacheEntry) -> io::Result<()> {
        if self.holds != built.files {
            fs::remove_dir_all(self.folder.files.join(PROGRAM))?;
            for (name, content) in built.contents()? {
                self.folder.write(&format!("{PROGRAM}/{name}"), content)?;
            }
            self.folder.make_plain()?;
            self.holds.clone_from(&built.files);
        }
        Ok(())
    }
}
