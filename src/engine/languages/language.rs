//! Languages: the layers of settings, resolved into one definition each.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use super::template::Template;
use crate::model::{LanguageTable, LanguageTables, Limits, Message, Profile};
use crate::system::programs;

static BUILT_IN: LazyLock<LanguageTables> = LazyLock::new(|| {
    toml::from_str(include_str!("languages.toml")).expect("the built-in languages are valid")
});

#[derive(Clone, Debug)]
pub struct Language {
    pub id: String,
    pub name: String,
    pub extensions: Vec<String>,
    pub headers: Vec<String>,
    pub compile: Option<Template>,
    pub run: Template,
    pub flags: Vec<String>,
    pub sanitize: Option<Vec<String>>,
    pub env: BTreeMap<String, Template>,
    /// The arguments that make its first tool print a version.
    pub version: Vec<String>,
    pub install: Option<String>,
    /// A program that prints `hello`, and that only a broken toolchain fails to build.
    pub hello: Option<String>,
    pub precompile: Option<String>,
    pub reads: Vec<PathBuf>,
    pub compile_time: Duration,
    table: LanguageTable,
}

pub struct Languages {
    all: Vec<Language>,
    /// The id that each extension stands for.
    claims: BTreeMap<String, String>,
}

impl Languages {
    /// Each of `layers` overrides those before it, and all override the built-in settings.
    pub fn new(layers: &[&LanguageTables], profile: Option<Profile>) -> Result<Self, Message> {
        let layers: Vec<_> = std::iter::once(&*BUILT_IN).chain(layers.iter().copied()).collect();
        let mut ids: Vec<_> = layers.iter().flat_map(|layer| layer.keys()).collect();
        ids.sort();
        ids.dedup();
        let all = ids.into_iter().map(|id| {
            merged(id, &layers, profile, 0)
                .and_then(|table| Language::new(id, table))
                .map_err(|fault| fault.at(message!("language-named", id)))
        });
        let claims = layers.iter().flat_map(|layer| layer.iter()).flat_map(|(id, table)| {
            table.extensions.iter().flatten().map(|extension| (bare(extension), id.clone()))
        });
        Ok(Self { all: all.collect::<Result<_, _>>()?, claims: claims.collect() })
    }

    /// Gives a language the extensions that it can build, if it is installed and none of `layers`
    /// has given them out.
    pub fn prefer(&mut self, name: &str, layers: &[&LanguageTables]) {
        let installed = self.named(name).filter(|language| language.is_installed());
        let Some(Language { id, extensions, .. }) = installed.cloned() else { return };
        let given: Vec<_> = layers
            .iter()
            .flat_map(|layer| layer.values())
            .flat_map(|table| table.extensions.iter().flatten())
            .map(|extension| bare(extension))
            .collect();
        self.claims.extend(
            extensions
                .into_iter()
                .filter(|extension| !given.contains(extension))
                .map(|extension| (extension, id.clone())),
        );
    }

    pub fn all(&self) -> &[Language] {
        &self.all
    }

    pub fn for_extension(&self, extension: &str) -> Option<&Language> {
        self.claims
            .get(extension)
            .and_then(|id| self.all.iter().find(|language| language.id == *id))
    }

    pub fn is_header(&self, extension: &str) -> bool {
        self.all.iter().any(|language| language.headers.iter().any(|header| header == extension))
    }

    /// The language that an interpreter such as `python3` runs.
    pub fn for_interpreter(&self, tool: &str) -> Option<&Language> {
        let runs =
            |language: &&Language| language.run.uses("main") && language.run.tool() == Some(tool);
        let claimed = self.claims.values().filter_map(|id| self.all.iter().find(|l| l.id == *id));
        claimed.chain(&self.all).find(runs)
    }

    /// By id, name, extension or interpreter.
    pub fn named(&self, name: &str) -> Option<&Language> {
        let by_name = || self.all.iter().find(|language| language.name.eq_ignore_ascii_case(name));
        let by_id = self.all.iter().find(|language| language.id == name);
        by_id
            .or_else(by_name)
            .or_else(|| self.for_extension(&bare(name)))
            .or_else(|| self.for_interpreter(name))
    }
}

fn bare(extension: &str) -> String {
    extension.trim_start_matches('.').to_lowercase()
}

fn merged(
    id: &str,
    layers: &[&LanguageTables],
    profile: Option<Profile>,
    depth: usize,
) -> Result<LanguageTable, Message> {
    let tables: Vec<_> = layers.iter().filter_map(|layer| layer.get(id)).collect();
    if tables.is_empty() {
        return Err(message!("like-unknown", id));
    }
    let mut table = match tables.iter().rev().find_map(|table| table.like.as_ref()) {
        Some(_) if depth > 8 => return Err(message!("like-circle")),
        Some(like) => LanguageTable { name: None, ..merged(like, layers, profile, depth + 1)? },
        None => LanguageTable::default(),
    };
    for layer in tables {
        table.overlay(layer);
        if let (Some(Profile::Boj), Some(boj)) = (profile, &layer.boj) {
            table.overlay(boj);
        }
    }
    Ok(table)
}

