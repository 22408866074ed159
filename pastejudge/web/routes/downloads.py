"""The files that a link offers, such as LINK/output.txt."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from flask import Blueprint, json, redirect, request
from werkzeug import Response
from werkzeug.exceptions import NotFound

from pastejudge import links
from pastejudge.spreadsheet import csv_text
from pastejudge.store import DOWNLOADS, Bucket, StoreError
from pastejudge.web.addresses import Source, below_link
from pastejudge.web.render_form import FIELD_FILES
from pastejudge.web.resources import MAX_RESPONSE, resources, take_slot_if_large
from pastejudge.web.result import Result, paste_at
from solvers.problem import AnyProblem

blueprint = Blueprint("downloads", __name__)


def _rows(result: Result) -> Iterator[Sequence[object]]:
    """Yield the rows of table.csv. A problem without cases has no column for the case."""
    problem = result.solution.problem
    first_column = 0 if problem.cases else 1
    yield ["case", *problem.columns][first_column:]
    for number, _, answer in result.solution.solved:
        yield from ([number, *row][first_column:] for row in answer.table())


_TEXT = "text/plain; charset=utf-8"
_RESULT_FILES: dict[str, tuple[str, Callable[[Result], str]]] = {
    "output.txt": (_TEXT, lambda result: result.solution.output),
    "input.txt": (_TEXT, lambda result: result.solution.write_input()),
    "result.json": ("application/json", lambda result: json.dumps(result.to_json()) + "\n"),
    # Without the byte-order mark, Excel would not read it as UTF-8.
    "table.csv": ("text/csv; charset=utf-8", lambda result: "\ufeff" + csv_text(_rows(result))),
}
"""The content type of each file that is made from the result, and the function that makes it."""
_PASTED_FILES = {file: field for field, file in FIELD_FILES.items()}
"""The files that hold a text of the link unchanged, and the field that each one holds."""
_NAMES = ", ".join(map(repr, [*_RESULT_FILES, *_PASTED_FILES]))


class Download(NamedTuple):
    data: bytes
    headers: dict[str, str]
    location: str | None = None
    """The file's address in S3, if the file is too large for a response."""


@below_link(blueprint, f"/<any({_NAMES}):name>")
def file(problem: AnyProblem, token: str, name: str, case: int | None = None) -> Response:
    takes_gzip = bool(request.accept_encodings["gzip"])

    def make() -> Download:
        if name in _RESULT_FILES:
            content_type, render = _RESULT_FILES[name]
            result = Result.at(problem, token, case)
            if name != "output.txt":  # The answer is ready, but the other files take work.
                take_slot_if_large(result.work)
            text = render(result)
        else:
            paste = paste_at(problem, Source(token, case))
            content_type = _TEXT
            text = getattr(paste, _PASTED_FILES[name])
            if text is None:
                raise NotFound("This link has an input, but no output from your program.")
        filename = f"{problem.slug}-case{case}-{name}" if case else f"{problem.slug}-{name}"
        return _prepare(text.encode(), content_type, filename, takes_gzip)

    key = request.base_url, takes_gzip
    download = resources().cache.get(key, make, size_of=lambda made: len(made.data))
    if download.location:
        return redirect(download.location)
    return Response(download.data, headers=download.headers)


def _prepare(data: bytes, content_type: str, filename: str, takes_gzip: bool) -> Download:
    """Prepare a file for download. If it is too large for a response, put it in S3 if we can."""
    headers = {
        "Content-Type": content_type,
        "Content-Disposition": f'attachment; filename="{filename}"',
    }
    if len(data) <= MAX_RESPONSE:
        return Download(data, headers)
    packed = Download(links.gzip(data), headers | {"Content-Encoding": "gzip"})
    store = resources().store
    if isinstance(store, Bucket):
        digest = hashlib.sha256(packed.data).hexdigest()[:40]
        key = f"{DOWNLOADS}/{digest}-{filename}.gz"
        try:
            store.put(key, packed.data, packed.headers)
            return Download(data=b"", headers={}, location=store.signed_url(key))
        except StoreError:
            if resources().settings.serverless:  # Only an ordinary server can send it anyway.
                raise
    download = packed if takes_gzip else Download(data, headers)
    download.headers["Vary"] = "Accept-Encoding"
    return download
