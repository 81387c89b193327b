//! Self-contained pages: the class report, each student's feedback, and similar sources.

pub mod class;
pub mod feedback;
pub mod similarity;

use std::io;
use std::sync::LazyLock;

use minijinja::Environment;

/// A name that ends in `.html` turns escaping on.
static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut templates = Environment::new();
    for (name, text) in [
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
