"""A second solution to `circle`. Its mutants make other mistakes than the reference's mutants.

It splits a gap into blocks, sorts the blocks, and recurses into the gaps inside each block.
solvers/circle/arrange.py explains the words.
"""

span: dict[int, set[int]] = {}
leads: dict[int, bool] = {}


def grow_block(values: set[int]) -> tuple[set[int], dict[int, set[int]]]:
    """Return the block around the longest span, and the values before each fixed value."""
    seed = max(values, key=lambda i: len(span[i]))
    block = span[seed]
    before = {seed: set() if leads[seed] else block - {seed}}
    size = 0
    while size < len(block):
        size = len(block)
        for i in values:
            added = span[i] - block
            if added and span[i] & block:
                through = block | added
                if leads[i] == (i in added):
                    through = span[i]
                    for v in before:
                        before[v] = before[v] | added
                before[i] = through - span[i] if leads[i] else through - {i}
                block = block | added
    return block, before


def fill_block(block: set[int], before: dict[int, set[int]]) -> list[int]:
    # A fixed value fixes the owner of each span that holds it. The other values form gaps.
    fixed = list(before)
    for v in fixed:
        for i in block:
            if i not in before and v in span[i]:
                before[i] = before[v] - span[i] if leads[i] else (before[v] | span[i]) - {i}
                fixed.append(i)
    order: list[int] = []
    for v in sorted(fixed, key=lambda v: len(before[v])):
        order += fill_gap(before[v] - set(order))
        order.append(v)
    return order + fill_gap(block - set(order))


def fill_gap(gap: set[int]) -> list[int]:
    # Order the values in each block. Then the spans from outside the gap sort the blocks.
    parts, rest = [], gap
    while rest:
        block, before = grow_block(rest)
        parts.append(fill_block(block, before))
        rest = rest - block
    if len(parts) < 2:
        return parts[0] if parts else []
    starts = [gap & span[i] if leads[i] else gap - span[i] for i in span if i not in gap]

    def lateness(part: list[int]) -> int:
        beyond = sum(part[0] not in start for start in starts)
        partly_beyond = sum(part[-1] not in start for start in starts)
        return beyond + partly_beyond

    return [v for part in sorted(parts, key=lateness) for v in part]


for _ in range(int(input())):
    n = int(input())
    line = set(range(2, n + 1))
    span.clear()
    for i in range(2, n + 1):
        after = set(map(int, input().split()))
        leads[i] = 1 not in after
        span[i] = after | {i} if leads[i] else line - after
    print(1, *fill_gap(line))
