//! A YAML file of settings. Real packages bend their formats, so values are read by what they
//! plainly mean and not by their type.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Map, Value};
use serde_saphyr::options::DuplicateKeyPolicy;

use super::{Error, text_file};
use crate::model::Message;
use crate::model::units::{parse_duration, parse_size};

#[derive(Clone, Default)]
pub struct YamlFile {
    pub path: PathBuf,
    pub map: Map<String, Value>,
}

impl YamlFile {
    /// A file that is not there is like an empty one. The parser's own budget bounds aliases.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text =
            if path.symlink_metadata().is_ok() { text_file::text(path)? } else { String::new() };
        let options = serde_saphyr::options! { duplicate_keys: DuplicateKeyPolicy::LastWins, with_snippet: false };
        let map = match serde_saphyr::from_str_with_options(&text, options) {
            Ok(Value::Object(map)) => map,
            Ok(Value::Null) => Map::new(),
            Ok(_) => return Err(Error::new(path, message!("yaml-not-a-map"))),
            Err(error) => {
                return Err(Error::new(path, message!("bad-yaml", error = error.to_string())));
            }
        };
        Ok(Self { path: path.to_owned(), map })
    }

    /// Dots in `key` go into inner maps.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let mut parts = key.split('.');
        let first = self.map.get(parts.next()?)?;
        parts.try_fold(first, Value::get).filter(|value| !value.is_null())
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.get(key).and_then(scalar)
    }

    pub fn words(&self, key: &str) -> Vec<String> {
        self.get(key).map(words).unwrap_or_default()
    }

    pub fn fault(&self, key: &str, fault: Message) -> Error {
        Error::new(&self.path, message!("in-key", key = format!("`{key}`"), fault))
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>, Error> {
        self.parsed(key, |text| {
            let number = text.parse().ok().filter(|number| (0.0..=1e15).contains(number));
            number.ok_or_else(|| message!("bad-number", text))
        })
    }

    /// `unit` is what a bare number counts.
    pub fn time(&self, key: &str, unit: &str) -> Result<Option<Duration>, Error> {
        self.parsed(key, |text| parse_duration(&format!("{text}{unit}")))
    }

    pub fn size(&self, key: &str, unit: &str) -> Result<Option<u64>, Error> {
        self.parsed(key, |text| parse_size(&format!("{text}{unit}")))
    }

    fn parsed<T>(
        &self,
        key: &str,
        parse: impl Fn(&str) -> Result<T, Message>,
    ) -> Result<Option<T>, Error> {
        let parsed =
            self.get(key).map(|value| parse(&scalar(value).unwrap_or_else(|| value.to_string())));
        parsed.transpose().map_err(|fault| self.fault(key, fault))
    }
}

pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// The items of a list, or the words of a string.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().filter_map(scalar).collect(),
        _ => scalar(value).unwrap_or_default().split_whitespace().map(str::to_owned).collect(),
    }
}
