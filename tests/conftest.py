import fcntl
import gc
import os
import shutil
import sqlite3
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import on_postgresql
import pytest
import shortcuts
from helpers import Clock, run, sample_shop
from hypothesis import settings
from standins.databases import postgres_running, redis_running
from standins.post_office import PostOffice, dovecot_running

from deskhand import Desk, ScriptedBrain
from deskhand.knowledge.cache import Cache
from deskhand.knowledge.embedding import WordEmbedder
from deskhand.knowledge.model_files import load_embedder
from deskhand.language import Language
from deskhand.office.starters import create

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

MODEL = "Xenova/all-MiniLM-L6-v2"


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="use PostgreSQL in place of SQLite")
    parser.addoption("--kills", type=int, default=4, help="how often each fault run kills a server")


def pytest_xdist_auto_num_workers():
    return (os.cpu_count() or 1) + 1  # A test often waits for a server or the disk.


def pytest_configure(config):
    # The workers fill the cores already, and these libraries' threads spin while they wait for one.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    if shortcuts.MEMORY not in os.environ:  # Workers inherit it.
        config.add_cleanup((folder := tempfile.TemporaryDirectory()).cleanup)
        os.environ[shortcuts.MEMORY] = f"{folder.name}/embeddings.db"
        with closing(sqlite3.connect(os.environ[shortcuts.MEMORY])) as db:
            db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE runs (feed PRIMARY KEY, output)")


@pytest.fixture(scope="session", autouse=True)
def with_shortcuts():
    # Every full collection would otherwise walk all that the tests have imported.
    gc.freeze()
    gc.set_threshold(50_000)
    with shortcuts.taken():
        yield


@pytest.fixture(autouse=True)
def chosen_database(request):
    with ExitStack() as stack:
        if request.config.getoption("postgresql"):
            if request.node.get_closest_marker("own_database"):
                pytest.skip("it chooses its database itself")
            stack.enter_context(on_postgresql.swapped_in(request.getfixturevalue("postgres")))
        elif not request.node.get_closest_marker("own_database"):
            stack.enter_context(shortcuts.schema_copied())
        yield


@pytest.fixture(scope="session")
def postgres():
    with postgres_running() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    with postgres.lent() as url:
        yield url


@pytest.fixture(scope="session")
def redis_url():
    with redis_running() as url:
        yield url


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("DESKHAND_", "ANTHROPIC_", "OPENAI_")):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def language():
    return Language()


@pytest.fixture(scope="session")
def word_embedder(language):
    return WordEmbedder(language)


@pytest.fixture(scope="session")
def embedder(language):
    """The real embedding model. A test that asks for it is skipped where it cannot be fetched."""
    loaded = load_embedder(MODEL, language, Cache())
    if not loaded.knows_meaning:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{MODEL} could not be fetched")
    return loaded


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def scripted(clock):
    """Makes a desk whose brain follows a script. It needs no model."""
    made = []

    def make(*steps, tools=(), **settings):
        brain = ScriptedBrain(*steps)
        made.append(Desk(settings, tools=tools, brain=brain, clock=clock))
        made[-1].script = brain
        return made[-1]

    yield make
    for desk in made:
        desk.wiring.database.close()


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="session")
def learnt_folder():
    """A starter desk that has learnt its articles and examples, made once in a run, to be copied."""

    def make(template):
        folder = Path(os.environ[shortcuts.MEMORY]).with_name(template)
        with folder.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not folder.exists():
                with on_postgresql.as_usual():
                    create(folder, template)
                    run("doctor", folder)
        return folder

    return make


@pytest.fixture
def starter(learnt_folder, tmp_path):
    return lambda template: shutil.copytree(learnt_folder(template), tmp_path / template)


@pytest.fixture
async def saas(embedder, starter, clock):
    async with Desk.open(starter("saas"), clock=clock) as desk:
        yield desk


@pytest.fixture
async def faq(embedder, starter, clock):
    async with Desk.open(starter("faq"), clock=clock) as desk:
        yield desk


@pytest.fixture(scope="session")
def dovecot():
    with dovecot_running() as server:
        yield server


@pytest.fixture
def post(dovecot):
    with PostOffice(dovecot) as office:
        yield office


@pytest.fixture
def open_shop(tmp_path, clock):
    made = []

    def make(*arguments, **options):
        made.append(sample_shop(tmp_path, clock, *arguments, **options))
        return made[-1]

    yield make
    for desk in made:
        desk.wiring.database.close()
