//! `grader similar`, and the same in a class.

use serde_json::Value;

use crate::class::{course, totals};
use crate::class_pages::in_browser;
use crate::scene::{ROOT, Scene, assert_has, needs};
use crate::wording::said;

const LANGUAGES: [(&str, &str); 12] = [
    ("c", "int NAME(int A, int B) { /* NOTE */ return BODY; }"),
    ("cpp", "auto NAME(long A, long B) { return BODY; } // NOTE"),
    ("cs", "static int NAME(int A, int B) { return BODY; } // NOTE"),
    ("go", "func NAME(A int, B int) int { return BODY } // NOTE"),
    ("java", "static int NAME(int A, int B) { return BODY; } // NOTE"),
    ("js", "function NAME(A, B) { return `${A}` + BODY; } // NOTE"),
    ("kt", "fun NAME(A: Int, B: Int) = BODY // NOTE"),
    ("py", "def NAME(A, B):  # NOTE\n    return f'{A}' * (BODY)"),
    ("rb", "def NAME(A, B) # NOTE\n  BODY\nend"),
    ("rs", "fn NAME(A: i64, B: i64) -> i64 { BODY } // NOTE"),
    ("sh", "NAME() { A=$1 B=$2; echo \"$A\" $((BODY)); } # NOTE"),
    ("swift", "func NAME(A: Int, B: Int) -> Int { return BODY } // NOTE"),
];

/// Functions in the `form`, with bodies that follow from `seed`. Their names follow from `names`.
fn functions(form: &str, seed: u64, names: &str) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(seed);
    let function = |index: usize| {
        let mut body = "A".to_owned();
        for _ in 0..12 {
            let operand = random.choice(["A", "B", "1", "2", "(A - B)", "(B % 2)"]).unwrap();
            body += &format!(
                " {} {operand}",
                random.choice(["+", "-", "*", "/", "%", "&", "|"]).unwrap()
            );
        }
        let text = form
            .replace("BODY", &body)
            .replace("NAME", &format!("{names}{index}"))
            .replace("NOTE", &format!("{names} wrote this"));
        text.replace('A', &format!("{names}_x")).replace('B', &format!("{names}_y"))
    };
    (0..8).map(function).collect()
}

fn pairs(scene: &Scene, flags: &str) -> Vec<(String, f64)> {
    let report = scene.grader(&format!("similar hw --report json {flags}")).exits(0).json();
    let pair = |it: &Value| {
        (
            format!("{} {}", it["a"].as_str().unwrap(), it["b"].as_str().unwrap()),
            it["similarity"].as_f64().unwrap(),
        )
    };
    report["pairs"].as_array().unwrap().iter().map(pair).collect()
}

fn honest_class(extension: &str, form: &str, more: &str) -> Scene {
    let scene = Scene::new();
    for student in 0..8 {
        let own = functions(form, student, &format!("s{student}")).join("\n");
        scene.file(format!("hw/{student}.{extension}"), format!("{more}\n{own}"));
    }
    scene
}

#[test]
fn a_renamed_reformatted_and_reordered_copy_comes_first_in_every_language() {
    assert_eq!(
        std::fs::read_dir(format!("{ROOT}/src/model/languages")).unwrap().count(),
        LANGUAGES.len() + ["pypy"].len()
    );
    for (extension, form) in LANGUAGES {
        let (scene, mut copy) = (honest_class(extension, form, ""), functions(form, 3, "mine"));
        copy.reverse();
        scene.file(
            format!("hw/copy/a.{extension}"),
            copy.join("\r\n\r\n").replace(" + ", "+").replace(", ", "  ,"),
        );
        let all = pairs(&scene, "--top 0");
        assert!(all.len() == 36 && all.is_sorted_by(|a, b| a.1 >= b.1));
        assert!(
            all[0].0 == "3 copy" && all[0].1 > 0.75 && all[1].1 < 0.45,
            "{extension}: {:?}",
            &all[..2]
        );
        assert_eq!(pairs(&scene, "--top 2"), all[..2]);
    }
}

#[test]
fn starter_code_and_what_all_wrote_count_for_nothing_and_an_archive_is_searched() {
    let (extension, form) = LANGUAGES[0];
    let text = |seed, names| functions(form, seed, names).join("\n");
    let scene =
        honest_class(extension, form, &(20..24).map(|seed| text(seed, "all")).collect::<String>());
    assert!(pairs(&scene, "")[0].1 < 0.5);
    let given = (30..34).map(|seed| text(seed, "given")).collect::<String>();
    scene
        .file("starter/a.c", &given)
        .file("hw/x.c", given.clone() + &text(40, "x"))
        .file("hw/y.c", given + &text(41, "y"));
    assert!(matches!(&pairs(&scene, "")[0], (pair, 0.7..) if pair == "x y"));
    assert!(pairs(&scene, "--starter starter").iter().all(|it| it.0 != "x y" || it.1 < 0.4));

    scene.file("2025/old.c", text(40, "old")).file("2025/twin.c", text(40, "old"));
    let all = pairs(&scene, "--starter starter --archive 2025 --top 0");
    assert!(all[0].0 == "x 2025/old" && all.iter().all(|it| !it.0.starts_with("2025")), "{all:?}");
}

