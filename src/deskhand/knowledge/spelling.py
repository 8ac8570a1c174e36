"""Mends typos before a message is embedded: to the model, "pasword" has little to do with "password"."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from deskhand.knowledge.embedding import Embedder
from deskhand.language import Language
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
        self._stems: dict[str, frozenset[str]] = {}

    def stems(self, language: Language) -> frozenset[str]:
        if language.code not in self._stems:
            self._stems[language.code] = frozenset(language.terms(" ".join(self.known)))
        return self._stems[language.code]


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


def mend_warily(
    text: str, language: Language, ours: Sequence[Vocabulary], mixed: Sequence[Vocabulary], embedder: Embedder
) -> str:
    """For a language whose words the model cannot vouch for. Only `ours` are surely in it, and give mends."""

    def is_word(word: str) -> bool:
        # A verb has dozens of forms a letter apart, and the articles hold few of them.
        is_a_form = all(any(stem in each.stems(language) for each in ours) for stem in language.terms(word))
        return is_a_form or any(word in each.known for each in mixed) or embedder.knows(word, pieces=2)

    return mend(text, ours, is_word)
