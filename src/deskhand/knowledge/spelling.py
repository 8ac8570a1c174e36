"""Mends typos before a message is embedded: to the model, "pasword" has little to do with "password"."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from deskhand.language.text import fold, words

# Letters alone and between spaces, so that addresses, links and reference numbers stay as typed.
_PLAIN_WORD = re.compile(r"(?<![^\s(\"])[^\W\d_]{4,30}(?=[.,;:!?)\"]*(?:\s|$))")


def spellings(texts: Iterable[str]) -> list[str]:
    """The words of some texts, commonest first."""
    counts = Counter(word for text in texts for word in words(text) if word.isalpha())
    return [word for word, _ in counts.most_common()]


class Vocabulary:
    """Words known to be well spelt, given commonest first."""

    def __init__(self, known: Sequence[str]) -> None:
        self.known = frozenset(known)
        # People seldom mistype a first letter, and keeping to it prevents most false corrections.
        self.by_initial: dict[str, list[str]] = defaultdict(list)
        for word in known:
            self.by_initial[word[0]].append(word)


def mend(text: str, vocabularies: Sequence[Vocabulary], is_word: Callable[[str], bool]) -> str:
    """The text, with each unknown word replaced by a known one that is a slip of the finger away."""

    def mended(match: re.Match[str]) -> str:
        word = fold(match[0])
        if any(word in vocabulary.known for vocabulary in vocabularies) or is_word(word):
            return match[0]
        from rapidfuzz import distance, process

        candidates = [known for each in vocabularies for known in each.by_initial.get(word[0], ())]
        slips = 1 if len(word) < 9 else 2
        best = process.extractOne(word, candidates, scorer=distance.OSA.distance, score_cutoff=slips)
        if best is None:
            return match[0]
        return best[0].upper() if match[0].isupper() else best[0]

    return _PLAIN_WORD.sub(mended, text)
