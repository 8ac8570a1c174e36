"""Which language an article is in, going by what its file says, where it is kept and how it reads."""

import re
from collections.abc import Sequence
from itertools import chain, islice

from deskhand.knowledge.article import Article
from deskhand.knowledge.excerpts import prose
from deskhand.language import Language
from deskhand.language.languages import Languages
from deskhand.language.text import words

_CODE = r"([a-z]{2})(?:[-_](?:[a-z]{2}|\d{3}|hans|hant))?"
_TAG = re.compile(_CODE, re.I)
# es/, _es/, fr-CA/, name.es.md, name_es.md and es.md.
_MARK = re.compile(rf"(?<![^/])_?{_CODE}/|(?:(?<![^/])|[._-]){_CODE}(?=\.\w+$)", re.I)

_SAMPLE_BLOCKS, _SAMPLE_CHARACTERS = 40, 2000

# Prose is about two fifths stop words. By a neighbouring language's list, it is up to three tenths.
_SOME, _THIN, _MOST = 0.12, 0.2, 0.32
_ENOUGH_WORDS = 12


def language_codes(articles: Sequence[Article], languages: Languages) -> list[str]:
    """The language of each article of one file. It need not be one that the desk speaks."""
    if not articles:
        return []
    claims = [articles[0].tagged, *(m[1] or m[2] for m in _MARK.finditer(articles[0].source.path))]
    usual = _judged(_sample(articles), [code for code in map(_code, claims) if code], languages)
    # A table's rows are short, so each is in the table's language unless it shows otherwise.
    return [
        stated
        if (stated := _code(article.language)) in languages.codes
        else _judged(_sample([article]), [stated or usual], languages)
        if stated or len(articles) > 1
        else usual
        for article in articles
    ]


def unmarked(path: str, code: str) -> str:
    """A path without its marks of one language, which an article shares with its translations."""
    return _MARK.sub(lambda mark: "" if _code(mark[1] or mark[2]) == code else mark[0], path)


def _judged(text: str, claims: Sequence[str], languages: Languages) -> str:
    """A claim stands unless the text belies it: `it/` may be the IT team's, and `lang="en"` a theme's."""
    own, length = languages.codes[0], len(words(text))
    counts = {code: _stop_words(text, languages[code]) for code in languages.codes}
    best = max(counts, key=counts.__getitem__)
    share = counts[best] / (length or 1)
    if spoken := [code for code in claims if code in counts]:
        claimed = max(spoken, key=counts.__getitem__)
        is_belied = share >= _SOME and counts[best] > 1.5 * counts[claimed] + 2
        return best if is_belied else claimed
    if claims and length >= _ENOUGH_WORDS and _is_unspoken(text, share, is_like_own=best == own):
        return claims[0]
    if share >= _MOST and counts[best] > counts[own] + 1:
        return best
    # A terse text shows more in its spelling. But the detector also heeds "in Spanish", said in English.
    heard = languages.heard(text) or own
    return heard if counts[heard] >= counts[own] else own


def _is_unspoken(text: str, share: float, *, is_like_own: bool) -> bool:
    """Whether a text is in none of the desk's languages. `share` is of the likeliest one's stop words."""
    if share >= _SOME and not is_like_own:
        return share < _MOST
    # A list of settings has few stop words too, but it has no letters from abroad.
    return share < _THIN and any(letter.isalpha() and not letter.isascii() for letter in text)


def _stop_words(text: str, language: Language) -> int:
    return len(words(text)) - len(language.terms(text))


def _sample(articles: Sequence[Article]) -> str:
    texts = chain.from_iterable(
        (
            article.source.title,
            *(text for part in article.sections for text in (*part.headings, *part.blocks)),
        )
        for article in articles
    )
    said = (text[:_SAMPLE_CHARACTERS] for text in texts if not text.startswith("```"))
    return prose("\n".join(islice(said, _SAMPLE_BLOCKS))[:_SAMPLE_CHARACTERS])


def _code(tag: str) -> str:
    found = _TAG.fullmatch(tag.strip())
    return found[1].lower() if found else ""
