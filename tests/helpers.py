"""What the tests share: a clock to move, a customer to play, and the command to run."""

import email
import email.policy
import json
import os
import re
import tomllib
from datetime import UTC, datetime, timedelta
from pathlib import Path

import forks

import deskhand
from deskhand import Call, Caller, Desk, Handoff, Reply
from deskhand.office import exports
from deskhand.office.samples import Samples


class Clock:
    def __init__(self, now=datetime(2027, 3, 3, 10, tzinfo=UTC)):  # A Wednesday.
        self.now = now

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


class Chat:
    """One customer's side of one conversation."""

    def __init__(self, desk, conversation="c1", user=None, roles=()):
        self.desk, self.conversation, self.caller = desk, conversation, Caller(user, roles) if user else None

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


def run(*arguments, code=0, **options):
    done = forks.run(forks.DESKHAND, *arguments, **options)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == code, done.stdout + done.stderr
    return done


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def mails(folder):
    """What is in a desk's outbox, the oldest first."""
    files = sorted((folder / "outbox").glob("*.eml"), key=lambda file: file.stat().st_mtime_ns)
    return [email.message_from_bytes(file.read_bytes(), policy=email.policy.default) for file in files]


def mailed_codes(folder):
    return [code for mail in mails(folder) for code in re.findall(r"code is (\d{6})", mail.get_content())]


def relay(view):
    """A scripted step that passes on what a look-up found."""
    seen = view.observations[-1]
    return Reply(seen.result.say if seen.result else seen.fault)


class Obedient:
    """A brain that reads a message as a call: `refund_order order=5003; items=laptop`."""

    async def propose(self, view):
        if view.observations:
            return relay(view)
        name, _, rest = view.text.partition(" ")
        if name == "person":
            return Handoff()
        if "_" not in name:
            return Reply("I see.")
        return Call(name, dict(pair.strip().split("=") for pair in rest.split(";") if "=" in pair))


def sample_shop(
    folder, clock, brain=None, *, tools=(), payments=None, samples=None, own=None, secrets=None, **changes
):
    """The starter shop's rules and records, without the embedding model. Called again, it is a restart."""
    template = Path(deskhand.__file__).parent / "templates/shop/sample"
    settings = tomllib.loads((template / "desk.toml").read_text())
    del settings["agents"]
    for key, value in (changes | {"tools": own or {}}).items():
        settings[key] = settings.get(key, {}) | value if isinstance(value, dict) else value
    settings["database_url"], is_new = f"sqlite:///{folder}/desk.db", not (folder / "desk.db").exists()
    desk = Desk(
        settings,
        brain=brain or Obedient(),
        clock=clock,
        tools=tools,
        payments=payments,
        outbox=folder / "outbox",
        secrets=os.environ if secrets is None else secrets,
    )
    if is_new:
        with desk.wiring.database.writing() as db:
            (Samples(**samples) if samples else Samples.read(template / "samples.yaml")).add(db, desk.wiring)
    return desk


def refunds(desk):
    return [(row["order"], row["amount"], row["status"]) for row in records(desk, "refunds")]
