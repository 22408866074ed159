"""Sort the books by total. Python's sort is stable: equal totals keep their order."""

import sys

numbers = map(int, sys.stdin.read().split())
for _ in range(next(numbers)):
    n = next(numbers)
    pages = [next(numbers) for _ in range(n)]
    totals = [0] * n
    for book in range(n):
        for _ in range(pages[book]):
            totals[book] += next(numbers)
    print(*sorted(range(n), key=lambda book: totals[book]))
