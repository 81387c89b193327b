// Does what the first word of its input says, on any platform. Nothing lasts over 30 seconds.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <unistd.h>
#define Sleep(ms) usleep((ms) * 1000)
#endif

static int is(const char *word, const char *wanted) { return !strcmp(word, wanted); }

// Shows that it is alive, by making a file grow.
static int beat(const char *path) {
    for (int count = 0; count < 1500; count++) {
        FILE *file = fopen(path, "a");
        if (file) fputc('.', file), fclose(file);
        Sleep(20);
    }
    return 0;
}

static void start_a_child(const char *path) {
#ifdef _WIN32
    static wchar_t own[4096], line[4096];
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    GetModuleFileNameW(NULL, own, 4096);
    wsprintfW(line, L"actor \"%S\"", path);
    if (!CreateProcessW(own, line, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child)) exit(9);
#else
    if (fork() == 0) exit(beat(path));
#endif
    for (int count = 0; count < 1000 && !fopen(path, "r"); count++) Sleep(20);
}

int main(int count, char **arguments) {
    char word[32] = "", rest[1024] = "";
    volatile int zero = 0;
    time_t start = time(NULL);
    if (count > 1) return beat(arguments[1]);
    if (scanf("%31s %1023[^\n]", word, rest) < 1) return 8;
    if (is(word, "say")) puts(rest);
    if (is(word, "exit")) return atoi(rest);
    if (is(word, "crash")) *(volatile int *)(size_t)(8 + zero) = 1;
    if (is(word, "sleep")) Sleep(30000);
    while (is(word, "spin") && time(NULL) < start + 30) zero = 0;
    for (int line = 0; is(word, "flood") && line < 1000000; line++) puts("flood flood flood");
    if (is(word, "grow")) {
        volatile char *memory = malloc(200 << 20);
        for (int at = 0; at < 200 << 20; at += 4096) memory[at] = 1;
        Sleep(30000);
    }
    if (is(word, "reserve")) puts(malloc(200 << 20) ? "reserved" : "refused");
    if (is(word, "write")) {
        puts(fopen("left", "r") ? "old" : "new");
        FILE *file = fopen("left", "w");
        for (int at = atoi(rest); at > 0; at--) fputc('.', file);
    }
    if (is(word, "leave") || is(word, "stay")) start_a_child(rest);
    if (is(word, "stay")) Sleep(30000);
    return 0;
}
