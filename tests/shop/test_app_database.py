import sqlite3
from contextlib import closing

import pytest
from app_database import SCHEMA, Gateway, Purchases, Users
from helpers import Chat, Obedient, new_tickets, refunds

from deskhand import Desk, SetupError


class Client:
    def __init__(self):
        self.refunded = []

    def refund(self, order, cents, idempotency_key):
        self.refunded.append((order, cents))
        return True


@pytest.mark.own_database
async def test_a_desk_works_on_an_applications_own_tables(tmp_path, clock):
    file, client = tmp_path / "app.db", Client()
    with closing(sqlite3.connect(file)) as app:
        app.executescript(SCHEMA)
        app.execute("INSERT INTO users VALUES (1, 'Ada King', 'ada@example.com', 1), (2, 'Bo', NULL, 1)")
        rows = [(901, 1, "Kettle", clock().timestamp()), (902, 2, "Toaster", clock().timestamp())]
        app.executemany("INSERT INTO purchases VALUES (?, ?, ?, 3000, 'new', NULL, ?)", rows)
        app.commit()
        settings = {"database_url": f"sqlite:///{file}", "skills": ["shop"], "refunds": {"approve_above": 50}}
        plugs = {"customers": Users(), "orders": Purchases(), "payments": Gateway(client)}
        async with Desk(settings, brain=Obedient(), clock=clock, **plugs) as desk:
            await desk.set_pin("1", "8080")
            chat = Chat(desk)
            assert "couldn't find" in (await chat("cancel_order order=902", "Ada King 8080")).reply
            await chat("cancel_order order=kettle", "yes")
            await desk.run_due()
            assert (refunds(desk), new_tickets(desk)) == ([("901", "30.00", "done")], [])
        assert app.execute("SELECT state FROM purchases").fetchall() == [("void",), ("new",)]
        assert client.refunded == [("901", 3000)]


def test_an_object_that_lacks_a_method_is_refused():
    with pytest.raises(SetupError, match=r"deskhand\.Orders"):
        Desk(orders=Users())
