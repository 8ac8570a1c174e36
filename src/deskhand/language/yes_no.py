"""Tells a plain yes and a plain no from everything else, by the grammar in `yes_no.toml`."""

import re
from collections.abc import Collection, Mapping
from enum import StrEnum, auto
from functools import cache, lru_cache

from deskhand.language.language import Language, plain
from deskhand.language.patterns import NOTHING, entries
from deskhand.language.questions import is_question

# No plain answer is longer, and the limit bounds the cost of trying every run of words.
_LONGEST = 200
# A hyphen within a word, as in "vas-y", parts nothing.
_PUNCTUATION = re.compile(r"[.,!¡?¿:;()–—\n]|(?<![^\W\d])-|-(?![^\W\d])")
_SKIN_TONES = "\U0001f3fb-\U0001f3ff"
_THUMBS_UP = re.compile(rf"(?:👍[{_SKIN_TONES}\ufe0f\s.!]*)+")
# Any sign that is not known to be harmless, or trailing off.
_DOUBT = re.compile(rf"[^\w\s.,!¡'’:;)\-–—👍👌🙏🙂😊✅{_SKIN_TONES}\ufe0f]|\.\.\.$")
_NOTATION = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|", ",": "|"}


class _Part(StrEnum):
    """The rules that a reply is made of. Where two match the same words, the earlier and warier wins."""

    REFUSAL = auto()
    MILD = auto()
    CONSENT = auto()
    INSTRUCTION = auto()
    ACKNOWLEDGEMENT = auto()
    APPROVAL = auto()
    REPETITION = auto()
    COURTESY = auto()
    ASIDE = auto()
    PAUSE = auto()


_IN_A_NO = {_Part.REFUSAL, _Part.MILD, _Part.CONSENT, _Part.ACKNOWLEDGEMENT, _Part.COURTESY, _Part.PAUSE}


def yes_or_no(text: str, language: Language, *, echoes: Collection[str] = ()) -> bool | None:
    """True for an unqualified yes, False for a plain no, and None for a message that says anything more.

    `echoes` are the verbs that the customer may repeat from the question, as in "yes, refund it".

    The grammar must account for every word. Looking for a "but" or an "if" instead would
    pass each qualification that nobody thought of, and here a wrong yes moves money.
    """
    text = text.strip()
    if len(text) > _LONGEST:
        return None
    if _THUMBS_UP.fullmatch(text):
        return True
    grammar = _grammar(language, frozenset(filter(None, map(plain, echoes))))
    parts = grammar.parts(text)
    if parts is None:
        return None
    if _Part.REFUSAL in parts:
        return False if _IN_A_NO.issuperset(parts) else None
    return True if _agrees(parts) and not (_DOUBT.search(text) or grammar.has_false_friend(text)) else None


def leaning(text: str, language: Language) -> bool | None:
    """The yes or no in a message that says more besides. It is only for offers, where a slip costs little."""
    said = plain(text[:_LONGEST])
    clauses = [each for each in _PUNCTUATION.split(text[:_LONGEST]) if each.strip()]
    opens = rf"(?:{language.marker('polite')} )*{language.marker('no')} {language.marker('after_no')}"
    if re.match(opens, said) or (clauses and yes_or_no(clauses[0], language) is False):
        return False
    if is_question(text, language) or language.has("objects", said):
        return None
    if any(language.has("yes", each) and yes_or_no(each, language) for each in clauses):
        return True
    return True if language.starts_with("yes", said) and not language.has("negation", said) else None


def check_grammar(language: Language) -> None:
    """Raises whatever is wrong with a language's rules."""
    _Grammar(language, frozenset())


def _agrees(parts: list[_Part]) -> bool:
    meant = [part for part in parts if part not in (_Part.COURTESY, _Part.ASIDE)]
    if not meant or meant[-1] is _Part.PAUSE:
        return False
    return (
        _Part.CONSENT in meant
        or _Part.INSTRUCTION in meant
        or (_Part.APPROVAL in meant and _Part.REPETITION not in meant)
        or (_Part.ACKNOWLEDGEMENT in meant and _Part.MILD not in meant)
    )


class _Grammar:
    """A language's rules as patterns, in which a space follows every word."""

    def __init__(self, language: Language, echoes: frozenset[str]) -> None:
        nouns = language.tables["echo_nouns"]
        self._echoes = echoes | {each for verb in echoes for each in entries(nouns.get(verb, ""))}
        self._rules: Mapping[str, str] = language.tables["markers"] | language.tables["yes_no"]
        self._token = cache(self._expand)  # Rules name the same rules and words many times over.
        self._part = re.compile("|".join(f"(?P<{part}>{self._rule(part)})" for part in _Part))
        self._false_friend = re.compile(rf"\b{self._rule('false_friend')}")

    def parts(self, text: str) -> list[_Part] | None:
        """What a text is made of, or None if a word is left over."""
        found = []
        for clause in _PUNCTUATION.split(text):
            left = _spelt(clause)
            while left:
                match = self._longest(left)
                if match is None:
                    return None
                found.append(_Part(str(match.lastgroup)))
                left = left[match.end() :]
        return found

    def has_false_friend(self, text: str) -> bool:
        return self._false_friend.search(_spelt(text)) is not None

    def _longest(self, spelt: str) -> re.Match[str] | None:
        ends = [space.end() for space in re.finditer(" ", spelt)]
        return next(filter(None, (self._part.fullmatch(spelt, 0, end) for end in reversed(ends))), None)

    def _rule(self, name: str) -> str:
        if name == "echo":
            return f"(?:{'|'.join(map(_spelt, self._echoes)) or NOTHING})"
        tokens = re.findall(r"<\w+>|\*?\w+|\S", ",".join(entries(self._rules[name])))
        return f"(?:{''.join(map(self._token, tokens)) or NOTHING})"

    def _expand(self, token: str) -> str:
        if token.startswith("<"):
            return self._rule(token[1:-1])
        if token.startswith("*") and token[1:] not in self._echoes:
            return NOTHING
        return _NOTATION.get(token) or _spelt(token)


_grammar = lru_cache(maxsize=64)(_Grammar)


def _spelt(text: str) -> str:
    """A text's plain words, each with a space after it and no letter doubled, so that "yesss" is "yes"."""
    return "".join(re.sub(r"(.)\1+", r"\1", word) + " " for word in plain(text).split())
