// Reads a function's arguments as the types that it takes, and writes its result.
#pragma once
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace grader_call {

class Reader {
    const char *at;
    int number;

    [[noreturn]] void fail(const char *wanted) const {
        std::fprintf(stderr, "argument %d has %.20s where the function takes %s\n", number, at, wanted);
        std::exit(1);
    }

    bool take(const std::string &word) {
        while (*at == ' ' || *at == '\t' || *at == '\r') at++;
        for (std::size_t index = 0; index < word.size(); index++)
            if (at[index] != word[index]) return false;
        at += word.size();
        return true;
    }

    unsigned long unit() {
        at += 4;
        return std::stoul(std::string(at - 4, 4), nullptr, 16);
    }

    void escape(std::string &text) {
        const std::size_t known = std::string("bfnrt").find(*at);
        if (*at++ != 'u') {
            text += known < 5 ? "\b\f\n\r\t"[known] : at[-1];
            return;
        }
        unsigned long code = unit();
        if (code >> 10 == 0x36 && at[0] == '\\' && take("\\u")) code = 0x10000 + ((code & 0x3FF) << 10) + (unit() & 0x3FF);
        const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        text += static_cast<char>(more ? (0xFF80 >> more) | code >> 6 * more : code);
        for (int rest = more; rest-- > 0;) text += static_cast<char>(0x80 | (code >> 6 * rest & 0x3F));
    }

  public:
    Reader(const std::string &line, int place) : at(line.c_str()), number(place) {}

    template <class T> T read() {
        take("");
        if constexpr (std::is_same_v<T, bool>) {
            if (take("true")) return true;
            if (!take("false")) fail("a bool");
            return false;
        } else if constexpr (std::is_same_v<T, std::string>) {
            if (!take("\"")) fail("a string");
            std::string text;
            for (char next; (next = *at++) != '"';) next == '\\' ? escape(text) : text.push_back(next);
            return text;
        } else if constexpr (std::is_same_v<T, char>) {
            const Reader before = *this;
            const std::string text = *at == '"' ? read<std::string>() : "";
            if (text.size() != 1) before.fail("a char");
            return text[0];
        } else if constexpr (std::is_arithmetic_v<T>) {
            char *end;
            errno = 0;
            const long double value = std::is_floating_point_v<T> ? std::strtod(at, &end)
                                      : *at == '-'                ? std::strtoll(at, &end, 10)
                                                                  : 0.0L + std::strtoull(at, &end, 10);
            if (end == at || *end == '.' || *end == 'e') fail(std::is_integral_v<T> ? "an integer" : "a number");
            if (std::is_integral_v<T> && (errno || value < std::numeric_limits<T>::lowest() ||
                                          value > (std::numeric_limits<T>::max)()))
                fail("a type that is too small for it");
            const char *start = std::exchange(at, end);
            if constexpr (std::is_floating_point_v<T>) return static_cast<T>(value);
            else return *start == '-' ? static_cast<T>(std::strtoll(start, &end, 10)) : static_cast<T>(std::strtoull(start, &end, 10));
        } else {
            if (!take("[")) fail("a list");
            T items;
            while (!take("]")) {
                items.insert(items.end(), read<typename T::value_type>());
                take(",");
            }
            return items;
        }
    }
};

// Turns into whatever type the function takes in its place.
class Argument {
    std::string line;
    int number;
    std::shared_ptr<void> value;

  public:
    Argument(std::string text, int place) : line(std::move(text)), number(place) {}

    template <class T> T &as() {
        value = std::make_shared<T>(Reader(line, number).read<T>());
        std::string().swap(line);
        return *static_cast<T *>(value.get());
    }

    template <class T> operator T &() { return as<std::remove_const_t<T>>(); }
};

inline std::vector<Argument> arguments() {
    std::vector<Argument> all;
    std::string line;
    for (int next = 0; next != EOF;) {
        while ((next = std::getchar()) != EOF && next != '\n') line += static_cast<char>(next);
        if (line.find_first_not_of(" \t\r") != line.npos) all.emplace_back(std::move(line), static_cast<int>(all.size()) + 1);
        line.clear();
    }
    return all;
}

template <class T> struct is_pair : std::false_type {};
template <class A, class B> struct is_pair<std::pair<A, B>> : std::true_type {};

template <class T> void write(std::FILE *file, const T &value) {
    if constexpr (std::is_same_v<T, bool>) {
        std::fputs(value ? "true" : "false", file);
    } else if constexpr (std::is_same_v<T, char>) {
        grader_call::write(file, std::string(1, value));
    } else if constexpr (std::is_convertible_v<T, std::string>) {
        std::fputc('"', file);
        for (const unsigned char byte : std::string(value)) {
            if (byte == '"' || byte == '\\') std::fputc('\\', file);
            byte < ' ' ? std::fprintf(file, "\\u%04x", byte) : std::fputc(byte, file);
        }
        std::fputc('"', file);
    } else if constexpr (std::is_floating_point_v<T>) {
        char text[32];
        for (int digits = 15; digits <= 17; digits++) {
            std::snprintf(text, sizeof text, "%.*g", digits, static_cast<double>(value));
            if (std::strtod(text, nullptr) == static_cast<double>(value)) break;
        }
        std::fprintf(file, "%s%s", text, std::string(text).find_first_of(".en") == std::string::npos ? ".0" : "");
    } else if constexpr (std::is_integral_v<T>) {
        std::fputs(std::to_string(value).c_str(), file);
    } else if constexpr (is_pair<T>::value) {
        std::fputc('[', file);
        grader_call::write(file, value.first);
        std::fputc(',', file);
        grader_call::write(file, value.second);
        std::fputc(']', file);
    } else {
        const char *before = "";
        std::fputc('[', file);
        for (const typename T::value_type &item : value) {
            std::fputs(std::exchange(before, ","), file);
            grader_call::write(file, item);
        }
        std::fputc(']', file);
    }
}

template <class Call> void finish(Call call) {
    const auto keep = [](auto fill) {
        std::FILE *file = std::fopen("grader-result.json", "wb");
        fill(file);
        std::fputc('\n', file);
        std::fclose(file);
    };
    if constexpr (std::is_void_v<decltype(call())>) {
        call();
        keep([](std::FILE *file) { std::fputs("null", file); });
    } else {
        const auto result = call();
        keep([&](std::FILE *file) { grader_call::write(file, result); });
    }
}

} // namespace grader_call
