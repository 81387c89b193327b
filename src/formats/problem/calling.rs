//! `[driver.LANGUAGE]` and `[function]`: a problem that calls the submission's functions.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::{Error, text_file};
use crate::model::function::{Function, Type, parse_name};
use crate::model::setting::{FileName, Parsed};
use crate::model::{BUILT_IN, Driver, Message};
use crate::system::files::names;

const DRIVEN: [&str; 4] = ["c", "cpp", "java", "python"];

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct DriverTable {
    /// Your files, relative to this one. They are built in one folder with the submission.
    files: Vec<String>,
    /// The name by which they know the submission's file, like "list.c".
    hand_in: Parsed<FileName>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct FunctionTable {
    /// The function that is called, by itself or as a method of the class Solution.
    name: String,
    /// The types of its arguments, like ["int[]", "string"].
    params: Option<Vec<Parsed<Type>>>,
    /// The type of its result.
    returns: Option<Parsed<Type>>,
}

impl FunctionTable {
    pub fn function(self) -> Result<Function, Message> {
        Ok(Function {
            name: parse_name(&self.name)?,
            are_params_stated: self.params.is_some(),
            params: self.params.map(|params| params.into_iter().map(|it| it.0).collect()),
            returns: self.returns.map(|it| it.0),
        })
    }
}

/// `path` is the manifest's.
pub fn drivers(tables: BTreeMap<String, DriverTable>, path: &Path) -> Result<Vec<Driver>, Error> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let driver = |(key, table): (String, DriverTable)| {
        let refuse =
            |fault| Error::new(path, message!("in-key", key = format!("[driver.{key}]"), fault));
        let (spelt, hand_in) = (key.to_lowercase(), table.hand_in.0.0);
        let extensions = |id: &str| BUILT_IN[id].language.extensions.iter().flatten();
        let id =
            DRIVEN.into_iter().find(|id| *id == spelt || extensions(id).any(|it| *it == spelt));
        let id = id.ok_or_else(|| refuse(message!("driver-language", known = DRIVEN)))?;
        let is_code = |name: &str, or_header: bool| {
            let headers = BUILT_IN[id].language.headers.iter().flatten().filter(|_| or_header);
            extensions(id).chain(headers).any(|it| *it == names::extension(Path::new(name)))
        };
        if !is_code(&hand_in, true) {
            return Err(refuse(message!("hand-in-not-source", hand_in, language = id)));
        }
        let mut files = Vec::<(String, Vec<u8>)>::new();
        for file in table.files.iter().map(|file| folder.join(file.replace('\\', "/"))) {
            let name = super::folder::file_name(&file);
            if files
                .iter()
                .map(|it| &it.0)
                .chain([&hand_in])
                .any(|it| it.eq_ignore_ascii_case(&name))
            {
                return Err(refuse(message!("driver-name-twice", name)));
            }
            files.push((name, text_file::read(&file)?));
        }
        if !files.iter().any(|file| is_code(&file.0, false)) {
            return Err(refuse(message!("driver-without-source", language = id)));
        }
        Ok(Driver { language: id.to_owned(), files, hand_in, solvers: Vec::new() })
    };
    tables.into_iter().map(driver).collect()
}
