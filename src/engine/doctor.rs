//! Tries this machine's sandboxes and languages.

use std::path::PathBuf;

use super::judge::{GiveUp, schedule};
use super::sources::plan::Plan;
use super::{Language, Planned, Prepared, Session, Settings, setup};
use crate::model::{
    Case, Data, Error, Message, Origin, Problem, Record, Stage, Status, Submission, Verdict,
};
use crate::system::process::{Isolation, Runner, Sandbox};

pub struct Health {
    /// Each language, with how its smallest program did if it is installed and has one.
    pub languages: Vec<(Language, Option<Record>)>,
    pub cache: PathBuf,
    pub cache_size: u64,
    pub cache_limit: u64,
    pub status: Status,
}

/// Each level, strongest first, with why it does not work.
pub fn sandboxes() -> Vec<(Sandbox, Option<Message>)> {
    let tried =
        |level| (level, Runner::try_out(&Isolation::new(level, &[])).err().map(|error| error.0));
    Sandbox::STRONGEST_FIRST.iter().copied().map(tried).collect()
}

/// Each installed language really builds and runs its smallest program, in the best sandbox.
pub fn examine(session: &Session) -> Result<Health, Error> {
    let settings = Settings { time_scale: Some(5.0), ..Settings::default() };

    let cases = vec![Case::new("hello", Data::EMPTY, Some(b"hello\n".to_vec().into()))];
    let problem = Prepared::new(Problem { cases, ..Problem::default() }, &settings, session)?;
    let installed = problem.languages.all().iter().filter(|language| language.is_installed());
    let planned = installed.filter_map(|language| {
        let submission = Submission::new(&language.id, Origin::Path(Default::default()));
        Some(Planned::new(&problem, submission, Plan::hello(language)?))
    });
    let (judge, jobs) = setup::start(&Vec::from_iter(planned), &settings, session)?;
    let records =
        schedule::records(&judge, &Vec::from_iter(&jobs), Stage::Judging, GiveUp::Never, |_| false);
    session.unless_interrupted()?;
    let could_do_better = Sandbox::STRONGEST_FIRST.len() > 1;
    let is_well = !(judge.isolation().level == Sandbox::None && could_do_better)
        && records.iter().all(|record| record.verdict() == Verdict::Accepted);
    let tried = |language: &Language| {
        (language.clone(), records.iter().find(|record| record.submission == language.id).cloned())
    };
    Ok(Health {
        languages: problem.languages.all().iter().map(tried).collect(),
        cache: judge.builder().cache().root().to_owned(),
        cache_size: judge.builder().cache().size(),
        cache_limit: setup::cache_limit()?,
        status: if is_well { Status::Passed } else { Status::Failed },
    })
}
