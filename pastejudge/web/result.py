"""A paste with its answer, verdict and link. Pages, downloads and API replies are made from it."""

from __future__ import annotations

import sys
from dataclasses import dataclass, replace
from typing import Any

from flask import url_for
from werkzeug.exceptions import NotFound

import solvers
from pastejudge import links
from pastejudge.links import Paste
from pastejudge.web.addresses import Source, case_path
from pastejudge.web.resources import LARGE, estimate_work, resources, take_slot_if_large
from solvers.judging.explaining import PieceKind
from solvers.judging.verdict import Verdict, judge, reject
from solvers.problem import AnyProblem
from solvers.solution import Solution, write
from solvers.wording import plural


@dataclass(frozen=True)
class Result:
    paste: Paste
    solution: Solution
    verdict: Verdict | None
    """The verdict on the user's output, or None if the paste has no output."""
    link: str | None = None
    site_notes: tuple[str, ...] = ()
    """The site's own notes. The solution and the verdict have the other notes."""
    whole: Result | None = None
    """If this result is one case of a larger input, the result of that input."""

    @classmethod
    def of(cls, problem: AnyProblem, paste: Paste) -> Result:
        """Solve the paste's input, and judge its output. Raise InputError for a bad input."""

        def before_solving(sizes: list[int]) -> None:
            take_slot_if_large(estimate_work(paste.input, sizes))

        return cls.judged(paste, solvers.solve_text(problem, paste.input, before_solving))

    @classmethod
    def judged(cls, paste: Paste, solution: Solution) -> Result:
        """Make the result for a solved input, with a verdict if the paste has an output."""
        if paste.output is None:
            return cls(paste, solution, None)
        verdict = judge(solution, paste.output)
        if verdict.accepted or not _is_input_pasted_twice(paste):
            return cls(paste, solution, verdict)
        note = "Your output is the same text as the input. Did you paste the input by mistake?"
        return cls(paste, solution, verdict, site_notes=(note,))

    @classmethod
    def at(cls, problem: AnyProblem, token: str, case: int | None = None) -> Result:
        """Return the result that a link opens, or the result of one of its cases."""
        whole = resources().cache.get(
            (problem.slug, token), lambda: cls.of(problem, open_link(token)), cls.estimate_bytes
        )
        whole = replace(whole, link=link_to(problem, token))
        if case is None:
            return whole
        return replace(whole._only_case(case), link=link_to(problem, token, case), whole=whole)

    def _only_case(self, case: int) -> Result:
        """Return the result of one case as an input of its own, with its part of the output."""
        problem = self.solution.problem
        count = len(self.solution.solved)
        if not 1 <= case <= count:
            raise NotFound(f"There is no case {case}. This input has {plural(count, 'case')}.")
        take_slot_if_large(len(self.paste.input))
        text = "".join(write(problem, 1, [self.solution.solved[case - 1].case]))
        solution = Result.of(problem, Paste(text)).solution
        solution = replace(solution, solved=[solution.solved[0]._replace(number=case)])
        if not self.paste.output or not self.verdict or count == 1:
            return Result.judged(Paste(text, self.paste.output), solution)

        case_result = self.verdict.results[case - 1]
        if not case_result.is_judged:
            note = "We cannot tell which line is for this case, so we show only our answer."
            return Result(Paste(text), solution, None, site_notes=(note,))
        output = case_result.text + "\n"
        if case_result.right:
            return Result(Paste(text, output), solution, judge(solution, output))
        # We do not judge a wrong case again. Only the whole output shows that a line is missing,
        # and which bug fits every case.
        verdict = reject(solution, [case_result._replace(line=None)])
        verdict = replace(verdict, likely_cause=self.verdict.likely_cause)
        return Result(Paste(text, output), solution, verdict)

    def with_only_value_lines(self) -> Result:
        """Judge only the output's `value_lines`. If it has none, return this result unchanged."""
        output = value_lines(self.verdict) if self.verdict else None
        if not output:
            return self
        return Result.of(self.solution.problem, Paste(self.paste.input, output))

    def with_link(self) -> Result:
        """Return this result with a link, or with a note that says why it has no link."""
        problem = self.solution.problem
        store = resources().store
        shared = self._without_ignored_text()
        prefix = link_to(problem, "")
        link = links.make(shared.paste, prefix, store)
        if link:
            # The browser opens the link next, and then the input need not be solved again.
            token = link.removeprefix(prefix)
            resources().cache.put((problem.slug, token), shared, shared.estimate_bytes())
            return replace(self, link=link)
        reason = "the site’s storage is not working" if store else "this site stores no texts"
        note = f"This result has no link. Your text is too long to fit in a link, and {reason}."
        return replace(self, site_notes=(*self.site_notes, note))

    def _without_ignored_text(self) -> Result:
        """Return this result with the input as we read it, and with no notes on what we ignored."""
        if not self.solution.cleanup_notes:
            return self
        paste = Paste(self.solution.write_input(), self.paste.output)
        solution = self.solution.with_cleanup_notes(())
        return replace(self, paste=paste, solution=solution)

    @property
    def work(self) -> int:
        return estimate_work(self.paste.input, [solved.case.n for solved in self.solution.solved])

    def estimate_bytes(self) -> int:
        """Estimate the memory that this result holds, for the cache. The estimate errs high."""
        texts = sum(map(sys.getsizeof, self.paste))
        # A number takes at least two characters in a text, and eight bytes once it is parsed.
        numbers = 4 * (len(self.paste.input) + len(self.paste.output or ""))
        # An item of an answer takes up to 400 bytes, and a case takes as much as three items.
        answers = 400 * sum(3 + solved.case.n for solved in self.solution.solved)
        return texts + numbers + answers

    @property
    def notes(self) -> list[str]:
        """All notes on the input, on the output and from the site."""
        on_output = self.verdict.output_notes if self.verdict else ()
        return [*self.solution.notes, *on_output, *self.site_notes]

    def to_json(self, with_answer: bool = True) -> dict[str, Any]:
        fields: dict[str, Any] = {"output": self.solution.output} if with_answer else {}
        if self.verdict:
            fields["verdict"] = "accepted" if self.verdict.accepted else "wrong_answer"
            fields |= {"message": self.verdict.message, "case": self.verdict.case}
        return fields | {"notes": self.notes, "doubts": self.solution.doubts, "link": self.link}


def _is_input_pasted_twice(paste: Paste) -> bool:
    if paste.output is None or len(paste.input) >= LARGE:
        return False
    return paste.output.split() == paste.input.split()


def value_lines(verdict: Verdict) -> str | None:
    """Return the lines of an output that hold only numbers or the answer's names.

    The user can ask us to judge those lines alone. Return None if that would show nothing new:
    if the output is already judged, or if it has no other text.
    """
    if not (verdict.not_judged and verdict.extra_text):
        return None
    lines = [piece.text + "\n" for piece in verdict.pieces if piece.kind == PieceKind.VALUES]
    return "".join(lines) or None


def open_link(token: str) -> Paste:
    return links.open_token(token, resources().store, take_slot_if_large)


def paste_at(problem: AnyProblem, source: Source) -> Paste:
    """Return the texts of a link. A whole input is not solved, so it may have an error."""
    if source.case is None:
        return open_link(source.token)
    return Result.at(problem, source.token, source.case).paste


def link_to(problem: AnyProblem, token: str, case: int | None = None) -> str:
    link = url_for("link.result", problem=problem, token=token, _external=True)
    return link + case_path(case) if case else link
