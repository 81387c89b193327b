//! Holds the source to the shape that `docs/architecture.md` describes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex_lite::Regex;

/// Lowest first. A file may use its own layer and those before it.
const LAYERS: [&str; 8] =
    ["model", "system", "formats", "engine", "ladders", "render", "cli", "internals"];

type Name = Vec<String>;

struct File {
    path: String,
    /// Without comments and unit tests.
    code: String,
    /// What each imported name and each child module stands for.
    names: BTreeMap<String, Name>,
}

/// Each file by its module's path.
struct Crate(BTreeMap<Name, File>);

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).unwrap()
}

fn segments(path: &str) -> Name {
    path.split("::").map(str::trim).filter(|part| !part.is_empty()).map(String::from).collect()
}

fn absolute(module: &Name, names: &BTreeMap<String, Name>, path: &[String]) -> Option<Name> {
    let ups = path.iter().take_while(|part| *part == "super").count();
    match path[0].as_str() {
        "crate" => Some(path[1..].to_vec()),
        "super" => Some([&module[..module.len() - ups], &path[ups..]].concat()),
        first => Some([names.get(first)?, &path[1..]].concat()),
    }
}

impl Crate {
    fn parse(sources: impl IntoIterator<Item = (String, String)>) -> Self {
        let (comment, child) = (regex(r"(?m)(^|\s)//.*"), regex(r"\bmod (\w+);"));
        let import = regex(r"\buse ([\w:]+)(?:\{([^}]*)\})?[^;]*;");
        let file = |(path, text): (String, String)| {
            let module = path.trim_end_matches(".rs").trim_end_matches("/mod").replace('/', "::");
            let module = segments(module.trim_end_matches("_linux"));
            let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let code = comment.replace_all(text, "").into_owned();
            let mut names = BTreeMap::new();
            for found in child.captures_iter(&code) {
                names.insert(found[1].to_owned(), [&module[..], &segments(&found[1])].concat());
            }
            for found in import.captures_iter(&code) {
                for item in found.get(2).map_or("", |items| items.as_str()).split(',') {
                    let mut path = segments(&format!("{}{}", &found[1], item.trim()));
                    path.pop_if(|last| last == "self");
                    if let Some(whole) = absolute(&module, &names, &path) {
                        names.insert(path.pop().unwrap(), whole);
                    }
                }
            }
            (module, File { path, code, names })
        };
        Self(sources.into_iter().map(file).collect())
    }

    fn ours() -> Self {
        let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let files = walkdir::WalkDir::new(&top).into_iter().filter_map(|entry| {
            let path = entry.unwrap().into_path();
            let name = path.strip_prefix(&top).unwrap().to_str().unwrap().replace('\\', "/");
            let is_left_out = ["lib.rs", "main.rs"].contains(&&*name) || name.ends_with("tests.rs");
            (name.ends_with(".rs") && !is_left_out)
                .then(|| (name, std::fs::read_to_string(path).unwrap()))
        });
        let ours = Self::parse(files);
        assert!(ours.0.len() > 100);
        ours
    }

    /// The file that defines an item, past any re-exports. `None` for a module itself.
    fn home(&self, item: &[String]) -> Option<&File> {
        let end = (1..=item.len()).rfind(|&end| self.0.contains_key(&item[..end]))?;
        let file = &self.0[&item[..end]];
        match file.names.get(item.get(end)?) {
            Some(real) if real[..] != item[..=end] => self.home(&[real, &item[end + 1..]].concat()),
            _ => Some(file),
        }
    }

    /// For each file, the others whose items it uses. Passing a name on is no use of it.
    fn uses(&self) -> BTreeMap<&str, BTreeSet<&str>> {
        let (passed_on, path) = (regex(r"pub\S* use [^;]*;"), regex(r"\w+(?:::\w+)*"));
        let used = self.0.iter().map(|(module, file)| {
            let code = passed_on.replace_all(&file.code, "");
            let paths = path.find_iter(&code).map(|found| segments(found.as_str()));
            let items = paths.filter_map(|path| absolute(module, &file.names, &path));
            let homes = items.filter_map(|item| self.home(&item)).map(|home| home.path.as_str());
            (file.path.as_str(), homes.filter(|home| *home != file.path).collect())
        });
        used.collect()
    }

