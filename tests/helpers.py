"""What the tests share: a clock to move, a customer to play, and the command to run."""

import json
import subprocess
import sys
from datetime import UTC, datetime, timedelta

from deskhand import Caller
from deskhand.office import exports


class Clock:
    def __init__(self, now=datetime(2027, 3, 3, 10, tzinfo=UTC)):  # A Wednesday.
        self.now = now

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


class Chat:
    """One customer's side of one conversation."""

    def __init__(self, desk, conversation="c1", user=None):
        self.desk, self.conversation, self.caller = desk, conversation, Caller(user) if user else None

    async def __call__(self, *messages, key=None):
        """Sends each message in turn, and gives the last turn."""
        for message in messages:
            turn = await self.desk.chat(message, conversation=self.conversation, caller=self.caller, key=key)
        return turn

    async def said_by(self, author):
        history = await self.desk.history(self.conversation, caller=self.caller)
        return [event.text for event in history if event.author == author]


def records(desk, kind):
    return list(exports.rows(desk, exports.kind_named(kind)))


def new_tickets(desk):
    return [ticket for ticket in records(desk, "tickets") if ticket["conversation"]]


def statuses(turn):
    return [(call.tool, call.status) for call in turn.actions]


def source(turn):
    return turn.sources[0].path if turn.sources else None


def run(*arguments, stdin="", code=0, **options):
    command = [sys.executable, "-m", "deskhand", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=240, **options)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == code, done.stdout + done.stderr
    return done


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]
