#include <cassert>
#include <iostream>
#include <vector>

long depth(long n) {
    volatile long one = 1;
    return n ? depth(n - 1) + one : 0;
}

int main() {
    std::string what;
    long n;
    std::cin >> what >> n;
    assert(what != "throw" && "planted");
    if (what == "greet") return std::cout << "정답\n", 0;
    if (what == "recurse") n = depth(n);
    long blocks = what == "churn" ? n : 1;
    long size = what == "hold" ? n << 20 : what == "absurd" ? 1L << 45 : 1 << 20;
    for (long i = 0; i < blocks; i++) {
        std::vector<char> block(size, 1);
        asm volatile("" : : "r"(block.data()) : "memory");
    }
    std::cout << n << '\n';
}
