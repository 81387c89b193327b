/* What Visual Studio gives a beginner's program. Only the parts that a program uses are turned on,
 * so that no other name of its own is taken. Everything is renamed by a macro, because Windows's C
 * library has these names too, and there `getch` would wait for a key. */
#ifndef GRADER_CLASSROOM_H
#define GRADER_CLASSROOM_H
#ifdef __GNUC__
#pragma GCC system_header
#endif

/* These undefine macros of the standard names, so they must come first. */
#ifdef __cplusplus
#include <cstdio>
#include <cstdlib>
#endif
#include <stdarg.h>
#include <stdio.h>

/* <stdlib.h> and <string.h> would declare `random` and `index`, which Visual Studio leaves free. */
static inline size_t grader_length(const char *text) {
    size_t length = 0;
    while (text[length]) length++;
    return length;
}

/* Each %c, %s and %[ is followed by a size, which is passed over. */
static inline int grader_scan(FILE *file, const char *text, const char *format, ...) {
    void *to[32] = {0};
    int count = 0;
    va_list rest;
    va_start(rest, format);
    for (const char *at = format; *at && count < 32; at++) {
        if (*at != '%' || *++at == '%') continue;
        int is_kept = *at != '*';
        while (*at == '*' || (*at >= '0' && *at <= '9') || *at == 'h' || *at == 'l' || *at == 'L' ||
               *at == 'z' || *at == 'j' || *at == 't')
            at++;
        if (!*at) break;
        if (is_kept) to[count++] = va_arg(rest, void *);
        if (is_kept && (*at == 'c' || *at == 's' || *at == '[')) (void)va_arg(rest, unsigned);
        if (*at == '[') {
            at += at[1] == '^' && at[2] ? 2 : at[1] ? 1 : 0;
            while (at[1] && *++at != ']') {}
        }
    }
    va_end(rest);
#define GRADER_EIGHT(n) to[n], to[n + 1], to[n + 2], to[n + 3], to[n + 4], to[n + 5], to[n + 6], to[n + 7]
#define GRADER_ALL GRADER_EIGHT(0), GRADER_EIGHT(8), GRADER_EIGHT(16), GRADER_EIGHT(24)
    return text ? sscanf(text, format, GRADER_ALL) : fscanf(file, format, GRADER_ALL);
}

static inline char *grader_gets(char *line, size_t size) {
    if (!fgets(line, size > 0x7FFFFFFF ? 0x7FFFFFFF : (int)size, stdin)) return NULL;
    size_t length = grader_length(line);
    if (length && line[length - 1] == '\n') {
        line[length - 1] = 0;
    } else {
        int next = getchar();
        if (next != '\n') ungetc(next, stdin);
    }
    return line;
}

/* Copies at most `count` characters, and fails as Visual Studio does if they do not fit. */
static inline int grader_copy(char *to, size_t size, const char *from, size_t count) {
    size_t length = 0;
    while (length < count && from[length]) length++;
    if (length >= size && count != (size_t)-2) {
        if (size) to[0] = 0;
        return 34;
    }
    if (length >= size) length = size - 1;
    for (size_t at = 0; at < length; at++) to[at] = from[at];
    to[length] = 0;
    return 0;
}

static inline int grader_append(char *to, size_t size, const char *from, size_t count) {
    return grader_copy(to + grader_length(to), size - grader_length(to), from, count);
}

static inline int grader_print(char *to, size_t size, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    int length = vsnprintf(to, size, format, rest);
    va_end(rest);
    return length;
}

#define GRADER_WHOLE ((size_t)-1)
static inline int grader_strcpy(char *to, size_t size, const char *from) {
    return grader_copy(to, size, from, GRADER_WHOLE);
}
static inline int grader_strcat(char *to, size_t size, const char *from) {
    return grader_append(to, size, from, GRADER_WHOLE);
}

