"""A contestant's solution to `books`, with the mistake that its argument names."""

import sys

mistake = sys.argv[1]
numbers = map(int, sys.stdin.read().split())
totals = [0] * 100
for _ in range(next(numbers)):
    n = next(numbers)
    pages = [next(numbers) for _ in range(n)]
    if mistake != "stale-state":
        totals = [0] * 100
    for book in range(n):
        totals[book] += sum(next(numbers) for _ in range(pages[book]))
    key = {
        "unstable": [(total, -book) for book, total in enumerate(totals)],
        "page-count": pages,
        "16-bits": [total % 65536 for total in totals],
    }.get(mistake, totals)
    order = sorted(range(n), key=key.__getitem__)
    if mistake == "small-array" and n >= 50:
        raise IndexError("no room for book 49")
    print(*(book + (mistake == "from-1") for book in order))
