"""Keeps what this version stores. Run it with PYTHONPATH=tests."""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from helpers import Chat, records

from deskhand import Desk, Inbox, Refunds
from deskhand.office import exports
from deskhand.office.starters import create
from deskhand.office.team import Team


async def shop(desk):
    await Team(desk, "setup").add("Sam", "a long test password")
    await Chat(desk, "paid", "C-1002")("Refund order 5003", "yes", "5 stars")
    await Refunds(desk, "Sam").paid("ORD-5003")
    await Chat(desk, "approval", "C-1004")("Refund order 5006", "2468", "yes")
    await Chat(desk, "read-back", "C-1003")("Refund order 5004")
    await Chat(desk, "held")("I was charged twice", "I want a person")
    await Inbox(desk, "Sam").reply("held", "Let me look.")
    await Chat(desk, "queued")("Quiero hablar con una persona")


async def restaurant(desk):
    await Chat(desk, "placed")("I'm Ana at table 7, a salad please", "yes")
    await Chat(desk, "cart")("Two burgers with no onions")


async def keep(use, into):
    with tempfile.TemporaryDirectory() as folder:
        create(Path(folder), use.__name__)
        async with Desk.open(folder) as desk:
            await use(desk)
            await desk.run_due()
            rows = {kind: records(desk, kind) for kind in exports.KINDS}
        into.mkdir(parents=True)
        with closing(sqlite3.connect(f"{folder}/desk.db")) as db:
            (into / "desk.sql").write_text("\n".join(db.iterdump()), encoding="utf-8")
        (into / "desk.toml").write_bytes(Path(folder, "desk.toml").read_bytes())
        (into / "exports.json").write_text(json.dumps(rows, indent=1), encoding="utf-8")
        (into / "made_at.txt").write_text(desk.wiring.clock().isoformat())


for each in (shop, restaurant):
    asyncio.run(keep(each, Path(__file__).parent / version("deskhand") / each.__name__))
