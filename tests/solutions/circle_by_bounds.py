"""A third solution to `circle`.

low[v] is the lowest cell that the value v may stand in. Placing a span raises those bounds.
solvers/circle/arrange.py explains the word *span*.

Never choose a test because it catches this program's mutants. They must stay a fair measure.
"""


def place(i: int, start: int) -> None:
    end = start + len(span[i]) - 1
    for v in values:
        if v == i:
            low[v] = start if leads[i] else end
        elif v in span[i]:
            low[v] = max(low[v], start + 1 if leads[i] else start)
        elif low[v] >= start:
            low[v] = max(low[v], end + 1)
    placed.add(i)


def place_what_follows() -> None:
    changed = True
    while changed:
        changed = False
        for i in values - placed:
            first = min(low[v] for v in span[i])
            if any(low[v] > first for v in span[i]):
                place(i, first + sum(low[v] == first for v in values - span[i]))
                changed = True


def may_go_first(i: int, group: list[int]) -> bool:
    for j in group:
        if span[i] < span[j]:
            return False
        if span[j] & span[i] and span[j] - span[i] and leads[j] == (j not in span[i]):
            return False
    return True


for _ in range(int(input())):
    n = int(input())
    values = set(range(2, n + 1))
    span, leads = {}, {}
    for i in range(2, n + 1):
        after = set(map(int, input().split()))
        leads[i] = 1 not in after
        span[i] = after | {i} if leads[i] else values - after
    low = [1] * (n + 1)
    placed: set[int] = set()
    for cell in range(1, n):
        while group := [v for v in values - placed if low[v] == cell]:
            group.sort(key=lambda v: -len(span[v]))
            place(next(i for i in group if may_go_first(i, group)), cell)
            place_what_follows()
    print(1, *sorted(values, key=lambda v: low[v]))
