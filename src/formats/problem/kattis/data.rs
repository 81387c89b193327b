//! The cases under `data/`, with the settings that each inherits.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::package::Package;
use super::{Error, programs};
use crate::formats::problem::bounds::{MAX_DEPTH, Walked};
use crate::formats::problem::folder::{entries, file_name};
use crate::formats::problem::yaml_file::{YamlFile, scalar, words};
use crate::model::{BuildRules, Case, CaseRules, Comparison, Data, KattisFlags, Mode, Problem};
use crate::system::RealPath;
use crate::system::names;

const GROUP_KEYS: &str = "on_reject grading grader_flags input_validator_flags output_validator_flags accept_score reject_score range \
    scoring max_score score_aggregation require_pass args input_validator_args output_validator_args static_validator_args \
    input_visualizer_args output_visualizer_args full_feedback static_validation_score";

pub struct Folder {
    /// Its path under `data/`.
    pub name: String,
    /// `None` if it has no file of settings.
    pub own: Option<YamlFile>,
    /// With what it inherits.
    pub settings: YamlFile,
    pub entries: Vec<Member>,
}

pub enum Member {
    /// Its index among the problem's cases.
    Case(usize),
    Folder(Folder),
}

impl Folder {
    pub fn folders(&self) -> impl Iterator<Item = &Self> {
        self.entries.iter().filter_map(|entry| {
            if let Member::Folder(folder) = entry { Some(folder) } else { None }
        })
    }

    /// At any depth.
    pub fn cases(&self) -> Vec<usize> {
        let of_entry = |entry: &Member| match entry {
            Member::Case(index) => vec![*index],
            Member::Folder(folder) => folder.cases(),
        };
        self.entries.iter().flat_map(of_entry).collect()
    }

    /// Whether it or a folder below it sets `key`.
    pub fn sets(&self, key: &str) -> bool {
        self.own.as_ref().is_some_and(|own| own.get(key).is_some())
            || self.folders().any(|folder| folder.sets(key))
    }
}

struct Walk<'a> {
    package: &'a Package<'a>,
    problem: &'a mut Problem,
    /// The real paths of the folders that it is inside.
    open: Vec<PathBuf>,
    walked: Walked,
}

pub fn add(package: &Package, problem: &mut Problem) -> Result<Folder, Error> {
    let data = package.folder.join("data");
    if !data.is_dir() {
        return Err(Error::new(package.folder, message!("no-data-folder")));
    }
    for name in ["invalid_input", "invalid_output", "valid_output"]
        .into_iter()
        .filter(|name| data.join(name).is_dir())
    {
        problem.notices.push(message!("validator-tests-skipped", name));
    }
    let top = Walk { package, problem, open: Vec::new(), walked: Walked::default() }.folder(
        &data,
        String::new(),
        &YamlFile::default(),
    )?;
    // What most cases have is the problem's, so that it is shown and the flags can change it.
    problem.rules.comparison = problem
        .cases
        .last()
        .and_then(|case| case.rules.comparison)
        .unwrap_or(Comparison::of(Mode::Kattis(KattisFlags::NONE), None));
    for case in problem
        .cases
        .iter_mut()
        .filter(|case| case.rules.comparison == Some(problem.rules.comparison))
    {
        std::sync::Arc::make_mut(&mut case.rules).comparison = None;
    }
    Ok(top)
}

