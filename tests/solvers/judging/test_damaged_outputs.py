"""Outputs that are damaged in known ways: the damaged case is named, and no other."""

from itertools import product
from random import Random

import pytest

import solvers
from solvers.generating import drafts
from tests.support import THREE_PROBLEMS

DAMAGES = {
    "blank": lambda words: [""],
    "deleted": lambda words: [],
    "dies": lambda words: [],  # and the lines after it go too
    "swapped": lambda words: [" ".join([*words[:-2], words[-1], words[-2]])],
    "short": lambda words: [" ".join(words[:-1])],
    "long": lambda words: [" ".join([*words, words[1]])],
    "misspelt": lambda words: [
        " ".join([*words[:-1], "0" + words[-1] if words[-1].isdigit() else "0"])
    ],
    "with commas": lambda words: [",".join(words)],
    "given up": lambda words: ["-1"],
}
NOISES = ["echo", "pasted", "banner", "footer", "debug", "twice", "spaced", "labels"]
LOSES_A_LINE = ["blank", "deleted", "dies", "with commas", "given up"]
PROMPTS = [" li@pc:~/oj$ ", "%\nli@mac oj % ", " PS C:\\oj>"]
GLUED_PROMPTS = ["li@pc:~/oj$ ", "PS C:\\oj>", "请按任意键继续. . ."]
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


def random_run(slug, rng, sizes):
    """Return a random input, and its rows: (input lines read just before, words printed)."""
    problem = solvers.PROBLEMS[slug]
    chosen = [problem.families["random"].draft(rng, n) for n in sizes[: problem.max_cases]]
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
    """Print the rows with the damage done to the row `victim`, and with other text around them."""
    lines = []
    if "banner" in noises:
        lines.append("[Running] a")
    if "pasted" in noises:
        lines += text.splitlines()
    noisy_row = rng.randrange(len(rows))
    for at, (read, words) in enumerate(rows):
        if "echo" in noises and "pasted" not in noises:
            lines += read
        if "debug" in noises and (at == noisy_row or rng.random() < 0.3):
            lines.append(rng.choice(["debug", "99", "n = 4", "sum: 12 40 7 19 33"]))
        if "number" in noises and at == noisy_row:
            lines.append("99")
        if at == victim and damage == "dies":
            break
        if at == victim and damage:
            printed = DAMAGES[damage](words)
        elif "labels" in noises:
            printed = [f"Case #{at + 1}: {' '.join(words)}"]
        else:
            printed = [" ".join(words)]
        lines += printed
        if "twice" in noises and at == noisy_row:
            lines += printed
        if "spaced" in noises:
            lines.append("")
    if "footer" in noises:
        lines += FOOTER
    return "".join(line + "\n" for line in lines)


def trials(slug, damage, sizes, kinds=NOISES):
    """Yield damaged outputs: with no noise, with each noise alone, and with several together."""
    rng = Random(f"{slug} {damage}")
    mixes = [[], *([noise] for noise in kinds)]
    for noises in mixes + [rng.sample(kinds, rng.randint(2, 3)) for _ in range(40)]:
        text, rows = random_run(slug, rng, sizes(rng))
        victim = rng.randrange(len(rows))
        output = damaged(text, rows, victim, damage, noises, rng)
        without_noise = damaged(text, rows, victim, damage, [], Random(0))
        # A swap may give another right circle.
        is_still_right = damage and solvers.check(slug, text, without_noise).accepted
        if not is_still_right:
            yield text, output, victim, noises


def different_sizes(rng):
    return rng.sample(range(4, 11), 5)


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
def test_a_right_output_is_right_apart_from_its_noise(slug):
    # In a case of several rows, a row that is printed twice may stand for a missing one.
    kinds = [noise for noise in NOISES if (slug, noise) != ("ranking", "twice")]
    for text, output, _, noises in trials(slug, None, different_sizes, kinds):
        verdict = solvers.check(slug, text, output)
        assert verdict.accepted == (set(noises) <= {"spaced"})
        assert verdict.cases_are_right, output
        assert bool(verdict.extra_text) != verdict.accepted
        has_echo = any(piece.kind == "input" for piece in verdict.pieces)
        assert has_echo == bool({"echo", "pasted"} & set(noises))
        assert verdict.accepted or solvers.check(slug, text, values_in(verdict)).accepted


def values_in(verdict):
    """Return the output without its extra text."""
    return "".join(piece.text.strip() + "\n" for piece in verdict.pieces if piece.kind == "values")


def rightness_of(verdict):
    return [result.right for result in verdict.results]


def assert_no_false_result(verdict, wrong):
    """Assert that each case is judged rightly, or not at all. `wrong` has the wrong indexes."""
    assert all(right in (k not in wrong, None) for k, right in enumerate(rightness_of(verdict)))


@pytest.mark.parametrize(
    "sizes", [different_sizes, lambda rng: [7] * 5], ids=["different", "equal"]
)
@pytest.mark.parametrize("slug", ["books", "circle"])
def test_among_values_alone_the_damaged_case_is_named_and_no_other(slug, sizes):
    named = []
    for damage in DAMAGES:
        # Beside a lost line, a debug number or a repeated line looks like that case's answer.
        kinds = ["spaced"] * 3 if damage in LOSES_A_LINE else ["twice", "spaced", "number"]
        for text, output, victim, _ in trials(slug, damage, sizes, kinds):
            verdict = solvers.check(slug, text, output)
            assert_no_false_result(verdict, range(victim, 5) if damage == "dies" else [victim])
            named.append(verdict.case == victim + 1 and None not in rightness_of(verdict))
    assert sum(named) >= 0.95 * len(named) > 300


