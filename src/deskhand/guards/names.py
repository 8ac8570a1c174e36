"""Finds names and places by their capitals and the words that introduce them."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from deskhand.core.guarding import Spot
from deskhand.guards.lexicon import Lexicon
from deskhand.language.labels import Labels
from deskhand.language.language import plain

KINDS = NAME, PLACE = "name", "place"

_WORD = re.compile(r"(?<![\w@/\[-])(?<!\w\.)[^\W\d_]{1,40}(?:(?:-|['’](?!s\b))[^\W\d_]{1,40}){0,3}(?![\w@])")
_MOST_WORDS = 4


class Names:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def find(self, text: str) -> list[Spot]:
        said = list(_WORD.finditer(text))
        runs = (Spot(start, end, self._kind(text, start, end)) for start, end in self._runs(text, said))
        return [*(spot for spot in runs if spot.kind), *self._introduced(text)]

    def _runs(self, text: str, said: Sequence[re.Match[str]]) -> Iterator[tuple[int, int]]:
        """Words in capitals that stand together, as in "Ana M. de la Cruz"."""
        start = end = None
        for word in said:
            if not word[0][0].isupper():
                continue
            between = text[end : word.start()] if end is not None and word.start() - end < 12 else "?"
            is_initial = end is not None and not text[end - 2 : end - 1].isalpha()
            goes_on = between == " " or (between == ". " and is_initial) or self._particles.fullmatch(between)
            is_common = plain(word[0]) in self._common and not (goes_on and len(word[0]) == 1)
            if start is not None and end is not None and (is_common or not goes_on):
                yield start, end
                start = end = None
            if not is_common:
                start, end = word.start() if start is None else start, word.end()
        if start is not None and end is not None:
            yield start, end

    def _kind(self, text: str, start: int, end: int) -> str:
        run, cue = plain(text[start:end]), self._cues.before(text, start)
        if run in self._places:
            return PLACE
        if len(run) < 2 or len(run.split()) > _MOST_WORDS:
            return ""
        if cue.is_direct:
            return PLACE if cue.kind == "before_place" else NAME
        return NAME if " " in run and not text[start:end].isupper() else ""

    def _introduced(self, text: str) -> Iterator[Spot]:
        """After "my name is", a name needs no capitals."""
        for found in self._introduction.finditer(text):
            if plain(found[1]) not in self._common:
                has_surname = found[2] and plain(found[2]) not in self._common
                yield Spot(found.start(1), found.end(2 if has_surname else 1), NAME)

    @cached_property
    def _introduction(self) -> re.Pattern[str]:
        opening = self._lexicon.any_of("guard_names", "introduction")
        return re.compile(rf"\b{opening}:? ([^\W\d_]{{2,30}})\b(?: ([^\W\d_]{{2,30}})\b)?")

    @cached_property
    def _particles(self) -> re.Pattern[str]:
        return re.compile(rf" (?:{self._lexicon.any_of('guard_places', 'particle')} ){{1,2}}")

    @cached_property
    def _cues(self) -> Labels:
        kinds = ("before_name", "before_place")
        return Labels({kind: each["guard_names"][kind] for kind in kinds} for each in self._lexicon.tables)

    @cached_property
    def _common(self) -> frozenset[str]:
        return frozenset(
            word for each in self._lexicon.tables for word in each["guard_names"]["common"].split()
        )

    @cached_property
    def _places(self) -> frozenset[str]:
        """Countries in each of the desk's languages, and the cities that time zones are named after."""
        from zoneinfo import available_timezones

        from babel import Locale, localedata

        locales = [Locale.parse(code) for code in self._lexicon.codes if localedata.exists(code)]
        countries = [name for each in locales for key, name in each.territories.items() if key.isalpha()]
        zones = (zone for zone in available_timezones() if re.match("Europe|A[fms]|Aus", zone))
        return frozenset(map(plain, [*countries, *(zone.rpartition("/")[2] for zone in zones)]))
