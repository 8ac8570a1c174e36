"""Starts the contenders, each in a process of its own, and holds every turn to what it should have done."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks import mock_model
from benchmarks.peers.frameworks import PEERS

_ROOT = Path(__file__).parents[2]
# No key, proxy or tracing address is passed on. The embedding model must still be found.
_PASSED_ON = ("PATH", "HOME", "HF_HOME", "HF_HUB_CACHE", "HF_ENDPOINT", "XDG_CACHE_HOME")
_QUIET = {
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "LANGSMITH_TRACING": "false",
    "PYDANTIC_AI_NO_BANNER": "1",
    "PYDANTIC_AI_NO_VERSION_CHECK": "1",
}


class Played(NamedTuple):
    reply: str
    tools: list[str]
    cpu: float
    seconds: float
    model_calls: int


class Contender:
    def __init__(self, name, process, model):
        self.name, self._process, self._model = name, process, model

    def say(self, conversation, text):
        before = self._model.calls()
        print(json.dumps([conversation, text]), file=self._process.stdin, flush=True)
        return Played(*json.loads(self.report()), self._model.calls() - before)

    def report(self):
        return self._process.stdout.readline() or sys.exit(f"{self.name} stopped.")

    def require(self, is_right, played):
        if not is_right:
            sys.exit(f"{self.name} did not do the work, so its time means nothing: {played}")


@contextmanager
def lined_up(desks, scratch, delay=0.0):
    """The desks with these names and, if PEERS_PYTHON is set, the peers."""
    peers_python = os.environ.get("PEERS_PYTHON")
    pythons = dict.fromkeys(desks, sys.executable)
    pythons |= dict.fromkeys(PEERS, Path(peers_python).absolute()) if peers_python else {}
    with ExitStack() as stack:
        model = stack.enter_context(mock_model.running(delay))
        contenders = [
            Contender(name, stack.enter_context(_start(python, name, model, scratch / name)), model)
            for name, python in pythons.items()
        ]
        for each in contenders:
            each.report()
        yield contenders


def _start(python, name, model, folder):
    folder.mkdir()
    return subprocess.Popen(
        [python, "-m", "benchmarks.peers.player", name, model.url, folder],
        cwd=_ROOT,
        env={name: os.environ[name] for name in _PASSED_ON if name in os.environ} | _QUIET,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
