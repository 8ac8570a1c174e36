"""A cell is its text. Where the text alone would mislead, its class says more."""

from collections.abc import Iterator
from datetime import datetime, time

Lines = Iterator[tuple[int, list[str]]]
"""Each row's line in its file, and its cells."""

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
"""A footnote's 2 must not make $152 of $15."""


class Typed(str):
    """The text of a cell that holds a fraction, a list or an object, which need not be read from text."""

    value: object


class Struck(str):
    """The text of a cell with a line through some of it."""


class Formatted(Typed):
    """A number that Excel shows otherwise, as it shows 0.15 as 15%."""


def as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return (value.date() if value.time() == time() else value).isoformat()
    if isinstance(value, float | list | dict):
        typed = Typed("\n\n".join(str(each).strip() for each in value) if isinstance(value, list) else value)
        typed.value = value
        return typed
    return "" if value is None else str(value).strip()
