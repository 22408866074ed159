"""A graph: `n m` on one line, then m edges. Print each vertex's degree."""

from pathlib import Path
from typing import NamedTuple

from solvers.errors import BrokenRule
from solvers.generating.drafts import shortened
from solvers.limits import Limit, case_limit
from solvers.problem import Family, Problem

T = case_limit(5)
N = Limit("n", 1, 20, hard=1000)
M = Limit("m", 0, 50, hard=100_000)


class Graph(NamedTuple):
    n: int
    ends: list[int]
    """The two vertices of each edge, one edge after another."""

    def write(self):
        yield f"{self.n} {len(self.ends) // 2}\n"
        yield from (f"{a} {b}\n" for a, b in zip(self.ends[::2], self.ends[1::2], strict=True))


class Degrees(NamedTuple):
    degrees: list[int]

    def lines(self):
        return [list(map(str, self.degrees))]

    def table(self):
        return enumerate(self.degrees, 1)


def read(cursor):
    n, m = cursor.count_line(N, M)
    return Graph(n, cursor.rows("edge {}", [2] * m, first=1).tolist())


def solve(graph):
    degrees = [0] * graph.n
    for offset, vertex in enumerate(graph.ends, 2):
        if not 1 <= vertex <= graph.n:
            raise BrokenRule(f"there is no vertex {vertex}.", offset)
        degrees[vertex - 1] += 1
    return Degrees(degrees)


def random_graph(rng, n, edges):
    return Graph(n, rng.choices(range(1, n + 1), k=2 * edges))


def few_edges(rng, n):
    return random_graph(rng, n, rng.randint(0, 9))


def most_edges(rng, n):
    return random_graph(rng, n, M.high)


def smaller(graph):
    edges = list(zip(graph.ends[::2], graph.ends[1::2], strict=True))
    for kept in [[], *shortened(edges)] if edges else []:
        yield Graph(graph.n, [vertex for edge in kept for vertex in edge])
    if graph.n > 1:
        yield Graph(graph.n - 1, [min(vertex, graph.n - 1) for vertex in graph.ends])


PROBLEM = Problem(
    folder=Path(__file__).parent,
    title="Degrees",
    summary="Count the edges at each vertex.",
    cases=T,
    size=N,
    other_limits=[M],
    read=read,
    solve=solve,
    columns=("vertex", "degree"),
    families={
        "random": Family("finds general mistakes", few_edges),
        "largest": Family("finds arrays that are too small", most_edges),
    },
    build=lambda graph: graph,
    smaller=smaller,
)
