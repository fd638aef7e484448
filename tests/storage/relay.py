"""Faults of the tests' S3 server."""

import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

from botocore.awsrequest import AWSResponse

from lexicon.storage import storage


def refuse(operation, status, code):
    """From now on it is answered as another store, or an account with fewer rights, would have it."""
    answer = {"Error": {"Code": code}, "ResponseMetadata": {"HTTPStatusCode": status}}
    events = storage.connection.meta.client.meta.events
    events.register(f"before-call.s3.{operation}", lambda **_: (AWSResponse("", status, {}, None), answer))


class Relay(ThreadingTCPServer):
    """On loopback, in front of the server, which takes far longer to restart than a test can wait."""

    daemon_threads = True

    def __init__(self, store, tls=None):
        super().__init__(("127.0.0.1", 0), _Connection)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.target = ("127.0.0.1", int(store.endpoint.rpartition(":")[2]))
        self.url = store.url().replace(store.endpoint, f"http{'s' if tls else ''}://127.0.0.1:{self.server_address[1]}")
        self.is_down = False
        self.breaks_after = None  # So many more bytes of answers get through, and then one connection breaks.
        self.requests = []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Connection(BaseRequestHandler):
    def handle(self):
        with socket.create_connection(self.server.target) as store:
            for end in (store, self.request):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=self.answer, args=[store], daemon=True).start()
            with suppress(OSError):
                while (data := self.request.recv(2**16)) and not self.server.is_down:
                    if b" HTTP/1.1\r\n" in data:
                        self.server.requests.append(data.split()[0].decode())
                    store.sendall(data)
                store.shutdown(socket.SHUT_RDWR)

    def answer(self, store):
        with suppress(OSError):
            while data := store.recv(2**16):
                if self.server.breaks_after is not None:
                    self.server.breaks_after -= len(data)
                    if self.server.breaks_after < 0:
                        self.server.breaks_after = None
                        break
                self.request.sendall(data)
            self.request.shutdown(socket.SHUT_RDWR)
