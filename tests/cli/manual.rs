//! Every command that the manual or the help shows is run. `tests/manual/prepare` makes the files
//! that a page speaks of.

use regex_lite::Regex;

use crate::scene::{ROOT, Scene, needs};

/// These build `grader` itself. `.ci/run` runs the same builds, without optimisation.
const BUILDS: [&str; 4] = ["cargo test", "cargo install", "cargo bench", "release/build"];

/// Each command of a page, with the output that is shown below it. A file that the page says to
/// save gives a command too.
fn commands(page: &str) -> Vec<(String, String)> {
    let block = Regex::new(r"(?ms)^ *```(\w*)\n(.*?)^ *```|^\| [^|`\n]+ \| (`grader [^|\n]+`) \|$")
        .unwrap();
    let saving = Regex::new(
        r"(?s)(?:[Ss]ave|Name it in|The roster).*`([\w/]+\.\w+)`|`([\w/]+\.py)`[^`]*저장",
    )
    .unwrap();
    let mut all = Vec::new();
    for found in block.captures_iter(page) {
        let Some(text) = found.get(2).map(|it| it.as_str()) else {
            all.extend(
                found[3]
                    .split(" or ")
                    .flat_map(|it| it.split('`').nth(1))
                    .map(|it| (it.to_owned(), String::new())),
            );
            continue;
        };
        let before =
            page[..found.get(0).unwrap().start()].trim_end().rsplit("\n\n").next().unwrap();
        let is_a_file = !["sh", "console"].contains(&&found[1]) && !text.starts_with("$ ");
        if let Some(name) =
            saving.captures(before).filter(|_| is_a_file).and_then(|it| it.get(1).or(it.get(2)))
        {
            all.push((
                format!("install -D /dev/stdin {} <<'END'\n{text}END", name.as_str()),
                String::new(),
            ));
        } else if text.starts_with("#!") {
            all.push((text.replace("/autograder/", "autograder/"), String::new()));
        } else if &found[1] == "sh" {
            let lines = text.replace("\\\n", "");
            let lines =
                lines.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('#'));
            all.extend(lines.map(|line| (line.replace("/course/", "course/"), String::new())));
        } else {
            let text = format!("\n{text}");
            let parts =
                text.split("\n$ ").skip(1).map(|part| part.split_once('\n').unwrap_or((part, "")));
            all.extend(parts.map(|(command, shown)| (command.to_owned(), shown.to_owned())));
        }
    }
    all
}

/// Runs them in order, each in the folder that the one before ended in.
fn follow(scene: &Scene, name: &str, commands: Vec<(String, String)>) {
    let setting = format!(
        "export ROOT='{ROOT}' HOME=$PWD/home PATH='{ROOT}/tests/manual/bin':$PWD/home/.cargo/bin:$PATH GITHUB_STEP_SUMMARY=summary.md FOLDER=stretch"
    );
    scene.shell(&format!("{setting}; '{ROOT}/tests/manual/prepare' {name}; pwd > place")).exits(0);
    let verdict = Regex::new(r"(?m)^[✓✗] [A-Z]+  \S+  \d+/\d+").unwrap();
    for (command, shown) in
        commands.iter().filter(|it| !BUILDS.iter().any(|build| it.0.starts_with(build)))
    {
        let command =
            command.replace("cargo run --release --", "grader").replace("FOLDER", "$FOLDER");
        let ran = scene.shell(&format!("{setting}; top=$PWD; cd \"$(cat place)\"\n{command}\ncode=$?; pwd > $top/place; exit $code"));
        let said = format!("{name}: {command}\n{}{}", ran.stdout, ran.stderr);
        let may_fail = command.contains("grader ") && ran.code == 1;
        assert!(
            if shown.starts_with("error") { ran.code == 2 } else { ran.code == 0 || may_fail },
            "{said}"
        );
        assert!(verdict.find_iter(shown).all(|line| ran.stdout.contains(line.as_str())), "{said}");
    }
}

/// Those of the page `name` that are `wanted`.
pub fn follow_page(scene: &Scene, name: &str, wanted: impl Fn(&str) -> bool) -> usize {
    let folder = if name.starts_with("README") { "" } else { "docs/" };
    let text = std::fs::read_to_string(format!("{ROOT}/{folder}{name}")).unwrap();
    let commands = Vec::from_iter(commands(&text).into_iter().filter(|it| wanted(&it.0)));
    let count = commands.iter().filter(|it| it.0.contains("grader ")).count();
    if count > 0 {
        follow(scene, name, commands);
    }
    count
}

/// The one that needs a cluster is in `slurm.rs`.
fn pages(is_ours: fn(&str) -> bool) {
    needs!("g++", "python3", "zip", "parallel", "man", "pypy3", "perl");
    let names = std::fs::read_dir(format!("{ROOT}/docs"))
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap());
    let names = names
        .chain(["README.md".into(), "README.ko.md".into()])
        .filter(|it| it.ends_with(".md") && is_ours(it));
    let run = names.map(|name| {
        follow_page(&Scene::new(), &name, |command| !command.contains("--executor slurm"))
    });
    assert!(run.sum::<usize>() > 10);
}

#[test]
fn the_commands_of_the_readmes_and_guides_work() {
    pages(|name| name.starts_with("README") || name.starts_with("guide"));
}

#[test]
fn the_commands_of_the_other_pages_work() {
    pages(|name| !name.starts_with("README") && !name.starts_with("guide"));
}

#[test]
fn each_commands_short_help_fits_a_screen_and_has_an_example_that_works() {
    needs!("g++", "python3", "zip");
    let mut scene = Scene::new();
    scene.env("COLUMNS", "80");
    let script = scene.grader("completions fish").stdout;
    let names = Regex::new(r#"needs_command" -f -a "(\w+)""#).unwrap();
    let (whole, mut examples) = (scene.grader("--help").stdout, Vec::new());
    let mut names = Vec::from_iter(names.captures_iter(&script).map(|found| found[1].to_owned()));
    assert!(names.len() > 20);
    names.sort_by_key(|name| whole.find(&format!("\n  {name} ")).expect(name));
    for name in names.iter().map(String::as_str).chain([""]) {
        let [english, _] = ["en", "ko"].map(|locale| {
            let help = scene.grader(&format!("{name} -h --locale {locale}")).exits(0).stdout;
            assert!(
                help.lines().count() < 24 && help.contains(&format!(" grader {name}")),
                "{help}"
            );
            help
        });
        let example = english.lines().find_map(|line| line.strip_prefix("Example: "));
        assert_eq!(example.is_some(), !name.is_empty(), "{english}");
        examples.extend(example.map(|it| (it.to_owned(), String::new())));
    }
    follow(&scene, "help", examples);
}

#[test]
fn a_command_that_is_named_in_a_sentence_exists_with_its_flags() {
    let (scene, mut helps) = (Scene::new(), std::collections::HashMap::new());
    let [named, flag] =
        [r"`grader ([a-z]+)([^`]*)`", r"(?:^|\s)(--[a-z-]+)"].map(|it| Regex::new(it).unwrap());
    let pages = std::fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|it| it.unwrap().path());
    for text in pages.flat_map(std::fs::read_to_string) {
        for found in named.captures_iter(&text) {
            let help = helps
                .entry(found[1].to_owned())
                .or_insert_with(|| scene.grader(&format!("help {}", &found[1])).exits(0).stdout);
            assert!(flag.captures_iter(&found[2]).all(|it| help.contains(&it[1])), "{}", &found[0]);
        }
    }
    assert!(helps.len() > 15);
}
