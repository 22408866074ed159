"""The site. `create_app` puts it together."""

from __future__ import annotations

from pathlib import Path

from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider
from jinja2 import StrictUndefined
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import BaseConverter, Map

from pastejudge.settings import Settings
from pastejudge.web.intake import routing
from pastejudge.web.rendering import assets, errors, filters
from pastejudge.web.site import Site, release
from pastejudge.web.views import api, downloads, form, pages, program, sheet, uploads
from solvers import PROBLEMS
from solvers.problem import AnyProblem

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; connect-src 'self' data:; img-src 'self' data:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class ProblemConverter(BaseConverter):
    def __init__(self, map: Map) -> None:
        super().__init__(map)
        self.regex = f"(?:{'|'.join(PROBLEMS)})"

    def to_python(self, value: str) -> AnyProblem:
        return PROBLEMS[value]

    def to_url(self, value: AnyProblem) -> str:
        return value.slug


class Json(DefaultJSONProvider):
    ensure_ascii = sort_keys = False


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.from_environment()
    # A wheel has templates/ and static/ inside the package, and a checkout has them beside it.
    package = Path(__file__).parents[1]
    root = package if (package / "templates").is_dir() else package.parent
    app = Flask("pastejudge", root_path=str(root))
    app.extensions["site"] = Site(settings)
    app.json = Json(app)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.url_map.converters["problem"] = ProblemConverter
    views = pages, form, sheet, uploads, downloads, program, api
    for module in assets, errors, filters, routing, *views:
        app.register_blueprint(module.blueprint)
    app.after_request(_add_headers)
    app.teardown_request(release)
    wsgi_app = routing.without_punctuation(app.wsgi_app)
    if hops := settings.proxies:
        wsgi_app = ProxyFix(wsgi_app, x_for=hops, x_proto=hops, x_host=hops, x_prefix=hops)
    app.wsgi_app = wsgi_app  # type: ignore[method-assign,assignment]
    return app


def _add_headers(response: Response) -> Response:
    response.headers.extend(HEADERS)
    if request.path.startswith("/r/"):
        response.headers["X-Robots-Tag"] = "noindex"
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response
