"""A served desk, and customers who cost little enough to share its cores. An HTTP library's would not."""

import asyncio
import json
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

from benchmarks.desks import DESKHAND

# Every customer comes from this one address.
_UNLIMITED = "\n[web]\naddress_requests = 10_000_000\nconversation_requests = 10_000\n"


class Server:
    def __init__(self, process):
        self._folder = Path(f"/proc/{process.pid}")
        self.port = int(process.stdout.readline().rpartition(":")[2])

    def megabytes(self):
        return int(re.search(r"VmRSS:\s+(\d+)", (self._folder / "status").read_text())[1]) / 1024

    def cpu_seconds(self):
        ticks = (self._folder / "stat").read_text().rpartition(")")[2].split()[11:13]
        return sum(map(int, ticks)) / 100


@contextmanager
def serving(desk):
    with (desk / "desk.toml").open("a", encoding="utf-8") as settings:
        settings.write(_UNLIMITED)
    with subprocess.Popen(
        [*DESKHAND, "serve", desk, "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield Server(process)
        finally:
            process.terminate()
            process.communicate()


class Customer:
    def __init__(self, server):
        self._port, self._path, self._token, self.heard = server.port, "/api/v1/conversations", "", 0

    async def begin(self):
        opened = await self._post("", {})
        self._path, self._token = f"{self._path}/{opened['id']}", opened["token"]
        return self

    async def say(self, text):
        return await self._post("/messages", {"text": text})

    async def follow(self):
        """Holds the event stream open, and counts the customer's own messages and the answers in it."""
        reader, writer = await self._send("GET", "/events", b"")
        try:
            while line := await reader.readline():
                self.heard += line.startswith(b"event: message")
        finally:
            writer.close()
        raise ConnectionError("A stream ended.")

    async def _post(self, route, body):
        reader, writer = await self._send("POST", route, json.dumps(body).encode())
        head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        if not head.startswith(b"HTTP/1.1 2"):
            raise ConnectionError(f"{route}: {answer.decode()}")
        return json.loads(answer)

    async def _send(self, method, route, body):
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        head = (
            f"{method} {self._path}{route} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
            f"Authorization: Bearer {self._token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        writer.write(head.encode() + body)
        return reader, writer
