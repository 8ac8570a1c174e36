import pytest
from helpers import Clock
from providers import NAMES, Provider
from sensible import sensible

from deskhand import Desk
from deskhand.core.wiring import utc_now


@pytest.fixture(scope="session")
def server():
    provider = Provider()
    yield provider
    provider.close()


@pytest.fixture
def provider(server):
    server.reset()
    server.model = sensible
    yield server
    assert server.rejected == []


@pytest.fixture
def clock():
    # The sample orders count back from the day on which the desk is made.
    return Clock(utc_now())


@pytest.fixture
def configured(embedder, starter, provider):
    """A starter desk's folder, set up to speak through the mock provider."""

    def make(template, wire="anthropic", brain="llm", *, more="", files=None):
        folder = starter(template)
        (folder / ".env").write_text(
            f"DESKHAND_MODEL={wire}:{NAMES[wire]}\nDESKHAND_MODEL_URL={provider.url}\n"
            f"DESKHAND_BRAIN={brain}\nANTHROPIC_API_KEY=for-claude\nOPENAI_API_KEY=for-openai\n"
        )
        (folder / "desk.toml").write_text(f"{(folder / 'desk.toml').read_text()}\n{more}")
        for name, text in (files or {}).items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)
        return folder

    return make


@pytest.fixture
async def speaking(configured, clock):
    opened = []

    async def make(*arguments, **options):
        opened.append(await Desk.open(configured(*arguments, **options), clock=clock).__aenter__())
        return opened[-1]

    yield make
    for desk in opened:
        await desk.__aexit__()
