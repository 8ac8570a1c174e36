import os
import re
import shutil
from contextlib import ExitStack, contextmanager

import pytest
from sites import Site, axe_source
from visitors import SECRET


@pytest.fixture
def site(embedder, starter):
    """Serves a starter desk on loopback: `site("shop", more="[web]…")`."""
    with ExitStack() as running:

        def start(template, *, more="", name=None, **options):
            folder = starter(template)
            settings = (folder / "desk.toml").read_text()
            settings = re.sub(r"(?m)^name = .*", f'name = "{name}"', settings, count=1) if name else settings
            (folder / "desk.toml").write_text(f"{settings}\n{more}")
            (folder / ".env").write_text(f"DESKHAND_SIGNING_SECRET={SECRET}")
            return running.enter_context(Site(folder, **options))

        yield start


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not (program and axe_source()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium or axe-core is missing; see .ci/run")
    with _launched(program) as launched:
        yield launched


@contextmanager
def _launched(program):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program)
        yield launched
        launched.close()


@pytest.fixture
def tab(browser):
    """Opens a page with cookies of its own. A script's error, or a breach of the policy, fails the test."""
    contexts, faults = [], []

    def open_(**options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1280, "height": 800}} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        return page

    yield open_
    for context in contexts:
        context.close()
    assert faults == []
