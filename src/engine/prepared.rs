//! A problem with the user's settings applied.

use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;

use super::build::{Cache, CacheEntry};
use super::{Languages, Session, Settings};
use crate::engine::judge::data as case_data;
use crate::formats::problem;
use crate::model::{
    BuildRules, Builtins, Case, Data, Error, LanguageRules, Location, Message, Mode, Problem,
    Profile, Programs, Rules, Submission, compare,
};
use crate::system::{files, folders, names};

#[derive(Clone)]
pub struct Prepared {
    /// Tells it from the other problems of the session, even from one with the same id.
    pub number: usize,
    pub id: String,
    pub title: Option<String>,
    pub aliases: Vec<String>,
    pub package: Option<&'static str>,
    pub location: Location,
    pub rules: Rules,
    pub settings: Settings,
    pub profile: Option<Profile>,

    pub languages: Arc<Languages>,
    pub build_rules: BuildRules,
    pub programs: Programs,
    pub builtins: Builtins,
    pub cases: Vec<Case>,
    /// The cases that the user's filter left out.
    pub left_out: Vec<Case>,
    /// Those of them that have no answer, and are run only to show their output.
    pub unanswered: Vec<Case>,
    pub notices: Vec<Message>,
    /// The folder that its ZIP was unpacked to.
    pub _unpacked: Option<Arc<TempDir>>,
    /// The cache entry that holds the cases that were made for it.
    pub derived: Option<Arc<(CacheEntry, Cache)>>,
    /// These will be judged on it, so the first can be tried while its cases are made.
    pub awaited: Vec<Submission>,
}

impl Prepared {
    pub fn new(problem: Problem, settings: &Settings, session: &Session) -> Result<Self, Error> {
        let Problem {
            id,
            title,
            aliases,
            package,
            location,
            rules,
            mut languages,
            programs,
            mut cases,
            notices,
            ..
        } = problem;
        let testlib = settings.testlib.as_deref();
        if let Some(path) =
            testlib.filter(|path| !path.is_file() && !path.join("testlib.h").is_file())
        {
            return Err(message!("no-testlib-there", path = names::readable(path)).into());
        }
        let mut rules = with_limits(rules, settings);
        apply_checking(&mut rules, &mut cases, settings, session).map_err(|fault| fault.at(&id))?;
        super::function_problem::apply(&mut rules, &mut languages.build_rules, &cases, settings)?;
        if rules.comparison.mode == Mode::Regex && !rules.checking.is_custom() {
            cases.iter().try_for_each(|case| check_pattern(case, rules.raw))?;
        }
        Ok(Self {
            number: session.new_id(),
            id,
            title,
            aliases,
            package,
            location,
            rules,
            settings: settings.clone(),
            profile: languages.profile,

            languages: Arc::new(resolve(&languages)?),
            build_rules: BuildRules {
                testlib: testlib.map(Path::to_owned),
                ..languages.build_rules
            },
            builtins: session.builtins,
            programs,
            cases,
            left_out: Vec::new(),
            unanswered: Vec::new(),
            notices,
            _unpacked: None,
            derived: None,
            awaited: Vec::new(),
        })
    }

    /// The files on disk that define it.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let cases = self.cases.iter().chain(&self.left_out);

        let checkers = self.rules.checking.programs().map(|checker| &checker.program);
        let solvers = self.programs.solvers.iter().chain(checkers).filter_map(Submission::path);
        cases.flat_map(Case::paths).chain(self.location.manifest.as_deref()).chain(solvers)
    }
}

/// The built-in languages, under the format's settings, the user's and the problem's in turn.
pub fn resolve(rules: &LanguageRules) -> Result<Languages, Error> {
    let users = folders::languages_file().map(|path| problem::load_languages(&path));
    let users = users.transpose()?.unwrap_or_default();
    let mut languages = Languages::new(&[&rules.of_format, &users, &rules.own], rules.profile)?;
    if let Some(name) = &rules.preferred {
        languages.prefer(name, &[&users, &rules.own]);
    }
    Ok(languages)
}

fn with_limits(mut rules: Rules, settings: &Settings) -> Rules {
    let Rules { limits, inference, comparison, files, .. } = &mut rules;
    *inference = inference.filter(|_| settings.time_limit.is_none());
    files.input = settings.files.input.clone().or(files.input.take());
    files.output = settings.files.output.clone().or(files.output.take());
    limits.time = settings.time_limit.unwrap_or(limits.time);
    limits.memory = settings.memory_limit.unwrap_or(limits.memory);
    limits.output = settings.output_limit.or(limits.output);
    comparison.mode = settings.compare.unwrap_or(comparison.mode);
    comparison.tolerance = settings.tolerance.or(comparison.tolerance);
    comparison.ignore = comparison.ignore.with(settings.ignore.iter().copied());
    rules
}

fn apply_checking(
    rules: &mut Rules,
    cases: &mut [Case],
    settings: &Settings,
    session: &Session,
) -> Result<(), Message> {
    let is_replaced = settings.compare.is_some() || settings.tolerance.is_some();
    let compares = is_replaced || !settings.ignore.is_empty();
    if is_replaced && rules.comparison == rules.comparison.for_full_marks() {
        rules.comparison.format_credit = None;
    }
    rules.comparison.fault().map_or(Ok(()), Err)?;
    let checking = &mut rules.checking;
    if compares && (checking.passes > 1 || checking.interactor.is_some()) {
        return Err(message!("comparison-means-nothing"));
    }
    if let Some(own) = checking.describe().filter(|_| compares) {
        session.warn(message!("checker-overridden", own));
    }
    if compares || settings.checker.is_some() {
        let [own, given] = [checking.checkers.first(), settings.checker.as_ref()]
            .map(|checker| checker?.program.path());
        checking.trims &= own.zip(given).is_some_and(|(own, given)| files::is_same(own, given));
        checking.checkers = Vec::from_iter(settings.checker.clone());
    }
    checking.interactor = settings.interactor.clone().or(checking.interactor.take());
    checking.protocol = settings.protocol.unwrap_or(checking.protocol);
    if settings.protocol.is_some() && !checking.is_custom() {
        return Err(message!("protocol-without-program"));
    }
    if compares || settings.checker.is_some() || settings.interactor.is_some() {
        (rules.unchecked, rules.unused_checker) = (None, None);
    }
    if let Some(path) = rules.unused_checker.as_ref().map(names::readable) {
        session.warn(message!("checker-unused", path));
    }
    for case in cases {
        if let Some(mut own) = case.rules.comparison.filter(|_| compares) {
            (own.mode, own.tolerance) = (settings.compare.unwrap_or(own.mode), settings.tolerance);
            own.ignore = rules.comparison.ignore;
            Arc::make_mut(&mut case.rules).comparison = Some(own);
        }
        if !checking.has_outputs() {
            case.answer.get_or_insert(Data::EMPTY);
        }
    }
    checking.fault().filter(|_| rules.unchecked.is_none()).map_or(Ok(()), Err)
}

fn check_pattern(case: &Case, raw: bool) -> Result<(), Error> {
    let Some(answer) = &case.answer else { return Ok(()) };
    let place = answer.path().map_or(case.name.clone(), names::readable);
    Ok(compare::check_pattern(&case_data::cleaned(answer, raw)?)
        .map_err(|fault| fault.at(place))?)
}
