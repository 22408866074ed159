"""A contestant's solution to `ranking`, with the mistake that its argument names."""

import sys

mistake = sys.argv[1]
n = int(input())
rows = [input().split() for _ in range(n)]
sums = [0] * n
for row in rows:
    for place, group in enumerate(map(int, row[4:])):
        if mistake == "ballot-as-places":
            sums[place] += group
        else:
            sums[group - 1] += place + 1
order = sorted(range(n), key=lambda g: (sums[g], -g if mistake == "tie-order" else g))
for line, group in enumerate(order):
    better = [total for total in sums if total < sums[group]]
    rank = {"no-shared-rank": line, "dense-ranks": len(set(better))}.get(mistake, len(better))
    print(rank + 1, *rows[group][:4])
