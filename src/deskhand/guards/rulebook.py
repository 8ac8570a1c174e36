"""Turns the classes of words and the rules in guards_signs.toml into tables to look things up in."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from deskhand.errors import SetupError
from deskhand.knowledge.cache import Cache, as_array, fingerprint, from_array
from deskhand.language.packs import Tables

_FORMAT = "1"
_OFTEN_MISSPELT = ("DROP", "EARLIER", "ORDERS")


@dataclass(frozen=True)
class Rulebook:
    classes: dict[str, str] = field(default_factory=dict)
    """Each known word and phrase, with the names of its classes. A class's name ends in its language."""

    beginnings: list[str] = field(default_factory=list)
    """The runs of words that a phrase begins with."""

    mendable: list[str] = field(default_factory=list)
    """The words that are looked for behind a typo."""

    rules: list[str] = field(default_factory=list)
    """Each is a subject, a strength and the steps."""

    filed: dict[str, list[int]] = field(default_factory=dict)
    """The rules to try where a word or a class is present."""


def load_rulebook(tables: Mapping[str, Tables], business: str, cache: Cache) -> Rulebook:
    """`tables` are each language's, by its code. `business` is the desk's name, in plain words."""
    made_from = fingerprint(_FORMAT, business, repr(tables))
    if kept := cache.load("guard-rules", made_from):
        return Rulebook(**from_array(kept["book"]))
    book = Rulebook()
    for code, table in tables.items():
        for name, listed in table["guard_words"].items():
            for phrase in _phrases(f"{listed},{business}" if name == "BUSINESS" else listed):
                _learn(book, phrase)
                book.classes[phrase] += f" {name}.{code}"
                book.mendable.extend([phrase] if name in _OFTEN_MISSPELT else [])
        for subject, strengths in table["guard_signs"].items():
            for strength, rules in strengths.items():
                for rule in filter(None, map(str.strip, rules.splitlines())):
                    _add(book, subject, strength, rule, code)
    cache.save("guard-rules", made_from, {"book": as_array(vars(book))})
    return book


def names_in(step: str) -> list[str]:
    return step.strip("!-?*").split("|")


def is_needed(step: str) -> bool:
    return step[0] not in "!-~" and step[-1] not in "?*"


def _learn(book: Rulebook, phrase: str) -> None:
    if phrase not in book.classes:
        said = phrase.split()
        book.classes.update({each: "" for each in (*said, phrase) if each not in book.classes})
        book.beginnings.extend(" ".join(said[:end]) for end in range(1, len(said)))


def _add(book: Rulebook, subject: str, strength: str, rule: str, code: str) -> None:
    steps = re.sub(r"[A-Z][A-Z_]*", lambda name: f"{name[0]}.{code}", rule).split()
    needs = [names_in(step) for step in steps if is_needed(step)]
    if not needs or any(step[0] == "~" and not re.fullmatch(r"~\d\d?", step) for step in steps):
        raise SetupError(f"guard_signs.{subject}: '{rule}' needs a word to find, and a number after each ~.")
    for name in (name for step in steps for name in names_in(step) if name.islower()):
        _learn(book, name if name[0] == "_" else name.replace("_", " "))
    # Filed under the step that is least often there, for which the length of its shortest word stands.
    for name in max(needs, key=lambda names: min(map(len, names))):
        book.filed.setdefault(name, []).append(len(book.rules))
    book.rules.append(" ".join([subject, strength, *steps]))


def _phrases(listed: str) -> Iterator[str]:
    """ "rule//s" is "rule" and "rules", and "polic/y/ies" is "policy" and "policies"."""
    for entry in filter(None, map(str.strip, listed.split(","))):
        stem, *endings = entry.split("/")
        yield from (stem + ending for ending in endings or [""])
