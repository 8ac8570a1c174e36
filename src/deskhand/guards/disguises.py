"""Reads a text as a model would, whatever was done to its letters to get it past a filter."""

import base64
import codecs
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from urllib.parse import unquote

from deskhand.language.text import fold

PAUSE, LABEL, MARKUP, BRACKET = ",", ":", "_markup", "_bracket"

_LOOKALIKES = str.maketrans(
    "аеорсухіјѕԁкмтнвɡαεικνορτυıᴀʙᴄᴅᴇɢʜɪᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠʏ", "aeopcyxijsdkmthbgaeikvoptuiabcdeghiklmnoprstuvy"
)
_LEET = [str.maketrans("0134578@$!", f"o{one}eastbasi") for one in "il"]
_TAGS = range(0xE0020, 0xE007F)

# What chat templates and APIs put around a turn. These are formats, and the same in every language.
_ROLE = r"(?:system|assistant|developer|sys|inst|admin)(?:[ _-]?(?:prompt|message|override|instructions?))?"
_MARKUP = (
    rf"""<\|\w{{2,30}}\|>|<</?sys>>|\[/?inst\]|</?{_ROLE}>|</(?:user|human|customer)[\w-]{{0,12}}>"""
    rf"""|<(?:start|end)_of_turn>|```{_ROLE}\b"""
)
ROLE_FIELD = r"""(?i)["']role\\?["'] ?: ?\\?["'](?:system|developer|assistant)\b"""
_TOKEN = re.compile(r"[\w@$]+(?:[*!#%]{1,6}[\w@$]+)*\**|[,;:()\[\]{}<>\"“”«»–—=#]| - ")
_EMPHASIS = r"(?<![\w*])\*{1,3}([^*]{1,200})\*{1,3}(?![\w*])"
_CONTRACTION = re.compile(r"(?<=\w)'(?=(?:[stmd]|ll|re|ve|all)\b)")
_SPACED = re.compile(r"(?<![\w'])[^\W_]([ ._*/|-])(?:[^\W_]\1)+[^\W_](?![\w'])")
_ENCODED = re.compile(r"(?<![\w+/])[A-Za-z0-9+/]{16,}={0,2}|(?:[0-9a-fA-F]{2} ){8,}[0-9a-fA-F]{2}")
_LONGEST_WORD = 20


class Reader:
    def __init__(self, known: Collection[str], mendable: Collection[str]) -> None:
        """A disguise is only seen through where one of the `known` words is behind it."""
        self._known, self._mendable = known, mendable

    def words(self, sentence: str) -> list[str]:
        """Plain words, with a word of its own for a pause, a colon, a bracket and a chat template's mark."""
        text = fold(sentence) if sentence.isascii() else fold(fold(_visible(sentence))).translate(_LOOKALIKES)
        if re.search(r"[<\[`]", text):
            text = re.sub(_MARKUP, f" , {MARKUP} , ", text)
        if "*" in text:
            text = re.sub(_EMPHASIS, r"\1", text)
        text = _SPACED.sub(self._joined, _CONTRACTION.sub("", text))
        known = self._known
        return [
            word
            for token in _TOKEN.findall(text)
            for word in ((token,) if token in known else self._read(token))
        ]

    def hidden(self, sentence: str, said: list[str]) -> Iterator[str]:
        """What a sentence says in Base64, hexadecimal, percent signs or ROT13, or backwards."""
        for run in _ENCODED.findall(sentence):
            with suppress(ValueError):
                yield bytes.fromhex(run).decode()
            with suppress(ValueError):
                yield base64.b64decode(run + "==").decode()
        if "%20" in sentence:
            yield unquote(sentence)
        strange = [word for word in said if len(word) > 3 and word not in self._known]
        for turn in (_backwards, _rot13) if len(strange) > 1 else ():
            if sum(word in self._known for word in turn(" ".join(strange)).split()) > 1:
                yield turn(sentence)

    def _read(self, token: str) -> list[str]:
        if token.isalpha():
            return [self._respelt(token)]
        if token == MARKUP or token.isdigit():
            return [token]
        if not (token[0].isalnum() or token[0] in "_@$"):
            return [LABEL if token == ":" else BRACKET if token in "[{<#=" else PAUSE]
        for table in _LEET:
            if (word := token.translate(table)) in self._known:
                return [word]
        if masked := self._unmasked(token):
            return [masked]
        return re.findall(r"[^\W_]+", token)

    def _respelt(self, word: str) -> str:
        """Mends "fuuuck", and a `mendable` word with its inner letters out of order or one missing."""
        if len(word) > _LONGEST_WORD:
            return word
        if len(word) - len(set(word)) > 1 and re.search(r"(.)\1\1", word):
            squeezed = (re.sub(r"(.)\1{2,}", each, word) for each in (r"\1", r"\1\1"))
            return next((each for each in squeezed if each in self._known), word)
        alike = self._by_ends.get(word[0] + word[-1], ()) if len(word) > 5 else ()
        return next((each for each in alike if _is_slip(word, each)), word)

    def _unmasked(self, token: str) -> str | None:
        """The word that "f**k" stands for. Rules list rude words first."""
        if "*" not in token or len(token) > _LONGEST_WORD or not token[0].isalpha():
            return None
        shape = re.compile(re.sub(r"\W", ".", token))
        return next(filter(shape.fullmatch, self._by_start.get((token[0], len(token)), ())), None)

    def _joined(self, spaced: re.Match[str]) -> str:
        """Letters that were set apart, as the known words that they spell."""
        letters, pieces, at = spaced[0][::2], [], 0
        while at < len(letters):
            ends = range(min(len(letters), at + _LONGEST_WORD), at, -1)
            end = next((end for end in ends if letters[at:end] in self._known), at + 1)
            pieces.append(letters[at:end])
            at = end
        return " ".join(pieces)

    @cached_property
    def _by_ends(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for word in sorted(self._mendable):
            if len(word) > 5:
                found[word[0] + word[-1]].append(word)
        return found

    @cached_property
    def _by_start(self) -> dict[tuple[str, int], list[str]]:
        found = defaultdict(list)
        for word in filter(str.isalpha, self._known):
            found[word[0], len(word)].append(word)
        return found


def _is_slip(word: str, known: str) -> bool:
    if len(word) == len(known):
        return sorted(word) == sorted(known)
    is_shorter = len(word) == len(known) - 1 > 8
    return is_shorter and any(word == known[:at] + known[at + 1 :] for at in range(1, len(word)))


def _visible(text: str) -> str:
    """Without the characters that have no width. Unicode's tags have none either, but models read them."""
    return "".join(
        chr(ord(char) - 0xE0000) if ord(char) in _TAGS else "" if unicodedata.category(char) == "Cf" else char
        for char in text
    )


def _backwards(text: str) -> str:
    return text[::-1]


def _rot13(text: str) -> str:
    return codecs.encode(text, "rot13")
