use std::path::PathBuf;

use super::function::Function;

/// What a problem adds to the programs that are built for it, and what it asks of them.
///
/// A language is named here by an extension, so that `py` covers PyPy too, or else by its id.
#[derive(Clone, Debug, Default)]
pub struct BuildRules {
    /// Folders in which the problem's own programs find their headers.
    pub headers: Vec<PathBuf>,
    /// The user's own `testlib.h`, or its folder.
    pub testlib: Option<PathBuf>,
    /// What `{{name}}` stands for in the problem's own programs.
    pub constants: Vec<(String, String)>,
    pub included: Vec<Included>,
    /// What the author's own solutions are called, which is what included code expects.
    pub solution_names: Vec<String>,
    /// The only languages that a submission may be in. Empty for any.
    pub allowed: Vec<String>,
    /// The most bytes of source that a submission may have.
    pub source_limit: Option<u64>,
    /// A file that ends in `.C` is C++.
    pub capital_c: bool,
    pub libraries: Vec<Library>,
    /// What only Visual Studio accepts is made to work.
    pub is_classroom: bool,
    /// With any, a submission must be in the language of one.
    pub drivers: Vec<Driver>,
    pub function: Option<Function>,
    pub code: CodeRules,
}

/// The problem's own program, which calls the submission's functions.
#[derive(Clone, Debug)]
pub struct Driver {
    pub language: String,
    pub files: Vec<(String, Vec<u8>)>,
    /// The name by which it knows the submission's file.
    pub hand_in: String,
    /// The problem's right solutions. With one, a fault of the driver's can be told for sure.
    pub solvers: Vec<PathBuf>,
}

/// Code that a submission must not have, and code that it must.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct CodeRules {
    /// Words or pieces of code, like "qsort" or "Arrays.sort".
    pub forbid: Vec<String>,
    /// The same, each of which must be there.
    pub require: Vec<String>,
}

/// Files that are laid over a submission's own.
#[derive(Clone, Debug)]
pub struct Included {
    /// `None` serves the languages that have no files of their own.
    pub language: Option<String>,
    pub files: Vec<(String, Vec<u8>)>,
}

impl BuildRules {
    /// Whether a submission can be judged only by its source.
    pub fn needs_source(&self) -> bool {
        let has_rules = !self.code.forbid.is_empty() || !self.code.require.is_empty();
        has_rules || !self.drivers.is_empty() || self.function.is_some()
    }
    /// A file that is not text stays as it is.
    pub fn file_with_constants(&self, bytes: Vec<u8>) -> Vec<u8> {
        String::from_utf8(bytes)
            .map_or_else(|error| error.into_bytes(), |text| self.with_constants(&text).into_bytes())
    }

    /// Names that are not known stay as they are.
    pub fn with_constants(&self, text: &str) -> String {
        let fill = |text: String, (name, value): &(String, String)| {
            text.replace(&format!("{{{{{name}}}}}"), value)
        };
        self.constants.iter().fold(text.to_owned(), fill)
    }
}

/// A library that the problem promises to a submission.
#[derive(Clone, Copy, Debug)]
pub struct Library {
    /// What a source that uses it has in it.
    pub sign: &'static str,
    /// For the end of the compiler's command.
    pub link: &'static [&'static str],
    /// What the compiler or the program says if it is not installed.
    pub missing: &'static str,
}
