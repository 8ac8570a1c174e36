"""The manual fails when it goes stale."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import get_args

import pytest
import typer.main
from pydantic import BaseModel

import deskhand
from deskhand.cli import app
from deskhand.config import Settings, check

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


def keys_of(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield from (name, *keys_of(field.annotation))
    for inner in get_args(annotation):
        yield from keys_of(inner)


def missing_from(page, names):
    text = (ROOT / "docs" / page).read_text()
    return [name for name in names if not re.search(rf"[`\[.@]{re.escape(name)}\b", text)]


@pytest.mark.parametrize("code", blocks("python"))
def test_a_python_example_runs(code, tmp_path):
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("code", blocks("toml"))
def test_a_settings_example_is_valid(code):
    assert check(Settings, tomllib.loads(code), "example").model_fields_set


def test_every_setting_is_described():
    pages = re.findall(r"\]\((\w+\.md)", (ROOT / "docs/settings.md").read_text())
    keys = missing_from("settings.md", keys_of(Settings))
    for page in pages:
        keys = missing_from(page, keys)
    assert keys == []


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
