"""Clients that stall, hang up or break their framing, against one real worker of 16 threads."""

import socket
import struct
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from pastejudge.server import LINGER_SECONDS
from solvers.limits import MAX_BYTES
from tests.servers import gunicorn, serving

POST = b"POST /api/v1/books/solve HTTP/1.1\r\nHost: x\r\n"
SIZED = POST + b"Content-Length: 9\r\n\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
HUNG = 25
"""Seconds after which a test fails, so that it does not wait for ever."""


@pytest.fixture(scope="module")
def worker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("worker")
    command = gunicorn(
        "impatient:app", "--pythonpath=tests/deploy", "--config=tests/deploy/impatient.py"
    )
    with (
        (folder / "log").open("w") as log,
        serving(command, {"PASTEJUDGE_STORE": str(folder)}, stderr=log) as server,
    ):
        yield server, folder / "log"


@pytest.fixture
def send(worker):
    """Give a function that sends bytes on a new connection. Then check the site and its log."""
    server, log = worker

    def send(data):
        connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), HUNG))
        connection.sendall(data)
        return connection

    with ExitStack() as stack:
        yield send
        assert send(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n").recv(12) == b"HTTP/1.1 200"
    assert [line for line in log.read_text().splitlines() if "[INFO]" not in line] == []


@pytest.mark.parametrize(
    ("start", "reply"),
    [
        (SIZED + b"1 1", b"HTTP/1.1 408"),
        (CHUNKED + b"3\r\n1 1\r\n", b"HTTP/1.1 408"),
        (POST, b""),
        (b"GET / HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n", b"HTTP/1.1 200"),
    ],
    ids=["body", "chunked body", "headers", "never hangs up"],
)
def test_forty_clients_that_stall_are_dropped(send, start, reply):
    for connection in [send(start) for _ in range(40)]:
        with connection.makefile("rb") as received:
            assert received.read()[:12] == reply


def test_clients_that_never_read_their_response_give_up_their_threads(send):
    for connection in [send(b"GET /large HTTP/1.1\r\nHost: x\r\n\r\n") for _ in range(17)]:
        assert connection.recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize(
    "request_",
    [
        SIZED + b"1 1 1 5",
        CHUNKED + b"9\r\n1 1 1 5",
        CHUNKED + b"7\r\n1 1 1 5\r\n",
        CHUNKED + b"7\r\n1 1 1 5\r\n0\r\n",
        CHUNKED + b"7\r\n1 1 1 555\r\n0\r\n\r\n",
        CHUNKED + b"seven\r\n1 1 1 5\r\n0\r\n\r\n",
    ],
    ids=["sized", "in a chunk", "no last chunk", "no last line", "long chunk", "no size"],
)
def test_a_body_that_is_cut_or_malformed_is_not_solved(send, request_):
    connection = send(request_)
    connection.shutdown(socket.SHUT_WR)
    assert connection.recv(12) == b"HTTP/1.1 400"


def test_a_client_that_resets_its_connection_is_no_error(send):
    connection = send(POST + b"Content-Length: 9\r\nExpect: 100-continue\r\n\r\n")
    assert connection.recv(100).startswith(b"HTTP/1.1 100")
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    connection.close()


@pytest.mark.parametrize("connection", ["close", "keep-alive"])
@pytest.mark.parametrize(
    "framing", [{"Content-Length": MAX_BYTES * 5 // 4}, {}], ids=["sized", "chunked"]
)
def test_a_client_that_sends_everything_before_it_reads_gets_its_413(server, connection, framing):
    body = (bytes(MAX_BYTES // 4) for _ in range(5))
    with closing(HTTPConnection("127.0.0.1", server.port, HUNG)) as client:
        client.request("POST", "/api/v1/books/solve", body, {"Connection": connection, **framing})
        assert client.getresponse().status == 413


def test_a_client_that_sends_slowly_before_it_reads_gets_its_413(server):
    def slowly():
        for _ in range(16):
            time.sleep(LINGER_SECONDS / 10)
            yield bytes(1 << 20)

    with closing(HTTPConnection("127.0.0.1", server.port, HUNG)) as client:
        client.request("POST", "/api/parts", slowly(), {"Content-Length": 16 << 20})
        assert client.getresponse().status == 413
