"""A slow or faulty network in front of a server on loopback."""

import socket
import threading
import time
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

PIECE = 1 << 15


@contextmanager
def relay(port, pause=0.0, dies_after=float("inf"), resets=0):
    """Relay connections to a port, and yield the relay's address.

    The relay pauses after each piece, in each direction. A connection falls silent after
    `dies_after` bytes, and the first `resets` connections are closed at once.
    """
    finished = threading.Event()
    turned_away = iter(range(resets))

    def carry(source, target):
        carried = 0
        with suppress(OSError):
            while piece := source.recv(PIECE):
                carried += len(piece)
                if carried > dies_after:
                    finished.wait()
                target.sendall(piece)
                time.sleep(pause)
            target.shutdown(socket.SHUT_WR)

    class Handler(BaseRequestHandler):
        def handle(self):
            if next(turned_away, None) is None:
                with socket.create_connection(("127.0.0.1", port)) as far:
                    threading.Thread(target=carry, args=(self.request, far), daemon=True).start()
                    carry(far, self.request)

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        # A real network buffers little. By default, loopback would take megabytes at once.
        server.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, PIECE)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}"
        finally:
            finished.set()
            server.shutdown()
