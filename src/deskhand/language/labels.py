"""What a writer calls a number, going by the words around it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from deskhand.language.text import words

_LINK = "link"
_CHARACTERS, _WORDS_BEFORE, _WORDS_AFTER, _LONGEST = 80, 7, 3, 3


class Label(NamedTuple):
    kind: str = ""

    is_direct: bool = False
    """Nothing but words such as "number is" stands between it and the number."""


class Labels:
    def __init__(self, tables: Iterable[Mapping[str, str]]) -> None:
        """Each table is a language's `[guard_labels]`."""
        self._kinds = {
            label.strip(): kind
            for table in tables
            for kind, listed in table.items()
            for label in listed.split(",")
        }

    def before(self, text: str, at: int) -> Label:
        said = words(text[max(0, at - _CHARACTERS) : at])[-_WORDS_BEFORE:]
        return self._nearest([said[:end][-_LONGEST:] for end in range(len(said), 0, -1)])

    def after(self, text: str, at: int) -> Label:
        """Only on the same line, since the next may begin with the label of another number."""
        said = words(text[at : at + _CHARACTERS].partition("\n")[0])[:_WORDS_AFTER]
        return self._nearest([[word] for word in said])

    def _nearest(self, runs: Iterable[list[str]]) -> Label:
        is_direct = True
        for run in runs:
            endings = (" ".join(run[start:]) for start in range(len(run)))
            kind = next(filter(None, map(self._kinds.get, endings)), None)
            if kind and kind != _LINK:
                return Label(kind, is_direct)
            is_direct &= kind == _LINK
        return Label()
