//! A package while it is being read.

use std::path::Path;

use crate::formats::problem::Error;
use crate::formats::problem::error::Warnings;
use crate::formats::problem::yaml_file::Settings;

pub struct Package<'a> {
    pub folder: &'a Path,
    pub settings: Settings,
    pub is_legacy: bool,
    /// The words of `type` and `validation`.
    pub kinds: Vec<String>,
    pub warnings: std::cell::RefCell<Warnings>,
}

impl Package<'_> {
    pub fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|own| own == kind)
    }

    pub fn warn(&self, path: &Path, text: String) {
        let (warning, mut warnings) = (
            format!("{}: {text}", crate::system::files::names::readable(path)),
            self.warnings.borrow_mut(),
        );
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// Real packages have keys of their own, so an unknown one is no error.
    pub fn check_keys(
        &self,
        path: &Path,
        map: &serde_json::Map<String, serde_json::Value>,
        known: &str,
    ) {
        for key in map.keys().filter(|key| !known.split(' ').any(|known| known == *key)) {
            self.warn(path, format!("the unknown key `{key}` is ignored"));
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
                format!("the problem type `{kind}`")
            } else if self.folder.join("static_validator").exists() {
                "a static validator".to_owned()
            } else if minimises {
                "`objective: min`".to_owned()
            } else {
                return Ok(());
            };
        Err(Error::unsupported(&self.settings.path, &feature))
    }
}

pub const DOMJUDGE: &str = "domjudge-problem.ini";
