"""The input and the output of a posted form, in whichever way each was given."""

from flask import request

from pastejudge.links import Paste
from pastejudge.web import upload_parts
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
    input, output = _given(problem, "input"), _given(problem, "output")
    free_form()
    try:
        return Paste.of(input or "", output), None
    except InputError as error:
        if typed.strip():
            error.reason += " The box shows the text that you had before you chose the file."
        return Paste(typed, None if output is None else decode_output(output)), error


def _given(problem: AnyProblem, name: str) -> str | bytes | None:
    """Return a field's file, or else the text in its box, or else the large text that it kept."""
    form, files = request.form, request.files
    if listing := form.get(f"{name}_parts"):
        return upload_parts.join(listing)
    if packed := files.get(f"{name}_gzip"):
        return gunzip(packed.stream)
    if file := files.get(f"{name}_file") or files.get(name):
        return file.stream.read()
    if (typed := form.get(name, "")) and not typed.isspace():
        return typed
    if source := form.get(f"{name}_source"):
        linked: str | None = getattr(paste_at(problem, source), name)
        return linked
    return form.get(f"{name}_kept")