static inline char *grader_itoa(int value, char *text, int base) {
    unsigned rest = value < 0 && base == 10 ? 0u - (unsigned)value : (unsigned)value;
    char digits[33], *end = text;
    int count = 0;
    do digits[count++] = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
    while (rest /= base);
    if (value < 0 && base == 10) *end++ = '-';
    while (count) *end++ = digits[--count];
    *end = 0;
    return text;
}
static inline int grader_itoa_s(int value, char *text, size_t size, int base) {
    char whole[34];
    return grader_strcpy(text, size, grader_itoa(value, whole, base));
}

/* In C++, the size of an array may be left out. */
#ifdef __cplusplus
template <size_t size> char *grader_gets(char (&line)[size]) { return grader_gets(line, size); }
template <size_t size> int grader_strcpy(char (&to)[size], const char *from) {
    return grader_strcpy(to, size, from);
}
template <size_t size> int grader_strcat(char (&to)[size], const char *from) {
    return grader_strcat(to, size, from);
}
template <size_t size> int grader_copy(char (&to)[size], const char *from, size_t count) {
    return grader_copy(to, size, from, count);
}
template <size_t size> int grader_append(char (&to)[size], const char *from, size_t count) {
    return grader_append(to, size, from, count);
}
template <size_t size, class... Values>
int grader_print(char (&to)[size], const char *format, Values... values) {
    return snprintf(to, size, format, values...);
}
template <size_t size> int grader_itoa_s(int value, char (&text)[size], int base) {
    return grader_itoa_s(value, text, size, base);
}
#endif

/* A console hands over a key at once, so the line feed that `scanf` left is not a key. Enter is
 * '\r', and so is the end of the input. */
static inline int grader_key(void) {
    static long after_last;
    int is_after_scanf = ftell(stdin) != after_last, key = getchar();
    if (key == '\n' && is_after_scanf) key = getchar();
    after_last = ftell(stdin);
    return key == '\n' || key == EOF ? '\r' : key;
}

/* On a console, `fflush(stdin)` and `rewind(stdin)` drop the rest of the line that was typed. */
static inline int grader_drop_line(int drops_text) {
    int next;
#ifndef _WIN32
    if (fseek(stdin, -1, SEEK_CUR) != 0 || getchar() == '\n') return 0;
#else
    drops_text = 0;
#endif
    while ((next = getchar()) != '\n' && next != EOF) {
        if (!drops_text && next != ' ') return ungetc(next, stdin) == EOF;
    }
    return 0;
}
static inline int grader_fflush(FILE *file) { return file == stdin ? grader_drop_line(0) : fflush(file); }
static inline void grader_rewind(FILE *file) { file == stdin ? (void)grader_drop_line(1) : rewind(file); }
static inline int grader_system(const char *command) { return !command; }
#ifdef __cplusplus
namespace std {
using ::grader_fflush;
using ::grader_rewind;
using ::grader_system;
}
#endif

static inline char *grader_recase(char *text, char from, char to) {
    for (char *at = text; *at; at++)
        if (*at >= from && *at < from + 26) *at = (char)(*at - from + to);
    return text;
}
static inline char *grader_reverse(char *text) {
    for (size_t left = 0, right = grader_length(text); left + 1 < right; left++, right--) {
        char held = text[left];
        text[left] = text[right - 1];
        text[right - 1] = held;
    }
    return text;
}
static inline int grader_compare(const char *one, const char *other) {
    for (;; one++, other++) {
        char pair[3] = {*one, *other, 0};
        grader_recase(pair, 'A', 'a');
        if (pair[0] != pair[1] || !*one) return (unsigned char)pair[0] - (unsigned char)pair[1];
    }
}
static inline int grader_opened(FILE **file, FILE *opened) { return (*file = opened) ? 0 : 2; }

