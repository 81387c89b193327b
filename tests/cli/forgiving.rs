//! Comparisons that forgive more than whitespace.

use crate::class::totals;
use crate::scene::{Scene, column};
use crate::wording::said;

/// Each row is an answer, an output and whether it passes.
#[track_caller]
fn compare(flags: &str, rows: &[(&str, &str, bool)]) {
    let scene = Scene::new();
    scene.file("c/problem.toml", "raw = true");
    for (index, (answer, output, _)) in rows.iter().enumerate() {
        scene.case(&index.to_string(), output, answer);
    }
    let verdicts = scene.verdicts(&format!("c --cmd cat {flags}"));
    assert_eq!(verdicts.split(' ').count(), rows.len());
    let judged = rows.iter().zip(verdicts.split(' '));
    let wrong = judged.filter(|(row, verdict)| *verdict != if row.2 { "AC" } else { "WA" });
    assert_eq!(Vec::from_iter(wrong), [], "{flags}");
}

#[test]
fn prompts_are_left_out_and_results_are_not() {
    compare(
        "--ignore prompts",
        &[
            ("Sum = 6\n", "Enter n: Sum = 6\n", true),
            ("Sum = 6\n", "Enter a: Enter b: Sum = 6\n", true),
            ("Sum = 6\n", "Enter number 1: Enter number 2: Sum = 6", true),
            ("Sum = 6\n", "Enter 3 numbers (1-100):Sum = 6", true),
            ("Sum = 6\n", "Enter n (n > 0): Sum = 6", true),
            ("Sum = 6\n", "n = Sum = 6", true),
            ("Sum = 6\n", "n? a[0]: a[1]: Sum = 6", true),
            ("Sum = 6\n", "Enter a number\nSum = 6\n", true),
            ("Sum = 6\n", "Enter a number between 1 and 10\nSum = 6\n", true),
            ("Sum = 6\n", "Enter a number.\n\nSum = 6\n", true),
            ("Sum = 6\n", "Enter a numberSum = 6\n", true),
            ("Sum = 6\n", "How many? \nSum = 6\nPress any key to continue . . .", true),
            ("Sum = 6\n", "> Sum = 6\n> ", true),
            ("Sum = 3\nSum = 7\n", "a: b: Sum = 3\n\na: b: Sum = 7\nAgain? (y/n): ", true),
            ("Sum = 3 Sum = 7\n", "Enter a: Sum = 3 Enter b: Sum = 7\n", true),
            ("6\n", "Enter n: 6\n", true),
            ("6\n", "Enter n:6\n", true),
            ("-6\n", "Enter n: -6\n", true),
            ("3\n", "Enter number 1: Enter number 2: 3\n", true),
            ("Odd\n", "Enter an integer (e.g. 5): Odd\n", true),
            ("합 = 6\n", "정수 입력: 합 = 6계속하려면 아무 키나 누르십시오 . . .", true),
            ("Input is even\n6\n", "n: Input is even\n6\n", true),
            ("Input is even\n6\n", "Input is odd\n6\n", false),
            ("Prime? No\nEven? Yes\n", "Even? No\nPrime? Yes\n", false),
            ("철수님 안녕하세요\n20\n", "영희님 안녕하세요\n20\n", false),
            ("Please enter a positive number.\n6\n", "6\n", false),
            ("6\n", "Enter n 6\n", true),
            ("1 2 3\n", "Enter n: 1 2 3\n", true),
            ("prime\n", "Enter a number: prime\n", true),
            (">\n", "Enter two numbers: >\n", true),
            ("  *\n ***\n", "Height:   *\n ***\n", true),
            ("Name: Kim\nAge: 20\n", "Name: Age: Name: Kim\nAge: 20\n", true),
            ("합 = 6\n", "정수를 입력하세요: 합 = 6\n", true),
            ("합 = 6\n", "1번째 수 >> 2번째 수 >> 합 = 6\n", true),
            ("짝수\n", "정수를 입력하세요.\n짝수\n", true),
            ("짝수\n", "정수를 입력하시오 짝수\n", true),
            ("Enter n: Sum = 6\n", "Sum = 6\n", true),
            ("Enter n: Sum = 6\n", "Number? Sum = 6\n", true),
            ("Enter a number\nSum = 6\n", "n: Sum = 6\n", true),
            ("정수 입력: 합 = 6\n", "n: 합 = 6\n", true),
            ("Sum = 6\n", "Enter n: Sum = 16\n", false),
            ("Sum = 6\n", "Enter n: Sum = 61\n", false),
            ("Sum = 6\n", "Enter n: Sum = -6\n", false),
            ("Sum = 6\n", "Enter n: Product = 6\n", false),
            ("Sum = 6\n", "Enter n: 6\n", false),
            ("Sum = 6\n", "Enter n: ", false),
            ("Sum = 6\n", "Sum = 5\nSum = 6\n", false),
            ("Sum = 6\n", "Sum = 5 Sum = 6\n", false),
            ("Sum = 6\n", "Sum = 6\nSum = 5\n", false),
            ("Sum = 6\n", "Enter n: Sum = 5\nEnter n: Sum = 6\n", false),
            ("Sum = 6\n", "Sum = 5Enter n: Sum = 6\n", false),
            ("Sum = 6\n", "Sum = 5, or rather: Sum = 6\n", false),
            ("Sum is 6\n", "Sum is 5, or rather: Sum is 6\n", false),
            ("Sum is 6\n", "Enter n Sum is 5\nSum is 6\n", false),
            ("합 = 6\n", "합 = 5정수 입력: 합 = 6\n", false),
            ("6\n", "Enter n: 16\n", false),
            ("6\n", "Enter n: 5 6\n", false),
            ("6\n", "Enter n: .6\n", false),
            ("6\n", "Enter n: 5\n6\n", false),
            ("6\n", "Sum: 5 Sum: 6\n", false),
            ("6\n", "5 Answer: 6\n", false),
            ("30\n", "12:30\n", false),
            ("prime\n", "Enter a number: not prime\n", false),
            ("prime\n", "Enter a number not prime\n", false),
            ("YES\n", "NO\nYES\n", false),
            ("YES\n", "YES? NO?\n", false),
            ("<\n", ">\n<\n", false),
            ("Max: 5\nMin: 1\n", "Min: 5\nMax: 1\n", false),
            ("Invalid input\n0\n", "0\n", false),
            ("0\n", "Invalid input\n0\n", false),
            ("1\nPlease enter a positive number.\n", "1\n", false),
            ("Enter n: Please enter a positive number.\n", "Enter n: ", false),
            ("Enter n: Sum = 6\n", "Enter n: Sum = 5\n", false),
        ],
    );
}

