// Reads the integers on standard input, and prints their sum and the seconds that reading took.
// With no argument it reads as an ordinary solution does; with one, as fast as plain C++ can.
#include <chrono>
#include <cstdio>
#include <iostream>

static long long with_cin() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    long long sum = 0;
    for (int x; std::cin >> x;) sum += x;
    return sum;
}

static long long with_fread() {
    static char buffer[1 << 16];
    long long sum = 0, x = 0;
    while (size_t size = std::fread(buffer, 1, sizeof buffer, stdin))
        for (size_t i = 0; i < size; i++) {
            if (buffer[i] >= '0') x = 10 * x + buffer[i] - '0';
            else sum += x, x = 0;
        }
    return sum + x;
}

int main(int argc, char**) {
    auto start = std::chrono::steady_clock::now();
    long long sum = argc > 1 ? with_fread() : with_cin();
    std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    std::printf("%lld %.9f\n", sum, took.count());
}
