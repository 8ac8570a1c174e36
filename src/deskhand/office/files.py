"""Writes the files of a desk's folder while the desk runs."""

import os
import shutil
import uuid
from collections.abc import Collection
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from deskhand.errors import Conflict
from deskhand.language.text import words

_LONGEST_STEM = 60


def replace(file: Path, content: bytes) -> None:
    """Written aside and renamed, so that nobody reads half of it."""
    # The readers pass over a name that starts with a dot.
    draft = file.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as out:
            out.write(content)
            out.flush()
            os.fsync(out.fileno())
        if file.is_file():
            shutil.copymode(file, draft)
        draft.replace(file)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise Conflict(f"{file.name} cannot be written: {error.strerror}.") from None


def stem_for(title: str, otherwise: str) -> str:
    """A file's name, made of nothing but a title's letters and digits."""
    stem = "-".join(filter(str.isalnum, words(title)))
    return stem.encode()[:_LONGEST_STEM].decode(errors="ignore").strip("-") or otherwise


def unused(path: str, taken: Collection[str]) -> str:
    """The path, with a number before its suffix if it needs one."""
    stem, _, suffix = path.rpartition(".")
    numbered = (f"{stem}-{number}.{suffix}" for number in count(2))
    return next(each for each in chain([path], numbered) if each not in taken)
