"""A language's tables: its own files, with English wherever they leave a gap."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

Tables = Mapping[str, Any]

ENGLISH = "en"

_HOME = Path(__file__).parent


def is_built_in(code: str) -> bool:
    return code.isalpha() and (_HOME / code / "detection.toml").is_file()


@cache
def detection(code: str) -> Tables:
    """The one small file that is needed to tell whether a message is in the language at all."""
    return _read(_HOME / code / "detection.toml") if is_built_in(code) else {}


@cache
def built_in(code: str) -> Tables:
    # A skill keeps its words in a file of its own, which adds to the same tables.
    files = sorted((_HOME / code).glob("*.toml")) if is_built_in(code) else []
    return merged(*(detection(code) if file.stem == "detection" else _read(file) for file in files))


def merged(*layers: Tables) -> dict[str, Any]:
    """Tables laid over one another, key by key."""
    tables: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            is_shared = isinstance(value, Mapping) and isinstance(tables.get(key), Mapping)
            tables[key] = merged(tables[key], value) if is_shared else value
    return tables


def completed(code: str, own: Tables) -> Tables:
    """A language's tables, with those of a desk laid over them."""
    tables, english = merged(built_in(code), own), built_in(ENGLISH)
    if code == ENGLISH:
        return tables
    lent = merged(english, _without_english_consent(english))
    filled = {name: lent[name] | tables.get(name, {}) for name in lent}
    return tables | filled | {"phrases": merged(english["phrases"], tables.get("phrases", {}))}


def _without_english_consent(english: Tables) -> Tables:
    """English takes "y", "ya" and "k" for a yes. Elsewhere they are other words, so they are not lent."""
    rules = {"consent": "<yes>", "refusal": "<no>", "courtesy": "<polite>"}
    first = {name: english["markers"][name].partition(",")[0] for name in ("yes", "no", "polite")}
    return {"markers": first, "yes_no": dict.fromkeys(english["yes_no"], "") | rules}


def _read(file: Path) -> Tables:
    return tomllib.loads(file.read_text(encoding="utf-8"))
