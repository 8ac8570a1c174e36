"""Staff add, change and remove the help articles in a desk's folder."""

import asyncio
import os
import re
from pathlib import Path

from sqlalchemy import Connection

from deskhand.core import audit
from deskhand.desk import Desk
from deskhand.errors import Conflict, InputError, NotFound
from deskhand.language.text import printable
from deskhand.office.staff import Staff

LONGEST_ARTICLE = 200_000

_SUFFIXES = (".md", ".markdown")
_NAME = re.compile(r"\w[\w .,()'&+-]*(?<![ .])")
_LONGEST_PATH_BYTES = 200


class Articles(Staff):
    def __init__(self, desk: Desk, staff: str) -> None:
        super().__init__(desk, staff)
        self._sorters, self._edits = desk.engine.sorters, desk.engine.edits

    @property
    def can_write(self) -> bool:
        return self._sorters.articles_folder is not None

    async def paths(self) -> list[str]:
        """The Markdown files, by their paths within knowledge/."""
        return await asyncio.to_thread(_markdown_in, self._folder())

    async def save(self, path: str, text: str) -> None:
        """Adds or replaces a Markdown file. The next message is answered from it."""
        await self._change(path, await asyncio.to_thread(_checked, text, path), "article_saved")

    async def delete(self, path: str) -> None:
        await self._change(path, None, "article_deleted")

    async def _change(self, path: str, text: str | None, event: str) -> None:
        def work(db: Connection) -> None:
            self._edits.catch_up(db)
            if text is None and not self._file(path).is_file():
                raise NotFound(f"There is no article '{path}'.")
            self._edits.write(db, self._file(path), None if text is None else text.encode())
            audit.enter_change(db, path, event, audit.staff(self._staff), self._wiring.clock(), "knowledge")

        await self._wiring.database.write(work)
        await self._sorters.reread_articles()

    def _folder(self) -> Path:
        if self._sorters.articles_folder is None:
            raise Conflict(
                "This desk's articles are given in code, not in a folder, so they cannot be changed here."
            )
        return self._sorters.articles_folder

    def _file(self, path: str) -> Path:
        folder = self._folder()
        is_plain = all(_NAME.fullmatch(name) for name in path.split("/"))
        if not (is_plain and path.endswith(_SUFFIXES) and len(path.encode()) <= _LONGEST_PATH_BYTES):
            raise InputError(
                "An article's path is like billing/refunds.md: letters, digits and hyphens, "
                f"at most {_LONGEST_PATH_BYTES} bytes, and ending in .md."
            )
        if not Path(os.path.realpath((folder / path).parent)).is_relative_to(folder.resolve()):
            raise InputError(f"'{path}' leads out of the folder of articles, by a link.")
        return folder / path


def _checked(text: str, path: str) -> str:
    # Its parsers are slow to import.
    from deskhand.knowledge.readers import read_markdown

    if len(text) > LONGEST_ARTICLE:
        raise InputError(f"An article can have at most {LONGEST_ARTICLE:,} characters. Split it.")
    text = printable(text.replace("\r\n", "\n")).strip() + "\n"
    try:
        is_readable = bool(read_markdown(text, path))
    except (InputError, RecursionError):
        raise InputError("The article cannot be read: its front matter or its nesting is faulty.") from None
    if not is_readable:
        raise InputError("The article has no text to answer with, or is marked as a draft.")
    return text


def _markdown_in(folder: Path) -> list[str]:
    found = (
        file.relative_to(folder) for file in folder.rglob("*") if file.suffix in _SUFFIXES and file.is_file()
    )
    return sorted(path.as_posix() for path in found if not any(name[0] == "." for name in path.parts))
