"""A stand-in for a Lambda Function URL: HTTP in, version 2.0 events out."""

import base64
import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from urllib.request import Request, urlopen

MAX_PAYLOAD = 6 << 20
# AWS says that a body is encoded "if the content type of the request is binary", and lists no
# types. So we treat every type that might be text as text, and a missing type too.
TEXT = re.compile(r"$|text/|[^;]*(json|xml|javascript|x-www-form-urlencoded)", re.IGNORECASE)


def event(method, target, headers, body=b""):
    """Return the event that a Function URL makes of a request."""
    path, _, query = target.partition("?")
    headers = {name.lower(): value for name, value in headers.items()}
    cookies = headers.pop("cookie").split("; ") if "cookie" in headers else []
    binary = not TEXT.match(headers.get("content-type", ""))
    return {
        "version": "2.0",
        "rawPath": path,
        "rawQueryString": query,
        "headers": headers,
        "cookies": cookies,
        "requestContext": {
            "http": {"method": method, "sourceIp": "127.0.0.1", "protocol": "HTTP/1.1"}
        },
        "body": base64.b64encode(body).decode() if binary else body.decode(errors="replace"),
        "isBase64Encoded": binary,
    }


def emulator(url):
    """Return a handler that passes its event to AWS's emulator."""
    invocations = f"{url}/2015-03-31/functions/function/invocations"

    def handler(event, _context):
        request = Request(
            invocations, json.dumps(event).encode(), {"Content-Type": "application/json"}
        )
        with urlopen(request) as reply:
            return json.load(reply)

    return handler


def body_of(reply):
    return base64.b64decode(reply["body"]) if reply["isBase64Encoded"] else reply["body"].encode()


@contextmanager
def function_url(handlers):
    """Serve the handlers in turn. Yield the server's address, and a log of (handler, path)."""
    turns = cycle(handlers)
    lock = threading.Lock()
    log = []

    class Handler(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            request = event(self.command, self.path, self.headers, body)
            if len(json.dumps(request)) > MAX_PAYLOAD:
                return self.send_error(413)
            with lock:  # an emulator takes one event at a time
                handler = next(turns)
                log.append((handler, self.path))
                reply = handler(request, None)
            if len(json.dumps(reply)) > MAX_PAYLOAD or "statusCode" not in reply:
                return self.send_error(502)
            self.send_response_only(reply["statusCode"])
            for header in reply["headers"].items():
                self.send_header(*header)
            for cookie in reply.get("cookies", ()):
                self.send_header("Set-Cookie", cookie)
            self.end_headers()
            return self.wfile.write(body_of(reply))

        do_GET = do_POST = relay

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", log
        finally:
            server.shutdown()
