"""Code speaks by key. The wording, and the way numbers and dates are written, belong to the language."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from string import Formatter
from typing import Any

from deskhand.errors import SetupError, nearest
from deskhand.money import Money


class Phrase:
    """Something to say: a key such as "queue.position", and the values that fill it.

    A value may be text, a number, money, a date, a time span, another phrase, or a list of those.
    """

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def __repr__(self) -> str:
        return f"Phrase({self.key!r}, **{self.values!r})"


class Either(list[object]):
    """A list that is said with "or"."""


Words = Phrase | str
"""A phrase, or text that is said as it stands."""

Groups = Mapping[str, Mapping[str, Any]]


def placeholders(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


class Phrasebook:
    def __init__(self, locale: str, phrases: Groups, own: Groups) -> None:
        """`own` are those of the phrases that the desk has written."""
        self._locale = locale
        self._wordings, self._own = _flatten(phrases), _flatten(own).keys()

    def is_reworded(self, key: str) -> bool:
        return key in self._own

    def quoted(self, text: str) -> str:
        return self.say(Phrase("language.quoted", text=text))

    def number(self, value: int) -> str:
        from babel import numbers

        return numbers.format_decimal(value, locale=self._locale)

    def say(self, words: Words, said: dict[str, int] | None = None) -> str:
        """The text of some words. A phrase with several wordings takes them in turn, counted in `said`."""
        if isinstance(words, str):
            return words
        if words.key not in self._wordings:
            raise SetupError(f"There is no phrase '{words.key}'. {nearest(words.key, self._wordings)}")
        wordings, times = self._wordings[words.key], 0
        if said is not None and len(wordings) > 1:
            times = said.get(words.key, 0)
            said[words.key] = times + 1
        values = {name: self._write(value, said) for name, value in words.values.items()}
        return wordings[times % len(wordings)].format_map(values)

    def _write(self, value: object, said: dict[str, int] | None) -> str:
        if isinstance(value, Phrase):
            return self.say(value, said)
        if not isinstance(value, list | date | timedelta | Money):
            return str(value)
        from babel import dates, lists, numbers

        match value:
            case list():
                style = "or" if isinstance(value, Either) else "standard"
                return lists.format_list([self._write(each, said) for each in value], style, self._locale)  # type: ignore[arg-type]
            case Money():
                return numbers.format_currency(value.amount, value.currency, locale=self._locale)
            case datetime():
                moment = dates.format_datetime(value, self._wordings["format.moment"][0], locale=self._locale)
                return f"{moment} {value.tzname()}"
            case date():
                return dates.format_date(value, "long", self._locale)
            case timedelta():
                return dates.format_timedelta(value, threshold=1.5, granularity="minute", locale=self._locale)


def check_phrases(own: object, known: Groups, *, may_add: bool) -> None:
    """A desk's phrases may use only the values that code gives. `may_add` allows groups of its own."""
    if not (isinstance(own, Mapping) and all(isinstance(group, Mapping) for group in own.values())):
        raise SetupError("phrases must be in groups, such as [phrases.chat].")
    originals = _flatten(known)
    for key, wordings in _flatten(own).items():
        is_new = may_add and key.partition(".")[0] not in known
        if not (is_new or key in originals):
            raise SetupError(f"'phrases.{key}' is not a known phrase. {nearest(key, originals)}")
        used = _values_used(key, wordings)
        given = used if is_new else _values_used(key, originals[key])
        if unknown := sorted(used - given):
            raise SetupError(f"phrases.{key} has no value {{{unknown[0]}}}. {nearest(unknown[0], given)}")


def _values_used(key: str, wordings: Sequence[str]) -> set[str]:
    if not wordings or not all(isinstance(wording, str) for wording in wordings):
        raise SetupError(f"phrases.{key} must be text, or a list of texts.")
    try:
        fields = [field for wording in wordings for field in Formatter().parse(wording)]
    except ValueError as error:
        raise SetupError(f"phrases.{key}: {error}. Write a plain brace twice.") from None
    for _, name, form, conversion in fields:
        if name is not None and (form or conversion or not name.isidentifier()):
            raise SetupError(f"phrases.{key}: braces must hold a value's name and no more, such as {{name}}.")
    return {name for _, name, _, _ in fields if name is not None}


def _flatten(groups: Groups) -> dict[str, list[str]]:
    return {
        f"{group}.{name}": wordings if isinstance(wordings, list) else [wordings]
        for group, phrases in groups.items()
        for name, wordings in phrases.items()
    }
