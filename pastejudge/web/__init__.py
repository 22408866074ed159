"""The site: a Flask app that solves a pasted input, judges an output, and gives the result a link.

The routes are in `routes/`, one file for each feature. The files here are what the routes share.
The quick tests have no route of their own: both the form and a link lead to `quick_tests`.

A posted form reaches `routes/form.py`. There, `posted_form` reads its two texts, `result` calls
the solvers, and `render_result` redirects to the result's link. `routes/link.py` opens that link
and renders the page. If the input has an error, `render_form` shows the form again.
"""

from __future__ import annotations

import hashlib

import flask
from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider
from jinja2 import ModuleLoader, StrictUndefined
from werkzeug.datastructures import MultiDict
from werkzeug.middleware.proxy_fix import ProxyFix

from pastejudge import built
from pastejudge.settings import ROOT, Settings
from pastejudge.web import addresses, errors, template_helpers
from pastejudge.web.request_body import FormParser
from pastejudge.web.resources import Resources, release_slot
from pastejudge.web.routes import (
    api,
    blank_table,
    downloads,
    form,
    generator,
    install,
    link,
    tests_zip,
    uploads,
)
from solvers.limits import MAX_BYTES

_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; connect-src 'self' data:; img-src 'self' data:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Json(DefaultJSONProvider):
    """JSON that keeps non-ASCII text readable, and keeps its fields in our order."""

    ensure_ascii = False
    sort_keys = False


class Request(flask.Request):
    form_data_parser_class = FormParser
    # Flask's form is read-only. Ours is not, so that `free_form` can delete a large field.
    parameter_storage_class = MultiDict[str, str]


def create_app(settings: Settings | None = None) -> Flask:
    """Create the site. By default, the settings come from the environment."""
    settings = settings or Settings.from_environment()
    app = Flask("pastejudge", root_path=str(ROOT), static_url_path=_static_path())
    app.request_class = Request
    app.config.update(
        MAX_FORM_MEMORY_SIZE=MAX_BYTES,
        MAX_FORM_PARTS=32,
        SEND_FILE_MAX_AGE_DEFAULT=None if app.debug else 365 * 24 * 3600,
    )
    app.extensions["resources"] = Resources(settings)
    app.teardown_request(release_slot)
    app.json = Json(app)

    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    if built.FOLDER.is_dir():
        app.jinja_options["loader"] = ModuleLoader(built.FOLDER)
    template_helpers.register(app)

    app.url_map.converters["problem"] = addresses.ProblemConverter
    app.url_value_preprocessor(addresses.read_case)
    for feature in form, link, downloads, api, uploads, generator, tests_zip, blank_table, install:
        app.register_blueprint(feature.blueprint)
    app.register_error_handler(Exception, errors.respond)
    errors.keep_tokens_out_of_logs()
    app.after_request(_add_headers)

    wsgi_app = addresses.without_punctuation(app.wsgi_app)
    hops = settings.proxies
    if hops:
        wsgi_app = ProxyFix(wsgi_app, x_for=hops, x_proto=hops, x_host=hops, x_prefix=hops)
    app.wsgi_app = wsgi_app  # type: ignore[method-assign,assignment]
    return app


def _static_path() -> str:
    """Return the static files' path. It changes with any file, so browsers can cache for a year."""
    files = sorted(file for file in (ROOT / "static").iterdir() if file.is_file())
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
    return f"/static/{digest[:12]}"


def _add_headers(response: Response) -> Response:
    response.headers.extend(_SECURITY_HEADERS)
    if request.path.startswith("/r/"):
        response.headers["X-Robots-Tag"] = "noindex"
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response
