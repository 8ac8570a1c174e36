"""Writes a new desk from a template."""

import json
import re
import shutil
from pathlib import Path

from deskhand.desk import Desk
from deskhand.errors import InputError, nearest
from deskhand.folder import Folder
from deskhand.language.text import printable
from deskhand.office.samples import Samples

_TEMPLATES = Path(__file__).parent.parent / "templates"

TEMPLATES = ("saas", "shop", "restaurant", "faq")


def create(folder: Path, template: str, *, empty: bool = False, name: str = "", contact: str = "") -> None:
    """Adds a desk's files to a folder, overwriting nothing."""
    if template not in TEMPLATES:
        raise InputError(f"There is no template called '{template}'. {nearest(template, TEMPLATES)}")
    files = _files(_TEMPLATES / "common") | _files(_TEMPLATES / template / ("empty" if empty else "sample"))
    if taken := sorted(str(path) for path in (*files, Path("desk.db")) if (folder / path).exists()):
        raise InputError(f"{folder} already has {taken[0]}. Choose another folder; nothing was changed.")
    home = Folder(folder)
    home.knowledge.mkdir(parents=True, exist_ok=True)
    for path, source in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / path)
    _fill_in(folder / "desk.toml", name=name, contact=contact)
    wiring = Desk.open(folder).wiring
    with wiring.database.writing() as db:
        Samples.read(home.samples).add(db, wiring)
    wiring.database.close()


def _files(root: Path) -> dict[Path, Path]:
    # A template's own .gitignore would hide its neighbours from the build, so it is kept without the dot.
    return {
        Path(".gitignore") if file.name == "gitignore" else file.relative_to(root): file
        for file in root.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }


def _fill_in(file: Path, **settings: str) -> None:
    text = file.read_text(encoding="utf-8")
    for key, value in settings.items():
        if value:
            # A JSON string is a TOML string.
            line = f"{key} = {json.dumps(printable(value), ensure_ascii=False)}"
            text = re.sub(rf"(?m)^{key} = .*$", line.replace("\\", r"\\"), text, count=1)
    file.write_text(text, encoding="utf-8")