#ifdef GRADER_USES_scanf_s
#define scanf_s(...) grader_scan(stdin, NULL, __VA_ARGS__)
#endif
#ifdef GRADER_USES_fscanf_s
#define fscanf_s(file, ...) grader_scan(file, NULL, __VA_ARGS__)
#endif
#ifdef GRADER_USES_sscanf_s
#define sscanf_s(text, ...) grader_scan(NULL, text, __VA_ARGS__)
#endif
#ifdef GRADER_USES_printf_s
#define printf_s printf
#endif
#ifdef GRADER_USES_fprintf_s
#define fprintf_s fprintf
#endif
#ifdef GRADER_USES_sprintf_s
#define sprintf_s grader_print
#endif
#ifdef GRADER_USES_gets_s
#define gets_s grader_gets
#endif
#ifdef GRADER_USES_gets
#define gets(line) grader_gets(line, GRADER_WHOLE)
#endif
#ifdef GRADER_USES_fopen_s
#define fopen_s(file, name, mode) grader_opened(file, fopen(name, mode))
#endif
#ifdef GRADER_USES_freopen_s
#define freopen_s(file, name, mode, old) grader_opened(file, freopen(name, mode, old))
#endif
#ifdef GRADER_USES_fread_s
#define fread_s(to, room, size, count, file) fread(to, size, count, file)
#endif
#ifdef GRADER_USES_fflush
#define fflush(file) grader_fflush(file)
#endif
#ifdef GRADER_USES_rewind
#define rewind(file) grader_rewind(file)
#endif
#ifdef GRADER_USES_system
#include <stdlib.h>
#define system(command) grader_system(command)
#endif

#if defined(GRADER_USES_strcpy_s) || defined(GRADER_USES_strcat_s) || defined(GRADER_USES_strncpy_s) || \
    defined(GRADER_USES_strncat_s)
#ifdef _WIN32
#include <string.h>
#endif
#define strcpy_s grader_strcpy
#define strcat_s grader_strcat
#define strncpy_s grader_copy
#define strncat_s grader_append
#undef _TRUNCATE
#define _TRUNCATE ((size_t)-2)
#endif

/* Windows's C library has these, and they do there what they should. */
#ifndef _WIN32
#ifdef GRADER_USES_strtok_s
#define strtok_s strtok_r
#include <string.h>
#endif
#ifdef GRADER_USES_strnlen_s
#define strnlen_s strnlen
#include <string.h>
#endif
#ifdef GRADER_USES_memcpy_s
#define memcpy_s(to, room, from, size) (__builtin_memcpy(to, from, size), 0)
#endif
#ifdef GRADER_USES__strdup
#define _strdup __builtin_strdup
#endif
#if defined(GRADER_USES__stricmp) || defined(GRADER_USES_stricmp) || defined(GRADER_USES__strcmpi)
#define _stricmp grader_compare
#define stricmp grader_compare
#define _strcmpi grader_compare
#endif
#if defined(GRADER_USES_strrev) || defined(GRADER_USES__strrev)
#define strrev grader_reverse
#define _strrev grader_reverse
#endif
#if defined(GRADER_USES_strupr) || defined(GRADER_USES__strupr) || defined(GRADER_USES__strupr_s)
#define strupr(text) grader_recase(text, 'a', 'A')
#define _strupr strupr
#define _strupr_s(text, ...) (!strupr(text))
#endif
#if defined(GRADER_USES_strlwr) || defined(GRADER_USES__strlwr) || defined(GRADER_USES__strlwr_s)
#define strlwr(text) grader_recase(text, 'A', 'a')
#define _strlwr strlwr
#define _strlwr_s(text, ...) (!strlwr(text))
#endif
#ifdef GRADER_USES__strnicmp
#define _strnicmp __builtin_strncasecmp
#endif
#ifdef GRADER_USES__snprintf_s
#define _snprintf_s(to, size, count, ...) snprintf(to, (size_t)(count) < (size) ? (size_t)(count) + 1 : (size), __VA_ARGS__)
#ifndef _TRUNCATE
#define _TRUNCATE ((size_t)-2)
#endif
#endif
#ifdef GRADER_USES_localtime_s
#define localtime_s(to, from) (!localtime_r(from, to))
#endif
#ifdef GRADER_USES___int64
#define __int64 long long
#endif
#ifdef GRADER_USES_errno_t
typedef int errno_t;
#endif
#endif

