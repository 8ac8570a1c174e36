"""Cuts a message into the menu's names, numbers, words of ordering, and what is left."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from deskhand.language.values import number_at
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.spelling import FULL_STOP, PAUSE
from deskhand.skills.restaurant.reading.tokens import Token, Tokens

_MARKS = {PAUSE: Role.PAUSE, FULL_STOP: Role.FULL_STOP}
_NO_COUNTS = {Role.MEASURE: Role.FILLER, Role.UNIT: Role.UNKNOWN}
_COUNTS = {Role.ONE: 1, Role.DOZEN: 12, Role.HALF_DOZEN: 6, Role.SEVERAL: 0}
# Small words must not outweigh a name by their number: "a side" and "salad" is a side salad.
_WEIGHTS = {Role.ITEM: 1.6, Role.OPTION: 1.5}
_LONGEST_ABBREVIATION = 2


def cut(text: str, lexicon: Lexicon) -> Tokens:
    return _with_numbers(_Cutter(text, lexicon).best())


class _Cutter:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self._text, self._lexicon, self._words = text, lexicon, lexicon.spelling.split(text)
        self._typed = [*(word.plain for word in self._words), ""]
        mended = {word: lexicon.mended(word) for word in set(self._typed)}
        before = ["", *self._typed]
        self._plain = [
            word if self._is_meant(before[at], word) else mended[word] for at, word in enumerate(self._typed)
        ]

    def _is_meant(self, before: str, word: str) -> bool:
        """The "late" of "running late", "too late" and "I'm late" is no latte."""
        grammar = self._lexicon.grammar
        is_told = (
            grammar.role([before]) in (Role.SELF, Role.ALSO) or grammar.role([before, word]) is Role.FILLER
        )
        return is_told and self._lexicon.is_talk([word])

    def best(self) -> Iterator[Token]:
        """Of all the ways to cut it, the one with the longest expressions, and those as early as may be."""
        size = len(self._words)
        scores, firsts = [0.0] * (size + 1), dict[int, tuple[Token, int]]()
        for start in reversed(range(size)):
            ways = [(round(_worth(token) + scores[end], 6), end, token) for token, end in self._at(start)]
            scores[start], end, token = max(ways, key=lambda way: way[:2])
            firsts[start] = token, end
        at = 0
        while at < size:
            token, at = firsts[at]
            yield token

    def _at(self, start: int) -> Iterator[tuple[Token, int]]:
        """Each token that could start here, and where it would end."""
        if self._words[start].is_mark:
            yield self._token(_MARKS[self._plain[start]], start, start + 1), start + 1
            return
        yield from self._expressions(start)
        value, end = number_at(self._plain, start, self._lexicon.language)
        if value is not None:
            yield replace(self._token(Role.NUMBER, start, end), count=int(value) * (value % 1 == 0)), end
        word = self._plain[start]
        # What is left in figures is a time, or a fraction that counts as no number at all.
        role = Role.FILLER if ":" in word else Role.NUMBER if word[-1].isdigit() else Role.UNKNOWN
        yield self._token(role, start, start + 1), start + 1

    def _expressions(self, start: int) -> Iterator[tuple[Token, int]]:
        said: list[str] = []
        for at in range(start, min(start + self._lexicon.longest + 1, len(self._words))):
            if self._words[at].is_mark:
                # Only an abbreviation's mark can be within an expression: "St. Louis ribs", "w/o".
                is_slash = (
                    self._text[self._words[at].span[0]] == "/" and said[-1].isalpha() and len(said[-1]) == 1
                )
                if is_slash or (self._plain[at] == FULL_STOP and len(said[-1]) <= _LONGEST_ABBREVIATION):
                    continue
                return
            said.append(self._plain[at])
            if found := self._lexicon.named(said):
                is_size = any(map(self._lexicon.is_size, found))
                yield replace(self._token(Role.ITEM, start, at + 1), is_size=is_size).naming(found), at + 1
            elif (role := self._lexicon.grammar.role(said)) and not self._hides_an_option(role, said):
                yield self._token(role, start, at + 1), at + 1

    def _hides_an_option(self, role: Role, said: list[str]) -> bool:
        """A menu may offer the "can" in "a can of" as a choice."""
        if role not in Role.SERVING | Role.PORTION:
            return False
        return any(entry.group for word in said for entry in self._lexicon.named([word]))

    def _token(self, role: Role, start: int, end: int) -> Token:
        span, plain = (self._words[start].span[0], self._words[end - 1].span[1]), self._plain[start:end]
        return Token(role, tuple(plain), span, self._text, is_mended=plain != self._typed[start:end])


def _worth(token: Token) -> float:
    if token.role is Role.UNKNOWN and len(token.plain) == 1:
        return 0
    return float(_WEIGHTS.get(token.role, 1) * len(token.plain) ** 1.5)


def _with_numbers(tokens: Iterable[Token]) -> Tokens:
    """Makes numbers of "a", "a couple" and "two dozen", and none of "four people" or "12 oz"."""
    found = Tokens()
    for token in tokens:
        role, follows_a_number = token.role, found.role(len(found) - 1) is Role.NUMBER
        if role in _COUNTS:
            token = replace(token, role=Role.NUMBER, count=_COUNTS[role], is_article=role is Role.ONE)
        if role is Role.THOUSAND:
            token = replace(token, role=Role.NUMBER if follows_a_number else Role.FILLER, count=1000)
        if role in _NO_COUNTS:
            token = (token.after(found.pop()) if follows_a_number else token).acting(_NO_COUNTS[role])
        elif token.is_count and _awaits_a_tally(found):
            token = replace(token.after(found.pop()), role=Role.TALLY)
        elif follows_a_number and (
            role in Role.DOZEN | Role.THOUSAND or (token.is_count and found[-1].is_article)
        ):
            first = found.pop()
            token = replace(token.after(first), count=first.count * token.count)
        found.append(token)
    return found


def _awaits_a_tally(found: Tokens) -> bool:
    """As "burger x" does. The number of "burger x2 fries" is not the fries'."""
    return found.role(len(found) - 1) is Role.TIMES and found.before(len(found) - 1) in Role.WORDY
