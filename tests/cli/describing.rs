//! Completions, man pages and the schema, as their readers take them.

use crate::scene::{Scene, assert_has, needs};
use crate::wording::{Captured, said};

#[test]
fn each_shell_completes_commands_and_flags() {
    needs!("bash", "fish", "zsh");
    let mut scene = Scene::new();
    scene.env("HOME", scene.path(""));
    scene
        .shell(
            "for shell in bash fish zsh; do $GRADER completions $shell > $shell; done; zsh -n zsh",
        )
        .exits(0);
    let bash = "source ./bash; COMP_WORDS=(grader run --sa); COMP_CWORD=2; _grader grader --sa run; echo ${COMPREPLY[*]}";
    assert_eq!(scene.shell(&format!("bash -c '{bash}'")).exits(0).stdout, "--sandbox --sanitize\n");
    let offered = scene.shell(r#"fish -c 'source ./fish; complete -C "grader s"; complete -C "grader run --sandbox l"' | cut -f 1"#).exits(0).stdout;
    assert_eq!(offered, "schema\nsimilar\nsolve\nstress\nlandlock\n");
}

#[test]
fn man_shows_a_page_for_each_command() {
    needs!("man");
    let scene = Scene::new();
    scene.grader("man").exits(0).prints(r"grader\-class(1)");
    scene.grader("man --out man/man1").exits(0);
    assert_eq!(scene.list("man/man1").len(), 24);
    let ran = scene
        .shell("LC_ALL=C.UTF-8 man --warnings -M man grader-class")
        .exits(0)
        .prints("--roster");
    assert_eq!(ran.stderr, "");
}

#[test]
fn the_schema_has_the_keys_that_the_loader_knows() {
    let scene = Scene::new();
    let schema = scene.grader("schema").exits(0).json();
    let said = scene.file("c/problem.toml", "titel = 1\n").grader("run c").exits(2).stderr;
    let keys = schema["properties"].as_object().unwrap();
    assert_eq!(
        keys.len(),
        said!("unknown-key", known = Captured).captured(&said).split(',').count()
    );
    keys.keys().for_each(|key| assert_has(&said, key));
}

#[test]
fn each_command_s_help_starts_with_what_the_list_of_commands_says() {
    let mut scene = Scene::new();
    let list = scene.env("COLUMNS", "200").grader("--help").exits(0).stdout;
    let lines = Vec::from_iter(
        list.split("\nOptions:").next().unwrap().lines().filter(|line| line.starts_with("  ")),
    );
    assert!(lines.len() > 20, "{list}");
    for (command, about) in lines.iter().map(|line| line.trim().split_once(' ').unwrap()) {
        let help = scene.grader(&format!("{command} --help")).exits(0).stdout;
        assert_eq!(help.lines().next(), Some(about.trim()));
    }
}
