//! One language, once its settings are resolved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::template::Template;
use crate::model::command_line;
use crate::model::{BUILT_IN, Fast, LanguageTable, Limits, Message, Syntax, notebook};
use crate::system::files::names;
use crate::system::programs;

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
    pub syntax: Arc<Syntax>,
    table: LanguageTable,
}

pub fn bare(extension: &str) -> String {
    extension.trim_start_matches('.').to_lowercase()
}

/// The extension that says which language a file is in. A notebook is in Python.
pub fn source_extension(path: &Path) -> String {
    notebook::as_source(names::extension(path))
}

impl Language {
    pub fn new(id: &str, table: LanguageTable) -> Result<Self, Message> {
        let in_key = |key: &'static str| {
            move |fault: Message| message!("in-key", key = format!("`{key}`"), fault)
        };
        let words =
            |key, text: &str| command_line::split(text).map_err(Message::text).map_err(in_key(key));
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
            syntax: Arc::new(Syntax::of(&table)),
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
        let plain_c = extension == "c" && self.syntax.has_includes;
        plain_c || self.extensions.iter().chain(&self.headers).any(|known| known == extension)
    }

    /// Whether a file in a submission's folder is one of its sources.
    pub fn wants(&self, path: &Path) -> bool {
        let is_in =
            |part: &String| format!("/{}", names::readable(path)).contains(&format!("/{part}"));
        self.takes(&source_extension(path)) && !self.table.leave_out.iter().flatten().any(is_in)
    }

    /// `None` unless it is compiled in the built-in way, which is what the fast paths imitate.
    pub fn fast(&self) -> Option<&'static Fast> {
        let built_in =
            BUILT_IN.get(&self.id).filter(|it| it.language.compile == self.table.compile)?;
        built_in.fast.as_ref().filter(|_| {
            self.run.tool() == built_in.language.run.as_deref().and_then(|it| it.split(' ').next())
        })
    }

    /// Whether no setting has changed how its runtime is started, beyond defining names.
    pub fn is_run_as_built_in(&self) -> bool {
        let start = |table: &LanguageTable| {
            (table.run.clone(), table.env.clone(), table.runtime_memory.map(|size| size.0.0))
        };
        BUILT_IN.get(&self.id).is_some_and(|it| start(&it.language) == start(&self.table))
            && self.flags.iter().all(|flag| flag.starts_with("-D"))
    }

    pub fn drops_output_bom(&self) -> bool {
        self.table.drop_output_bom == Some(true)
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
