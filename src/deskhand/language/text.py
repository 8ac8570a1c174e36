"""Words and sentences, in any language that parts its words with spaces."""

import re
import unicodedata

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")
_PLAINER = str.maketrans(dict.fromkeys("’‘`´ʼ", "'") | {"œ": "oe", "æ": "ae"})
# A word that has lost its vowel to the next, as in l'ordinateur and qu'il. No English contraction does.
_ELISION = re.compile(r"(?:(?<=[b-df-hj-np-tv-xz])|(?<=qu))'(?=[aeiouyh])")


def fold(text: str) -> str:
    """Lower case, without accents and with plain apostrophes: the form in which texts are compared."""
    if text.isascii():
        return text.lower().replace("`", "'")
    text = text.casefold().translate(_PLAINER)
    return "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))


def words(text: str) -> list[str]:
    """The folded words of a text. Apostrophes go, because half of all customers type "dont"."""
    folded = fold(text)
    if "'" not in folded:
        return _WORD.findall(folded)
    return [word.replace("'", "") for word in _WORD.findall(_ELISION.sub(" ", folded))]


def sentences(text: str) -> list[str]:
    return [part.strip() for part in _SENTENCE_END.split(text) if part.strip()]


def clauses(text: str, most_cuts: int = 0) -> list[str]:
    """The parts between punctuation, as typed. A question keeps its mark."""
    return re.split(r"[,.;!\n]", text, maxsplit=most_cuts)


def without_values(text: str) -> str:
    """To a model, ticket 1042 and ticket 77310 differ. To a tone or the choice of a tool, they do not."""
    return re.sub(r"\d{3,}", "1234", text)


def shorten(text: str, limit: int) -> str:
    """The text on one line, cut after a word if it is longer than the limit."""
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1].rsplit(" ", 1)[0] + "…"


def printable(text: str) -> str:
    """The text without control characters, which could steer a terminal or upset a database."""
    return _UNPRINTABLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
