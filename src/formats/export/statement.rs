//! Finds a problem's statements, and gives them the names that a package wants.

use std::io;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use super::package::{Package, plain_name};
use crate::formats::problem::text_file;
use crate::system::names;

/// Polygon names a language in full.
const POLYGON: [(&str, &str); 8] = [
    ("english", "en"),
    ("korean", "ko"),
    ("russian", "ru"),
    ("chinese", "zh"),
    ("japanese", "ja"),
    ("spanish", "es"),
    ("german", "de"),
    ("french", "fr"),
];

/// The language of each statement that was written, with the title in it.
pub fn write(
    folder: &Path,
    title: &str,
    package: &mut Package,
) -> io::Result<Vec<(String, String)>> {
    let named = Regex::new(r"(?i)^(?:statement|problem)(?:[._-]([a-z]{2}))?\.(md|tex|pdf|txt)$")
        .expect("a valid pattern");
    let listed = [folder.to_owned(), folder.join("statement")]
        .into_iter()
        .flat_map(|it| it.read_dir())
        .flatten()
        .flatten();
    let mut paths = Vec::from_iter(listed.map(|entry| entry.path()).filter(|path| path.is_file()));
    // DOMjudge shows one file, and a PDF is the best.
    paths.sort_by_key(|path| {
        (names::extension(path) != "pdf", path.as_os_str().len(), path.clone())
    });
    let (mut titles, mut pictures, mut is_shown) =
        (Vec::<(String, String)>::new(), Vec::new(), false);
    for path in &paths {
        let name = names::readable(path.file_name().unwrap_or_default());
        let Some(parts) = named.captures(&name) else { continue };
        let kind = parts[2].to_lowercase();
        if kind != "tex" && !std::mem::replace(&mut is_shown, true) {
            package.copy(if kind == "pdf" { "problem.pdf" } else { "problem.txt" }, path)?;
        }
        if kind == "pdf" {
            continue;
        }
        let text = text_file::text(path).map_err(|error| error.fault.at(&name))?;
        let language =
            parts.get(1).map_or(language_of(&text).to_owned(), |it| it.as_str().to_lowercase());
        if titles.iter().all(|it| it.0 != language) {
            // The judge prints the title itself.
            let heading = text
                .trim_start()
                .strip_prefix("# ")
                .filter(|_| kind == "md")
                .and_then(|it| it.split_once('\n'));
            let (title, body) = heading.unwrap_or((title, &text));
            package.add(
                &format!(
                    "statement/problem.{language}.{}",
                    if kind == "tex" { "tex" } else { "md" }
                ),
                body.trim_start(),
            )?;
            pictures.extend(pictures_in(body, path));
            titles.push((language, title.trim().to_owned()));
        }
    }
    for (name, language) in POLYGON {
        let place = folder.join("statement-sections").join(name);
        if place.is_dir() && titles.iter().all(|it| it.0 != language) {
            let part = |name: &str| {
                text_file::text(&place.join(name).with_extension("tex"))
                    .ok()
                    .filter(|it| !it.trim().is_empty())
            };
            let title = part("name").map_or(title.to_owned(), |it| it.trim().to_owned());
            let sections = ["Input", "Output", "Interaction", "Scoring", "Notes"].into_iter();
            let sections = sections.filter_map(|it| {
                Some(format!("\n\\section*{{{it}}}\n{}\n", part(&it.to_lowercase())?))
            });
            let text = format!(
                "\\problemname{{}}\n\n{}\n{}",
                part("legend").unwrap_or_default(),
                String::from_iter(sections)
            );
            package.add(&format!("statement/problem.{language}.tex"), &text)?;
            pictures.extend(pictures_in(&text, &place.join("legend.tex")));
            titles.push((language.to_owned(), title));
        }
    }
    pictures.sort();
    pictures.dedup_by(|a, b| a.0 == b.0);
    pictures
        .iter()
        .try_for_each(|(name, path)| package.copy(&format!("statement/{name}"), path))?;
    Ok(titles)
}

/// Of a statement whose file's name does not say.
fn language_of(text: &str) -> &'static str {
    let hangul = text.chars().filter(|c| ('가'..='힣').contains(c)).count();
    if hangul * 4 > text.chars().filter(char::is_ascii_alphabetic).count() { "ko" } else { "en" }
}

/// Those that lie beside the `statement` or below it.
fn pictures_in(text: &str, statement: &Path) -> Vec<(String, PathBuf)> {
    let mention = Regex::new(r"(?i)[\w./-]+\.(?:png|jpe?g|svg|pdf)\b").expect("a valid pattern");
    let names = mention.find_iter(text).map(|it| it.as_str().trim_start_matches("./"));
    let is_plain =
        |name: &&str| name.split('/').all(|part| !part.is_empty() && plain_name(part) == part);
    names
        .filter(is_plain)
        .map(|name| (name.to_owned(), statement.with_file_name(name)))
        .filter(|it| it.1.is_file())
        .collect()
}
