"""A loopback server with scripted faults, and a way to kill a desk's process in the middle of a call to it.

class Bank(StandIn):
    def answer(self, request):
        return Answer(201, {"id": 1})

with Bank() as bank:
    bank.script("POST /pay", Answer(429, headers={"Retry-After": "60"}), After(Answer(500)), DROP, HANG)
    kill(bank, "POST /pay", "during", [SCRIPT], database=folder / "desk.db")
"""

import json
import sqlite3
import threading
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import forks

MOMENTS = ("before", "during", "after")
_PATIENCE_SECONDS = 120
_WORKER = """
import asyncio, json, sys
from helpers import Clock
from deskhand import Desk

asyncio.run(Desk(json.loads(sys.argv[1]), secrets=json.loads(sys.argv[2]), clock=Clock()).run_due())
"""


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode()))

    def matches(self, pattern):
        """`pattern` is how "METHOD /path" starts, or a test of the request."""
        return pattern(self) if callable(pattern) else f"{self.method} {self.path}".startswith(pattern)


@dataclass(frozen=True)
class Answer:
    """Bytes are sent as they are, and anything else as JSON. As a fault, it is given instead of the work."""

    status: int = 200
    body: object = b""
    headers: dict = field(default_factory=dict)


@dataclass(frozen=True)
class After:
    """The service does the work, and only then does `fault` strike."""

    fault: object


DROP = "closes the connection without a word"
HANG = "says nothing for as long as the server lives"


class Hold:
    """A fault that keeps a request waiting until it is released, and then lets it take its course."""

    def __init__(self):
        self.reached, self.released, self.answered = (threading.Event() for _ in range(3))


class StandIn:
    """Give it `answer`, which sees one request at a time. It listens within `with`."""

    def __init__(self):
        self.requests, self.lock = [], threading.RLock()
        self._faults, self._holds, self._errors, self._closed = [], [], [], threading.Event()

    def answer(self, request):
        raise NotImplementedError

    def script(self, pattern, *faults):
        """Each of the next requests that match meets one of these, in order. None is no fault."""
        with self.lock:
            self._faults += [(pattern, fault) for fault in faults]

    def heal(self):
        with self.lock:
            self._faults.clear()

    def seen(self, pattern):
        return [request for request in self.requests if request.matches(pattern)]

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stand_in, self.url = self, f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._closed.set()
        for hold in self._holds:
            hold.released.set()
        self._server.shutdown()
        self._server.server_close()
        if self._errors:
            # To the desk it looked like an outage, which a test could pass on.
            raise self._errors[0]

    def _serve(self, request, send):
        fault, answer = self._next_fault(request), None
        if isinstance(fault, After):
            fault, answer = fault.fault, self._work(request)
        if fault is HANG:
            self._closed.wait()
        elif isinstance(fault, Hold):
            self._holds.append(fault)
            fault.reached.set()
            fault.released.wait()
            if not self._closed.is_set():
                send(answer or self._work(request))
            fault.answered.set()
        elif fault is not DROP:
            send(fault or answer or self._work(request))

    def _next_fault(self, request):
        with self.lock:
            self.requests.append(request)
            for place, (pattern, _) in enumerate(self._faults):
                if request.matches(pattern):
                    return self._faults.pop(place)[1]
        return None

    def _work(self, request):
        with self.lock:
            try:
                return self.answer(request)
            except Exception as error:
                self._errors.append(error)
                return Answer(500)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, body = urlsplit(self.path), self.rfile.read(int(self.headers["Content-Length"] or 0))
        request = Request(self.command, address.path, dict(parse_qsl(address.query)), self.headers, body)
        self.server.stand_in._serve(request, self._send)

    do_POST = do_PUT = do_PATCH = do_DELETE = do_GET

    def _send(self, answer):
        body = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        headers = {"Content-Type": "application/json", "Content-Length": len(body)} | answer.headers
        # The caller may have given up, or been killed.
        with suppress(OSError):
            self.send_response(answer.status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


def worker(settings, secrets):
    """A command that runs a desk's due jobs, by the tests' clock."""
    return [_WORKER, json.dumps(settings), json.dumps(secrets)]


def kill(stand_in, pattern, moment, command, *, database):
    """Starts `command` (code and its arguments), and sends it SIGKILL at its first request that matches.

    before: the service never acts on the request.
    during: the service has acted, and its answer is never sent.
    after:  the answer has been sent, and is never stored, since the SQLite file `database` is kept locked.

    Gives the hold. After "before", releasing it makes the lost request arrive late.
    """
    hold = Hold()
    stand_in.script(pattern, hold if moment == "before" else After(hold))
    with ExitStack() as stack:
        lock = stack.enter_context(closing(sqlite3.connect(database, timeout=_PATIENCE_SECONDS)))
        process = forks.start(*command)
        stack.callback(process.join)
        stack.callback(process.kill)
        _wait_for(hold.reached, process)
        if moment == "after":
            lock.execute("BEGIN IMMEDIATE")
            hold.released.set()
            _wait_for(hold.answered, process)
    return hold


def _wait_for(event, process):
    for _ in range(_PATIENCE_SECONDS * 10):
        if event.wait(0.1):
            return
        assert process.is_alive(), "The process ended before it could be killed."
    raise AssertionError("The process never made the call.")
