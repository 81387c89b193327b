//! `problem.yaml`, and what the format has no place for.

use std::io;

use serde_json::json;

use super::package::Package;
use crate::formats::problem::kattis_code;
use crate::model::units::MIB;
use crate::model::{
    BuildRules, Case, Comparison, Ignored, KattisFlags, Message, Mode, Protocol, Rules,
};
use crate::system::Digest;

/// All that the problem has and a package cannot.
pub fn obstacles(rules: &Rules, build_rules: &BuildRules, cases: &[Case]) -> Vec<Message> {
    let (Rules { checking, comparison, .. }, code) = (rules, &build_rules.code);
    let forgives = comparison.ignore != Ignored::NONE
        || matches!(comparison.mode, Mode::Numbers | Mode::Unordered | Mode::Regex);
    let with_parts =
        cases.iter().find(|case| case.rules.leaves.is_some() || case.given().is_some());
    let features = [
        (build_rules.function.is_some(), Message::text("[function]")),
        (!build_rules.drivers.is_empty(), Message::text("[driver]")),
        (!code.forbid.is_empty() || !code.require.is_empty(), Message::text("[rules]")),
        (build_rules.is_classroom, Message::text("profile = \"classroom\"")),
        (rules.limits.processes > 1, Message::text("[limits] processes")),
        (!rules.sanitized_groups.is_empty(), Message::text("[[group]] sanitize")),
        (rules.files != Default::default(), message!("feature-named-files")),
        (
            forgives && !checking.is_custom(),
            message!("feature-comparison", comparison = comparison.to_string()),
        ),
        (
            with_parts.is_some(),
            message!("feature-case-parts", case = with_parts.map(|it| &it.name)),
        ),
        (
            checking.protocol == Protocol::Cms && checking.interactor.is_some(),
            message!("feature-manager"),
        ),
    ];
    features.into_iter().filter(|it| it.0).map(|it| it.1).collect()
}

/// The flags with which Kattis's own validator compares in just this way, if it can.
pub fn default_validator_flags(Comparison { mode, tolerance, .. }: Comparison) -> Option<String> {
    let strict = KattisFlags { case_sensitive: true, ..KattisFlags::NONE };
    let flags = match (mode, tolerance) {
        (Mode::Kattis(own), _) => KattisFlags {
            absolute: tolerance.or(own.absolute),
            relative: tolerance.or(own.relative),
            ..own
        },
        (Mode::Tokens, None) => strict,
        (Mode::Exact, None) => KattisFlags { space_sensitive: true, ..strict },
        _ => return None,
    };
    let words = [
        flags.case_sensitive.then(|| "case_sensitive".to_owned()),
        flags.space_sensitive.then(|| "space_change_sensitive".to_owned()),
        flags.absolute.map(|it| format!("float_absolute_tolerance {it:e}")),
        flags.relative.map(|it| format!("float_relative_tolerance {it:e}")),
    ];
    Some(Vec::from_iter(words.into_iter().flatten()).join(" "))
}

pub struct Settings<'a> {
    pub id: &'a str,
    /// Each language's code, with the title in it.
    pub titles: Vec<(String, String)>,
    pub source: Option<&'a str>,
    pub rules: &'a Rules,
    pub build_rules: &'a BuildRules,
    pub is_scored: bool,
    pub output_limit: u64,
}

impl Settings<'_> {
    /// Values are written as JSON, which is YAML too.
    pub fn write(&self, package: &mut Package) -> io::Result<()> {
        let Rules { limits, checking, .. } = self.rules;
        let kinds = [
            Some(if self.is_scored { "scoring" } else { "pass-fail" }),
            checking.interactor.as_ref().map(|_| "interactive"),
            (checking.passes > 1).then_some("multi-pass"),
        ];
        let titles =
            serde_json::Map::from_iter(self.titles.iter().map(|it| (it.0.clone(), json!(it.1))));
        let seconds = limits.time.as_secs_f64();
        let lines = [
            Some("problem_format_version: 2023-07-draft".to_owned()),
            Some(format!("type: {}", json!(Vec::from_iter(kinds.into_iter().flatten())))),
            Some(format!("name: {}", json!(titles))),
            Some(format!("uuid: {}", self.uuid())),
            self.source.map(|source| format!("source: {}", json!(source))),
            Some(Vec::from_iter(self.build_rules.allowed.iter().map(|it| kattis_code(it))))
                .filter(|codes| !codes.is_empty())
                .map(|codes| format!("languages: {}", json!(codes))),
            Some(format!("limits:\n  time_limit: {seconds}")),
            (seconds.fract() != 0.0).then(|| format!("  time_resolution: {seconds}")),
            Some(format!("  memory: {}", limits.memory.div_ceil(MIB))),
            Some(format!("  output: {}", self.output_limit.div_ceil(MIB))),
            (checking.passes > 1).then(|| format!("  validation_passes: {}", checking.passes)),
        ];
        package.add(
            "problem.yaml",
            String::from_iter(lines.into_iter().flatten().map(|line| line + "\n")),
        )?;
        for included in &self.build_rules.included {
            let code = included.language.as_deref().map_or("default", kattis_code);
            included.files.iter().try_for_each(|(name, bytes)| {
                package.add(&format!("include/{code}/{name}"), bytes)
            })?;
        }
        package.add("domjudge-problem.ini", format!("timelimit = {seconds}\n"))
    }

    /// The same each time, so that a judge takes a later export for a new version of the problem.
    fn uuid(&self) -> String {
        let hex = Digest::default().add(self.id).add(&self.titles[0].1).hex();
        format!(
            "{}-{}-8{}-a{}-{}",
            &hex[..8],
            &hex[8..12],
            &hex[13..16],
            &hex[17..20],
            &hex[20..32]
        )
    }
}
