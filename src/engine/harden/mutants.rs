//! Plants mistakes in the right solutions, and builds the mutants.

use std::time::Duration;

use super::bundle;
use super::suspect::{self, Fate, Finding, Run, Suspect};
use crate::engine::judge::{Worker, job};
use crate::engine::sources::layout::Sources;
use crate::engine::sources::plan::{Kind, Plan};
use crate::engine::{Job, Judge, Planned};
use crate::model::mutation::{self, Change, Dialect};
use crate::model::random::Random;
use crate::model::{Source, Submission};

const BUNDLE: usize = 25;
/// How often a bundle is built again without the mutants that do not compile.
const ATTEMPTS: usize = 4;

/// A right solution.
pub struct Original<'p, 'a> {
    pub planned: &'p Planned<'a>,
    pub number: usize,
    /// Its CPU time on each case.
    pub times: &'p [Duration],
}

struct Mutant {
    /// Its place among the solution's files.
    file: usize,
    source: Source,
    change: Change,
}

/// The files that the author wrote, in a language that can be mutated.
pub fn own_files(plan: &Plan) -> Vec<(usize, &Source, Dialect)> {
    let Kind::Sources(sources) = &plan.kind else { return Vec::new() };
    let is_own = |file: &Source| {
        let is_a_driver = sources
            .driven
            .iter()
            .flat_map(|it| &it.files)
            .any(|name| file.staged.starts_with(name));
        !is_a_driver
            && plan
                .paths
                .iter()
                .any(|path| path.ends_with(file.shown.rsplit('/').next().unwrap_or_default()))
    };
    let files = sources.files.iter().enumerate().filter(|it| is_own(it.1));
    files.filter_map(|(at, file)| Some((at, file, Dialect::of(file.extension())?))).collect()
}

impl<'a> Original<'_, 'a> {
    /// Those of at most so many that compile.
    pub fn mutants(&self, judge: &Judge, most: usize, random: &mut Random) -> Vec<Suspect<'a>> {
        let Kind::Sources(sources) = &self.planned.plan.kind else { return Vec::new() };
        let (files, mut mutants) = (own_files(&self.planned.plan), Vec::new());
        for &(file, source, dialect) in &files {
            let mutations =
                mutation::mutations(source, dialect, most.div_ceil(files.len()), random);
            mutants.extend(mutations.iter().map(|it| Mutant {
                file,
                source: it.applied(source),
                change: it.change(&source.text),
            }));
        }
        let is_bundled =
            sources.files.len() == 1 && sources.driven.is_none() && sources.language.takes("cpp");
        let (mut suspects, single) = match is_bundled {
            true => self.bundled(judge, sources, &mutants),
            false => (Vec::new(), Vec::from_iter(&mutants)),
        };
        let planned =
            Vec::from_iter(single.iter().map(|it| self.with(sources, it.file, it.source.clone())));
        let jobs = job::build(judge, &planned, self.planned.problem.settings.sanitize);
        let built = single.iter().zip(jobs).filter(|it| it.1.build.ready.is_some());
        suspects.extend(built.map(|(mutant, job)| self.suspect(mutant, job, None)));
        suspects.sort_by_key(|it| it.finding.change.as_ref().map(|it| it.line));
        suspects
    }

    fn with(&self, sources: &Sources, file: usize, source: Source) -> Planned<'a> {
        let (mut sources, planned) = (sources.clone(), self.planned);
        sources.files[file] = source;
        let submission = Submission { own: true, ..planned.submission.clone() };
        Planned {
            checkers: planned.checkers.clone(),
            ..Planned::new(planned.problem, submission, Plan::of(sources))
        }
    }

    fn suspect(&self, mutant: &Mutant, job: Job<'a>, alone: Option<Planned<'a>>) -> Suspect<'a> {
        let name =
            if mutant.file == 0 { &self.planned.submission.name } else { &mutant.source.shown };
        let finding = Finding {
            name: name.clone(),
            change: Some(mutant.change.clone()),
            fate: Fate::NotToldApart,
        };
        Suspect { finding, job, original: Some(self.number), alone }
    }

    /// With the mutants that must be built one by one after all. Copy 0 of each bundle is the
    /// solution itself, which shows whether it still works there.
    fn bundled<'m>(
        &self,
        judge: &Judge,
        sources: &Sources,
        mutants: &'m [Mutant],
    ) -> (Vec<Suspect<'a>>, Vec<&'m Mutant>) {
        let (sanitize, numbered) =
            (self.planned.problem.settings.sanitize, Vec::from_iter((1..).zip(mutants)));
        let plan = |members: &Vec<(usize, &Mutant)>| {
            let copies = [(0, &sources.files[0])]
                .into_iter()
                .chain(members.iter().map(|it| (it.0, &it.1.source)));
            let text = bundle::text(&Vec::from_iter(copies)).unwrap_or_default();
            self.with(sources, 0, Source { text, ..sources.files[0].clone() })
        };
        let size = mutants.len().div_ceil(mutants.len().div_ceil(2 * BUNDLE).max(1) * 2).max(1);
        let mut open = Vec::from_iter(numbered.chunks(size).map(<[_]>::to_vec));
        let (mut suspects, mut single) = (Vec::new(), Vec::new());
        for _ in 0..ATTEMPTS {
            let planned = Vec::from_iter(open.iter().map(plan));
            let controls =
                job::build(judge, &planned, sanitize).into_iter().map(|job| choosing(job, 0));
            let controls = Vec::from_iter(controls);
            let are_faithful = judge.map(controls.len(), |worker, at| {
                self.is_faithful(worker, &controls[at]).then_some(())
            });
            for (at, mut members) in std::mem::take(&mut open).into_iter().enumerate() {
                let faulty = bundle::faulty(&controls[at].build.record.output);
                if are_faithful[at].is_some() {
                    let jobs = job::build(judge, &vec![&planned[at]; members.len()], sanitize);
                    suspects.extend(members.iter().zip(jobs).map(|(&(number, mutant), job)| {
                        self.suspect(
                            mutant,
                            choosing(job, number),
                            Some(self.with(sources, 0, mutant.source.clone())),
                        )
                    }));
                } else if controls[at].build.ready.is_none()
                    && faulty.first().is_some_and(|&first| first > 0)
                {
                    members.retain(|it| !faulty.contains(&it.0));
                    open.push(members);
                } else {
                    single.extend(members);
                }
            }
        }
        (suspects, single.into_iter().chain(open.into_iter().flatten()).map(|it| it.1).collect())
    }

    /// It passes every case, and the other copies' global objects do not slow it much.
    fn is_faithful(&self, worker: &mut Worker, control: &Job) -> bool {
        let mut cases = control.problem.cases.iter().zip(self.times);
        control.build.ready.is_some()
            && cases.all(|(case, &time)| {
                matches!(
                    suspect::run(worker, control, case, Some(suspect::patience(time / 4))),
                    Ok(Run::Passed)
                )
            })
    }
}

fn choosing(mut job: Job<'_>, number: usize) -> Job<'_> {
    job.build
        .ready
        .iter_mut()
        .for_each(|it| it.program.env.push((bundle::VARIABLE.into(), number.to_string().into())));
    job
}
