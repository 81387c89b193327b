//! All languages, from the built-in settings and the layers over them.

use std::collections::BTreeMap;

use super::language::{Language, bare};
use crate::model::{
    BUILT_IN, BuiltInLanguage, LanguageTable, LanguageTables, LastWords, Message, Profile,
};

use crate::system::programs::on_path;

/// The languages that were built in from the first. Users' own definitions of the others may be
/// older than ours, so a whole definition of one of those replaces ours, and does not amend it.
const FIRST_LANGUAGES: [&str; 10] =
    ["c", "cpp", "go", "java", "javascript", "kotlin", "pypy", "python", "rust", "shell"];

pub struct Languages {
    /// Those of every language, since an executable could be written in any.
    pub last_words: LastWords,
    all: Vec<Language>,
    /// The id that each extension stands for.
    claims: BTreeMap<String, String>,
}

impl Languages {
    /// Each of `layers` overrides those before it, and all override the built-in settings.
    pub fn new(layers: &[&LanguageTables], profile: Option<Profile>) -> Result<Self, Message> {
        let is_replaced = |id: &str| {
            let mut tables = layers.iter().filter_map(|layer| layer.get(id));
            !FIRST_LANGUAGES.contains(&id)
                && tables.any(|table| table.run.is_some() || table.like.is_some())
        };
        let table = |(id, file): (&String, &BuiltInLanguage)| {
            let LanguageTable { name, extensions, .. } = &file.language;
            let named = || LanguageTable {
                name: name.clone(),
                extensions: extensions.clone(),
                ..Default::default()
            };
            (id.clone(), if is_replaced(id) { named() } else { file.language.clone() })
        };
        let built_in = BUILT_IN.iter().map(table).collect();
        let [platform, compiler] = [for_this_platform, for_this_compiler].map(|layer| {
            let kept = BUILT_IN.iter().filter(|(id, _)| !is_replaced(id));
            kept.filter_map(|(id, file)| Some((id.clone(), layer(file)?.clone()))).collect()
        });
        let layers = [&[&built_in, &platform, &compiler], layers].concat();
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
        let of_all = |key: fn(&LanguageTable) -> &Option<Vec<String>>| {
            let tables = layers.iter().flat_map(|layer| layer.values());
            tables.flat_map(key).flatten().cloned().collect()
        };
        let last_words = LastWords {
            out_of_memory: of_all(|table| &table.out_of_memory),
            stack_overflow: of_all(|table| &table.stack_overflow),
            crash: of_all(|table| &table.crash),
        };
        Ok(Self { last_words, all: all.collect::<Result<_, _>>()?, claims: claims.collect() })
    }

    /// Gives a language the extensions that it can build, if it is installed and none of `layers`
    /// has given them out.
    pub fn prefer(&mut self, name: &str, layers: &[&LanguageTables]) {
        let installed = self.named(name).filter(|language| language.is_installed());
        let Some(Language { id, extensions, .. }) = installed.cloned() else { return };
        let tables = layers.iter().flat_map(|layer| layer.values());
        let given = tables.flat_map(|table| table.extensions.iter().flatten());
        let given: Vec<_> = given.map(|extension| bare(extension)).collect();
        let free = extensions.into_iter().filter(|extension| !given.contains(extension));
        self.claims.extend(free.map(|extension| (extension, id.clone())));
    }

    pub fn all(&self) -> &[Language] {
        &self.all
    }

    pub fn for_extension(&self, extension: &str) -> Option<&Language> {
        self.claims
            .get(extension)
            .and_then(|id| self.all.iter().find(|language| language.id == *id))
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

fn for_this_platform(file: &BuiltInLanguage) -> Option<&LanguageTable> {
    match std::env::consts::OS {
        "windows" => file.windows.as_ref(),
        "macos" => file.macos.as_ref(),
        _ => None,
    }
}

/// GCC is preferred, since online judges use it.
fn for_this_compiler(file: &BuiltInLanguage) -> Option<&LanguageTable> {
    let is_installed = |table: &LanguageTable| {
        table.compile.iter().flat_map(|line| line.split(' ').next()).any(|it| on_path(it).is_some())
    };
    let studio = file.visual_studio.as_ref().filter(|_| std::env::consts::OS == "windows");
    studio.filter(|studio| !is_installed(&file.language) && is_installed(studio))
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

/// Work that was in one language before another was built in is still in that one.
pub fn gives_way<'a>(id: &str, mut others: impl Iterator<Item = &'a str>) -> bool {
    let is_later = BUILT_IN.contains_key(id) && !FIRST_LANGUAGES.contains(&id);
    is_later && others.any(|other| FIRST_LANGUAGES.contains(&other) && other != "shell")
}
