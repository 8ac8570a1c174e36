"""`serve` and `demo` as processes."""

import os
import pty
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import forks
import httpx2
from visitors import Visitor

COMMAND = [sys.executable, "-m", "deskhand"]
WITH_SHORTCUTS = [sys.executable, "-c", f"import shortcuts\nwith shortcuts.taken(): {forks.DESKHAND}"]


@contextmanager
def running(*arguments, command=COMMAND, **options):
    with subprocess.Popen([*command, *map(str, arguments)], text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def until_ready(lines):
    said = ""
    for line in lines:
        said += line
        if "Ctrl+C" in line:
            return said
    raise AssertionError(f"It never began to serve: {said}")


def test_serve_answers_on_loopback_and_stops_cleanly_with_a_stream_open(embedder, starter):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with running("serve", starter("faq"), "--port", 0, **pipes) as server:
        notice = until_ready(server.stdout)
        assert "deskhand staff add" in notice
        origin = re.search(r"http://127\.0\.0\.1:\d+", notice)[0]
        with httpx2.Client(base_url=origin, trust_env=False, timeout=60) as client:
            visitor = Visitor(SimpleNamespace(client=lambda: client))
            assert visitor.say("Hello")["outcome"] == "answer"
            with visitor.following() as events:
                next(events)
                server.terminate()
                assert [name for name, _, _ in events] == ["message", "status"]
        assert (server.wait(60), server.stderr.read()) == (0, "")


def test_a_port_in_use_is_named(starter):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [*COMMAND, "serve", starter("faq"), "--port", str(port)]
        done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert f"Cannot listen on 127.0.0.1, port {port}" in done.stderr


def test_on_a_terminal_the_demo_serves_a_shop_and_gives_a_password(embedder):
    ours, theirs = pty.openpty()
    options = {"command": WITH_SHORTCUTS, "cwd": Path(forks.__file__).parent}
    with running("demo", stdin=theirs, stdout=theirs, **options) as demo, os.fdopen(ours) as terminal:
        os.close(theirs)
        shop, password = re.search(r"(http\S+)/shop.*password: (\S+)\)", until_ready(terminal), re.S).groups()
        with httpx2.Client(base_url=shop, trust_env=False, timeout=60, follow_redirects=True) as client:
            assert "/widget.js" in client.get("/shop").text
            assert (
                client.post("/staff/sign-in", data={"name": "Sam", "password": password}).url.path == "/staff"
            )
        demo.terminate()
        assert demo.wait(60) == 0
