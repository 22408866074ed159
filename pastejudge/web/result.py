"""A paste with its answer, verdict and link: what every page, download and API reply is made of."""

from __future__ import annotations

import sys
from dataclasses import dataclass, replace
from typing import Any

from flask import url_for
from werkzeug.exceptions import NotFound

import solvers
from pastejudge import links
from pastejudge.links import Paste
from pastejudge.web.addresses import case_step
from pastejudge.web.resources import reserve, resources, work_of
from pastejudge.web.verdict_cards import remarks_on, verdict_on_case
from solvers.judging.verdict import Verdict, judge
from solvers.problem import AnyProblem
from solvers.solution import Solution, write
from solvers.wording import plural


@dataclass(frozen=True)
class Result:
    paste: Paste
    solution: Solution
    verdict: Verdict | None
    link: str | None = None
    remarks: tuple[str, ...] = ()
    """The site's own notes, beside those on the input and the output."""
    whole: Paste | None = None
    """For one case on its own, the paste that it was taken from."""

    @classmethod
    def of(cls, problem: AnyProblem, paste: Paste, first_case: int = 1) -> Result:
        def admit(sizes: list[int]) -> None:
            reserve(work_of(paste.input, sizes))

        solution = solvers.solve_text(problem, paste.input, admit)
        if first_case > 1:
            solution = replace(solution, solved=[solution.solved[0]._replace(number=first_case)])
        return cls.judged(paste, solution)

    @classmethod
    def judged(cls, paste: Paste, solution: Solution) -> Result:
        """Make the result for a solved input, with a verdict if the paste has an output."""
        if paste.output is None:
            return cls(paste, solution, None)
        verdict = judge(solution, paste.output)
        return cls(paste, solution, verdict, remarks=remarks_on(paste, verdict))

    @classmethod
    def at(cls, problem: AnyProblem, token: str, case: int | None = None) -> Result:
        """What a link opens. `case` narrows it to that one case, as an input of its own."""
        whole = resources().cache.get(
            (problem.slug, token), lambda: cls.of(problem, open_link(token)), cls.bytes_held
        )
        if case is None:
            return replace(whole, link=link_to(problem, token))
        link = link_to(problem, token, case)
        return replace(whole.narrowed(case), link=link, whole=whole.paste)

    def narrowed(self, case: int) -> Result:
        problem, solved, output = self.solution.problem, self.solution.solved, self.paste.output
        if not 1 <= case <= len(solved):
            raise NotFound(
                f"There is no case {case}: this input has {plural(len(solved), 'case')}."
            )
        reserve(len(self.paste.input))
        text = "".join(write(problem, 1, [solved[case - 1].case]))
        if not output or not self.verdict or len(solved) == 1:
            return Result.of(problem, Paste(text, output), case)
        alone = Result.of(problem, Paste(text), case).solution
        one = verdict_on_case(self.verdict, case, alone)
        return Result(Paste(text, one.output), alone, one.verdict, remarks=one.remarks)

    def linked(self) -> Result:
        """With its link, whose first view then finds it in the cache."""
        problem, shared = self.solution.problem, self._as_read()
        prefix = link_to(problem, "")
        if link := links.make(shared.paste, prefix, resources().store):
            resources().cache.put(
                (problem.slug, link.removeprefix(prefix)), shared, shared.bytes_held()
            )
            return replace(self, link=link)
        why = (
            "The site’s storage is not working"
            if resources().store
            else "This site stores no texts"
        )
        remark = f"This result has no link to share. {why}, and your text is too long for a link."
        return replace(self, remarks=(*self.remarks, remark))

    def _as_read(self) -> Result:
        """With the input as we read it, and so with nothing that we ignored."""
        cleanup_notes, verdict = self.solution.cleanup_notes, self.verdict
        if not cleanup_notes:
            return self
        if verdict:
            verdict = replace(
                verdict, notes=tuple(n for n in verdict.notes if n not in cleanup_notes)
            )
        paste = Paste(self.solution.write_input(), self.paste.output)
        return replace(
            self, paste=paste, solution=self.solution.with_cleanup_notes(()), verdict=verdict
        )

    @property
    def work(self) -> int:
        return work_of(self.paste.input, [one.case.n for one in self.solution.solved])

    def bytes_held(self) -> int:
        """An estimate from above: the texts, eight bytes for each number, and the answers."""
        items = sum(3 + one.case.n for one in self.solution.solved)
        texts = sum(map(sys.getsizeof, self.paste)) + 4 * len(self.paste.output or "")
        return texts + 4 * len(self.paste.input) + 400 * items

    @property
    def notes(self) -> list[str]:
        on_output = self.verdict.notes if self.verdict else ()
        return list(dict.fromkeys([*self.solution.notes, *on_output, *self.remarks]))

    def to_json(self, answer: bool = True) -> dict[str, Any]:
        fields: dict[str, Any] = {"output": self.solution.output} if answer else {}
        if self.verdict:
            fields["verdict"] = "accepted" if self.verdict.accepted else "wrong_answer"
            fields |= {"message": self.verdict.message, "case": self.verdict.case}
        return fields | {"notes": self.notes, "doubts": self.solution.doubts, "link": self.link}


def open_link(token: str) -> Paste:
    return links.open_token(token, resources().store, reserve)


def paste_at(problem: AnyProblem, source: str) -> Paste:
    """The texts of `TOKEN`, or of `TOKEN/CASE`."""
    token, _, case = source.partition("/")
    return Result.at(problem, token, int(case[:9])).paste if case.isdecimal() else open_link(token)


def link_to(problem: AnyProblem, token: str, case: int | None = None) -> str:
    whole = url_for("link.result", problem=problem, token=token, _external=True)
    return whole + case_step(case) if case else whole
