"""What took time to work out, kept on disk as arrays. Deleting the folder loses only time."""

import hashlib
import json
import logging
import uuid
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

log = logging.getLogger(__name__)

Arrays = Mapping[str, NDArray[Any]]


def fingerprint(*parts: str) -> str:
    """A short name for some inputs, which changes when any of them does."""
    return hashlib.blake2b("\0".join(parts).encode(errors="replace"), digest_size=16).hexdigest()


def as_array(value: object) -> NDArray[np.uint8]:
    """A JSON value in a form that an entry can hold. `from_array` gives it back."""
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def from_array(array: NDArray[np.uint8]) -> Any:
    return json.loads(array.tobytes())


class Cache:
    """Named entries, each valid for one fingerprint. Without a folder, nothing is kept."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder

    def load(self, name: str, made_from: str) -> Arrays | None:
        if self.folder is None:
            return None
        try:
            with (self.folder / f"{name}.npz").open("rb") as file, np.load(file) as entry:
                return dict(entry) if entry["made_from"] == made_from else None
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            return None

    def save(self, name: str, made_from: str, arrays: Arrays) -> None:
        if self.folder is None:
            return
        # Written aside and renamed, so that another process never reads half an entry.
        draft = self.folder / f"{name}.{uuid.uuid4().hex}.npz"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            np.savez(draft, allow_pickle=False, made_from=made_from, **arrays)
            draft.replace(self.folder / f"{name}.npz")
        except OSError as error:
            log.warning("Could not write to %s (%s), so the next start will be slow.", self.folder, error)
            with suppress(OSError):
                draft.unlink()

    def forget(self, names: str) -> None:
        """`names` may have wildcards."""
        for file in self.folder.glob(f"{names}.npz") if self.folder else ():
            file.unlink(missing_ok=True)
