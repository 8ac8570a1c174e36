"""Cuts a message into the menu's names, numbers, words of ordering, and what is left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from deskhand.language.values import number_at
from deskhand.skills.restaurant.menu import Entry
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.spelling import FULL_STOP, PAUSE

_MARKS = {PAUSE: Role.PAUSE, FULL_STOP: Role.FULL_STOP}
_COUNTS = {Role.ONE: 1, Role.DOZEN: 12, Role.HALF_DOZEN: 6, Role.SEVERAL: 0}


@dataclass(frozen=True)
class Token:
    role: Role
    plain: tuple[str, ...]
    span: tuple[int, int]

    typed: str

    entries: tuple[Entry, ...] = ()
    """What it may be on the menu. The same words can name an item and an option."""

    count: int = 0
    """A number's value. Where it is no whole number, 0, so that the customer is asked."""

    is_article: bool = False
    is_mended: bool = False

    is_partial: bool = False
    """It is only part of the entries' names."""

    @property
    def items(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.group]

    @property
    def options(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.group]

    def with_entries(self, found: Sequence[Entry], *, is_partial: bool = False) -> "Token":
        role = Role.OPTION if all(entry.group for entry in found) else Role.ITEM
        return replace(self, role=role, entries=tuple(found), is_partial=is_partial)


def joined(tokens: Sequence[Token], text: str) -> Token:
    """Several neighbours as one, in the role of the last."""
    span = tokens[0].span[0], tokens[-1].span[1]
    plain = tuple(word for token in tokens for word in token.plain)
    return replace(tokens[-1], plain=plain, span=span, typed=text[span[0] : span[1]])


def tokens_of(text: str, lexicon: Lexicon) -> list[Token]:
    return list(_counted(_Cutter(text, lexicon).best(), text))


def unknown_runs(tokens: Sequence[Token], text: str) -> list[Token]:
    """The same tokens, with each run of unknown words as one."""
    runs = groupby(tokens, key=lambda token: token.role is Role.UNKNOWN)
    return [each for is_unknown, run in runs for each in ([joined(list(run), text)] if is_unknown else run)]


class _Cutter:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self._text, self._lexicon, self._words = text, lexicon, lexicon.spelling.split(text)
        self._typed = [*(word.plain for word in self._words), ""]
        mended = {word: lexicon.mended(word) for word in set(self._typed)}
        self._plain = [mended[word] for word in self._typed]

    def best(self) -> list[Token]:
        """Of all the ways to cut it, the one with the longest expressions. A tie goes to the menu."""
        size = len(self._words)
        scores, firsts = [0.0] * (size + 1), dict[int, tuple[Token, int]]()
        for start in reversed(range(size)):
            token, end = max(self._starting(start), key=lambda each: _worth(each[0]) + scores[each[1]])
            scores[start], firsts[start] = _worth(token) + scores[end], (token, end)
        found, at = [], 0
        while at < size:
            token, at = firsts[at]
            found.append(token)
        return found

    def _starting(self, start: int) -> Iterator[tuple[Token, int]]:
        if self._words[start].is_mark:
            yield self._token(_MARKS[self._plain[start]], start, start + 1), start + 1
            return
        value, end = number_at(self._plain, start, self._lexicon.language)
        if value is not None and self._lexicon.grammar.role(self._plain[start:end]) not in _COUNTS:
            count = int(value) if value == int(value) else 0
            yield replace(self._token(Role.NUMBER, start, end), count=count), end
        yield from self._expressions(start)
        is_fraction = self._plain[start][-1].isdigit()
        yield self._token(Role.NUMBER if is_fraction else Role.UNKNOWN, start, start + 1), start + 1

    def _expressions(self, start: int) -> Iterator[tuple[Token, int]]:
        said: list[str] = []
        for end in range(start + 1, min(start + self._lexicon.longest + 1, len(self._words)) + 1):
            word = self._words[end - 1]
            # Only an abbreviation's full stop can be within a name: "Dr. Pepper".
            if word.is_mark and not (word.plain == FULL_STOP and len(said[-1]) <= 2):
                return
            if word.is_mark:
                continue
            said.append(self._plain[end - 1])
            role = self._lexicon.grammar.role(said)
            if found := self._lexicon.named(said):
                yield self._token(Role.ITEM, start, end).with_entries(found), end
            elif role:
                yield self._token(role, start, end), end

    def _token(self, role: Role, start: int, end: int) -> Token:
        span = self._words[start].span[0], self._words[end - 1].span[1]
        plain = tuple(self._plain[start:end])
        is_mended = list(plain) != self._typed[start:end]
        return Token(role, plain, span, self._text[span[0] : span[1]], is_mended=is_mended)


def _worth(token: Token) -> float:
    if token.role is Role.UNKNOWN:
        return 0
    # Small words must not outweigh a name by their number: "a side" and "salad" is a side salad.
    weight = {Role.ITEM: 1.6, Role.OPTION: 1.5}.get(token.role, 1)
    return weight * len(token.plain) ** 1.5


def _counted(tokens: Sequence[Token], text: str) -> Iterator[Token]:
    """Turns "a", "a couple" and "two dozen" into numbers."""
    held: Token | None = None
    for token in tokens:
        is_dozen = token.role is Role.DOZEN
        if token.role in _COUNTS:
            token = replace(
                token, role=Role.NUMBER, count=_COUNTS[token.role], is_article=token.role is Role.ONE
            )
        if held and token.role is Role.NUMBER and (is_dozen or held.is_article):
            token, held = replace(joined([held, token], text), count=held.count * token.count), None
        if held:
            yield held
        held = token if token.role is Role.NUMBER else None
        if held is None:
            yield token
    if held:
        yield held
