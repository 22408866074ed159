"""A stand-in for a Lambda Function URL: HTTP in, version 2.0 events out."""

import base64
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle

import requests

MAX_PAYLOAD = 6 << 20


def event(method, target, headers, body=b""):
    path, _, query = target.partition("?")
    return {
        "version": "2.0",
        "rawPath": path,
        "rawQueryString": query,
        "headers": {name.lower(): value for name, value in headers.items()},
        "requestContext": {
            "http": {"method": method, "sourceIp": "127.0.0.1", "protocol": "HTTP/1.1"}
        },
        "body": base64.b64encode(body).decode(),
        "isBase64Encoded": True,
    }


def body_of(reply):
    return base64.b64decode(reply["body"]) if reply["isBase64Encoded"] else reply["body"].encode()


@contextmanager
def function_url(instances):
    """Gives its address, and a log of (instance, path). Requests go to the instances in turn."""
    turns, lock, log = cycle(instances), threading.Lock(), []

    class Handler(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            payload = json.dumps(event(self.command, self.path, self.headers, body))
            if len(payload) > MAX_PAYLOAD:
                return self.send_error(413)
            with lock:  # an emulator takes one event at a time
                log.append((instance := next(turns), self.path))
                response = requests.post(
                    f"{instance}/2015-03-31/functions/function/invocations", payload
                )
            if len(response.content) > MAX_PAYLOAD or "statusCode" not in (
                reply := response.json()
            ):
                return self.send_error(502)
            self.send_response_only(reply["statusCode"])
            for header in reply["headers"].items():
                self.send_header(*header)
            self.end_headers()
            return self.wfile.write(body_of(reply))

        do_GET = do_POST = relay

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", log
        finally:
            server.shutdown()
