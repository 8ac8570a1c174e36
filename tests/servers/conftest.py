import asyncio
import uuid
from contextlib import AsyncExitStack

import pytest

from deskhand import Desk, Reply


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "servers":
            item.add_marker(pytest.mark.own_database)


@pytest.fixture(params=["sqlite", "postgresql", "sqlite+redis", "postgresql+redis"])
def stores(request, tmp_path):
    """The settings for each place that conversations can be kept in."""
    sql, _, redis = request.param.partition("+")
    url = f"sqlite:///{tmp_path}/desk.db" if sql == "sqlite" else request.getfixturevalue("postgres_url")
    more = {"redis_url": request.getfixturevalue("redis_url")} if redis else {}
    return {"name": uuid.uuid4().hex, "database_url": url, **more}


class Echo:
    """A brain that repeats the message. While `open` is clear, it hangs."""

    def __init__(self):
        self.started, self.open = asyncio.Event(), asyncio.Event()
        self.open.set()

    async def propose(self, view):
        self.started.set()
        await self.open.wait()
        return Reply(f"Heard {view.text}.")


@pytest.fixture
async def server(stores, clock):
    """Starts one more server of the same desk."""
    async with AsyncExitStack() as running:

        async def start(brain=None, tools=(), **settings):
            desk = Desk(stores | settings, brain=(brain := brain or Echo()), tools=tools, clock=clock)
            desk.brain = brain
            desk.engine.stand_by()
            return await running.enter_async_context(desk)

        yield start
