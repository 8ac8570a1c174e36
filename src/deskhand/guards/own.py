"""A desk's own guards: a function in tools.py, or words and patterns in desk.toml."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from typing import overload

from deskhand.config import check
from deskhand.config.guards import GuardSettings, Measure
from deskhand.core.guarding import Guard, Place, Spot, always
from deskhand.errors import SetupError

Found = bool | str | re.Match[str] | Iterable[str | re.Match[str]] | None
Test = Callable[[str], Found]


@overload
def guard(test: Test, /) -> Guard: ...
@overload
def guard(
    *, messages: Measure = "off", sources: Measure = "off", replies: Measure = "off", veil: bool = False
) -> Callable[[Test], Guard]: ...
def guard(
    test: Test | None = None,
    /,
    *,
    messages: Measure | None = None,
    sources: Measure | None = None,
    replies: Measure | None = None,
    veil: bool = False,
) -> Guard | Callable[[Test], Guard]:
    """Makes a guard of a function that takes a text, and returns True or the parts that it objects to.

    Told nothing else, the guard blocks messages.
    """
    given = {"messages": messages, "sources": sources, "replies": replies}
    measures = own_measures(check(GuardSettings, given, "@guard"))

    def make(test: Test) -> Guard:
        name = _checked_name(test)
        return Guard(name, lambda text, _: _spots(text, test(text), name), measures, veil, always)

    return make if test is None else make(test)


def chosen_measures(settings: GuardSettings) -> dict[Place, Measure]:
    return {place: measure for place in Place if (measure := getattr(settings, place))}


def own_measures(settings: GuardSettings) -> dict[Place, Measure]:
    return chosen_measures(settings) or {Place.MESSAGES: "block"}


def listed(words: Iterable[str]) -> re.Pattern[str]:
    """A pattern for some words or phrases, whole and in any case."""
    phrases = (r"\s+".join(map(re.escape, each.split())) for each in sorted(words, key=len, reverse=True))
    return re.compile(rf"(?<!\w)(?:{'|'.join(phrases)})(?!\w)", re.I)


def _checked_name(test: Test) -> str:
    name: str = getattr(test, "__name__", type(test).__name__)
    if inspect.iscoroutinefunction(test):
        raise SetupError(f"The guard {name} must be a plain function, not an async one. It runs on a thread.")
    try:
        inspect.signature(test).bind("")
    except TypeError:
        raise SetupError(f"The guard {name} must be a function of one argument, the text.") from None
    return name


def _spots(text: str, found: Found, kind: str) -> Iterator[Spot]:
    if not found:
        return
    is_several = isinstance(found, Iterable) and not isinstance(found, str)
    for part in found if isinstance(found, Iterable) and is_several else [found]:
        if isinstance(part, re.Match) and part.string == text:
            yield Spot(*part.span(), kind)
            continue
        # It may have been found in a copy in lower case. What cannot be placed stands for the whole text.
        words = part[0] if isinstance(part, re.Match) else part
        places = list(re.finditer(re.escape(words), text, re.I)) if words and isinstance(words, str) else []
        yield from [Spot(*each.span(), kind) for each in places] or [Spot(0, len(text), "")]
