//! Input past a stated limit is refused by name.

use crate::class::{CLASS, RIGHT, course};
use crate::scene::Scene;
use crate::wording::{Any, Said, joined, said};

/// `setup` is a script that spoils a sound folder of cases, `c`.
#[track_caller]
fn refused(setup: &str, part: Said) {
    let scene = Scene::new();
    scene.case("1", "", "").shell(setup).exits(0);
    scene.grader("run c --cmd true").refuses_with(part, &[]);
}

const KATTIS: &str =
    "mkdir -p c/data/secret; echo 'name: x' > c/problem.yaml; cd c/data/secret; touch 1.in 1.ans";

#[test]
fn files_that_are_too_large() {
    refused("truncate -s 9G c/1.in", said!("case-file-too-large", most = "8 GiB").at("1.in"));
    refused(
        &format!("{KATTIS}; truncate -s 9G 1.ans"),
        said!("case-file-too-large", most = "8 GiB").at("1.ans"),
    );
    for manifest in ["problem.toml", "problem.yaml", "problem.xml"] {
        refused(&format!("truncate -s 17M c/{manifest}"), said!("file-too-large", most = "16 MiB"));
        refused(
            &format!("ln -s /dev/zero c/{manifest}; mkfifo c/2.in"),
            said!(if manifest.ends_with("xml") { "case-not-a-file" } else { "not-a-regular-file" }),
        );
    }
    let scene = course();
    scene.file("hw/a.sh", RIGHT).shell("printf '#!/bin/cat\\n' > s; cp /bin/true b; chmod +x s; truncate -s 2G s b a.c; mkdir out; truncate -s 1G out/results.jsonl").exits(0);
    for (program, fault) in
        [("s", "program-too-large"), ("b", "program-too-large"), ("a.c", "submission-too-large")]
    {
        scene.grader(&format!("run c {program}")).refuses_with(fault, &[]);
    }
    scene
        .grader(&format!("{CLASS} hw --dry-run --roster /dev/zero"))
        .refuses_with(said!("roster-too-large", most = "32 MiB"), &[]);
    scene.grader("report out").refuses_with(said!("log-damaged", most = "512 MiB"), &[]);
}

#[test]
fn too_many_cases_or_groups() {
    refused(
        r#"for n in $(seq 99); do printf '[[generate]]\nname = "g%s"\nrun = "g {seed}"\ncount = 100000\n' $n; done > c/problem.toml"#,
        said!("too-many-recipes", cases = "1,000,000"),
    );
    refused(
        r#"for n in $(seq 1001); do printf '[[group]]\nname = "%s"\ncases = "1"\npoints = 1\n' $n; done > c/problem.toml"#,
        said!("too-many-groups", groups = "1,000"),
    );
    refused(
        r#"printf '[[group]]\nname = "a"\npoints = 1\ncases = "%s"' "$(seq -s '*' 999)" > c/problem.toml"#,
        said!("pattern-too-long", most = 1000),
    );
}

#[test]
fn folders_that_are_too_deep_or_that_links_make_endless() {
    let deep = "mkdir -p $(seq -s / 40)";
    let fan = "for n in $(seq 25); do mkdir $n; ln -s ../$((n + 1)) $n/a; ln -s ../$((n + 1)) $n/b; done; mkdir 26";
    for (start, too_deep, looped) in
        [("cd c", "cases-too-deep", "link-loop"), (KATTIS, "folder-loop", "folder-loop")]
    {
        refused(&format!("{start}; {deep}"), said!(too_deep, most = 32));
        refused(&format!("{start}; ln -s . loop"), said!(looped));
        refused(&format!("{start}; ln -s 2.in 2.in; touch 2.ans"), said!("link-broken"));
        refused(&format!("{start}; {fan}"), said!("too-many-links", links = "10,000"));
    }
    let scene = course();
    scene
        .file("hw/lee.sh", RIGHT)
        .file("hw/kim/a.sh", RIGHT)
        .shell(&format!("cd hw/kim; {deep}"))
        .exits(0);
    scene.grader("run c hw/kim").refuses_with(said!("submission-too-deep", most = 32), &[]);
    scene
        .grader(&format!("{CLASS} hw --dry-run"))
        .exits(1)
        .prints_with(said!("entry-too-deep", most = 32), &[]);
}

#[test]
fn yaml_and_xml_that_expand_or_nest_without_end() {
    let aliases: String =
        (1..30).map(|n| format!("k{n}: &k{n} [*k{0}, *k{0}, *k{0}, *k{0}]\n", n - 1)).collect();
    let entities: String =
        (1..30).map(|n| format!("<!ENTITY e{n} '&e{0};&e{0};&e{0};'>", n - 1)).collect();
    for (file, text, part) in [
        ("problem.yaml", format!("k0: &k0 [x]\n{aliases}"), said!("bad-yaml")),
        ("problem.yaml", format!("a: {}", "[".repeat(100_000)), said!("bad-yaml")),
        (
            "problem.xml",
            format!("<!DOCTYPE p [<!ENTITY e0 'x'>{entities}]><p>&e29;</p>"),
            said!("bad-xml", error = joined![Any, "DTD"]),
        ),
        ("problem.xml", "<a>".repeat(100_000), said!("xml-too-deep", most = 64)),
        ("problem.xml", "<a>/>".repeat(100_000), said!("xml-too-deep", most = 64)),
        ("problem.xml", "<a><!-- </a> -->".repeat(100_000), said!("xml-too-deep", most = 64)),
        (
            "problem.toml",
            format!("a = {}", "[".repeat(100_000)),
            said!("at-line", path = "problem.toml", line = 1),
        ),
    ] {
        Scene::new()
            .file(format!("c/{file}"), text)
            .grader("run c --cmd true")
            .refuses_with(part, &[]);
    }
}
