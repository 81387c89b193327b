use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::setting::{Factor, Parsed, Size};

/// A judge whose rules a problem follows.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Profile {
    Boj,
    /// Accepts what Visual Studio accepts from a beginner, and ignores prompts.
    Classroom,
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
    leave_out: Vec<String>,
    drop_output_bom: bool,
    coding_comment: bool,
    comments: Vec<String>,
    strings: Vec<String>,
    interpolation: Vec<String>,
    main: Vec<String>,
    imports: Vec<String>,
    out_of_memory: Vec<String>,
    stack_overflow: Vec<String>,
    crash: Vec<String>,
    boj: Box<LanguageTable>,
}

impl LanguageTable {
    pub fn widens_sandbox(&self) -> bool {
        self.reads.is_some() || self.boj.as_ref().is_some_and(|boj| boj.widens_sandbox())
    }
}

/// A file in `languages/`. What stands outside its `[language]` table, nobody else may set.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuiltInLanguage {
    /// The words that may stand before a script in a recipe, as in `python3 gen.py`.
    #[serde(default)]
    pub interpreters: Vec<String>,
    /// The words that a copier cannot rename, parted by spaces.
    #[serde(default)]
    pub keywords: String,
    pub locate: Option<Locate>,
    #[serde(default)]
    pub supply: Vec<Supply>,
    pub deep_copy: Option<DeepCopy>,
    pub fast: Option<Fast>,
    pub language: LanguageTable,
    /// Each of these is a layer over `language` on its platform.
    pub windows: Option<LanguageTable>,
    pub macos: Option<LanguageTable>,
    /// A layer over `windows`, for a machine that has only this compiler.
    pub visual_studio: Option<LanguageTable>,
}

/// Version managers put a shim on the PATH that needs the user's home folder. So a tool is asked,
/// outside the sandbox, where it really is.
#[derive(Deserialize)]
pub struct Locate {
    /// Without a version number.
    pub tool: String,
    pub ask: Vec<String>,
    /// The way from the reply's first line to the executable. Further lines are folders it needs.
    pub then: Option<String>,
}

pub static BUILT_IN: LazyLock<BTreeMap<String, BuiltInLanguage>> = LazyLock::new(|| {
    static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/model/languages");
    let read = |file: &include_dir::File| {
        let id = file.path().with_extension("").display().to_string();
        (id, toml::from_slice(file.contents()).expect("a built-in language is valid"))
    };
    FILES.files().map(read).collect()
});

/// How the lines start with which runtimes give up. A `*` in one stands for anything.
#[derive(Default)]
pub struct LastWords {
    pub out_of_memory: Vec<String>,
    pub stack_overflow: Vec<String>,
    pub crash: Vec<String>,
}

/// The first line of `text` that fits one of `patterns`.
pub fn line_like<'a>(patterns: &[String], text: &'a str) -> Option<&'a str> {
    let fits = |line: &str, pattern: &str| {
        let mut pieces = pattern.split('*');
        let rest = line.strip_prefix(pieces.next()?)?;
        pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1)).map(drop)
    };
    text.lines().map(str::trim).find(|line| patterns.iter().any(|it| fits(line, it).is_some()))
}

/// Something that a program can count on at an online judge, and is given where it is missing.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Supply {
    pub without: Lack,
    /// It is only for a program that has this text.
    #[serde(default)]
    pub needed_by: String,
    #[serde(default)]
    pub flags: Vec<String>,
    /// The name and the text of a file for the build folder, and whether it is compiled.
    pub build_file: Option<(String, String)>,
    #[serde(default)]
    pub is_compiled: bool,
    pub work_file: Option<(String, String)>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lack {
    /// A temporary folder that it may write to.
    Tmp,
    Gcc,
    /// The files under `/dev`.
    Devices,
}

/// Where an interpreter's stack is fixed in its file, a copy with a larger one is run.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DeepCopy {
    /// The variable that tells the copy the original's folder, and a file that must be in that.
    pub home: Option<(String, String)>,
}

/// How a language's programs are built and started sooner.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fast {
    pub runtime: Runtime,
    /// A program with any of these texts may print something else from one start to the next. It
    /// is judged in ordinary processes only, so that it has one chance at each case.
    pub unless: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Runtime {
    CPython,
    Jvm,
}
