"""Slow, plain answers that share nothing with the solvers."""

from itertools import permutations


def books(shelf):
    """Take the lightest book that is left, the earliest of equals, again and again."""
    left, order = list(range(len(shelf))), []
    while left:
        lightest = left[0]
        for book in left:
            if sum(shelf[book]) < sum(shelf[lightest]):
                lightest = book
        left.remove(lightest)
        order.append(lightest)
    return order


def ranking(names, ballots):
    groups = range(1, len(names) + 1)
    sums = {g: sum(ballot.index(g) + 1 for ballot in ballots) for g in groups}
    ranks = {g: 1 + sum(sums[other] < sums[g] for other in groups) for g in groups}
    return [[str(rank), *names[g - 1]] for rank in groups for g in groups if ranks[g] == rank]


def sets_of(order):
    """S_2 to S_n of a circle."""
    laps = [*order, *order]
    return tuple(frozenset(laps[laps.index(i) + 1 :][: i - 1]) for i in range(2, len(order) + 1))


def circles(n):
    """Every solvable input of size n, with the circles that fit it in lexicographic order."""
    fitting = {}
    for rest in permutations(range(2, n + 1)):
        fitting.setdefault(sets_of([1, *rest]), []).append([1, *rest])
    return fitting


def text(rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def circle_text(*cases):
    return text([[len(cases)], *(row for sets in cases for row in [[len(sets) + 1], *sets])])


def assert_legal(problem, input):
    """The judge's exact layout and limits, as the statements give them."""
    assert input.isascii()
    assert input.endswith("\n")
    lines = iter(input[:-1].split("\n"))

    def numbers(count, low, high, words=None):
        words = words or next(lines).split(" ")
        values = list(map(int, words))
        assert list(map(str, values)) == words
        assert len(values) == count
        assert low <= min(values) <= max(values) <= high
        return values

    for _ in range(1 if problem == "ranking" else numbers(1, 1, 10)[0]):
        (n,) = numbers(1, 1, {"books": 100, "ranking": 10, "circle": 1000}[problem])
        if problem == "books":
            for pages in numbers(n, 1, 100):
                numbers(pages, 1, 1000)
        for _ in range(n if problem == "ranking" else 0):
            words = next(lines).split(" ")
            assert all(1 <= len(name) <= 20 and name.isprintable() for name in words[:4])
            assert len(set(numbers(n, 1, n, words[4:]))) == n
        for i in range(2, n + 1 if problem == "circle" else 0):
            assert len(set(numbers(i - 1, 1, n)) - {i}) == i - 1
    assert next(lines, None) is None
