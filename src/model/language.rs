use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;

use super::setting::{Factor, Parsed, Size};

/// A judge whose rules a problem follows.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Profile {
    Boj,
}

/// One layer of language settings, by id: the built-in ones, the user's or a problem's.
pub type LanguageTables = BTreeMap<String, LanguageTable>;

macro_rules! language_table {
    ($($key:ident: $kind:ty,)*) => {
        /// What one layer says of a language. `docs/languages.md` describes each key.
        #[derive(Clone, Debug, Default, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields, expecting = "a table")]
        pub struct LanguageTable {
            $(pub $key: Option<$kind>,)*
            #[serde(default)]
            pub env: BTreeMap<String, String>,
        }

        impl LanguageTable {
            /// Takes every key that `over` sets.
            pub fn overlay(&mut self, over: &Self) {
                $(self.$key = over.$key.clone().or(self.$key.take());)*
                self.env.extend(over.env.clone());
            }
        }
    };
}

language_table! {
    like: String,
    name: String,
    extensions: Vec<String>,
    headers: Vec<String>,
    compile: String,
    run: String,
    flags: String,
    defines: String,
    sanitize: String,
    version: String,
    install: String,
    hello: String,
    precompile: String,
    reads: Vec<PathBuf>,
    processes: u16,
    compile_time: Parsed<Duration>,
    runtime_memory: Parsed<Size>,
    time_factor: Parsed<Factor>,
    time_extra: Parsed<Duration>,
    memory_factor: Parsed<Factor>,
    memory_extra: Parsed<Size>,
    boj: Box<LanguageTable>,
}

impl LanguageTable {
    pub fn widens_sandbox(&self) -> bool {
        self.reads.is_some() || self.boj.as_ref().is_some_and(|boj| boj.widens_sandbox())
    }
}
