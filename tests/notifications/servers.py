"""A webhook's receiver and a mail server, on loopback."""

import email
import email.policy
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from aiosmtpd.controller import Controller

from lexicon.operations.servers import free_port


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        server.requests.append(SimpleNamespace(path=self.path, headers=self.headers, body=body))
        if server.behaviour == "hang":
            server.ending.wait()
        elif server.behaviour == "drip":
            self._drip()
        elif server.behaviour != "close":
            self.send_response(server.behaviour)
            self.send_header("Location", server.location)
            self.end_headers()

    do_GET = do_CONNECT = do_POST

    def _drip(self):
        try:
            self.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
            while not self.server.ending.wait(0.05):
                self.wfile.write(b".")
        except OSError:
            pass

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """`behaviour` is a status, or "hang", "drip" or "close"."""

    def __init__(self, behaviour=204, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.behaviour, self.requests, self.location, self.ending = behaviour, [], "/", threading.Event()
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if tls else 'http'}://{self.host}/hook?team=1"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.ending.set()
        self.shutdown()
        self.server_close()

    @property
    def bodies(self):
        return [json.loads(request.body) for request in self.requests]


class MailServer:
    """`refusals` holds the answer to a recipient. With `silent` it takes a mail and never says so."""

    def __init__(self):
        self.mails, self.refusals, self.silent = [], {}, False
        self.controller = Controller(self, hostname="127.0.0.1", port=free_port(), server_hostname="localhost")
        self.port = self.controller.port
        self.url = f"smtp://127.0.0.1:{self.port}"

    def __enter__(self):
        self.controller.start()
        return self

    def __exit__(self, *_):
        self.controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        if self.silent:
            await server.loop.create_future()
        return "250 OK"