    fn upward_uses(&self) -> Vec<String> {
        let layer = |path: &str| LAYERS.iter().position(|layer| path.starts_with(layer)).unwrap();
        let upward = self.uses().into_iter().flat_map(|(file, used)| {
            let higher = used.into_iter().filter(move |other| layer(other) > layer(file));
            higher.map(move |other| format!("{file} uses {other}"))
        });
        upward.collect()
    }

    /// For each file that leads back to itself, the shortest way.
    fn circles(&self) -> Vec<String> {
        let uses = self.uses();
        let circle = |start| {
            let (mut ways, mut seen) = (vec![vec![start]], BTreeSet::new());
            while !ways.is_empty() {
                let way = ways.remove(0);
                for &next in uses[way[way.len() - 1]].iter().filter(|&&next| seen.insert(next)) {
                    if next == start {
                        return Some(way.join(" -> "));
                    }
                    ways.push([&way[..], &[next]].concat());
                }
            }
            None
        };
        uses.keys().copied().filter_map(circle).collect()
    }

    /// Each match of `pattern` in the files that are `watched`.
    fn find(&self, pattern: &str, watched: impl Fn(&str) -> bool) -> Vec<String> {
        let pattern = regex(pattern);
        let found = self.0.values().filter(|file| watched(&file.path)).flat_map(|file| {
            pattern.find_iter(&file.code).map(|found| format!("{}: {}", file.path, found.as_str()))
        });
        found.collect()
    }
}

#[track_caller]
fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn the_check_sees_through_a_re_export() {
    let sources = [
        ("model/mod.rs", "mod case;\npub use case::Case;"),
        ("model/case.rs", "use crate::cli;\npub struct Case(cli::Flag);"),
        ("cli/mod.rs", "use crate::model::{Case, Other};\npub struct Flag(Case);"),
    ];
    let sample = Crate::parse(sources.map(|(path, text)| (path.to_owned(), text.to_owned())));
    assert_eq!(sample.upward_uses(), ["model/case.rs uses cli/mod.rs"]);
    assert_eq!(sample.circles()[0], "cli/mod.rs -> model/case.rs");
}

#[test]
fn no_layer_uses_a_higher_one() {
    assert_none(Crate::ours().upward_uses());
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    assert_none(Crate::ours().circles());
}

/// A method can be called without an import, so one in another file could hide a circle.
#[test]
fn methods_stand_in_the_file_of_their_type() {
    let block = regex(r"(?m)^impl(?:<[^>]*>)? (\w+)(?:<[^>]*>)? \{");
    for file in Crate::ours().0.values() {
        for found in block.captures_iter(&file.code) {
            assert!(!file.names.contains_key(&found[1]), "{}: {}", file.path, &found[0]);
        }
    }
}

#[test]
fn only_the_system_layer_knows_the_platform() {
    let platform = concat!(
        r"std::os::|rustix|libc::|signal_hook|landlock::|\bunsafe\b|SIG[A-Z]{3}",
        r#"|cfg!?\((not|any|all|unix|windows|target|linux)|"/(dev|proc|bin|usr|etc|opt)\b"#,
    );
    assert_none(Crate::ours().find(platform, |path| !path.starts_with("system")));
}

#[test]
fn only_the_command_line_reads_flags_and_prints() {
    let front_end = r"clap::|print(ln)?!\(|io::std(out|err|in)\(\)|env::args";
    let watched = |path: &str| !path.starts_with("cli") && !path.starts_with("system/process");
    assert_none(Crate::ours().find(front_end, watched));
}

#[test]
fn the_model_touches_no_file_and_starts_no_process() {
    let outside = r"\bfs::|std::process|std::env|\.(exists|metadata|canonicalize)\(";
    assert_none(Crate::ours().find(outside, |path| path.starts_with("model")));
}
