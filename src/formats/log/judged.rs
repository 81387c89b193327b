//! What a log says of each piece of work: its build, its cases and its counterexample.

use std::collections::HashMap;
use std::io;

use super::lines::{BuildLine, CaseResult, LogLine, Searched};
use super::shelf::{Place, Shelf};
use crate::model::Verdict;
use crate::model::similarity::SourceFile;

/// Only verdicts and figures stay in memory.
#[derive(Default)]
pub struct Judged {
    /// By the work's key.
    works: HashMap<String, Work>,
    /// Short names for the cases' digests.
    case_numbers: HashMap<String, u32>,
    /// By their digest.
    sources: HashMap<String, Place>,
    shelf: Shelf,
}

#[derive(Default)]
struct Work {
    build: Option<Build>,
    /// Those that a later one has followed, and that may have judged some of its cases.
    earlier_builds: Vec<Place>,
    /// In order of number.
    cases: Vec<Case>,
    searched: Option<Place>,
}

#[derive(Clone, Copy)]
struct Build {
    place: Place,
    failure: Option<Verdict>,
    may_yet_build: bool,
}

struct Case {
    number: u32,
    verdict: Verdict,
    rest: Rest,
}

enum Rest {
    /// It has nothing else to say, like most.
    Figures {
        cpu_us: u32,
        wall_us: u32,
        memory: u32,
    },
    Shelved(Place),
}

impl Judged {
    /// `bytes` are `line` as it is stored.
    pub(super) fn take(&mut self, line: LogLine, bytes: &[u8]) -> io::Result<()> {
        match line {
            LogLine::Rejudge(keys) => keys.iter().for_each(|work| self.forget(work)),
            // What has been judged stands, even if the work no longer builds.
            LogLine::Build(build) if build.failure.is_some() && self.has_run(&build.work) => {}
            LogLine::Build(build) => {
                let (place, may_yet_build) = (self.shelf.put(bytes)?, build.may_yet_build());
                let work = self.works.entry(build.work).or_default();
                let new = Build { place, may_yet_build, failure: build.failure.map(|it| it.0) };
                let old = work.build.replace(new).filter(|old| old.failure.is_none());
                work.earlier_builds.extend(old.map(|old| old.place));
            }
            LogLine::Case(result) => self.take_case(result, bytes)?,
            LogLine::Source(source) => {
                _ = self.sources.insert(source.digest, self.shelf.put(bytes)?)
            }
            LogLine::Searched(it) => {
                self.works.entry(it.work).or_default().searched = Some(self.shelf.put(bytes)?);
            }
            _ => {}
        }
        Ok(())
    }

    fn take_case(&mut self, mut result: CaseResult, bytes: &[u8]) -> io::Result<()> {
        let (work, case) = (std::mem::take(&mut result.work), std::mem::take(&mut result.case));
        let [cpu_us, wall_us, memory] =
            [result.cpu_us, result.wall_us, result.memory].map(|it| it as u32);
        let rest = match result == CaseResult::bare(result.verdict, [cpu_us, wall_us, memory]) {
            true => Rest::Figures { cpu_us, wall_us, memory },
            false => Rest::Shelved(self.shelf.put(bytes)?),
        };
        let next = self.case_numbers.len() as u32;
        let case = Case {
            number: *self.case_numbers.entry(case).or_insert(next),
            verdict: result.verdict,
            rest,
        };
        let cases = &mut self.works.entry(work).or_default().cases;
        if cases.len() == cases.capacity() {
            // Doubling would waste up to half of a large class's memory.
            cases.reserve_exact(8 + cases.len() / 8);
        }
        match cases.binary_search_by_key(&case.number, |it| it.number) {
            Ok(at) => cases[at] = case,
            Err(at) => cases.insert(at, case),
        }
        Ok(())
    }

    pub(super) fn forget(&mut self, work: &str) {
        self.works.remove(work);
    }

    fn case(&self, work: &str, case: &str) -> Option<&Case> {
        let (cases, number) = (&self.works.get(work)?.cases, self.case_numbers.get(case)?);
        cases.binary_search_by_key(number, |it| it.number).ok().map(|at| &cases[at])
    }

    fn last_build(&self, work: &str) -> Option<Build> {
        self.works.get(work)?.build
    }

    fn build_at(&self, place: Place) -> io::Result<Option<BuildLine>> {
        Ok(if let LogLine::Build(build) = self.shelf.get(place)? { Some(*build) } else { None })
    }

    pub fn has_build(&self, work: &str) -> bool {
        self.last_build(work).is_some()
    }

    pub fn build(&self, work: &str) -> io::Result<Option<BuildLine>> {
        self.last_build(work).map_or(Ok(None), |build| self.build_at(build.place))
    }

    /// All that may have judged some of its cases, in order.
    pub fn builds(&self, work: &str) -> io::Result<Vec<BuildLine>> {
        let earlier = self.works.get(work).into_iter().flat_map(|it| &it.earlier_builds).copied();
        let places = earlier.chain(self.last_build(work).map(|build| build.place));
        places.filter_map(|place| self.build_at(place).transpose()).collect()
    }

    /// Its `work` and its `case` are empty.
    pub fn result(&self, work: &str, case: &str) -> io::Result<Option<CaseResult>> {
        let Some(case) = self.case(work, case) else { return Ok(None) };
        Ok(match case.rest {
            Rest::Figures { cpu_us, wall_us, memory } => {
                Some(CaseResult::bare(case.verdict, [cpu_us, wall_us, memory]))
            }
            Rest::Shelved(place) => match self.shelf.get(place)? {
                LogLine::Case(it) => {
                    Some(CaseResult { work: String::new(), case: String::new(), ..it })
                }
                _ => None,
            },
        })
    }

    pub fn searched(&self, work: &str) -> io::Result<Option<Searched>> {
        let line = self.works.get(work).and_then(|it| it.searched).map(|it| self.shelf.get(it));
        Ok(if let Some(LogLine::Searched(it)) = line.transpose()? { Some(*it) } else { None })
    }

    pub fn has_source(&self, digest: &str) -> bool {
        self.sources.contains_key(digest)
    }

    pub(super) fn source_digests(&self) -> impl Iterator<Item = &String> {
        self.sources.keys()
    }

    pub fn source(&self, digest: &str) -> io::Result<Option<Vec<SourceFile>>> {
        let line = self.sources.get(digest).map(|&place| self.shelf.get(place));
        Ok(if let Some(LogLine::Source(it)) = line.transpose()? { Some(it.files) } else { None })
    }

    pub fn verdict(&self, work: &str, case: &str) -> Option<Verdict> {
        self.last_build(work)?.failure.or_else(|| Some(self.case(work, case)?.verdict))
    }

    /// Whether the work was built, and has a result.
    pub fn has_run(&self, work: &str) -> bool {
        let has_run =
            |it: &Work| it.build.is_some_and(|it| it.failure.is_none()) && !it.cases.is_empty();
        self.works.get(work).is_some_and(has_run)
    }

    /// Whether this case of this work need not be judged again. A judge error always is.
    pub fn is_done(&self, work: &str, case: &str) -> bool {
        self.verdict(work, case).is_some_and(|verdict| verdict != Verdict::JudgeError)
            && self.last_build(work).is_some_and(|build| !build.may_yet_build)
    }
}
