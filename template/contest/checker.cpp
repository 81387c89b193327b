// Run as `checker INPUT OUTPUT ANSWER`. It exits with 0 if the output is right, with 1 if it is
// wrong, and with 3 if the fault is the problem's. What it writes to stderr is shown with the verdict.
#include <fstream>
#include <iostream>
#include <string>

int finish(int code, const std::string& why) {
    std::cerr << why << '\n';
    return code;
}

int main(int, char** paths) {
    std::ifstream input(paths[1]), output(paths[2]), answer(paths[3]);
    long long n, known, a, b = 0;
    input >> n;
    answer >> known;

    // The output may be anything at all, so every step of reading it is checked.
    std::string more;
    if (!(output >> a) || (a != -1 && !(output >> b))) return finish(1, "expected two integers, or -1");
    if (output >> more) return finish(1, "there is more after the answer");
    if (a == -1) return known == -1 ? finish(0, "n is prime") : finish(1, "n has two factors");
    if (a < 2 || b < 2) return finish(1, "both factors must be greater than 1");
    if (n % a != 0 || n / a != b) return finish(1, "their product is not n");
    return known == -1 ? finish(3, "the stored answer misses these factors") : finish(0, "their product is n");
}
