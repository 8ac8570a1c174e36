"""A model that speaks Chat Completions on loopback, in a process of its own so that its CPU is nobody's.

    with mock_model.running(delay=1) as model:
        environment = {"DESKHAND_MODEL": f"openai-chat:{mock_model.NAME}", "DESKHAND_MODEL_URL": model.url}

It knows a shop's customers, sees only what is on the wire, and takes the fewest calls that its tools allow.
"""

import asyncio
import itertools
import json
import re
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection

NAME = "mock-model"

_HOST = "127.0.0.1"
_ORDER = r"ORD-\d+"
_BACKLOG = 4096


@dataclass(frozen=True)
class Model:
    port: int

    @property
    def url(self):
        return f"http://{_HOST}:{self.port}/v1"

    def calls(self):
        """How many it has answered."""
        with closing(HTTPConnection(_HOST, self.port)) as connection:
            connection.request("GET", "/calls")
            return json.load(connection.getresponse())


@contextmanager
def running(delay=0.0):
    """`delay` is the seconds that each call takes, however many are under way."""
    command = [sys.executable, "-I", __file__, str(delay)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Model(int(process.stdout.readline()))


def move(request):
    """The text to say, or the name and arguments of the tool to call."""
    messages = request["messages"]
    said = _text(messages[-1])
    if messages[-1]["role"] == "tool":
        return said.partition("\n\n{")[0].partition("\n\n[")[0]
    tools = {each["function"]["name"] for each in request.get("tools", ())}
    for pattern, wanted in _rules(said, asks_for_proof="verify_customer" in tools):
        if re.search(pattern, said, re.I):
            return wanted
    if passage := re.search(r"(?ms)^\[1\] [^\n]*\n(.*?)(?=\n\n\[\d\] |\Z)", _text(messages[0])):
        return f"{passage[1]} [1]"
    return "Could you tell me more?"


def _rules(said, asks_for_proof):
    """A model that is given a tool for PINs has to lead the customer through proof and read-back itself."""
    yield r"^(hi|hello)\W*$", "Hello! How can I help?"
    if asks_for_proof:
        name, _, pin = said.partition(", ")
        yield r"order history", "Please tell me your full name and PIN."
        yield r", \d{4}$", ("verify_customer", {"name": name, "pin": pin})
        yield r"want a refund", "Which order would you like refunded?"
        yield r"^the laptop", "Shall I refund $1,200.00 for the Laptop?"
        yield r"^yes", ("refund_order", {"order": "ORD-5003"})
    yield r"order history", ("order_history", {})
    yield r"want a refund", ("refund_order", {})
    yield r"\d stars", ("take_feedback", {"comment": said, "rating": 5})
    if order := re.search(_ORDER, said):
        yield _ORDER, ("order_status", {"order": order[0]})


def _text(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "\n\n".join(part["text"] for part in content)


def _completion(request, number):
    wanted = move(request)
    if isinstance(wanted, str):
        message, ending = {"content": wanted}, "stop"
    else:
        function = {"name": wanted[0], "arguments": json.dumps(wanted[1])}
        call = {"id": f"call_{number}", "type": "function", "function": function}
        message, ending = {"content": None, "tool_calls": [call]}, "tool_calls"
    return {
        "id": f"chatcmpl-{number}",
        "object": "chat.completion",
        "created": int(time.time()),
        "model": request["model"],
        "choices": [{"index": 0, "message": {"role": "assistant", **message}, "finish_reason": ending}],
        "usage": {"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1100},
    }


class _Server:
    def __init__(self, delay):
        self._delay, self._numbers, self._answered = delay, itertools.count(1), 0

    async def serve(self, reader, writer):
        with closing(writer), suppress(asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            while True:
                head = await reader.readuntil(b"\r\n\r\n")
                length = re.search(rb"(?i)content-length: *(\d+)", head)
                status, answer = await self._answer(
                    head, await reader.readexactly(int(length[1]) if length else 0)
                )
                body = json.dumps(answer)
                headers = f"Content-Type: application/json\r\nContent-Length: {len(body)}"
                writer.write(f"HTTP/1.1 {status}\r\n{headers}\r\n\r\n{body}".encode())

    async def _answer(self, head, body):
        if head.startswith(b"GET /calls "):
            return "200 OK", self._answered
        if not head.startswith(b"POST /v1/chat/completions ") or (request := json.loads(body)).get("stream"):
            return "404 Not Found", {"error": {"message": "Only Chat Completions, and without streaming."}}
        await asyncio.sleep(self._delay)
        self._answered += 1
        return "200 OK", _completion(request, next(self._numbers))


async def _main(delay):
    server = await asyncio.start_server(_Server(delay).serve, _HOST, 0, backlog=_BACKLOG)
    print(server.sockets[0].getsockname()[1], flush=True)
    # Its input closes when whoever started it is done, or dead.
    await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    asyncio.run(_main(float(sys.argv[1])))
