"""Outputs that are damaged in known ways, and the alignment against a brute force."""

from itertools import combinations
from random import Random

import pytest

import solvers
from solvers.generating import drafts
from solvers.judging import alignment
from tests.support import SLUGS

DAMAGES = {
    "blank": lambda words: [""],
    "deleted": lambda words: [],
    "dies": lambda words: [],  # and the lines after it go too
    "swapped": lambda words: [" ".join([*words[:-2], words[-1], words[-2]])],
    "short": lambda words: [" ".join(words[:-1])],
    "long": lambda words: [" ".join([*words, words[1]])],
    "labelled": lambda words: [" ".join(["Case", "#1:", *words])],
    "misspelt": lambda words: [" ".join([*words[:-1], "?" + words[-1]])],
    "with commas": lambda words: [",".join(words)],
    "given up": lambda words: ["-1"],
}
NOISES = ["echo", "pasted", "banner", "footer", "debug", "twice", "spaced"]
PROMPTS = ["li@pc:~/oj$ ", " li@pc:~/oj$ ", "PS C:\\oj>", "%\nli@mac oj % ", "请按任意键继续. . ."]
CRASHES = [
    "\nProcess returned -1073741819 (0xC0000005)   execution time : 2.1 s\n"
    "Press any key to continue.",
    "\n"
    + "-" * 32
    + "\nProcess exited after 2 seconds with return value 3221225477\n请按任意键继续. . .",
    'Traceback (most recent call last):\n  File "a.py", line 9, in <module>\n    main()\n'
    '    ~~~~^^\n  File "a.py", line 5, in main\nIndexError: list index out of range',
]
FOOTER = [
    "",
    "-" * 32,
    "Process exited after 4.31 seconds with return value 0",
    "请按任意键继续. . .",
]


def drawn(slug, rng, sizes):
    """An input, and for each line of a right output, the input's lines that come before it."""
    problem = solvers.PROBLEMS[slug]
    chosen = [problem.families["random"].draft(rng, n) for n in sizes[: problem.most_cases]]
    text = drafts.to_text(problem, chosen)
    rows = []
    for one in solvers.solve(slug, text).solved:
        read = "".join(one.case.write()).splitlines()
        for words in one.answer.lines():
            turn = rng.randrange(len(words)) if slug == "circle" else 0
            rows.append((read, words[turn:] + words[:turn]))
            read = []
    if problem.cases:
        rows[0][0].insert(0, str(len(chosen)))
    return text, rows


def damaged(text, rows, victim, damage, noises, rng):
    lines = ["[Running] a"] * ("banner" in noises) + text.splitlines() * ("pasted" in noises)
    chatty = rng.randrange(len(rows))
    for at, (read, words) in enumerate(rows):
        lines += read * ("echo" in noises and "pasted" not in noises)
        if "debug" in noises and (at == chatty or rng.random() < 0.3):
            lines.append(rng.choice(["debug", "99", "n = 4", "sum: 12 40 7 19 33"]))
        if at == victim and damage == "dies":
            break
        printed = DAMAGES[damage](words) if damage and at == victim else [" ".join(words)]
        lines += printed * (1 + ("twice" in noises and at == chatty)) + [""] * ("spaced" in noises)
    return "".join(line + "\n" for line in lines + FOOTER * ("footer" in noises))


def trials(slug, damage, sizes, count=40):
    """Each noise alone, none, and then several together."""
    rng = Random(f"{slug} {damage}")
    mixes = [[], *([noise] for noise in NOISES)]
    for noises in mixes + [rng.sample(NOISES, rng.randint(2, 4)) for _ in range(count)]:
        text, rows = drawn(slug, rng, sizes(rng))
        victim = rng.randrange(len(rows))
        output = damaged(text, rows, victim, damage, noises, rng)
        spoilt = "\n".join(" ".join(words) for _, words in rows[:victim])
        spoilt += "\n" + "\n".join(DAMAGES[damage](rows[victim][1]) if damage else "x")
        spoilt += "\n" + "\n".join(" ".join(words) for _, words in rows[victim + 1 :])
        if not solvers.check(slug, text, spoilt).accepted:  # a swap may give another right circle
            yield text, output, victim, noises


