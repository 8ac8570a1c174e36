"""A row's cells as values, and what all the rows about one thing add up to."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

from deskhand.errors import InputError
from deskhand.language.language import plain
from deskhand.language.text import printable, shorten
from deskhand.money import Money, is_currency
from deskhand.office.imports.dates import Dates
from deskhand.office.imports.numbers import Numbers
from deskhand.sheets import Layout, Row
from deskhand.sheets.cells import Typed

T = TypeVar("T")

YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "x", "wahr", "vrai", "verdadero"), True),
    **dict.fromkeys(("no", "n", "false", "0", "falsch", "faux", "falso"), False),
}

_NOTHING = frozenset(("", "-", "–", "—", "n/a", "N/A", "#N/A", "null", "NULL", "NaN", "nan"))
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,. ']\d{3})+")
_EMAIL = re.compile(r"(?:.*<|mailto:)?([^\s@<>,;]+@[^\s@<>,;]+)>?")


class Record(dict[str, str]):
    """A row's filled cells. Every reading of an empty one gives nothing."""

    def __init__(self, row: Row, numbers: Numbers, dates: Dates) -> None:
        super().__init__((column, _tidy(cell)) for column, cell in row.cells.items() if cell not in _NOTHING)
        self.line, self.header, self._numbers, self._dates = row.line, row.header, numbers, dates
        self._cells = row.cells

    def __missing__(self, column: str) -> str:
        return ""

    def has_column(self, column: str) -> bool:
        return column in self.header.places

    def heading(self, column: str) -> str:
        return self.header.headings[self.header.places[column]] if self.has_column(column) else column

    def fault(self, column: str, cause: str) -> InputError:
        # In a file of PINs, one may have slipped into any column.
        quoted = f" '{shorten(self[column], 40)}'" if self[column] and not self.has_column("pin") else ""
        return InputError(f"{self.heading(column)}{quoted} {cause}")

    def text(self, column: str) -> str:
        """On one line."""
        cell = self[column]
        if isinstance(cell, Typed) and cell.startswith(("{", "[")):
            raise self.fault(column, "is an object, where text is needed.")
        return " ".join((printable(cell) if isinstance(cell, Typed) else cell).split())

    def as_written(self, column: str) -> str:
        """With its own spacing, and even if it is a word that elsewhere stands for an empty cell."""
        cell = _tidy(self._cells.get(column, ""))
        return self.text(column) if isinstance(cell, Typed) or not cell.isprintable() else cell

    def code(self, column: str) -> str:
        """An id, a phone number or the like: what a spreadsheet is apt to take for a number."""
        # Shopify guards digits with an apostrophe.
        code = self.text(column).removeprefix("'")
        if "E+" in code.upper() and re.fullmatch(r"\d([.,]\d+)?E\+\d+", code, re.I):
            raise self.fault(
                column, "was rounded by a spreadsheet. Format the column as text, and export again."
            )
        if _IN_THOUSANDS.fullmatch(code):
            return re.sub(r"\D", "", code)
        return code[:-2] if code.endswith(".0") and code[:-2].isdigit() else code

    def email(self, column: str = "email") -> str:
        if not self[column]:
            return ""
        if found := _EMAIL.fullmatch(self.text(column)):
            return found[1].lower()
        raise self.fault(column, "is not an e-mail address.")

    def choice(self, column: str, meanings: Mapping[str, T], valid: str) -> T | None:
        if not self[column]:
            return None
        if (word := plain(self[column])) in meanings:
            return meanings[word]
        raise self.fault(column, f"is not known. Use {valid}.")

    def flag(self, column: str) -> bool | None:
        return self.choice(column, YES_OR_NO, "yes or no")

    def currency(self) -> str:
        if (code := self["currency"].upper()) and not is_currency(code):
            raise self.fault("currency", "is not a currency's code, such as USD or EUR.")
        return code

    def money(
        self, column: str, currency: str, *, signed: bool = False, averaged: bool = False
    ) -> Money | None:
        money = self._read(column, self._numbers.money, currency, averaged)
        if money and money.minor < 0 and not signed:
            raise self.fault(column, "is negative.")
        return money

    def whole(self, column: str) -> int | None:
        return self._read(column, self._numbers.whole)

    def moment(self, column: str) -> datetime | None:
        return self._read(column, self._dates.moment)

    def structure(self, column: str) -> list[Any] | dict[str, Any] | None:
        """The list or object in a cell, which CSV holds as JSON."""
        cell = self[column]
        found = cell.value if isinstance(cell, Typed) else None
        if found is None and re.match(r'\[\s*[{"\]]|\{\s*"', cell):
            try:
                found = json.loads(cell)
            except (ValueError, RecursionError):
                raise self.fault(column, "is not valid JSON.") from None
        return found if isinstance(found, list | dict) else None

    def inner(self, column: str, layout: Layout, fields: object) -> "Record":
        """An object within a cell, such as one item of an order."""
        row = layout.row(f"An entry of {self.heading(column)}", self.line, fields)
        return Record(row, self._numbers, self._dates)

    def _read(self, column: str, read: Callable[..., T], *more: object) -> T | None:
        try:
            return read(self[column], *more) if self[column] else None
        except InputError as error:
            raise self.fault(column, str(error)) from None


def _tidy(cell: str) -> str:
    if (cell.isascii() and cell.isprintable()) or isinstance(cell, Typed):
        return cell
    # A Mac may save "é" as two characters.
    return unicodedata.normalize("NFC", printable(cell)).strip()


@dataclass(slots=True)
class Entry:
    """What a file says about one customer, order, product or ticket. What it leaves empty is not here."""

    line: int
    values: dict[str, Any] = field(default_factory=dict)

    def add(self, **values: object) -> None:
        for name, value in values.items():
            if value is not None and value != "" and self.values.setdefault(name, value) != value:
                raise InputError(f"it repeats line {self.line}, but with another {name.replace('_', ' ')}.")

    def only(self, names: Iterable[str]) -> dict[str, Any]:
        return {name: self.values[name] for name in names if name in self.values}


def meanings(words: Mapping[T, str]) -> dict[str, T]:
    """From each value and the words for it, parted by commas."""
    return {word: meaning for meaning, listed in words.items() for word in names(listed)}


def columns(**others: str) -> dict[str, list[str]]:
    """From our name for each column and its other headings, the likeliest first."""
    return {ours: names(listed) for ours, listed in others.items()}


def names(listed: str) -> list[str]:
    return [name.strip() for name in listed.split(",") if name.strip()]
