import os

import pytest
from hypothesis import settings

from deskhand.knowledge.cache import Cache
from deskhand.knowledge.embedding import WordEmbedder
from deskhand.knowledge.model_files import load_embedder
from deskhand.language import Language

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

MODEL = "Xenova/all-MiniLM-L6-v2"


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
