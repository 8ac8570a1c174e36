import shutil
from contextlib import asynccontextmanager

import pytest
from helpers import Clock

from deskhand import Desk
from deskhand.core.wiring import utc_now
from deskhand.office.starters import create


@pytest.fixture
def polyglot(embedder, tmp_path, tmp_path_factory):
    """Opens a fresh starter desk, in one language if given. What it learns is kept for the next."""

    @asynccontextmanager
    async def open_(template, code=""):
        learnt, folder = tmp_path_factory.getbasetemp() / f"learnt-{template}-{code}", tmp_path / template
        if not learnt.exists():
            create(learnt, template)
            settings = learnt / "desk.toml"
            if code:
                settings.write_text(f'languages = ["{code}"]\n{settings.read_text("utf-8")}', "utf-8")
        shutil.copytree(learnt, folder)
        async with Desk.open(folder, clock=Clock(utc_now())) as desk:
            yield desk
        if (folder / ".cache").exists():
            shutil.copytree(folder / ".cache", learnt / ".cache", dirs_exist_ok=True)

    return open_
