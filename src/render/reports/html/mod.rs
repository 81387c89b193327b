//! Self-contained pages: the class report, each student's feedback, and similar sources.

pub mod class;
pub mod feedback;
mod script_words;
pub mod similarity;

use std::io;
use std::sync::LazyLock;

use minijinja::Environment;
use serde_json::Map;

use crate::model::Message;
use crate::render::locale::Locale;
use crate::render::words;

/// A name that ends in `.html` turns escaping on. `say` gives the words of a code that has no arguments.
static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut templates = Environment::new();
    templates.add_function("say", |code: String| {
        words::raw(&Message { code: code.into(), args: Map::new() })
    });
    templates.add_function("locale", || Locale::current().name);
    for (name, text) in [
        ("class.html", include_str!("class.html")),
        ("feedback.html", include_str!("feedback.html")),
        ("feedback.txt", include_str!("feedback.txt")),
        ("similarity.html", include_str!("similarity.html")),
    ] {
        templates.add_template(name, text).expect("a valid template");
    }
    templates
});

fn fill(template: &str, context: &serde_json::Value) -> io::Result<String> {
    let filled =
        TEMPLATES.get_template(template).and_then(|it| it.render(minijinja::value::Serde(context)));
    filled.map_err(io::Error::other)
}