#[test]
fn each_kind_forgives_only_itself() {
    let rows = [
        ("case", "Sum = 6 Éa", "SUM = 6 éA"),
        ("spaces", "Sum = 6\n합은 -1 입니다", "  Sum=6\n\n합은-1입니다"),
        ("punctuation", "Hello, world! Sum = 6.", "Hello world Sum: 6"),
        ("prompts", "6", "n: 6"),
    ];
    for (kind, ..) in rows {
        compare(&format!("--ignore {kind}"), &rows.map(|row| (row.1, row.2, row.0 == kind)));
    }
    compare(
        "--ignore case,spaces,punctuation,prompts",
        &[
            ("Sum = 6", "ENTER N: sum:6.", true),
            ("1, 2, 3", "[1,2,3]", true),
            ("1 2", "12", false),
            ("1,2", "12", false),
            ("1.5", "15", false),
            ("1.5", "1 5", false),
            (".5", "5", false),
            ("-5", "5", false),
            ("x = -5", "x - 5.5", false),
            ("3 < 5", "3 > 5", false),
            ("**\n*", "*\n**", false),
            ("==", "", false),
            ("a != b", "a == b", false),
            ("A-", "A", false),
            ("y = -x", "y = x", false),
            ("5 - 3", "5 3", false),
            ("1\n2", "1 2", false),
        ],
    );
    compare(
        "--ignore spaces --compare tokens",
        &[("a=1\nb=2", "a = 1 b = 2", true), ("1\n2", "12", false)],
    );
    compare(
        "--ignore case --compare exact",
        &[("a\n", "A\n", true), ("a\n", "A \n", false), ("a\n", "A", false)],
    );
    compare(
        "--ignore case --tolerance 1e-3",
        &[("x -1.0", "X -1.0001", true), ("x 1.0", "X 1.1", false)],
    );
}

