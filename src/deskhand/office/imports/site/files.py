"""A site's articles as files under knowledge/, in a folder that is named for its host."""

import os
import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import yaml

from deskhand.edits import replace
from deskhand.errors import InputError
from deskhand.knowledge.cache import fingerprint
from deskhand.knowledge.readers.markdown import front_matter
from deskhand.office.imports.site.articles import Article
from deskhand.office.imports.site.scope import PAGE_ENDING, Scope, host_of, linkable, resolved
from deskhand.sheets import read_text

_OUR_KEYS = ("title", "url", "imported")
_LONGEST_NAME_BYTES = 120
_MOST_FOLDERS = 6


@dataclass(frozen=True)
class Imported:
    path: Path
    front: Mapping[str, Any]

    is_edited: bool
    """Whether its title, text or place is no longer what was imported, which makes it the owner's."""


class Files:
    def __init__(self, knowledge: Path, scope: Scope) -> None:
        self.folder = knowledge / re.sub(r"[^\w.-]+", "-", host_of(scope.origin)).strip("-.")
        self._scope = scope

    def imported(self) -> dict[str, Imported]:
        """By address, the files that came from this part of the site."""
        found: dict[str, Imported] = {}
        for path in sorted(self.folder.rglob("*.md")):
            file = self._read(path)
            url = file and resolved(str(file.front.get("url")).replace("%28", "(").replace("%29", ")"))
            if file and url and self._scope.holds(url):
                url = str(self._scope.on_host(url))
                # The owner's copy of an imported file does not stand in for it.
                if url not in found or found[url].is_edited:
                    found[url] = file
        return found

    def differs(self, article: Article, old: Imported) -> bool:
        now = self._checksum(old.path, article.title, article.markdown), linkable(article.url)
        return now != (old.front["imported"], old.front["url"])

    def write(self, article: Article, old: Imported | None) -> None:
        """What the owner added to the front matter, such as `questions`, is carried over."""
        path = old.path if old else self._free_path(article.url)
        front = {
            "title": article.title,
            "url": linkable(article.url),
            **({"lang": article.language} if article.language else {}),
            "imported": self._checksum(path, article.title, article.markdown),
            **{key: value for key, value in (old.front if old else {}).items() if key not in _OUR_KEYS},
        }
        head = yaml.safe_dump(front, allow_unicode=True, sort_keys=False, width=float("inf"))
        replace(path, f"---\n{head}---\n\n{article.markdown}\n".encode())

    def remove(self, old: Imported) -> None:
        old.path.unlink(missing_ok=True)
        with suppress(OSError):  # The folder holds other files.
            for folder in old.path.relative_to(self.folder).parents[:-1]:
                (self.folder / folder).rmdir()

    def _read(self, path: Path) -> Imported | None:
        if path.is_symlink() or not path.is_file():
            return None
        try:
            front, text = front_matter(read_text(path))
        except InputError:
            return None
        if "imported" not in front:
            return None
        return Imported(path, front, front["imported"] != self._checksum(path, str(front.get("title")), text))

    def _checksum(self, path: Path, title: str, text: str) -> str:
        """Blind to white space, which editors and version control change unasked."""
        return fingerprint(path.relative_to(self.folder).as_posix(), *title.split(), *text.split())[:16]

    def _free_path(self, url: str) -> Path:
        """Named as the page is, since search reads a file's name as one way to ask for it."""
        address = urlsplit(url)
        steps = [_name(step) for step in PAGE_ENDING.sub("", address.path).split("/")]
        *folders, name = [step for step in steps if step and step != "index"] or ["index"]
        name = _name(f"{name}-{address.query}")
        path = self.folder.joinpath(*folders[:_MOST_FOLDERS], f"{name}.md")
        number = zlib.crc32(url.encode()) % 100_000
        while os.path.lexists(path):
            path, number = path.with_name(f"{name}-{number}.md"), number + 1
        return path


def _name(step: str) -> str:
    name = re.sub(r"\W+", "-", unquote(step).lower())
    return name.encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore").strip("-")
