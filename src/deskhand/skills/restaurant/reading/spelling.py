"""The one form in which a menu's names and a customer's words are compared."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from deskhand.language import Language
from deskhand.language.patterns import entries
from deskhand.language.text import words

PAUSE, FULL_STOP = ",", "."

_PIECE = re.compile(
    r"(?P<number>(?:(?<![\w,:.])-)?\d+(?:[.,/:]\d+)*)"
    r"|(?P<word>[^\W\d_]+(?:['’`´][^\W\d_]+)*)"
    r"|(?P<sign>[&+%×])|(?P<pause>[,;:()/–—]|\s-\s|\n)|(?P<stop>[.!?¿¡]+)"
)
_SHORTEST_STEM = 3


@dataclass(frozen=True)
class Word:
    plain: str
    span: tuple[int, int]

    @property
    def is_mark(self) -> bool:
        return self.plain in (PAUSE, FULL_STOP)


class Spelling:
    def __init__(self, language: Language) -> None:
        table = language.tables["menu_spelling"]
        self._signs = {"&": table["and"], "+": table["and"], "%": table["percent"], "×": "x"}
        self._endings = [each.partition(">")[::2] for each in entries(table["singular"])]
        self._same = {word: line.split()[0] for line in entries(table["same"]) for word in line.split()}
        self._same |= {word: str(value) for word, value in language.tables["numbers"]["cardinal"].items()}

    def split(self, text: str) -> list[Word]:
        found = []
        for piece in _PIECE.finditer(text):
            match piece.lastgroup:
                case "word":
                    parts = words(piece[0])
                case "sign":
                    parts = self._signs[piece[0]].split()
                case kind:
                    parts = [piece[0] if kind == "number" else PAUSE if kind == "pause" else FULL_STOP]
            found += [Word(part, piece.span()) for part in parts]
        return found

    def plain_words(self, name: str) -> list[str]:
        return [word.plain for word in self.split(name) if not word.is_mark]

    def key(self, word: str) -> str:
        """The same for a word and its plural, and for "seven" and 7. It need not be a word itself."""
        word = self._same.get(word, word)
        for ending, instead in self._endings:
            if word.endswith(ending) and len(word) - len(ending) + len(instead) >= _SHORTEST_STEM:
                return word.removesuffix(ending) + instead
        return word

    def forms(self, plain: Sequence[str]) -> tuple[str, str]:
        """Word by word, and run together, since people differ on where the spaces go."""
        return " ".join(map(self.key, plain)), self.key("".join(plain))
