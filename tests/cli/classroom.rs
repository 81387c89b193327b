//! `profile = "classroom"`: what beginners write in Visual Studio.

use crate::class::totals;
use crate::scene::{Scene, assert_has, needs};

/// Each reads a name, a letter and a number, and prints them again.
const PROGRAMS: [(&str, &str); 12] = [
    (
        "sizes.c",
        r#"#include <stdio.h>
        int main() { char s[9], c; int n; printf("Name: "); scanf_s("%s %c %d", s, sizeof(s), &c, 1, &n); printf_s("%s %c %d\n", s, c, n); }"#,
    ),
    (
        "sets.c",
        r#"#include <stdio.h>
        int main() { char s[9], c; int n; scanf_s("%[^]\n]%*c%c", s, 9, &c); scanf_s("%d", &n, sizeof n); printf("%s %c %d", s, c, n); }"#,
    ),
    (
        "void.cpp",
        r#"#include "stdafx.h"
        #include <IOSTREAM>
        void main() { std::string s, c; int n; std::cin >> s >> c >> n; std::cout << s << " " << c << " " << n; std::system("pause"); return; }"#,
    ),
    (
        "keys.c",
        r#"#include <Stdio.h>
        #include <conio.h>
        void main() { char s[9]; int n; scanf("%s", s); char c = _getch(); scanf("%d", &n); printf("%s %c %d\n", s, c, n); getch(); }"#,
    ),
    (
        "windows.c",
        r#"#include <stdio.h>
        #include <Windows.h>
        int main() { char s[9], c; DWORD n; SetConsoleOutputCP(CP_UTF8); system("cls"); scanf("%s %c %u", s, &c, &n); Sleep(60000);
        SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), 7); printf("%s %c %u\n", s, c, max(n, 0)); return system("PAUSE"); }"#,
    ),
    (
        "windows.cpp",
        r#"#include <windows.h>
        #include <iostream>
        using namespace std;
        int main() { char s[9], c; int n; cin >> s >> c >> n; cout << s << ' ' << c << ' ' << max(min(n, INT_MAX), sqrt(strlen(s))); }"#,
    ),
    (
        "flush.c",
        r#"#include <stdio.h>
        int main() { char s[9], c; int n; scanf("%s", s); fflush(stdin); c = getchar(); rewind(stdin); rewind(stdin); scanf("%d", &n); printf("%s %c %d", s, c, n); fflush(stdout); }"#,
    ),
    (
        "strings.cpp",
        r#"#include <cstdio>
        #include <cstring>
        int main() { char s[9], line[9], all[40], c; __int64 n; gets_s(s); gets_s(line, sizeof line); sscanf_s(line, "%c", &c, 1); scanf_s("%I64d", &n);
        strcpy_s(all, s); sprintf_s(line, " %c ", c); strcat_s(all, _countof(all), line); _itoa_s(n, line, 10); strncat_s(all, line, 5); puts(all); }"#,
    ),
    (
        "tchar.cpp",
        r#"#include "stdafx.h"
        int _tmain(int argc, _TCHAR* argv[]) { char s[9], c; int n; scanf_s("%s %c %d", s, 9, &c, 1, &n); printf("%s %c %d", s, c, n); return 0; }"#,
    ),
    (
        "own.c",
        r#"#include <stdio.h>
        #define scanf_s scanf
        int index, random;
        int getch(void) { return getchar(); }
        int max(int a, int b) { return a > b ? a : b; }
        int main() { char s[9]; scanf_s("%s ", s); char c = getch(); scanf_s("%d", &index); printf_s("%s %c %d", s, c, max(index, 0)); }"#,
    ),
    (
        "file.c",
        r#"#include <stdio.h>
        int main() { FILE *f; char s[9], c; int n; errno_t e = fopen_s(&f, "t.txt", "w+"); while ((n = getchar()) != EOF) fputc(n, f); rewind(f);
        fscanf_s(f, "%s %c %d", s, 9, &c, 1, &n); fprintf_s(stdout, "%s %c %d", _strlwr(_strupr(s)), c, n); return e; }"#,
    ),
    (
        "standard.c",
        r#"#include <stdio.h>
        int main() { char s[9], c; int n; scanf("%s %c %d", s, &c, &n); printf("%s %c %d", s, c, n); } /* not scanf_s */"#,
    ),
];

pub fn assignment() -> Scene {
    let scene = Scene::new();
    scene
        .case("sample/1", "kim\nA\n42\n", "kim A 42\n")
        .file("c/problem.toml", "profile = 'classroom'");
    for (name, text) in PROGRAMS {
        scene.file(format!("hw/{}/{name}", name.replace('.', "")), text);
    }
    scene
}

#[test]
fn every_habit_passes_and_is_noted() {
    needs!("gcc", "g++");
    let scene = assignment();
    scene.file("hw/typo/a.c", "int main() { int n; scanf_s(\"%d\", &n) }");
    scene.grader("class c hw --out out").exits(0);
    let totals = totals(&scene);
    assert_eq!(Vec::from_iter(totals.split(' ').filter(|it| !it.ends_with("=100"))), ["typo=0"]);
    for word in ["conio.h", "Stdio.h", "int main", "_getch"] {
        assert_has(scene.read("out/feedback/keysc.html"), word);
    }
    assert!(!scene.read("out/feedback/standardc.html").contains("not standard"));
    scene.file("c/problem.toml", "");
    assert_eq!(scene.result("c hw/sizesc")["verdict"], "CE");
    scene.file("c/problem.toml", "profile = 'classroom'\n[check]\nignore = []");
    assert_eq!(scene.result("c hw/sizesc")["verdict"], "WA");
}

#[test]
fn every_habit_passes_with_clang() {
    needs!("clang++");
    let scene = assignment();
    scene.file(
        "config/grader/languages.toml",
        "[c]\ncompile = 'clang {flags} -o main {sources} -lm'\n\
         [cpp]\ncompile = 'clang++ -stdlib=libc++ {flags} -o main {sources}'",
    );
    scene.grader("class c hw --out out").exits(0);
    assert_eq!(totals(&scene).matches("=100").count(), PROGRAMS.len(), "{}", totals(&scene));
}
