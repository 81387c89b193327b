//! Keeps `docs/problem.schema.json` true to the types that read `problem.toml`.

use std::borrow::Cow;
use std::time::Duration;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::manifest::Manifest;
use crate::model::setting::{Factor, FileName, InputPath, Parsed, Share, Size, Tolerance};
use crate::model::{Ignore, function::Type};
use crate::model::{Mode, Protocol};

macro_rules! schemas {
    ($($setting:ty => $schema:tt,)*) => {$(
        impl JsonSchema for Parsed<$setting> {
            fn schema_name() -> Cow<'static, str> {
                stringify!($setting).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

schemas! {
    Duration => {"type": ["string", "number"], "examples": ["2s", "500ms"]},
    Size => {"type": ["string", "number"], "examples": ["256MiB"]},
    Factor => {"type": ["number", "string"]},
    Tolerance => {"type": ["number", "string"]},
    FileName => {"type": "string"},
    Share => {"type": ["number", "string"], "examples": [0.8]},
    Type => {"type": "string", "examples": ["int", "long", "double", "bool", "string", "int[][]"]},
    Ignore => {"enum": Ignore::ALL.map(Ignore::name)},
    InputPath => {"type": "string"},
    Mode => {"enum": Mode::ALL.map(Mode::name)},
    Protocol => {"enum": Protocol::ALL.map(Protocol::name)},
}

/// TOML has no null: a key that is not set is left out.
fn without_null(schema: &mut Schema) {
    if schema.get("default").is_some_and(serde_json::Value::is_null) {
        schema.remove("default");
    }
    schema.remove("format");
    for key in ["type", "anyOf"] {
        let Some(choices) = schema.get_mut(key).and_then(|value| value.as_array_mut()) else {
            continue;
        };
        choices.retain(|choice| choice != "null" && choice["type"] != "null");
        if let [only] = &choices[..] {
            let (key, value) =
                if key == "type" { (key, only.clone()) } else { ("allOf", choices.clone().into()) };
            schema.remove("anyOf");
            schema.insert(key.into(), value);
        }
    }
}

#[test]
fn the_published_schema_is_current() {
    const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/problem.schema.json");
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(without_null));
    let mut schema = settings.into_generator().into_root_schema_for::<Manifest>();
    schema.insert("title".into(), "problem.toml".into());
    let current = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(PATH, &current).unwrap();
    }
    assert!(
        std::fs::read_to_string(PATH).unwrap() == current,
        "run `UPDATE_SCHEMA=1 cargo test schema`"
    );
}
