// Under Wine, stands in for MinGW's gcc.exe or g++.exe, by running the Linux build of the same
// compiler. COMPILER is its path.
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

static FARPROC from_wine(const char *library, const char *name) {
    return GetProcAddress(GetModuleHandleA(library), name);
}

static char *for_linux(wchar_t *word) {
    if (word[0] && word[1] == ':') {
        return ((char *(*)(wchar_t *))(void *)from_wine("kernel32", "wine_get_unix_file_name"))(word);
    }
    int size = (int)wcslen(word) * 3 + 1;
    char *text = malloc(size);
    WideCharToMultiByte(CP_UTF8, 0, word, -1, text, size, NULL, NULL);
    for (char *at = text; *at; at++) *at = *at == '\\' ? '/' : *at;
    return text;
}

int wmain(int count, wchar_t **arguments) {
    static wchar_t here[4096], temporary[4096], said[4096];
    GetCurrentDirectoryW(4096, here);
    GetTempPathW(4096, temporary);
    GetTempFileNameW(temporary, L"gcc", 0, said);
    char **words = calloc(count + 6, sizeof *words);
    words[0] = "/bin/sh";
    words[1] = "-c";
    words[2] = "cd \"$1\" && shift && PATH=/usr/bin:/bin exec " COMPILER " \"$@\" >\"$0\" 2>&1";
    words[3] = for_linux(said);
    words[4] = for_linux(here);
    for (int at = 1; at < count; at++) words[4 + at] = for_linux(arguments[at]);
    int status = ((int (*)(char **, int))(void *)from_wine("ntdll", "__wine_unix_spawnvp"))(words, 1);
    FILE *file = _wfopen(said, L"rb");
    for (int byte; (byte = fgetc(file)) != EOF;) fputc(byte, stderr);
    fclose(file);
    DeleteFileW(said);
    return status;
}
