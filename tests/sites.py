"""A desk that is served on loopback, and the ways that tests visit it. Tests that use it are synchronous."""

import asyncio
import functools
import re
import socket
import threading
from concurrent.futures import Future
from html import unescape
from pathlib import Path

import httpx2
import uvicorn
from playwright.sync_api import expect

from deskhand import Caller, Desk, web_app
from deskhand.core.identity.hashes import hashed
from deskhand.office import accounts
from deskhand.office.accounts import Member, Role

PASSWORD = "a long test password"
PHONE = {"viewport": {"width": 390, "height": 780}}
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"

expect.set_options(timeout=30_000)


class Site:
    def __init__(self, folder, wrap=lambda app: app, **options):
        """`wrap` may mount the application in another. `options` are those of `Desk.open`."""
        self.folder, self._wrap, self._options, self._clients = folder, wrap, options, []
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._socket.getsockname()[1]}"

    def __enter__(self):
        started = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(started)), daemon=True)
        self._thread.start()
        started.result(timeout=120)
        return self

    def __exit__(self, *error):
        for client in self._clients:
            client.close()
        self._server.should_exit = True
        self._thread.join(timeout=30)

    async def _serve(self, started):
        try:
            self.desk, self._loop = Desk.open(self.folder, **self._options), asyncio.get_running_loop()
            self.app = web_app(self.desk)
            config = uvicorn.Config(
                self._wrap(self.app), log_level="warning", timeout_graceful_shutdown=1, proxy_headers=False
            )
            self._server = uvicorn.Server(config)
        except Exception as error:
            started.set_exception(error)
            return
        async with self.desk:
            started.set_result(None)
            await self._server.serve([self._socket])

    def run(self, coroutine):
        """Awaits something on the server's own loop."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(timeout=120)

    def chat(self, *messages, conversation="c1", user=None):
        caller = Caller(user) if user else None
        return [
            self.run(self.desk.chat(text, conversation=conversation, caller=caller)) for text in messages
        ][-1]

    def client(self, **options):
        self._clients.append(httpx2.Client(base_url=self.url, timeout=60, trust_env=False, **options))
        return self._clients[-1]

    def hire(self, name="Sam", role="admin"):
        with self.desk.wiring.database.writing() as db:
            if accounts.password_hash(db, name) is None:
                accounts.add(db, Member(name, Role(role)), _password_hash(), self.desk.wiring.clock())

    def with_key(self, name="crm", role="admin"):
        """A client that has an API key."""
        with self.desk.wiring.database.writing() as db:
            key = accounts.add_key(db, Member(name, Role(role)), self.desk.wiring.clock())
        return self.client(headers={"Authorization": f"Bearer {key}"})

    def staff(self, name="Sam", role="admin"):
        """A client that is signed in to the console. Its `submit(path, **fields)` posts a form."""
        self.hire(name, role)
        client = self.client(follow_redirects=True)
        client.post("/staff/sign-in", data={"name": name, "password": PASSWORD})
        csrf = re.search(r'name="csrf" value="(\w+)"', client.get("/staff/replies").text)[1]
        client.submit = lambda path, /, **fields: client.post(f"/staff{path}", data={"csrf": csrf, **fields})
        return client

    def sign_in(self, page, name="Sam", role="admin"):
        self.hire(name, role)
        page.goto(f"{self.url}/staff/sign-in")
        page.get_by_label("Name").fill(name)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url(f"{self.url}/staff")
        return page


def words(answer):
    """The text of a page, on one line."""
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", answer.text)).split())


@functools.cache
def _password_hash():
    return hashed(PASSWORD)


@functools.cache
def axe_source():
    file = Path(__file__).parent.parent / ".ci/node_modules/axe-core/axe.min.js"
    return file.read_text(encoding="utf-8") if file.exists() else None


def barriers(frame):
    """What axe-core finds serious in a page or a frame."""
    frame.evaluate(f"() => {{ {axe_source()} }}")
    found = frame.evaluate("axe.run({iframes: false})")["violations"]
    serious = (each for each in found if each["impact"] in ("serious", "critical"))
    return [(each["id"], node["html"][:120]) for each in serious for node in each["nodes"]]
