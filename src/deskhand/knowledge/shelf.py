"""Where a library's articles are kept, and how it tells that they have changed."""

import hashlib
import os
import time
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Protocol

from deskhand.errors import InputError
from deskhand.knowledge.article import Article
from deskhand.knowledge.cache import Cache, as_array, fingerprint, from_array

# Pictures, styles and the like come with an exported help centre, and nobody expects answers from them.
ASSETS = frozenset(
    """png jpg jpeg gif svg webp avif ico bmp tif tiff heic mp3 mp4 mov webm wav ogg css scss js mjs map
    woff woff2 ttf otf eot yml yaml toml xml ini db lock bak tmp swp""".split()  # noqa: SIM905
)

# A second write within one tick of the file system's clock leaves a file's times as they were.
_COARSEST_TICK_NS = 2_000_000_000

_ALWAYS_SWEPT = 30
_REST_PER_SWEEP = 20
_LEAST_REST_SECONDS = 1


class Shelf(Protocol):
    def sweep(self) -> Mapping[str, str]:
        """The path of each file, and a digest of what it holds now."""
        ...

    def is_due(self) -> bool:
        """Whether it is time for another sweep."""
        ...

    def has_changed(self, paths: Iterable[str]) -> bool:
        """Whether any of these files differs from what the last sweep found."""
        ...

    def read(self, path: str, base_url: str) -> list[Article]: ...


class Texts:
    """Markdown given in code, by path."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts

    def sweep(self) -> Mapping[str, str]:
        return {path: fingerprint(text) for path, text in self._texts.items()}

    def is_due(self) -> bool:
        return False

    def has_changed(self, paths: Iterable[str]) -> bool:
        return False

    def read(self, path: str, base_url: str) -> list[Article]:
        from deskhand.knowledge.readers import read_markdown

        return read_markdown(self._texts[path], path, base_url)


class Folder:
    """Files on disk. One is opened only when its size or times have changed."""

    def __init__(self, root: Path, cache: Cache) -> None:
        self._root, self._cache = root.absolute(), cache
        kept = cache.load("article-files", str(self._root))
        self._seen: dict[str, list[str]] = from_array(kept["seen"]) if kept else {}
        """The stamp and the digest of each file."""
        self._folders: dict[str, int] = {}
        self._next_sweep = 0.0

    def sweep(self) -> Mapping[str, str]:
        started, folders = time.monotonic(), dict[str, int]()
        seen = {path: self._look(path) for path in _walk(str(self._root), "", folders)}
        # However large the folder, watching it takes a twentieth of the time at most.
        rest = max((time.monotonic() - started) * _REST_PER_SWEEP, _LEAST_REST_SECONDS)
        self._next_sweep, self._folders = started + rest, folders
        if seen != self._seen:
            self._seen = seen
            self._cache.save("article-files", str(self._root), {"seen": as_array(seen)})
        return {path: digest for path, (_, digest) in seen.items()}

    def is_due(self) -> bool:
        is_small = len(self._seen) <= _ALWAYS_SWEPT
        if time.monotonic() >= self._next_sweep or (is_small and self.has_changed(self._seen)):
            return True
        # Adding, removing or renaming a file changes its folder's time.
        return any(_changed_at(folder) != at for folder, at in islice(self._folders.items(), _ALWAYS_SWEPT))

    def has_changed(self, paths: Iterable[str]) -> bool:
        return any(self._look(path) != self._seen.get(path) for path in paths)

    def read(self, path: str, base_url: str) -> list[Article]:
        # The readers' parsers are slow to import, and a start with nothing changed needs none of them.
        from deskhand.knowledge.readers import read_articles

        if not (self._root / path).is_file():
            raise InputError("it is not a file, or is a link to nothing.")
        return read_articles(self._root / path, path, base_url)

    def _look(self, path: str) -> list[str]:
        file = f"{self._root}/{path}"
        try:
            status = os.stat(file)  # noqa: PTH116  Making a Path takes longer than the call.
            stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
            if (known := self._seen.get(path)) and known[0] == stamp:
                return known
            is_settled = abs(time.time_ns() - status.st_ctime_ns) > _COARSEST_TICK_NS
            return [stamp if is_settled else "", _digest(Path(file))]
        except OSError:
            return ["", ""]  # Reading it will fail too, and say why.


def _digest(file: Path) -> str:
    if not file.is_file():  # Opening a pipe would wait for ever.
        return ""
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()[:32]


def _changed_at(folder: str) -> int:
    try:
        return os.stat(folder).st_mtime_ns  # noqa: PTH116
    except OSError:
        return 0


def _walk(folder: str, prefix: str, visited: dict[str, int]) -> Iterator[str]:
    """The paths of the files that may be articles. Links are followed, but to no folder twice."""
    real = os.path.realpath(folder)
    if real in visited:
        return
    visited[real] = _changed_at(real)
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: (entry.is_symlink(), entry.name))
    except OSError:
        return
    for entry in entries:
        name = entry.name
        if name.startswith((".", "~$")) or name.endswith("~"):
            continue
        if os.path.isdir(entry) if entry.is_symlink() else entry.is_dir():  # noqa: PTH112
            yield from _walk(entry.path, f"{prefix}{name}/", visited)
        elif "." in name and name.rpartition(".")[2].lower() not in ASSETS:
            yield prefix + name
