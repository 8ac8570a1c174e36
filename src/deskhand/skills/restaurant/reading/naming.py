"""Finds whom an order is for, wherever a message says so. The words that say it are then spent."""

from dataclasses import dataclass

from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.tokens import Token, Tokens, roles_of

_APART = Role.EDGE | Role.MARK | Role.PLACE
_BETWEEN = Role.FILLER | Role.MARK | Role.AND
_AFTER_THE_WORD_NAME = Role.FILLER | Role.PAUSE | Role.THE | Role.TO | Role.MAKE | Role.SELF | Role.CORRECTION
_LONGEST = 4


@dataclass(frozen=True)
class Name:
    text: str

    is_guess: bool
    """Little but its place in the message says that it is one."""


class NameFinder:
    def __init__(self, tokens: Tokens, lexicon: Lexicon, former: str) -> None:
        self._tokens, self._lexicon, self._language, self._former = tokens, lexicon, lexicon.language, former

    def take(self, *, is_asked: bool) -> Name | None:
        return self._stated() or self._introduced() or self._bare(is_asked) or self._everyday_word(is_asked)

    def _stated(self) -> Name | None:
        """After "my name is", any word begins a name, even one from the menu."""
        tokens = self._tokens
        for at in (at for at, token in enumerate(tokens) if token.role is Role.NAME):
            links = range(at + 1, tokens.run_end(at + 1, _AFTER_THE_WORD_NAME | Role.NAME))
            start = next((each for each in links if self._is_small_name(each)), links.stop)
            if tokens.role(start) in Role.WORDY | Role.FILLER:
                return self._take(at, start, self._end(start), is_guess=False)
        return None

    def _introduced(self) -> Name | None:
        """After "I'm" or "for". "I'm starving" and "swap it for lobster" name nobody."""
        tokens = self._tokens
        for at, token in enumerate(tokens[:-1]):
            is_for = self._language.has("for_whom", token.typed) and Role.SWAP not in tokens.roles_before(at)
            if not (token.role is Role.SELF or (token.role is Role.TO and is_for)):
                continue
            first, end = tokens[at + 1], self._end(at + 1)
            behind = tokens.behind(end - 1)
            # A dish can be a name too, as Olive is, if nothing more is said of it.
            is_a_name = self._is_strange(first) or self._is_small_name(at + 1) or first.is_mended
            if _is_capitalised(first) and (is_a_name or (first.entries and behind in _APART)):
                return self._take(at, at + 1, end, is_guess=False)
            if self._is_unheard_of(first) and behind in _APART | Role.AND | Role.WANT | Role.NUMBER:
                return self._take(at, at + 1, end, is_guess=True)
        return None

    def _bare(self, is_asked: bool) -> Name | None:
        tokens = self._tokens
        starts = (at for at, token in enumerate(tokens) if self._is_unheard_of(token))
        for start in sorted(starts, key=self._unlikeliness):
            # "I told you" names nobody.
            if not _is_capitalised(tokens[start]) and self._language.has(
                "subject", tokens.typed(start - 1, start)
            ):
                continue
            end = self._end(start)
            sides = tokens.before(start, _BETWEEN) | tokens.behind(end - 1, _BETWEEN)
            if sides & Role.PLACE and self._stands_by_the_table(start, end):
                return self._take(start, start, end, is_guess=not _is_capitalised(tokens[start]))
            if Role.EDGE in sides and self._stands_alone(start, end, is_asked):
                return self._take(start, start, end, is_guess=True)
        return None

    def _unlikeliness(self, at: int) -> tuple[bool, bool]:
        """A word tacked on to a sentence, as in "no milk, smarty.", is what they call us."""
        tokens = self._tokens
        is_tacked_on = tokens.role(at - 1) is Role.PAUSE and tokens.role(at + 1) is Role.FULL_STOP
        return not _is_capitalised(tokens[at]), is_tacked_on and tokens.role(at - 2) not in Role.PLACE

    def _stands_by_the_table(self, start: int, end: int) -> bool:
        before, behind = self._tokens.before(start), self._tokens.behind(end - 1)
        if before is Role.ITEM:
            return behind in Role.PLACE
        return before in _APART and behind in _APART | Role.WANT | Role.NUMBER | Role.AND

    def _stands_alone(self, start: int, end: int, is_asked: bool) -> bool:
        tokens = self._tokens
        if not (tokens.before(start) in _APART and tokens.behind(end - 1) in _APART | Role.WANT):
            return False
        if Role.ITEM in roles_of(tokens):
            return _is_capitalised(tokens[start])
        # "Lobster for me" and "lobster please" order something.
        if (
            self._language.starts_with("for_whom", tokens.typed(end, end + 1))
            and tokens.role(end) is Role.FILLER
        ):
            return False
        return is_asked and (
            _is_capitalised(tokens[start]) or not self._language.has("courtesy", tokens[start].text)
        )

    def _everyday_word(self, is_asked: bool) -> Name | None:
        """Such as "Bill", in a clause of its own: as the answer to our question, or beside the table."""
        tokens = self._tokens
        words = [at for at, token in enumerate(tokens) if token.role not in _APART]
        for at in filter(self._is_small_name, words):
            end = self._end(at)
            is_a_clause = tokens.before(at) in _APART and tokens.role(end) in _APART
            is_begged = self._language.has("asks_politely", tokens.typed(end, end + 2))
            is_placed = (tokens.before(at, _BETWEEN) | tokens.behind(end - 1, _BETWEEN)) & Role.PLACE
            is_ordering = is_placed and not self._former and Role.ITEM in roles_of(tokens)
            is_set_off = _is_capitalised(tokens[at]) or at == words[0] or is_placed
            if is_a_clause and is_set_off and (is_asked or is_ordering) and not is_begged:
                return self._take(at, at, end, is_guess=False)
        return None

    def _end(self, start: int) -> int:
        """A name that begins with a capital ends where the capitals do."""
        tokens, end = self._tokens, start + 1
        while end < min(len(tokens), start + _LONGEST):
            if past := self._past_particles(start, end):
                end = past
                continue
            if not self._is_strange(tokens[end]):
                break
            is_hyphenated = tokens[end].text[tokens[end].span[0] - 1] == "-"
            if _is_capitalised(tokens[start]) and not (_is_capitalised(tokens[end]) or is_hyphenated):
                break
            end += 1
        return end

    def _past_particles(self, start: int, end: int) -> int | None:
        """Where the "de la Cruz" ends that follows "Maria"."""
        tokens, at = self._tokens, end
        while at < min(len(tokens) - 1, end + 2) and self._language.has("name_particle", tokens[at].typed):
            at += 1
        is_alike = _is_capitalised(tokens[at]) == _is_capitalised(tokens[start])
        return at + 1 if at > end and is_alike and self._is_unheard_of(tokens[at]) else None

    def _is_strange(self, token: Token) -> bool:
        return token.role is Role.UNKNOWN and not self._language.has("no_name", token.typed)

    def _is_unheard_of(self, token: Token) -> bool:
        return self._is_strange(token) and not self._lexicon.has(token.plain[0])

    def _is_small_name(self, at: int) -> bool:
        return self._language.has("also_a_name", self._tokens[at].typed)

    def _past_the_mistake(self, end: int) -> int:
        """Where the "not Sue" ends that follows "it's Lou"."""
        tokens = self._tokens
        at = tokens.run_end(end, Role.PAUSE) + 1
        if tokens.role(at - 1) not in Role.NOT | Role.INSTEAD_OF or at >= len(tokens):
            return end
        return self._end(at) if tokens[at].typed.casefold() in self._former.casefold().split() else end

    def _take(self, lead: int, start: int, end: int, *, is_guess: bool) -> Name:
        typed = self._tokens[end - 1].after(self._tokens[start]).typed
        self._tokens.recast(lead, self._past_the_mistake(end), Role.PAUSE)
        return Name(typed.title() if typed.islower() else typed, is_guess)


def _is_capitalised(token: Token) -> bool:
    return token.typed[0].isupper()
