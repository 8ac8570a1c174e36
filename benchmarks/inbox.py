"""The console's pages, on a desk with a long history and on one with a short."""

import asyncio
from contextlib import contextmanager
from datetime import timedelta

from sqlalchemy import select
from starlette.testclient import TestClient

from benchmarks.desks import run
from benchmarks.speed import medians, ratio
from deskhand import Caller, Desk, Inbox, web_app
from deskhand.core.tickets import ticket_id
from deskhand.office.team import Team, random_password
from deskhand.store import schema

_SIZES = (1_000, 100_000)
_LOADS = 41
_APART = timedelta(minutes=5)
_PASSWORD = random_password()
_PERSON = ("How do I reset my password?", "I want to talk to a person")

# In every 20 conversations: how many, what the customer says, and what staff then do.
_MIX = (
    (10, ("What are your opening hours?", "Thanks"), None),
    (6, _PERSON, "resolve"),
    (1, _PERSON, None),
    (1, _PERSON, "take"),
    (1, ("I was charged twice this month",), None),
    (1, ("Someone else is in my account",), None),
)
_ORIGINALS = [(said, step) for times, said, step in _MIX for _ in range(times)]

_PAGES = {
    "the inbox": "/staff",
    "an open conversation": "/staff/inbox/17",
    "every conversation": "/staff?view=all",
    "one team": "/staff?team=billing",
    "a team with nothing": "/staff?team=accounts",
    "one priority": "/staff?priority=urgent",
    "the counts": "/staff/counts",
    "tickets": "/staff/tickets",
    "a search for a common word": "/staff?q=charged",
    "a search that finds nothing": "/staff?q=zebra",
}


def inbox(data, scratch):
    with console(scratch, _SIZES[0]) as few, console(scratch, _SIZES[1]) as many:
        for name, path in _PAGES.items():
            with_few, with_many = medians([few, many], [path] * _LOADS)
            yield f"{name}, with 100,000 conversations: {ratio(with_many, with_few)} its time with 1,000"


@contextmanager
def console(scratch, size):
    """How to load a page of a desk with so many conversations, signed in."""
    run("init", scratch / str(size))
    asyncio.run(_fill(scratch / str(size), size))
    with TestClient(web_app(Desk.open(scratch / str(size))), base_url="http://localhost") as browser:
        browser.post("/staff/sign-in", data={"name": "Sam", "password": _PASSWORD})
        yield lambda path: browser.get(path, follow_redirects=False).raise_for_status()


async def _fill(folder, size):
    async with Desk.open(folder) as desk:
        await Team(desk, "Sam").add("Sam", _PASSWORD)
        for number, (said, step) in enumerate(_ORIGINALS):
            caller = Caller(f"C-200{number % 3 + 1}") if number % 2 else None
            for text in said:
                await desk.chat(text, conversation=str(number), caller=caller)
            if step:
                await getattr(Inbox(desk, "Sam"), step)(str(number))
        with desk.wiring.database.writing() as db:
            for table in (schema.conversations, schema.events, schema.turns, schema.tickets):
                _multiply(db, table, size // len(_ORIGINALS))


def _multiply(db, table, copies):
    key = "id" if table is schema.conversations else "conversation_id"
    originals = db.execute(select(table).where(table.c[key].is_not(None))).mappings().all()
    for copy in range(1, copies):
        db.execute(table.insert(), [_copied(row, key, copy) for row in originals])


def _copied(row, key, copy):
    """Older than the last copy, and with ids of its own."""
    offset = copy * len(_ORIGINALS)
    earlier = {name: value - offset * _APART for name, value in row.items() if name.endswith("_at") and value}
    own = {key: str(int(row[key]) + offset)}
    if "overdue_at" in row:
        # Otherwise the desk would flag every old copy at once, which makes it the latest.
        own["overdue_at"] = None
    if "number" in row:
        own |= {"number": row["number"] + offset, "id": ticket_id(row["number"] + offset)}
    if row.get("ticket_id"):
        own["ticket_id"] = ticket_id(int(row["ticket_id"].removeprefix("TKT-")) + offset)
    return {**row, **earlier, **own}