@pytest.mark.parametrize(
    "sizes", [different_sizes, lambda rng: [7] * 5], ids=["different", "equal"]
)
@pytest.mark.parametrize("slug", ["books", "circle"])
def test_among_other_text_no_right_case_is_blamed(slug, sizes):
    for damage in DAMAGES:
        for text, output, victim, _ in trials(slug, damage, sizes):
            verdict = solvers.check(slug, text, output)
            wrong = range(victim, 5) if damage == "dies" else [victim]
            assert verdict.case is None or verdict.case - 1 in wrong, output


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
def test_among_other_text_values_in_the_wrong_order_are_named(slug):
    noises = [noise for noise in NOISES if noise != "twice"]
    for text, output, victim, _ in trials(slug, "swapped", different_sizes, noises):
        assert solvers.check(slug, text, output).case == (1 if slug == "ranking" else victim + 1)


@pytest.mark.parametrize("damage", DAMAGES)
def test_in_a_case_of_many_rows_the_damaged_row_is_named(damage):
    for text, output, victim, _ in trials("ranking", damage, different_sizes, ["spaced"] * 3):
        verdict = solvers.check("ranking", text, output)
        assert verdict.case == 1, output
        blamed = {at // 5 for at in verdict.results[0].mistake.ours}
        if damage == "dies":  # any of the missing rows, or the output as a whole
            assert min(blamed, default=victim) >= victim, output
        else:  # a line with a value too many lacks nothing of ours
            assert blamed == {victim} or (damage == "long" and not blamed), output


@pytest.mark.parametrize(
    ("slug", "prompt"),
    [*product(THREE_PROBLEMS, PROMPTS), *product(["books", "circle"], GLUED_PROMPTS)],
)
def test_a_prompt_on_the_last_answers_line_changes_no_case(slug, prompt):
    rng = Random(slug + prompt)
    for _ in range(40):
        text, rows = random_run(slug, rng, rng.sample(range(1, 13), rng.randint(1, 5)))
        victim = rng.randrange(len(rows))
        damage = rng.choice([None, "swapped"]) if len(rows[victim][1]) > 1 else None
        output = damaged(text, rows, victim, damage, [], rng)
        plain = solvers.check(slug, text, output)
        copy = text * rng.randrange(2) + output.rstrip() + prompt
        verdict = solvers.check(slug, text, copy)
        assert verdict.case == plain.case, copy
        assert values_in(verdict) == output, copy


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
def test_an_answer_that_joins_the_echo_blames_no_case(slug):
    rng = Random(slug)
    for _ in range(40):
        text, _ = random_run(slug, rng, different_sizes(rng)[: rng.randint(1, 3)])
        copy = text.rstrip() + solvers.solve(slug, text).output
        assert solvers.check(slug, text, copy).case is None, copy


@pytest.mark.parametrize("crash", CRASHES)
@pytest.mark.parametrize("slug", THREE_PROBLEMS)
def test_after_a_crash_the_lines_of_values_name_the_first_missing_case(slug, crash):
    text, rows = random_run(slug, Random(slug), [10, 4, 5, 6, 4, 5, 8, 1, 7, 5])
    for victim in range(len(rows)):
        for noises in [], ["pasted"]:
            answers = damaged(text, rows, victim, "dies", noises, Random(0))
            verdict = solvers.check(slug, text, answers + crash)
            assert verdict.not_judged
            cleaned = solvers.check(slug, text, values_in(verdict))
            assert cleaned.case == (1 if slug == "ranking" else victim + 1)


@pytest.mark.parametrize("slug", ["books", "circle"])
def test_of_several_damaged_cases_the_first_is_named(slug):
    rng = Random(slug)
    for _ in range(100):
        text, rows = random_run(slug, rng, different_sizes(rng))
        victims = rng.sample(range(5), rng.randint(2, 3))
        lines = []
        for at, (_, words) in enumerate(rows):
            damage = rng.choice([name for name in DAMAGES if name not in ("dies", "swapped")])
            lines += DAMAGES[damage](words) if at in victims else [" ".join(words)]
        verdict = solvers.check(slug, text, "\n".join(lines) + "\n")
        assert_no_false_result(verdict, victims)
        assert verdict.case == min(victims) + 1, lines


@pytest.mark.slow
@pytest.mark.parametrize(
    ("damage", "noises"),
    [
        *((damage, []) for damage in ["blank", "deleted", "dies", "swapped", "misspelt"]),
        ("swapped", ["echo", "banner", "footer"]),
    ],
)
def test_the_damaged_case_is_found_among_ten_thousand(damage, noises):
    rng = Random(0)
    books = [[[rng.randint(1, 99)] for _ in range(rng.randint(4, 7))] for _ in range(10_000)]
    text = drafts.to_text(solvers.PROBLEMS["books"], books)
    solved = solvers.solve("books", text).solved
    rows = [("".join(one.case.write()).splitlines(), one.answer.lines()[0]) for one in solved]
    rows[0][0].insert(0, "10000")
    verdict = solvers.check("books", text, damaged(text, rows, 6000, damage, noises, rng))
    assert verdict.case == 6001