def different(rng):
    return rng.sample(range(4, 11), 5)


@pytest.mark.parametrize("slug", SLUGS)
def test_a_right_output_is_right_apart_from_its_noise(slug):
    for text, output, _, noises in trials(slug, None, different):
        verdict = solvers.check(slug, text, output)
        assert verdict.accepted == (set(noises) <= {"spaced"})
        assert verdict.accepted or verdict.message.endswith("Apart from that, it is right.")
        assert verdict.case is None
        assert bool(verdict.echo) == bool({"echo", "pasted"} & set(noises))
        assert bool(verdict.strays) == bool({"banner", "footer", "debug", "twice"} & set(noises))
        assert solvers.check(slug, text, verdict.without_strays(output)).accepted


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("slug", SLUGS)
def test_the_case_that_is_blamed_is_the_one_that_was_damaged(slug, damage):
    for text, output, victim, _ in trials(slug, damage, different):
        verdict = solvers.check(slug, text, output)
        marks = [result.right for result in verdict.results]
        if solvers.PROBLEMS[slug].cases:
            assert verdict.case == victim + 1, output
            assert marks[:victim] == [True] * victim
            assert damage == "dies" or marks.count(True) == len(marks) - 1
        else:  # one case, so the blame is on a line of its answer
            assert marks == [False]
            blamed = {at // 5 for at in verdict.results[0].mistake.ours}
            assert blamed <= {victim} or (damage == "dies" and min(blamed) > victim), output


@pytest.mark.parametrize("prompt", PROMPTS)
@pytest.mark.parametrize("slug", SLUGS)
def test_a_prompt_on_the_last_answers_line_changes_no_case(slug, prompt):
    rng = Random(slug + prompt)
    for _ in range(40):
        text, rows = drawn(slug, rng, [rng.randint(1, 12) for _ in range(rng.randint(1, 5))])
        victim = rng.randrange(len(rows))
        damage = rng.choice([None, "swapped"]) if len(rows[victim][1]) > 1 else None
        output = damaged(text, rows, victim, damage, [], rng)
        plain = solvers.check(slug, text, output)
        copy = text * rng.randrange(2) + output.rstrip() + prompt
        verdict = solvers.check(slug, text, copy)
        assert (verdict.accepted, verdict.case) == (False, plain.case), copy
        assert verdict.without_strays(copy) == output, copy
        assert "perhaps a prompt" in verdict.message


@pytest.mark.parametrize("slug", SLUGS)
def test_an_answer_that_joins_the_echo_is_parted_from_it(slug):
    rng = Random(slug)
    for _ in range(40):
        text, _ = drawn(slug, rng, different(rng)[: rng.randint(1, 3)])
        output = solvers.solve(slug, text).output
        copy = text.rstrip() + rng.choice([output, output.rstrip() + PROMPTS[0]])
        verdict = solvers.check(slug, text, copy)
        assert verdict.message.startswith("Your output also holds the input"), copy
        assert (verdict.cases_are_right, verdict.without_strays(copy)) == (True, output), copy


@pytest.mark.parametrize("crash", CRASHES)
@pytest.mark.parametrize("slug", SLUGS)
def test_a_crash_report_is_taken_for_no_answer(slug, crash):
    text, rows = drawn(slug, Random(slug), [10, 4, 5, 6, 4, 5, 8, 1, 7, 5])
    for victim in range(len(rows)):
        for noises in [], ["pasted"], ["echo"]:
            answers = damaged(text, rows, victim, "dies", noises, Random(0))
            verdict = solvers.check(slug, text, answers + crash)
            assert verdict.case == (1 if slug == "ranking" else victim + 1)
            if crash.startswith("Traceback") and len(rows) - victim == 6:  # a line for each row
                assert not victim or "If that line is not your program’s" in verdict.message
                continue
            assert verdict.message.endswith("looks like an answer."), answers
            cleaned = solvers.check(slug, text, verdict.without_strays(answers + crash))
            assert ("ends too soon" if victim else "output is empty") in cleaned.message
            assert len(verdict.strays) == len(crash.strip().splitlines())


@pytest.mark.parametrize("slug", ["books", "circle"])
def test_several_damaged_cases_are_all_blamed(slug):
    rng = Random(slug)
    for _ in range(100):
        text, rows = drawn(slug, rng, different(rng))
        victims = rng.sample(range(5), rng.randint(2, 3))
        lines = [*text.splitlines() * rng.randrange(2)]
        for at, (_, words) in enumerate(rows):
            damage = rng.choice([name for name in DAMAGES if name not in ("dies", "swapped")])
            lines += DAMAGES[damage](words) if at in victims else [" ".join(words)]
        verdict = solvers.check(slug, text, "\n".join(lines + FOOTER * rng.randrange(2)) + "\n")
        assert [one.right for one in verdict.results] == [k not in victims for k in range(5)], lines


@pytest.mark.parametrize("damage", ["blank", "deleted", "short", "given up"])
@pytest.mark.parametrize("slug", ["books", "circle"])
def test_among_cases_of_one_size_no_other_is_blamed(slug, damage):
    for text, output, victim, _ in trials(slug, damage, lambda rng: [7] * 5):
        assert solvers.check(slug, text, output).case in (victim + 1, None), output


@pytest.mark.parametrize("slug", SLUGS)
def test_in_any_jumble_of_lines_a_case_is_right_only_if_a_judge_agrees(slug):
    rng = Random(slug)
    for _ in range(500):
        text, rows = drawn(slug, rng, [rng.randint(1, 4) for _ in range(rng.randint(1, 4))])
        answers = [" ".join(words) for _, words in rows]
        pool = [*answers * 4, *text.splitlines(), "", "", "x y", "\u200b", "1\u20282", "0\t1"]
        lines = text.splitlines() * rng.randrange(2) + rng.choices(pool, k=rng.randint(1, 7))
        output = rng.choice("\n\n\n ").join(lines)
        verdict = solvers.check(slug, text, output)
        assert verdict.accepted or verdict.message != "It is right.", output
        if verdict.cases_are_right:
            assert solvers.check(slug, text, verdict.without_strays(output)).accepted, output


@pytest.mark.slow
@pytest.mark.parametrize("damage", ["blank", "deleted", "dies", "swapped", "labelled"])
@pytest.mark.parametrize("noises", [[], ["echo", "banner", "footer"]])
def test_the_damaged_case_is_found_among_ten_thousand(damage, noises):
    rng = Random(0)
    books = [[[rng.randint(1, 99)] for _ in range(rng.randint(4, 7))] for _ in range(10_000)]
    text = drafts.to_text(solvers.PROBLEMS["books"], books)
    solved = solvers.solve("books", text).solved
    rows = [("".join(one.case.write()).splitlines(), one.answer.lines()[0]) for one in solved]
    rows[0][0].insert(0, "10000")
    verdict = solvers.check("books", text, damaged(text, rows, 6000, damage, noises, rng))
    assert verdict.case == 6001


def test_the_alignment_finds_every_cheapest_pairing():
    rng = Random(0)
    for _ in range(500):
        rows, lines = rng.randint(1, 4), rng.randint(1, 5)
        is_blank = [rng.random() < 0.2 for _ in range(lines)]
        costs = [[rng.choice([0, 15, 20]) for _ in range(lines)] for _ in range(rows)]
        by_cost = {}
        for size in range(min(rows, lines) + 1):
            for chosen in combinations(range(rows), size):
                for taken in combinations(range(lines), size):
                    pairs = dict(zip(chosen, taken, strict=True))
                    total = sum(costs[row][line] for row, line in pairs.items())
                    total += sum(10 for i in range(lines) if i not in taken and not is_blank[i])
                    unpaired = [row for row in range(rows) if row not in pairs]
                    total += sum(22 if row < max(chosen, default=0) else 21 for row in unpaired)
                    by_cost.setdefault(total, []).append(pairs)
        expected = [{pairs.get(row) for pairs in by_cost[min(by_cost)]} for row in range(rows)]
        found = alignment.align(rows, is_blank, lambda j, i, costs=costs: costs[j][i], slack=5)
        assert list(map(set, found)) == expected