impl Walk<'_> {
    fn folder(&mut self, path: &Path, name: String, inherited: &YamlFile) -> Result<Folder, Error> {
        let real = path.real().map_err(|error| Error::unreadable(path, &error))?;
        if self.open.contains(&real) || self.open.len() > MAX_DEPTH {
            return Err(Error::new(path, message!("folder-loop", most = MAX_DEPTH)));
        }
        self.note_place(&real);
        self.open.push(real);
        let file = ["test_group.yaml", "testdata.yaml"]
            .map(|name| path.join(name))
            .into_iter()
            .find(|file| file.exists());
        let own = file.map(|file| YamlFile::read(&file)).transpose()?;
        own.iter().for_each(|own| self.package.check_keys(&own.path, &own.map, GROUP_KEYS));
        let settings = merged(inherited, own.as_ref());
        let mut listed = entries(path)?;
        listed.retain(|child| !self.package.ignores(child));
        listed.sort();
        let mut found = Vec::new();
        for child in listed {
            self.walked.meet(self.package.folder, child.is_symlink() && child.is_dir())?;
            let (file, extension) = (file_name(&child), names::extension(&child));
            let inner = if name.is_empty() { file.clone() } else { format!("{name}/{file}") };
            if name.is_empty() && !matches!(file.as_str(), "sample" | "secret") {
                if !file.contains("valid") && crate::formats::problem::cases::holds_inputs(&child) {
                    self.package.warn(&child, message!("data-left-out"));
                }
                continue;
            }
            if child.is_dir() && extension != "files" {
                let folder = self.folder(&child, inner, &settings)?;
                if folder.entries.is_empty() && folder.own.is_some() && !name.is_empty() {
                    self.package.warn(&child, message!("group-empty"));
                }
                found.extend((!folder.entries.is_empty()).then_some(Member::Folder(folder)));
            } else if extension == "in" && !self.is_for_show(&child, &name) {
                let case = self.case(&child, &inner[..inner.len() - ".in".len()], &settings)?;
                found.push(Member::Case(self.problem.cases.len()));
                self.problem.cases.push(case);
            } else if child.is_symlink() && !child.exists() && extension.is_empty() {
                return Err(Error::new(&child, message!("link-broken")));
            } else if extension == "ans"
                && ["in", "IN", "interaction"]
                    .iter()
                    .all(|other| child.with_extension(other).symlink_metadata().is_err())
                && !name.starts_with("sample")
            {
                return Err(Error::new(&child, message!("input-missing")));
            }
        }
        self.open.pop();
        Ok(Folder { name, own, settings, entries: found })
    }

    /// The sample of an interactive problem may be only a picture of a dialogue.
    fn is_for_show(&self, input: &Path, folder: &str) -> bool {
        folder.starts_with("sample")
            && self.package.is("interactive")
            && !input.with_extension("ans").exists()
            && input.with_extension("interaction").exists()
    }

    fn case(&mut self, input: &Path, name: &str, inherited: &YamlFile) -> Result<Case, Error> {
        let answer = ["ans", "ANS"]
            .map(|extension| input.with_extension(extension))
            .into_iter()
            .find(|path| path.symlink_metadata().is_ok());
        let answer = match answer {
            Some(path) => self.file(&path)?,
            None if !self.problem.rules.checking.has_outputs() => Data::EMPTY,
            None => {
                return Err(Error::new(input, message!("answer-missing")));
            }
        };
        let own = Some(input.with_extension("yaml"))
            .filter(|path| path.is_file())
            .map(|path| YamlFile::read(&path))
            .transpose()?;
        let mut rules = self.rules(&merged(inherited, own.as_ref()))?;
        if input.with_extension("files").is_dir() {
            rules.files = programs::files_under(&input.with_extension("files"))?;
        }
        Ok(Case { rules: rules.into(), ..Case::new(name, self.file(input)?, Some(answer)) })
    }

    fn file(&mut self, path: &Path) -> Result<Data, Error> {
        let length = match path.metadata() {
            Ok(data) if data.is_file() => data.len(),
            Ok(_) => return Err(Error::new(path, message!("not-a-regular-file"))),
            Err(_) if path.is_symlink() => {
                return Err(Error::new(path, message!("link-broken")));
            }
            Err(error) => return Err(Error::unreadable(path, &error)),
        };
        // Git on Windows checks a link out as a file that holds its target.
        let target = (length < 256).then(|| std::fs::read_to_string(path).ok()).flatten();
        let target = target.filter(|text| {
            text.starts_with("../") && Path::new(text).extension() == path.extension()
        });
        let path = target
            .map(|text| path.with_file_name(text))
            .filter(|target| target.is_file())
            .unwrap_or(path.to_owned());
        if path.is_symlink() {
            self.note_place(&path.real().unwrap_or_default());
        }
        Ok(Data::File(path))
    }

    /// Data that a link leads to must be hidden from submissions too.
    fn note_place(&mut self, real: &Path) {
        if !self.problem.location.folders.iter().any(|folder| real.starts_with(folder)) {
            self.problem.location.folders.push(real.to_owned());
        }
    }

    fn rules(&self, settings: &YamlFile) -> Result<CaseRules, Error> {
        let build_rules = &self.problem.languages.build_rules;
        let arguments = |kind: &str| {
            let value =
                settings.get(&format!("{kind}_args")).or(settings.get(&format!("{kind}_flags")));
            value.map(|value| named_arguments(value, build_rules)).unwrap_or_default()
        };
        let of_group = arguments("output_validator").into_iter().flat_map(|named| named.1);
        let flags: Vec<_> =
            self.package.settings.words("validator_flags").into_iter().chain(of_group).collect();
        let mut rules = CaseRules {
            arguments: settings
                .words("args")
                .iter()
                .map(|word| build_rules.with_constants(word))
                .collect(),
            validator_arguments: arguments("input_validator"),
            ..CaseRules::default()
        };
        if self.problem.rules.checking.is_custom() || self.problem.rules.unchecked.is_some() {
            rules.checker_arguments = flags;
        } else {
            let from_group = settings
                .get("output_validator_args")
                .or(settings.get("output_validator_flags"))
                .is_some();
            let path = if from_group { &settings.path } else { &self.package.settings.path };
            let flags = KattisFlags::parse(&flags).map_err(|fault| Error::new(path, fault))?;
            rules.comparison = Some(Comparison::of(Mode::Kattis(flags), None));
        }
        Ok(rules)
    }
}

fn merged(inherited: &YamlFile, own: Option<&YamlFile>) -> YamlFile {
    let mut settings = inherited.clone();
    if let Some(own) = own {
        settings.map.extend(own.map.clone());
        settings.path = own.path.clone();
    }
    settings
}

/// Words for all validators, one validator's `name` and `flags`, or a map from names to words.
fn named_arguments(value: &Value, build_rules: &BuildRules) -> Vec<(Option<String>, Vec<String>)> {
    let filled =
        |value: &Value| words(value).iter().map(|word| build_rules.with_constants(word)).collect();
    match (value.as_object(), value.get("flags")) {
        (None, _) => vec![(None, filled(value))],
        (_, Some(flags)) => vec![(value.get("name").and_then(scalar), filled(flags))],
        (Some(map), None) => {
            map.iter().map(|(name, value)| (Some(name.clone()), filled(value))).collect()
        }
    }
}
