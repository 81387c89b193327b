//! What people read follows the locale, and what programs read does not.

use regex_lite::Regex;
use unicode_width::UnicodeWidthStr;

use crate::class_pages::in_browser;
use crate::scene::{Scene, assert_has, needs};

fn is_korean(text: &str) -> bool {
    text.contains(|c| ('가'..='힣').contains(&c))
}

fn wrong() -> Scene {
    let mut scene = Scene::new();
    scene
        .env("GRADER_LOCALE", "ko")
        .file("c/sample/1.in", "1\n")
        .file("c/sample/1.out", "1\n".repeat(30));
    scene.case("숨김", "2\n", "2\n").file("hw/1001.sh", "cat").file("hw/1002.sh", "exit 3");
    scene.file("roster.csv", "id,name\n1001,One\n1002,Two\n1003,Three\n");
    scene
}

#[test]
fn the_flag_beats_the_variable_which_beats_the_system() {
    let scene = Scene::new();
    for (variables, flag, korean) in [
        ("", "", false),
        ("LANG=ko_KR.UTF-8", "", true),
        ("LANG=ko_KR.UTF-8 LC_MESSAGES=C", "", false),
        ("LC_ALL=ko_KR.eucKR LC_MESSAGES=en_US", "", true),
        ("LC_ALL= LANG=ko", "", true),
        ("LANG=kok_IN", "", false),
        ("LANG=ko_KR GRADER_LOCALE=en", "", false),
        ("LANG=ko_KR GRADER_LOCALE=", "", true),
        ("GRADER_LOCALE=en", "--locale ko", true),
        ("GRADER_LOCALE=ko", "--locale=en", false),
    ] {
        let ran = scene.shell(&format!("env -i {variables} $GRADER run absent {flag}")).exits(2);
        assert_eq!(is_korean(&ran.stderr), korean, "{variables} {flag}");
    }
    scene.grader("list --locale fr").refuses_with("no-such-locale", &["ko"]);
}

#[test]
fn verdicts_have_the_judges_words_and_columns_line_up() {
    let scene = wrong();
    let ran = scene.grader("run c hw/1001.sh").exits(1).prints("틀렸습니다");
    let end_of = |row: &str, cell: &str| {
        let line = ran.stdout.lines().find(|line| line.starts_with(row)).unwrap();
        line[..line.find(cell).unwrap() + cell.len()].width()
    };
    assert_eq!(
        [end_of("  숨김", "MiB"), end_of("  sample", "MiB")],
        [end_of("  케이스", "메모리"); 2]
    );
    assert_eq!(end_of("  숨김", "ms"), end_of("  케이스", "시간"));
    scene
        .grader("run c hw/1001.sh hw/1002.sh --case 숨김")
        .prints("맞았습니다")
        .prints("런타임 에러");
}

#[test]
fn help_and_faults_in_a_command_line_are_korean_and_fit_the_terminal() {
    let mut scene = wrong();
    let english =
        Regex::new(r"(?i)\b(the|usage:|options:|default|possible|print|error|found|is|of)\b")
            .unwrap();
    scene.env("COLUMNS", "80");
    for line in ["--help", "help run", "stress -h", "class --help", "try --help", "listen --help"] {
        let help = scene.grader(line).exits(0).stdout;
        assert!(is_korean(&help) && !english.is_match(&help.replace("<ERROR>", "")), "{help}");
        assert!(help.lines().all(|line| line.width() <= 80), "{help}");
    }
    for (line, parts) in [
        ("stres", &["stres", "stress"][..]),
        ("run --wacth", &["--wacth", "--watch"]),
        ("run --time-limit soon", &["soon", "500ms"]),
        ("run --time-limit", &["--time-limit"]),
        ("run --compare line", &["line", "tokens"]),
        ("run -j 0", &["--jobs", "1~1024"]),
        ("run -j many", &["many"]),
        ("run -v -q", &["--verbose", "--quiet"]),
        ("run --watch --watch", &["--watch"]),
        ("try", &["<SUBMISSION>", "grader try --help"]),
        ("--locale ko", &["grader"]),
    ] {
        let ran = parts.iter().fold(scene.grader(line).exits(2), |ran, part| ran.warns(part));
        assert!(
            ran.stderr.lines().all(is_korean) && !english.is_match(&ran.stderr),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn what_programs_read_is_the_same_in_every_locale() {
    let scene = wrong();
    let measured = Regex::new(r#"\d+(\.\d+)?(e-\d+)?|uuid="[^"]*""#).unwrap();
    let [english, korean] = ["en", "ko"].map(|locale| {
        let reports = ["json", "csv", "junit", "gradescope"].map(|it| format!("--report {it}={locale}/{it}")).join(" ");
        let class = format!("class c hw --roster roster.csv --out {locale} -j 1 {reports} --events {locale}/events --locale {locale}");
        assert_eq!(is_korean(&scene.grader(&class).exits(0).stdout), locale == "ko");
        ["json", "csv", "junit", "gradescope", "events", "gradebook.csv", "results.jsonl"]
            .map(|file| measured.replace_all(&scene.read(&format!("{locale}/{file}")), "0").into_owned())
    });
    english.iter().zip(korean).for_each(|(english, korean)| assert_eq!(*english, korean));
}

#[test]
fn a_stored_log_is_worded_again_in_pages_and_the_workbook() {
    needs!("chromium", "python3");
    let scene = wrong();
    scene.grader("class c hw --roster roster.csv --out out --locale en").exits(0);
    let (log, grades) = (scene.read("out/results.jsonl"), scene.read("out/gradebook.csv"));
    scene.grader("report out --locale ko").exits(0);
    assert_eq!((scene.read("out/results.jsonl"), scene.read("out/gradebook.csv")), (log, grades));

    let script = r##"
        const seen = [document.querySelector("main").innerText.replace(/\(.*\)/, "")];
        for (const row of document.querySelectorAll("#rows tr")) {
            row.click();
            await new Promise((done) => setTimeout(done, 100));
            seen.push(document.querySelector("#detail").innerText);
        }
        return [...new Set(seen.join(" ").match(/\b[a-z]{3,}\b/gi))].sort().join(" ");"##;
    let own_words = "MLE MiB OLE One SKIP Shell TLE Three Two lines sample";
    let left = |words: String| {
        Vec::from_iter(
            words
                .split(' ')
                .filter(|it| !own_words.contains(it) && !["namespaces", "landlock"].contains(it))
                .map(str::to_owned),
        )
    };
    assert_eq!(left(in_browser(&scene, "out/report.html", script)), [""; 0]);
    let script =
        r#"return document.querySelector("main").innerText.match(/\b[a-z]{3,}\b/gi).join(" ");"#;
    assert_has(scene.read("out/feedback/1001.html"), "lang=\"ko\"");
    scene.file(
        "page.html",
        Regex::new("<meta http-equiv.*")
            .unwrap()
            .replace(&scene.read("out/feedback/1001.html"), "")
            .as_bytes(),
    );
    assert_eq!(left(in_browser(&scene, "page.html", script)), [""; 0]);
    scene.shell("python3 -m zipfile -e out/gradebook.xlsx x; cat x/xl/workbook.xml x/xl/sharedStrings.xml").prints("성적표").prints("총점");
}

#[test]
fn the_man_pages_are_in_korean_too() {
    let scene = Scene::new();
    scene.grader("man --out pages --locale ko").exits(0);
    assert!(
        scene.read("pages/grader-run.1").contains("채점")
            && scene.read("pages/grader-run.1").contains("grader run cases a.py")
    );
}
