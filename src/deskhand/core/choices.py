"""Finds which of some options a customer means: "the laptop", "5001", "the second one"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from deskhand.core.context import Context
from deskhand.core.parameters import OneOf
from deskhand.language import Language
from deskhand.language.text import fold
from deskhand.language.values import ordinal

_RECORD_NUMBER = re.compile(r"\d{3,}")


@dataclass(frozen=True)
class Choice:
    key: str
    label: str
    value: Any = None


def choices_of(one_of: OneOf, ctx: Context) -> list[Choice]:
    key = one_of.key or one_of.label
    return [Choice(str(key(option)), one_of.label(option), option) for option in one_of.options(ctx)]


def meant(said: str, choices: Sequence[Choice], offered: Sequence[str], language: Language) -> list[Choice]:
    """The choices that fit some words best. `offered` holds the keys of those just listed, in order."""
    if exact := [
        choice for choice in choices if fold(said).strip() in (fold(choice.key), fold(choice.label))
    ]:
        return exact
    if offered and (place := _place(said, len(offered), language)) is not None:
        return [choice for choice in choices if choice.key == offered[place]]
    heard = _terms(said, language)
    shared = [heard & _terms(f"{choice.key} {choice.label}", language) for choice in choices]
    # A number is exact. Someone who gives one that fits nothing does not mean whatever else fits.
    if numbers := {term for term in heard if term.isdigit() and len(term) >= 3}:
        shared = [terms if terms & numbers else set() for terms in shared]
    if most := max(map(len, shared), default=0):
        return [choice for choice, terms in zip(choices, shared, strict=True) if len(terms) == most]
    return list(choices[:1]) if not numbers and language.has("newest", said) else []


def names_a_number(said: str) -> bool:
    return _RECORD_NUMBER.search(said) is not None


def _place(said: str, count: int, language: Language) -> int | None:
    typed = re.fullmatch(r"\W*(\d{1,2})\W*", said)
    place = int(typed[1]) - 1 if typed and int(typed[1]) else ordinal(said, language)
    return place if place is not None and place < count else None


def _terms(text: str, language: Language) -> set[str]:
    spaced = re.sub(r"(?<=[^\W\d])(?=\d{3})", " ", text)
    return {(term.lstrip("0") or term) if term.isdigit() else term for term in language.terms(spaced)}
