"""The manual fails when it goes stale."""

import re
import sys
import tomllib
from pathlib import Path
from types import ModuleType
from typing import Annotated

import forks
import pytest
import typer.main
from pydantic import Field

import deskhand
from deskhand.cli import app
from deskhand.config import Settings, check
from deskhand.config.settings import CONNECTOR

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, code in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.S | re.M), 1
        )
    ]


def listed(kind):
    lines = (ROOT / "tests/surface.txt").read_text().splitlines()
    return [line.partition(" ")[2] for line in lines if line.startswith(f"{kind} ")]


def missing_from(page, names):
    text = (ROOT / "docs" / page).read_text()
    return [name for name in names if not re.search(rf"[`\[.@]{re.escape(name)}\b", text)]


@pytest.mark.parametrize("code", blocks("python"))
def test_a_python_example_runs(code, tmp_path):
    done = forks.run(code, cwd=tmp_path)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("code", blocks("toml"))
def test_a_settings_example_is_valid(code):
    assert check(Settings, tomllib.loads(code), "example").model_fields_set


def test_every_setting_is_described():
    pages = re.findall(r"\]\((\w+\.md)", (ROOT / "docs/settings.md").read_text())
    keys = missing_from("settings.md", {each.rpartition(".")[2] for each in listed("setting")})
    for page in pages:
        keys = missing_from(page, keys)
    assert keys == []


def test_every_variable_and_flag_is_described():
    manual = "".join(page.read_text() for page in PAGES)
    flags = re.findall(r"--[\w-]+", " ".join(listed("command")))
    assert {name for name in (*listed("variable"), *flags) if name not in manual} == set()


async def test_the_connector_on_the_architecture_page_works(monkeypatch):
    [code] = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/architecture.md").read_text(), re.S | re.M)
    exec(code, vars(module := ModuleType("deskhand.connectors.pager")))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    posted = []

    async def post(receiver, body):
        posted.append(body)
        return 200

    class WithPager(Settings):
        pager: Annotated[dict[str, str], CONNECTOR] = Field(default={})

    monkeypatch.setattr(module.Receiver, "post", post)
    settings = WithPager(pager={"url": "https://pager.example/hook"})
    async with deskhand.Desk(settings, brain=deskhand.ScriptedBrain(deskhand.Handoff())) as desk:
        await desk.chat("Help", conversation="c1")
    assert posted == ['{"waiting": "c1"}']


def test_every_public_name_is_described():
    assert missing_from("python.md", deskhand.__all__) == []


def test_every_command_is_described():
    assert missing_from("commands.md", typer.main.get_command(app).commands) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.+)", path.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
