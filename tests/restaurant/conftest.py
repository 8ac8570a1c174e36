import pytest

from deskhand import Desk
from deskhand.office.imports import import_file


@pytest.fixture
async def diner(embedder, starter, clock):
    async with Desk.open(starter("restaurant"), clock=clock) as desk:
        yield desk


@pytest.fixture
def serving(tmp_path, clock, cache):
    """Makes a restaurant with a menu, and no articles."""
    made = []

    def make(menu, *, rules=None, settings=None, **parts):
        chosen = {"skills": ["support", "restaurant"], "restaurant": rules or {}, **(settings or {})}
        made.append(Desk(chosen, clock=clock, cache=cache, **parts))
        (tmp_path / "menu.csv").write_text(menu, encoding="utf-8")
        import_file(made[-1].wiring, "menu", tmp_path / "menu.csv")
        return made[-1]

    yield make
    for desk in made:
        desk.wiring.database.close()
