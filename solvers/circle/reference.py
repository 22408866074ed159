"""Follow the steps in "How it is solved".

A set is one integer: bit v is 1 if the set has the value v.
A cut is the set of all the values on the left of some point.
"""


def choose_span(spans: dict[int, int], firsts: set[int]) -> int:
    """Go left from the longest span (step 5)."""
    chosen = next(iter(spans))
    covered, grew = spans[chosen], True
    while grew:
        grew = False
        for i, span in spans.items():
            if span & covered in (0, span):
                continue
            # The span begins further left if its owner is
            # first and not covered, or last and covered.
            if (i in firsts) != bool(covered & 1 << i):
                chosen, grew = i, True
                covered |= span
    return chosen


def solve(n: int, sets: dict[int, int]) -> list[int]:
    # Step 1: make the spans.
    # `firsts` has the owners that are first in their spans.
    line = sum(1 << i for i in sets)
    firsts = {i for i in sets if not sets[i] & 1 << 1}
    spans = {}  # the spans not yet placed, longest first
    for i in sorted(sets, key=lambda i: -i if i in firsts else i - n - 1):
        spans[i] = sets[i] | 1 << i if i in firsts else line & ~sets[i]
    # left_of[i] is the cut before the owner i.
    cuts, unused, left_of = {0}, [], {}

    def place(i: int, start: int) -> None:
        # Step 3: get the four cuts of the span of i.
        end = start | spans.pop(i)
        left_of[i] = start if i in firsts else end ^ 1 << i
        for cut in start, end, left_of[i], left_of[i] | 1 << i:
            if cut not in cuts:
                cuts.add(cut)
                unused.append(cut)

    while spans:
        i = choose_span(spans, firsts)
        place(i, max(cut for cut in cuts if not cut & spans[i]))
        # Step 4: place each span that a new cut splits.
        while unused:
            cut = unused.pop()
            for i, span in list(spans.items()):
                if span & cut not in (0, span):
                    place(i, cut & ~span)
    # A cut with more values is also a larger integer.
    return [1, *sorted(left_of, key=lambda i: left_of[i])]


for _ in range(int(input())):
    n = int(input())
    bit = {str(v): 1 << v for v in range(1, n + 1)}
    sets = {i: sum(bit[word] for word in input().split()) for i in range(2, n + 1)}
    print(*solve(n, sets))
