"""A second solution to `books`, as it would be written in C: fixed arrays, and its own sort."""

import sys

numbers = map(int, sys.stdin.read().split())
pages, values, totals, order = [0] * 100, [0] * 100, [0] * 100, [0] * 100
for _ in range(next(numbers)):
    n = next(numbers)
    for i in range(n):
        pages[i] = next(numbers)
    for i in range(n):
        for j in range(pages[i]):
            values[j] = next(numbers)
        totals[i] = 0
        for j in range(pages[i]):
            totals[i] += values[j]
    taken = [False] * 100
    for i in range(n):
        least = 100_001
        for j in range(n):
            if not taken[j] and totals[j] < least:
                least, order[i] = totals[j], j
        taken[order[i]] = True
    print(*order[:n])
