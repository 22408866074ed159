"""Generated inputs, respelt in the ordinary ways. With a typo as well, none gets a wrong answer."""

from random import Random

import pytest

import solvers
from tests.support import THREE_PROBLEMS

WIDE = {ord("0") + digit: 0xFF10 + digit for digit in range(10)}
WORDS = ["zero", "one", "two", "three", "four", "five", "six"]


def each_line(form):
    return lambda text: "".join(
        form.format(line, number) + "\n" for number, line in enumerate(text.splitlines(), 1)
    )


def cells(separator, cell="{}", side=""):
    return lambda text: "".join(
        side + separator.join(map(cell.format, line.split())) + side + "\n"
        for line in text.splitlines()
    )


def count_as(form):
    return lambda text: form(text.split()[0]) + text[text.index("\n") :]


INSIDES = {
    "clean": str,
    "CRLF and blank lines": each_line(" {0} \r\n\r"),
    "tabs": cells("\t"),
    "no-break spaces": cells("\xa0"),
    "commas": cells(","),
    "commas and spaces": cells(", "),
    "semicolons, padded": cells(";", side=";;"),
    "quoted cells": cells(",", '"{}"'),
    "full-width digits": count_as(lambda count: count.translate(WIDE)),
    "count in words": count_as(lambda count: WORDS[int(count)].title()),
    "T=": count_as("T={}".format),
    "flat": lambda text: " ".join(text.split()) + "\n",
    "quote marks": each_line("> {0}"),
    "line numbers": each_line("{1:3}\t{0}"),
    "line numbers with dots": each_line("{1}. {0}"),
    "line numbers, quoted": each_line("> {1} | {0}"),
}
OUTSIDES = [
    "{i}",
    "{i}\x1a",
    "Final round\nSpring contest\n{i}",
    "Sample Input 1\n{i}Sample Output 1\n{o}Sample Input 2\n1\n1\n",
    "Input:\n{i}Output: {o}",
    "## Example 2\n```text\n{i}```\n```\n{o}```\n",
    "输入 #2复制\n{i}输出 #2复制\n{o}",
    "Пример ввода\n{i}Пример вывода\n{o}",
    "{i}\n{o}",
    "Hello,\n{i}why is this wrong?\n",
]


def random_input(slug, rng):
    cases = rng.randint(1, 3) if solvers.PROBLEMS[slug].cases else 1
    return solvers.generate(slug, "random", rng.randint(2, 6), cases, rng.randrange(10**6))


def inputs_in(slug, paste, may_ask):
    """Return the input that the paste is read as, or the inputs that a question offers."""
    try:
        return [solvers.solve(slug, paste).write_input()]
    except solvers.InputError as error:
        if not may_ask:
            raise
        return [reading.solution.write_input() for reading in error.readings]


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
@pytest.mark.parametrize("inside", INSIDES)
def test_an_ordinary_respelling_is_read_as_the_same_input(slug, inside):
    rng = Random(slug + inside)
    for outside in OUTSIDES * 3:
        text = random_input(slug, rng)
        answer = solvers.solve(slug, text).output
        if inside.startswith("line numbers") and outside == "{i}\n{o}":
            continue  # The answer's first values would be line numbers that do not count up.
        paste = outside.format(i=INSIDES[inside](text), o=answer)
        is_bare_and_short = outside == "{i}\n{o}" and len(answer.split()) < 10
        assert text in inputs_in(slug, paste, may_ask=is_bare_and_short), paste


def with_typo(text, rng):
    """Remove or add one value or one line."""
    lines = [line.split() for line in text.splitlines()]
    words = rng.choice([line for line in lines if len(line) > 1])
    match rng.randrange(4):
        case 0:
            del words[rng.randrange(len(words))]
        case 1:
            words.insert(rng.randint(0, len(words)), str(rng.randint(1, 3)))
        case 2:
            lines.remove(words)
        case 3:
            lines.insert(lines.index(words), words)
    return "".join(" ".join(line) + "\n" for line in lines)


def is_input(slug, text):
    """Return whether the text is a clean input. A typo can make one by chance."""
    try:
        return not solvers.solve(slug, text).cleanup_notes
    except solvers.InputError:
        return False


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
def test_a_typo_never_gets_another_answer(slug):
    rng = Random(slug)
    refused = 0
    for _ in range(400):
        text = random_input(slug, rng)
        if max(len(line.split()) for line in text.splitlines()) < 2:
            continue
        answer = solvers.solve(slug, text).output
        mistyped = with_typo(text, rng)
        if is_input(slug, mistyped) or is_input(slug, mistyped + answer):
            continue
        inside = INSIDES[rng.choice([name for name in INSIDES if name != "flat"])]
        paste = rng.choice(OUTSIDES).format(i=inside(mistyped), o=answer)
        try:
            assert solvers.solve(slug, paste).output == answer, paste
        except solvers.InputError:
            refused += 1
    assert refused > 300