#if defined(GRADER_USES_itoa) || defined(GRADER_USES__itoa) || defined(GRADER_USES__itoa_s)
#include <stdlib.h>
#define itoa grader_itoa
#define _itoa grader_itoa
#define _itoa_s grader_itoa_s
#endif
#if defined(GRADER_USES__countof) && !defined(_countof)
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#endif
#if defined(GRADER_USES__tmain) || defined(GRADER_USES__TCHAR)
#define _tmain main
#define _TCHAR char
#endif
#ifdef GRADER_USES_max
#define max(a, b) (((a) > (b)) ? (a) : (b))
#endif
#ifdef GRADER_USES_min
#define min(a, b) (((a) < (b)) ? (a) : (b))
#endif
#if defined(GRADER_USES___max) || defined(GRADER_USES___min)
#define __max(a, b) (((a) > (b)) ? (a) : (b))
#define __min(a, b) (((a) < (b)) ? (a) : (b))
#endif

#if defined(GRADER_USES_getch) || defined(GRADER_USES_getche)
#define getch() grader_key()
#define getche() grader_key()
#endif
#if defined(GRADER_USES__getch) || defined(GRADER_USES__getche)
#define _getch() grader_key()
#define _getche() grader_key()
#endif
#if defined(GRADER_USES_kbhit) || defined(GRADER_USES__kbhit)
/* No and yes in turn, so that a loop ends whether it waits for a key or for none. */
static inline int grader_is_key_down(void) {
    static int is_down = 1;
    return is_down = !is_down;
}
#define kbhit() grader_is_key_down()
#define _kbhit() grader_is_key_down()
#endif
#if defined(GRADER_USES_putch) || defined(GRADER_USES__putch)
#define putch putchar
#define _putch putchar
#endif
#ifdef GRADER_USES_clrscr
#define clrscr() ((void)0)
#endif
/* Nobody watches a judged program, and waiting would only use up its time. */
#ifdef GRADER_USES_Sleep
#define Sleep(time) ((void)(time))
#endif

#ifdef GRADER_USES_windows_h
#include <time.h>
typedef int BOOL;
typedef unsigned char BYTE;
typedef short SHORT;
typedef unsigned short WORD;
typedef unsigned UINT, DWORD;
typedef void *HANDLE;
typedef struct { SHORT X, Y; } COORD;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
#define TRUE 1
#define FALSE 0
#define MAX_PATH 260
#define CP_UTF8 65001
#define STD_INPUT_HANDLE (-10)
#define STD_OUTPUT_HANDLE (-11)
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8
#define GetStdHandle(which) ((HANDLE)0)
#define GetTickCount() ((DWORD)(clock() * 1000.0 / CLOCKS_PER_SEC))
#define GetTickCount64 GetTickCount
static inline BOOL grader_done(void) { return TRUE; }
#define Beep(...) grader_done()
#define SetConsoleCP(...) grader_done()
#define SetConsoleOutputCP(...) grader_done()
#define SetConsoleTitle(...) grader_done()
#define SetConsoleTextAttribute(...) grader_done()
#define SetConsoleCursorInfo(...) grader_done()
#define SetConsoleCursorPosition(...) grader_done()
#ifdef __cplusplus
/* Its `max` and `min` are macros, so they take two types. */
template <class A, class B> auto max(const A &a, const B &b) -> decltype(a + b) { return a > b ? a : b; }
template <class A, class B> auto min(const A &a, const B &b) -> decltype(a + b) { return a < b ? a : b; }
#endif
#endif
#endif
