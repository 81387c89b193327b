//! Each language's toolchain with its version, looked up once per command.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::fault::Fault;
use super::site::{BuildSite, compile_values, environment, key_for};
use super::step::{Step, run_step};
use super::toolchain::Toolchain;
use crate::engine::Language;
use crate::engine::sources::executable::{self, Start};
use crate::engine::sources::layout::Sources;
use crate::model::{Message, visible_lines};

pub fn toolchain(site: &BuildSite, language: &Language) -> Result<Arc<Toolchain>, Fault> {
    let name = format!("{:?} {:?} {:?}", language.tools(), language.reads, language.version);
    let find = || {
        let (found, advice) = (Toolchain::find(language), install_advice(language));
        let missing = |tool| message!("tool-missing", tool, advice, language = language.name);
        let toolchain = found.map_err(missing).map_err(Fault::broken)?;
        Ok(Arc::new(Toolchain { version: version(site, language, &toolchain)?, ..toolchain }))
    };
    site.toolchains.get(name, find)
}

/// A binary's is remembered. A script can change what it runs, so it is asked afresh each
/// time, unless asking is slow.
fn version(site: &BuildSite, language: &Language, toolchain: &Toolchain) -> Result<String, Fault> {
    let Some((tool, path)) = toolchain.tools.first() else { return Ok(String::new()) };
    let key = key_for(site, "version", toolchain).add(language.version.join(" ")).hex();
    if let Some(entry) = site.cache.get(&key) {
        return Ok(entry.note);
    }
    let argv = std::iter::once(tool).chain(&language.version).map(Into::into).collect();
    let env = Sources::hello(language)
        .map_or(Vec::new(), |it| environment(language, compile_values(&it, &[])));
    let (start, time) = (Instant::now(), language.compile_time);
    let finished = run_step(site, Step { toolchain, argv, env, folder: None, reads: None, time })?;
    if finished.failure.is_some() {
        return Ok(String::new());
    }
    let text = visible_lines(&finished.output.head);
    let lines = text
        .lines()
        .filter(|line| !line.contains("warning") && line.contains(|c: char| c.is_ascii_digit()));
    let version: String = lines
        .take(1)
        .flat_map(|line| line.trim_start_matches("info: ").chars())
        .take(200)
        .collect();
    if matches!(executable::start(path), Ok(Start::Binary))
        || start.elapsed() > Duration::from_millis(100)
    {
        let _ = site.cache.draft().and_then(|draft| site.cache.publish(draft, &key, &version));
    }
    Ok(version)
}

pub fn install_advice(language: &Language) -> Message {
    language
        .install
        .as_ref()
        .map_or(message!("install-it"), |command| message!("install-with", command))
}