impl Language {
    fn new(id: &str, table: LanguageTable) -> Result<Self, Message> {
        let in_key = |key: &'static str| {
            move |fault: Message| message!("in-key", key = format!("`{key}`"), fault)
        };
        let words =
            |key, text: &str| shell_words::split(text).map_err(Message::text).map_err(in_key(key));
        let run = table.run.as_deref().ok_or(message!("language-without-run"))?;
        let compile = table.compile.as_deref().filter(|line| !line.trim().is_empty());
        let env = table.env.iter().map(|(name, value)| Ok((name.clone(), Template::word(value)?)));
        let list =
            |list: &Option<Vec<String>>| list.iter().flatten().map(|text| bare(text)).collect();
        Ok(Self {
            id: id.to_owned(),
            name: table.name.clone().unwrap_or_else(|| id.to_owned()),
            extensions: list(&table.extensions),
            headers: list(&table.headers),
            compile: compile.map(Template::command).transpose().map_err(in_key("compile"))?,
            run: Template::command(run).map_err(in_key("run"))?,
            flags: [
                words("flags", table.flags.as_deref().unwrap_or_default())?,
                words("defines", table.defines.as_deref().unwrap_or_default())?,
            ]
            .concat(),
            sanitize: table
                .sanitize
                .as_deref()
                .map(|flags| words("sanitize", flags))
                .transpose()?,
            env: env.collect::<Result<_, _>>().map_err(in_key("env"))?,
            version: words("version", table.version.as_deref().unwrap_or("--version"))?,
            install: table.install.clone(),
            hello: table.hello.clone().filter(|text| !text.is_empty()),
            precompile: table.precompile.clone().filter(|header| !header.is_empty()),
            reads: table.reads.clone().unwrap_or_default(),
            compile_time: table.compile_time.map_or(Duration::from_secs(60), |time| time.0),
            table,
        })
    }

    pub fn is_installed(&self) -> bool {
        self.missing_tool().is_none()
    }

    /// The first of its tools that is not on the PATH. Nothing is run to find out.
    pub fn missing_tool(&self) -> Option<String> {
        self.tools().into_iter().find(|name| programs::on_path(name).is_none()).map(str::to_owned)
    }

    /// For a folder that says itself how it is built and run.
    pub fn of_scripts(builds: bool) -> Self {
        let table = LanguageTable {
            name: Some("build and run scripts".into()),
            compile: builds.then(|| "{build}/build".into()),
            run: Some("{build}/run".into()),
            ..LanguageTable::default()
        };
        Self::new("scripts", table).expect("these commands are valid")
    }

    /// Whether a file with this extension is staged with its sources. C++ takes plain C along.
    pub fn takes(&self, extension: &str) -> bool {
        let plain_c = extension == "c" && self.headers.iter().any(|header| header == "h");
        plain_c || self.extensions.iter().chain(&self.headers).any(|known| known == extension)
    }

    /// The settings that can change a verdict, as text that changes only when they do.
    pub fn definition(&self) -> String {
        let table = &self.table;
        let allowed = self.allow(Limits::default());
        let commands = [&table.compile, &table.run, &table.flags, &table.defines]
            .map(|text| text.as_deref().unwrap_or_default());
        let env: Vec<_> = table.env.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let figures = [
            allowed.time.as_millis() as u64,
            allowed.memory,
            allowed.runtime_memory,
            allowed.processes.into(),
            self.compile_time.as_millis() as u64,
        ];
        [commands.join("\n"), env.join("\n"), figures.map(|figure| figure.to_string()).join(" ")]
            .join("\n")
    }

    pub fn time_allowance(&self) -> (f64, Duration) {
        let (factor, extra) = (self.table.time_factor, self.table.time_extra);
        (factor.map_or(1.0, |factor| factor.0.0), extra.map_or(Duration::ZERO, |time| time.0))
    }

    /// The problem's limits with this language's allowance.
    pub fn allow(&self, base: Limits) -> Limits {
        let table = &self.table;
        let (factor, extra_time) = self.time_allowance();
        let memory = table.memory_factor.map_or(1.0, |factor| factor.0.0);
        let [extra, runtime] =
            [table.memory_extra, table.runtime_memory].map(|s| s.map_or(0, |s| s.0.0));
        Limits {
            time: base.time.mul_f64(factor) + extra_time,
            memory: (base.memory as f64 * memory) as u64 + extra,
            runtime_memory: runtime,
            processes: base.processes.max(table.processes.unwrap_or(1).into()),
            output: base.output,
        }
    }

    /// The programs that must be installed, the compiler first.
    pub fn tools(&self) -> Vec<&str> {
        let mut tools: Vec<_> =
            self.compile.iter().chain([&self.run]).filter_map(Template::tool).collect();
        tools.dedup();
        tools
    }

    pub fn uses(&self, placeholder: &str) -> bool {
        self.compile.iter().chain([&self.run]).any(|template| template.uses(placeholder))
    }
}
