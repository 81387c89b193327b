//! A package while it is being read.

use std::path::Path;

use crate::formats::problem::Error;
use crate::formats::problem::error::Warnings;
use crate::formats::problem::folder::file_name;
use crate::formats::problem::yaml_file::YamlFile;
use crate::model::Message;
use crate::system::names;

pub struct Package<'a> {
    pub folder: &'a Path,
    pub settings: YamlFile,
    pub is_legacy: bool,
    /// The words of `type` and `validation`.
    pub kinds: Vec<String>,
    pub warnings: std::cell::RefCell<Warnings>,
}

impl Package<'_> {
    pub fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|own| own == kind)
    }

    pub fn warn(&self, path: &Path, fault: Message) {
        let (warning, mut warnings) = (fault.at(names::readable(path)), self.warnings.borrow_mut());
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// The format has a judge ignore a name with other characters than these. DOMjudge does not, so
    /// a package that states no version keeps such a file.
    pub fn ignores(&self, path: &Path) -> bool {
        let name = file_name(path);
        let is_plain = !name.starts_with('-')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c));
        let is_ignored = !is_plain && self.settings.get("problem_format_version").is_some();
        if is_ignored {
            self.warn(path, message!("name-ignored"));
        }
        is_ignored
    }

    /// Real packages have keys of their own, so an unknown one is no error.
    pub fn check_keys(
        &self,
        path: &Path,
        map: &serde_json::Map<String, serde_json::Value>,
        known: &str,
    ) {
        for key in map.keys().filter(|key| !known.split(' ').any(|known| known == *key)) {
            self.warn(path, message!("unknown-key-ignored", key));
        }
    }

    pub fn refuse_unsupported(&self) -> Result<(), Error> {
        const KINDS: [&str; 7] =
            ["pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"];
        let minimises = ["grading.objective", "scoring.objective"]
            .iter()
            .any(|key| self.settings.text(key).is_some_and(|aim| aim == "min"));
        let feature =
            if let Some(kind) = self.kinds.iter().find(|kind| !KINDS.contains(&kind.as_str())) {
                message!("feature-problem-type", kind)
            } else if self.folder.join("static_validator").exists() {
                message!("feature-static-validator")
            } else if minimises {
                message!("feature-objective-min")
            } else {
                return Ok(());
            };
        Err(Error::unsupported(&self.settings.path, feature))
    }
}

pub const DOMJUDGE: &str = "domjudge-problem.ini";