#[test]
fn a_rare_constant_or_misspelling_lifts_a_pair_and_is_shown_as_text() {
    let (extension, form) = LANGUAGES[0];
    let scene = honest_class(extension, form, "");
    for id in [2, 5] {
        let own = scene.read(&format!("hw/{id}.c"));
        scene.file(
            format!("hw/{id}.c"),
            own + "\n// recieve it\nint z = 48611; char *s = \"</pre><img>\x1B[2J\";",
        );
    }
    assert_eq!(pairs(&scene, "")[0].0, "2 5");
    let ran = scene.grader("similar hw --report html=a.html").exits(0).prints("48611");
    let page = scene.read("a.html");
    assert!(
        page.contains("<code>recieve</code>")
            && !page.contains("<img>")
            && !(page + &ran.stdout).contains('\x1B')
    );
    scene.grader("similar hw --report html=hw/2.c").refuses_with("report-would-overwrite", &[]);
    scene
        .file("hw/2/a.json", "{}")
        .grader("similar hw --report json=hw/2/a.json")
        .refuses_with("report-would-overwrite", &[]);
    scene.file("one/a.c", "").grader("similar one").refuses_with("nothing-to-compare", &[]);
    scene
        .file("none/a.pdf", "")
        .grader("similar hw --starter none")
        .refuses_with("no-source-to-compare", &[]);
}

#[test]
fn a_class_too_large_for_every_pair_still_finds_its_copy() {
    let (scene, (_, form)) = (Scene::new(), LANGUAGES[0]);
    for student in 0..1250 {
        scene.file(format!("hw/{student}.c"), functions(form, student, "s")[..2].join("\n"));
    }
    scene.file("hw/copy.c", functions(form, 777, "mine")[..2].join("\n"));
    assert_eq!(pairs(&scene, "")[0].0, "777 copy");
}

#[test]
fn a_class_s_report_has_the_pairs_and_students_see_none_of_it() {
    needs!("bash", "chromium");
    let (scene, (_, form)) = (course(), LANGUAGES[10]);
    let endings = [
        "echo $n",
        "echo $n",
        "echo $n",
        "echo $((n * 4099))",
        "echo $((n + 4098 * n))",
        "echo 1",
        "echo $n",
    ];
    for (student, ending) in (0..).zip(endings) {
        let own = functions(form, student % 6, &format!("s{student}")).join("\n");
        scene.file(format!("hw/s{student}.sh"), format!("{own}\nread n; {ending}"));
    }
    scene
        .file("r.csv", "id,team\ns0,\ns2,\ns3,\ns4,\ns5,\ns6,\nt1,owls\nt2,owls\n")
        .shell("mv hw/s1.sh hw/owls.sh")
        .exits(0);
    scene
        .grader("class c hw --roster r.csv --out out")
        .exits(0)
        .prints_with(said!("similar-in-class", first = "s0, s6"), &[]);
    assert_eq!(totals(&scene), "s0=100 s2=100 s3=0 s4=0 s5=33.33 s6=100 t1=100 t2=100");
    let ranked =
        scene.shell("rm -r hw; $GRADER report out --report json").exits(0).json()["pairs"].take();
    assert!(ranked[0]["b"] == "s6" && ranked[1]["a"] == "s3" && ranked[1]["b"] == "s4", "{ranked}");
    assert!(!scene.read("out/feedback/s0.html").contains("s6"));
    assert_has(scene.read("out/similarity.html"), "the same wrong output");

    let script = r##"document.querySelector("#similar button").click(); return document.querySelector("#rows").textContent.match(/s\d/g).join(" ");"##;
    assert_eq!(in_browser(&scene, "out/report.html", script), "s0 s6");
    let script = r#"
        document.querySelector("summary").click();
        const [left, right] = [...document.querySelectorAll("details[open] .sides > div")];
        const twin = document.querySelector(left.querySelector("a").hash);
        return [left.offsetTop === right.offsetTop, right.contains(twin), twin.textContent.includes("s6_x")].join(" ");"#;
    scene.file("page.html", scene.read("out/similarity.html").replace("default-src 'none';", ""));
    assert_eq!(in_browser(&scene, "page.html", script), "true true true");
}
