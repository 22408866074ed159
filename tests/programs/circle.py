"""A contestant's solution to `circle`, with the mistake that its argument names."""

import sys

mistake = sys.argv[1]


def may_follow(order, value, sets, n):
    """Whether the values so far allow this one next."""
    for at, i in enumerate(order):
        ahead = len(order) - at
        if (value in sets[i]) != (ahead < i) or (i in sets[value]) != (n - ahead < value):
            return False
    return True


def search(order, sets, n):
    if len(order) == n:
        return order
    for value in sorted(set(sets) - set(order)):
        if may_follow(order, value, sets, n):
            found = search([*order, value], sets, n)
            if found or mistake == "greedy":
                return found or [*order, value, *sorted(set(sets) - {value, *order})]
    return None


if mistake == "none":  # right, and not our answer: each circle is turned by one place
    import site

    site.main()
    import solvers

    for line in solvers.solve("circle", sys.stdin.read()).output.splitlines():
        first, *rest = line.split()
        print(*rest, first)
else:
    sys.setrecursionlimit(5000)
    for _ in range(int(input())):
        n = int(input())
        sets = {1: set()} | {i: set(map(int, input().split())) for i in range(2, n + 1)}
        order = search([1], sets, n)
        print(*(order[::-1] if mistake == "mirror" else order))
