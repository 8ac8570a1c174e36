"""A desk that any release has stored opens whole, and what was under way in it goes on."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest
from helpers import Chat, Clock, records, refunds

from deskhand import Approvals, Desk, Inbox
from deskhand.office import accounts
from deskhand.office.privacy import trail

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))

pytestmark = [pytest.mark.own_database, pytest.mark.parametrize("release", RELEASES, ids=lambda it: it.name)]


def opened(kept, folder):
    shutil.copy(kept / "desk.toml", folder)
    with closing(sqlite3.connect(folder / "desk.db")) as db:
        db.executescript((kept / "desk.sql").read_text(encoding="utf-8"))
    return Desk.open(folder, clock=Clock(datetime.fromisoformat((kept / "made_at.txt").read_text())))


@pytest.mark.parametrize("trade", ["shop", "restaurant"])
async def test_every_record_is_there(release, trade, tmp_path):
    async with opened(release / trade, tmp_path) as desk:
        for kind, rows in json.loads((release / trade / "exports.json").read_text()).items():
            pairs = zip(records(desk, kind), rows, strict=True)
            assert [{name: now[name] for name in then} for now, then in pairs] == rows
        assert await desk.wiring.database.read(trail.verify)


async def test_a_shop_goes_on(release, embedder, tmp_path):
    async with opened(release / "shop", tmp_path) as desk:
        await Chat(desk, "read-back", "C-1003")("yes")
        await Approvals(desk, "Sam").approve("ORD-5006")
        assert sorted(refunds(desk)) == [
            ("ORD-5003", "1200.00", "done"),
            ("ORD-5004", "75.00", "pending"),
            ("ORD-5006", "2400.00", "pending"),
        ]
        assert (await Chat(desk, "held")("Any news?")).outcome == "silent"
        assert (await Inbox(desk, "Sam").waiting())[0].conversation == "queued"
        assert "Laptop" in (await Chat(desk, "new")("Show my orders", "John Doe, 1234")).reply
        assert await desk.wiring.database.read(lambda db: accounts.password_hash(db, "Sam"))


async def test_a_cart_is_placed(release, embedder, tmp_path):
    async with opened(release / "restaurant", tmp_path) as desk:
        await Chat(desk, "cart")("Bo, table 2", "yes")
        assert [(order["name"], order["items"][0]["quantity"]) for order in records(desk, "orders")] == [
            ("Ana", 1),
            ("Bo", 2),
        ]
