import socket
import threading
import time

import pytest
import uvicorn
from helpers import relay

from deskhand import Call, Desk


class Hosted:
    """An ASGI application on a loopback port that stays this test's own while it is stopped and started."""

    def __init__(self, make_app):
        self._make_app, self._holder = make_app, self._bound(0)
        self._port = self._holder.getsockname()[1]
        self.url = f"http://127.0.0.1:{self._port}/mcp"
        self.start()

    def start(self):
        config = uvicorn.Config(self._make_app(), log_config=None, timeout_graceful_shutdown=0.05)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(
            target=self._server.run, args=([self._bound(self._port)],), daemon=True
        )
        self._thread.start()
        while self._thread.is_alive() and not self._server.started:
            time.sleep(0.005)

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    def close(self):
        self._server.should_exit = True
        self._holder.close()

    def _bound(self, port):
        bound = socket.socket()
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        bound.bind(("127.0.0.1", port))
        return bound


@pytest.fixture
def host():
    made = []

    def make(server, wrap=lambda app: app):
        made.append(Hosted(lambda: wrap(server.streamable_http_app())))
        return made[-1]

    yield make
    for each in made:
        each.close()


class Told:
    """A brain that proposes the call it was last told to."""

    call = None

    async def propose(self, view):
        return relay(view) if view.observations else self.call


@pytest.fixture
async def using(clock):
    """Makes a desk with some `[mcp]` tables. `desk.call` has its brain propose a call."""
    made = []

    def make(secrets=None, cache=None, folder=None, settings=None, **servers):
        brain, tables = Told(), {"mcp": servers, **(settings or {})}
        desk = Desk(tables, brain=brain, clock=clock, secrets=secrets or {}, cache=cache, folder=folder)

        async def call(tool, arguments=None, caller=None, conversation="c1"):
            brain.call = Call(tool, arguments or {})
            return await desk.chat("a request", conversation=conversation, caller=caller)

        desk.call = call
        made.append(desk)
        return desk

    yield make
    for desk in made:
        await desk.engine.toolbox.servers.close()
        desk.wiring.database.close()
