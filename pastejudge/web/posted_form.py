"""Read the input and the output of a posted form, from its boxes, files or uploaded parts."""

from flask import request

from pastejudge.links import Paste
from pastejudge.web import upload_parts
from pastejudge.web.addresses import Source
from pastejudge.web.request_body import free_form, gunzip
from pastejudge.web.result import paste_at
from solvers.errors import InputError
from solvers.problem import AnyProblem
from solvers.text import decode_output


def posted_paste(problem: AnyProblem) -> tuple[Paste, InputError | None]:
    """Return the two posted texts, and the error if the input's file cannot be decoded.

    After that error, the paste's input is what the text box held.
    """
    typed = request.form.get("input", "")
    input = _read_field(problem, "input")
    output = _read_field(problem, "output")
    free_form()
    try:
        return Paste.of(input or "", output), None
    except InputError as error:
        return Paste(typed, None if output is None else decode_output(output)), error


def _read_field(problem: AnyProblem, name: str) -> str | bytes | None:
    """Return a field's file, or else the text in its box, or else the large text that it kept.

    static/files.js sends a file as NAME_parts or NAME_gzip. Without scripts, it is NAME_file.
    """
    form = request.form
    files = request.files
    if form.get(f"{name}_parts"):
        return upload_parts.join(form[f"{name}_parts"])
    if files.get(f"{name}_gzip"):
        return gunzip(files[f"{name}_gzip"].stream)
    file = files.get(f"{name}_file") or files.get(name)
    if file:
        return file.stream.read()
    typed = form.get(name, "")
    if typed and not typed.isspace():
        return typed
    if form.get(f"{name}_source"):
        source = Source.parse(form[f"{name}_source"])
        linked: str | None = getattr(paste_at(problem, source), name)
        return linked
    return form.get(f"{name}_kept")
