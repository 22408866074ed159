"""Generate the input that a request's query asks for, such as `?family=ties&size=5`."""

from itertools import accumulate

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge, UnprocessableEntity

from pastejudge import built
from pastejudge.web.resources import PAGE_TEXT_BYTES, take_slot_if_large
from solvers.generating import drafts
from solvers.problem import AnyProblem
from solvers.wording import quote


def can_send_largest(problem: AnyProblem) -> bool:
    """Return whether the problem's largest test fits in the form, so that the form may offer it."""

    def fits() -> bool:
        cases = drafts.from_seed(problem, "largest")
        sizes_so_far = accumulate(map(len, drafts.write_input(problem, cases)))
        return all(size <= PAGE_TEXT_BYTES for size in sizes_so_far)

    return built.cached(f"{problem.slug}-largest-fits", fits)


def generate_input(problem: AnyProblem, max_bytes: int, use_family_size: bool = False) -> str:
    """Generate the query's input. If it is too large, raise an error that gives the command.

    With `use_family_size`, the default size is large enough for the family to catch its mistake.
    """
    family = request.args.get("family") or "random"
    defaults = drafts.DEFAULTS.copy()
    if use_family_size and family in problem.families:
        defaults["size"] = problem.families[family].size
    defaults["size"] = problem.size.clamp(defaults["size"])
    numbers = {name: _number_in_query(name, value) for name, value in defaults.items()}
    pieces = []
    length = 0
    cases = drafts.from_seed(problem, family, **numbers)
    for piece in drafts.write_input(problem, cases):
        pieces.append(piece)
        length += len(piece)
        take_slot_if_large(length)
        if length > max_bytes:
            # The largest test has its own size and number of cases.
            names = list(numbers) if family in problem.sized_families else ["seed"]
            flags = "".join(f" --{name} {numbers[name]}" for name in names)
            raise RequestEntityTooLarge(
                "This test is too large for the site to send. To make it on your computer, "
                "install pastejudge and run "
                f"`pastejudge generate {problem.slug} --family {family}{flags}`"
            )
    return "".join(pieces)


def _number_in_query(name: str, default: int) -> int:
    value = request.args.get(name) or default
    try:
        return int(value)
    except ValueError:
        raise UnprocessableEntity(
            f"The value of `{name}` should be a whole number. It is {quote(str(value))}."
        ) from None
