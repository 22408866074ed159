"""What holds for any input, however it is written or damaged. Hypothesis finds the examples."""

import textwrap
from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import solvers
from tests.support import INDEX, SHEETS, THREE_PROBLEMS, paste, sheet

WIDE = {ord("0") + digit: 0xFF10 + digit for digit in range(10)}


@st.composite
def inputs(draw):
    problem = solvers.PROBLEMS[draw(st.sampled_from(THREE_PROBLEMS))]
    family = draw(st.sampled_from(problem.sized_families))
    cases = draw(st.integers(1, 4 if problem.cases else 1))
    return problem, solvers.generate(
        problem.slug, family, draw(st.integers(1, 6)), cases, draw(st.integers())
    )


@settings(max_examples=150)
@given(
    inputs(), st.randoms(use_true_random=True), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])
)
def test_a_harmless_respelling_gives_the_same_answer(drawn, rng, encoding):
    problem, text = drawn
    spellings = [
        str,
        "+{}".format,
        "000{}".format,
        "\u200b{}\u2060".format,
        lambda n: n.translate(WIDE),
    ]
    end = rng.choice(["\n", "\r\n", "\r"])
    lines = []
    for words in map(str.split, text.splitlines()):
        names = 4 if problem.slug == "ranking" and len(words) > 1 else 0
        words[names:] = [rng.choice(spellings)(number) for number in words[names:]]
        space = rng.choice([" ", "  ", "\t", "\xa0", "\u3000", "\u2003 "])
        lines += [
            rng.choice(["", " "]) + space.join(words) + rng.choice(["", space]),
            *[""] * rng.randrange(2),
        ]
    respelt = end.join(lines) + rng.choice(["", end, end + "\x1a"])
    assert (
        solvers.solve(problem.slug, respelt.encode(encoding)).output
        == solvers.solve(problem.slug, text).output
    )


@settings(max_examples=150)
@given(inputs(), st.sampled_from([1, 30, 40, 80, 10_000]), st.booleans())
@pytest.mark.slow
def test_a_flattened_input_is_answered_and_a_wrapped_one_is_offered(drawn, width, flatten):
    problem, text = drawn
    lines = [text] if flatten else text.splitlines()
    options = {"break_long_words": False, "break_on_hyphens": False}
    wrapped = "".join(textwrap.fill(line, width, **options) + "\n" for line in lines)
    if wrapped == text or wrapped.count("\n") == 1:
        assert solvers.solve(problem.slug, wrapped).write_input() == text
        return
    rest = wrapped.splitlines()[0].split()[1:]
    assume(not rest or any(map(str.isdecimal, rest)))  # `4 Ann Bob` alone on a line is a title.
    assume("Input" not in text)  # That name alone on a line is a label.
    with pytest.raises(solvers.InputError) as error:
        solvers.solve(problem.slug, wrapped)
    assert text in [one.solution.write_input() for one in error.value.readings]


@settings(max_examples=400)
@given(inputs(), st.randoms(use_true_random=True), st.booleans())
@pytest.mark.slow
def test_one_value_too_few_or_too_many_is_refused_at_its_line(drawn, rng, add):
    problem, text = drawn
    lines = [line.split() for line in text.splitlines()]
    several = [number for number, words in enumerate(lines, 1) if len(words) > 1]
    assume(several)
    number = rng.choice(several)
    words = lines[number - 1]
    if add:
        words.insert(rng.randint(0, len(words)), str(rng.randint(1, 3)))
    else:
        del words[rng.randrange(len(words))]
    with pytest.raises(solvers.InputError) as error:
        solvers.solve(problem.slug, "\n".join(map(" ".join, lines)))
    assert error.value.line == number


@st.composite
def damaged_pastes(draw):
    samples = [paste(row["file"]) for row in INDEX] + [
        sheet(row["file"]).encode() for row in SHEETS
    ]
    data = bytearray(draw(st.sampled_from(samples)))
    junk = st.binary(max_size=3) | st.sampled_from(
        [b"\n", b" ", b"\t", b",", b"0", b"-", b"one", b"...", b"Output\n", b"```"]
    )
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        data[at : at + draw(st.sampled_from([0, 1, 3, 500]))] = draw(junk)
    return bytes(data)


@pytest.mark.slow
@settings(max_examples=1000)
@given(st.binary() | st.text().map(str.encode) | damaged_pastes())
def test_no_bytes_crash_solve_as_an_input_or_check_as_an_output(data):
    for slug, problem in solvers.PROBLEMS.items():
        with suppress(solvers.InputError):
            assert solvers.check(slug, data, solvers.solve(slug, data).output).accepted
        assert solvers.check(slug, problem.sample, data).message