#[test]
fn the_forgiving_modes() {
    compare(
        "--compare numbers",
        &[
            ("Sum = 6, mean = 1.5", "합은 6이고\n평균은 1.50입니다.", true),
            ("6", "6.0", true),
            ("2024-01-05", "2024 1 5", true),
            ("No solution", "no solution.", true),
            ("No solution", "", false),
            ("6", "-6", false),
            ("6", "6 6", false),
            ("1 2", "2 1", false),
            ("1.5", "1 5", false),
            ("12345678901234567890", "12345678901234567891", false),
            ("6", "Enter 3 numbers: 6", false),
        ],
    );
    compare("--compare numbers --ignore prompts", &[("Sum = 6", "Enter 3 numbers: Total 6", true)]);
    compare(
        "--compare unordered",
        &[
            ("a\nb\nb\n", "b \r\n\na\nb", true),
            ("a\nb\nb\n", "a\na\nb\n", false),
            ("a\nb\n", "a\nb\nb\n", false),
            ("a\nb\n", "b\n", false),
            ("a b\n", "b a\n", false),
        ],
    );
    compare("--compare unordered --tolerance 0.01", &[("1.0 5\n1.001 3", "1.0 3\n1.001 5", true)]);
    let slow = "a".repeat(50_000);
    compare(
        "--compare regex",
        &[
            ("took \\d+ ms\r\n(yes|no)\r\n", "took 12 ms \r\nno\r\n\r\n", true),
            ("^a$\n^b$", "a\nb", true),
            ("a|b", "ab", false),
            ("\\d+", "x 12", false),
            ("\\d+", "12\n13", false),
            ("a+", "a+", false),
            ("(a*)*b", &slow, false),
        ],
    );
    compare("--compare regex --ignore case,prompts", &[("Sum = \\d+", "Enter n: SUM = 6", true)]);
}

#[test]
fn a_difference_is_named_in_the_terms_of_its_mode() {
    let scene = Scene::new();
    scene.case("1", "b\nc\n", "a\nb\n").case("2", "a\nx\n", "a\n");
    assert_eq!(
        column(&scene.result("c --cmd cat --compare unordered"), "code"),
        ["line-missing", "line-extra"]
    );
    scene.case("1", "1\nx\n", "\\d\n\\d\n");
    scene
        .grader("run c --cmd cat --compare regex")
        .exits(1)
        .prints_with(said!("pattern-unmatched", line = 2), &[]);
    scene.case("2", "", "f(x");
    scene.grader("run c --cmd cat --compare regex").refuses_with("bad-answer-pattern", &["2.out"]);
    scene
        .grader("run c --cmd cat --compare regex --ignore spaces")
        .refuses_with("regex-forgives-itself", &[]);
}

#[test]
fn regen_writes_a_pattern_that_matches_and_never_replaces_one() {
    let scene = Scene::new();
    scene
        .file("c/problem.toml", "solvers = ['s.sh']\n[check]\nmode = 'regex'")
        .file("c/s.sh", "cat");
    scene.file("c/1.in", "f(1) = 2.5\n").case("2", "7\n", "\\d\n");
    scene.grader("regen c --force").exits(0);
    assert_eq!([scene.read("c/1.out"), scene.read("c/2.out")], ["f\\(1\\) = 2\\.5\n", "\\d\n"]);
    scene.grader("verify c").exits(0);
    scene.file("c/2.in", "x\n").grader("regen c --force").exits(1);
    assert_eq!(scene.read("c/2.out"), "\\d\n");
}

#[test]
fn format_credit_gives_its_share_and_class_names_the_setting() {
    let scene = Scene::new();
    scene.case("1", "", "Sum = 6\n");
    for (id, output) in
        [("a", "Sum = 6"), ("b", "n: Sum = 6"), ("c", "SUM = 6"), ("d", "Sum = 5"), ("e", "6")]
    {
        scene.file(format!("hw/{id}.sh"), format!("echo '{output}'"));
    }
    let advice = said!("only-format", count = 2, setting = r#"ignore = ["case", "prompts"]"#);
    scene
        .grader("class c hw --out out")
        .exits(0)
        .warns_with(advice, &["b, c", "--ignore case,prompts"]);
    scene.grader("report out").exits(0).warns_with("only-format", &[]);
    scene.file("c/problem.toml", "[check]\nignore = ['case', 'prompts']\nformat_credit = 0.8");
    assert!(!scene.grader("class c hw --out out").exits(0).stderr.contains("--ignore"));
    assert_eq!(totals(&scene), "a=100 b=80 c=80 d=0 e=0");
    scene.file("c/problem.toml", "[check]\nmode = 'numbers'\nformat_credit = '50%'");
    scene.grader("class c hw --out out").exits(0);
    assert_eq!(totals(&scene), "a=100 b=50 c=50 d=0 e=50");
    scene.file(
        "c/problem.toml",
        "profile = 'classroom'\n[check]\nignore = ['case']\nformat_credit = 0.8",
    );
    scene.grader("class c hw --out out").exits(0);
    assert_eq!(totals(&scene), "a=100 b=100 c=80 d=0 e=0");
    for (setting, code) in [
        ("format_credit = 0.8", "format-credit-alone"),
        ("format_credit = 80", "bad-share"),
        ("ignore = ['cases']", "bad-ignore"),
    ] {
        scene.file("c/problem.toml", format!("[check]\n{setting}"));
        scene.grader("run c hw/a.sh").refuses_with(code, &[]);
    }
}
