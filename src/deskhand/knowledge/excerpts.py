"""Cuts an article into excerpts that can each be sent alone, and words the reply that each one leads to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deskhand.knowledge.article import LIST_ITEM, Article
from deskhand.knowledge.opposites import are_opposite, is_negative, other_cases
from deskhand.knowledge.wording import terms_without
from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.text import sentences

# In words.
_TEASER = 40
_SHORT_ARTICLE = 90
_EXCERPT = 120
_REPLY = 200
_LONGEST_LIST = 400
_LEAST_CONDITION = 3

_FEW_SECTIONS = 3

_LINK_ADDRESS = re.compile(r"(?<=\])\([^)\s]*\)")
_MARKUP = re.compile(r"^[ \t]*(?:-|\d+\.|>) |[*`\[\]]", re.M)


class Excerpt(NamedTuple):
    headings: Sequence[str]
    text: str
    """Markdown."""


def excerpts(article: Article, language: Language) -> list[Excerpt]:
    return [
        Excerpt(section.headings, text)
        for section in article.sections
        for text in _packed(_units(section.blocks, language), "\n\n")
    ]


def reply(question: str, title: str, parts: Sequence[Excerpt], best: int, language: Language) -> str:
    """The words to send when one of an article's excerpts matches a question."""
    is_short = _length(*(part.text for part in parts)) <= _SHORT_ARTICLE
    if is_short and not _picks_out(question, parts, best, language):
        return headed(parts)
    best = _usual_case(question, parts, best, language)
    usual = _unstated(question, title, parts[best], parts, language)
    if usual and not _is_conditional(parts[best], language):
        # Nothing in its heading would warn the reader that it is for a special case.
        best, usual = parts.index(usual[0]), []
    chosen = _read_on(parts[best:], language)
    if best == 0 and not any(has_steps(part.text) for part in chosen):
        chosen += _promised_steps(title, parts, language)
    halves = [half for part in chosen for half in _other_half(question, title, part, parts, language)]
    if language.has("unable", question) and not any(has_steps(part.text) for part in chosen):
        halves += _for_those_without(parts, language)
    halves += usual
    if halves and _length(*{part.text for part in (*chosen, *halves)}) <= _LONGEST_LIST:
        chosen = [part for part in parts if part in chosen or part in halves]
    return headed(chosen)


def headed(chosen: Sequence[Excerpt]) -> str:
    blocks: list[str] = []
    for before, part in zip([None, *chosen], chosen, strict=False):
        # A heading says which case is meant, and some, such as "We do not accept:", reverse the sense.
        if part.headings and (before is None or before.headings != part.headings):
            blocks.append(f"**{part.headings[-1]}**")
        blocks.append(part.text)
    return "\n\n".join(blocks)


def prose(markdown: str) -> str:
    """The words alone. Link addresses and list marks would only blur a vector."""
    return _MARKUP.sub("", _LINK_ADDRESS.sub("", markdown))


def has_steps(markdown: str) -> bool:
    return re.search(r"^\d+\. ", markdown, re.M) is not None


def points_below(markdown: str, language: Language) -> bool:
    """Whether it sends its reader on to a list or a table that it does not hold."""
    after_lists = re.split(r"(?m)^[ \t]*(?:- |\d+\. |```).*", markdown)[-1]
    return language.has("below", prose(after_lists))


def _picks_out(question: str, parts: Sequence[Excerpt], best: int, language: Language) -> bool:
    """Whether an article has many sections, and the question has a word of this one's heading."""
    named = set(language.terms("".join(parts[best].headings[-1:])))
    has_many = len({tuple(part.headings) for part in parts}) > _FEW_SECTIONS
    return has_many and not named.isdisjoint(language.terms(question))


def _usual_case(question: str, parts: Sequence[Excerpt], best: int, language: Language) -> int:
    """ "How to pay", in place of "How to pay if you are abroad", unless the question points to the latter."""
    heading = "".join(parts[best].headings[-1:])
    if not language.has("supposing", heading) or is_negative(heading, language):
        return best
    special = set(language.terms(heading))
    for at, part in enumerate(parts):
        usual = set(language.terms("".join(part.headings[-1:])))
        if len(usual) > 1 and usual < special:
            return at if set(language.terms(question)).intersection(special) == usual else best
    return best


def _other_half(
    question: str, title: str, part: Excerpt, parts: Sequence[Excerpt], language: Language
) -> list[Excerpt]:
    """The opposite of a section, if the question may be about either. A search is all but blind to "not"."""
    if not part.headings:
        return []
    *above, heading = part.headings
    beside = (each for each in parts if each.headings and list(each.headings[:-1]) == above)
    other = next((each for each in beside if are_opposite(heading, each.headings[-1], language)), None)
    if other is None:
        return []
    asked = terms_without(question, language, "vague", "filler", "negative")
    asked -= set(language.terms(f"{title} {heading} {other.headings[-1]}"))
    here, there = (asked.intersection(language.terms(prose(each.text))) for each in (part, other))
    is_without = is_negative(question, language) or language.has("unable", question)
    is_crossed = is_without != is_negative(heading, language)
    if language.has("supposing", heading):
        return [other] if is_crossed else []
    return [other] if there - here or (here == there and (there or is_crossed)) else []


def _unstated(
    question: str, title: str, part: Excerpt, parts: Sequence[Excerpt], language: Language
) -> list[Excerpt]:
    """The plain steps, or the twin case, beside a section whose condition the question does not state."""
    if not (condition := _condition(title, part, language)):
        return []
    asked = terms_without(question, language, "vague", "filler", "negative", "detail")
    own, titled = set(language.terms(_name(part))), set(language.terms(title))
    for at, other in enumerate(parts):
        named = set(language.terms(_name(other)))
        if other.headings == part.headings or not asked & named & own:
            continue
        if _is_conditional(part, language):
            told = set(language.terms(prose(part.text))) - own - set(language.terms(prose(other.text)))
            is_stated = bool(asked & (condition | told) - titled - named)
        else:
            is_stated = bool(asked & own - named) or len(asked & condition) > 1
        is_plain = at < parts.index(part) and has_steps(other.text) and not _condition(title, other, language)
        if not is_stated and (is_plain or _are_twins(part, other, language)):
            return [other]
    return []


def supposes_a_lack(markdown: str, language: Language) -> bool:
    """Whether its heading or its first words are like "If you do not have…"."""
    openings = (block.partition(",")[0] for block in prose(markdown).split("\n\n")[:2])
    return any(language.starts_with("provided", each) and is_negative(each, language) for each in openings)


def _are_twins(one: Excerpt, other: Excerpt, language: Language) -> bool:
    """Two cases of one thing, such as "If it stops on a hill" and "If it stops in the rain"."""
    if not (_is_conditional(one, language) and _is_conditional(other, language)):
        return False
    first, second = (set(language.terms(_name(each))) for each in (one, other))
    are_alike = len(first & second) > 1 and bool(first - second) and bool(second - first)
    are_level = one.headings[:-1] == other.headings[:-1]
    return are_alike and are_level and not are_opposite(_name(one), _name(other), language)


def _condition(title: str, part: Excerpt, language: Language) -> set[str]:
    """What a section supposes: in its heading, or in an opening "If…" that goes well beyond its heading."""
    if _is_conditional(part, language):
        return set(language.terms(re.split(language.marker("provided"), plain(_name(part)), maxsplit=1)[-1]))
    if not (part.headings and language.starts_with("provided", part.text[:40])):
        return set()
    opening = terms_without(prose(part.text).partition(",")[0], language, "vague", "negative")
    beyond = opening - set(language.terms(f"{title} {_name(part)}"))
    return beyond if len(beyond) >= _LEAST_CONDITION else set()


def _is_conditional(part: Excerpt, language: Language) -> bool:
    return bool(part.headings) and language.has("provided", part.headings[-1])


def _name(part: Excerpt) -> str:
    return part.headings[-1] if part.headings else prose(part.text.partition("\n")[0])


def _for_those_without(parts: Sequence[Excerpt], language: Language) -> list[Excerpt]:
    """The steps under "If you do not…", in an article that also has "If you do…"."""
    cases = {part.headings[-1]: part for part in reversed(parts) if part.headings and has_steps(part.text)}
    return [cases[heading] for heading in other_cases(cases, cases, language)][-1:]


def _promised_steps(title: str, parts: Sequence[Excerpt], language: Language) -> list[Excerpt]:
    """An article on how to do something may open with why, which is no answer without the steps."""
    steps = [part for part in parts if has_steps(part.text)][:1]
    named = {term for part in steps for term in language.terms(" ".join(part.headings[-1:]))}
    return steps if language.starts_with("how", title) or set(language.terms(title)) <= named else []


def _read_on(parts: Sequence[Excerpt], language: Language) -> list[Excerpt]:
    """The first excerpt, and those that follow under its heading for as long as it only introduces them."""
    first = parts[0]
    chosen = [first]
    for part in parts[1:]:
        so_far = "\n\n".join(each.text for each in chosen)
        is_under = tuple(part.headings[: len(first.headings)]) == tuple(first.headings)
        brings_steps = has_steps(part.text) and not has_steps(so_far) and len(chosen) == 1
        fits = _length(so_far, part.text) <= _REPLY
        introduces = _length(so_far) < _TEASER or points_below(so_far, language)
        if not (is_under and ((introduces and (fits or brings_steps)) or (brings_steps and fits))):
            break
        chosen.append(part)
    return chosen


def _units(blocks: Iterable[str], language: Language) -> list[str]:
    """Runs of blocks that make no sense apart, such as a lead-in and its list."""
    units: list[str] = []
    for block in blocks:
        first, *rest = _divided(block)
        last = units[-1] if units else ""
        is_led = _leads_in(last) or LIST_ITEM.match(block) or block.startswith("```")
        leans = language.starts_with("dangling", block[:40]) and _length(last, first) <= _REPLY
        if last and (is_led or leans) and _length(last, first) <= _LONGEST_LIST:
            units[-1] += f"\n\n{first}"
        else:
            units.append(first)
        units += rest
    return units


def _divided(block: str) -> list[str]:
    """A block whole, or an overlong one in parts: a list between its items, prose between its sentences."""
    if block.startswith("```") or _length(block) <= (_LONGEST_LIST if LIST_ITEM.match(block) else _REPLY):
        return [block]
    if LIST_ITEM.match(block):
        return list(_packed(re.split(r"\n(?=\S)", block), "\n"))
    runs = [run for sentence in sentences(block) for run in _packed(sentence.split(), " ")]
    return list(_packed(runs, " "))


def _packed(parts: Iterable[str], joint: str) -> Iterator[str]:
    """The parts, joined into runs of an excerpt's length."""
    held: list[str] = []
    length = 0
    for part in parts:
        if held and length + _length(part) > _EXCERPT:
            yield joint.join(held)
            held, length = [], 0
        held.append(part)
        length += _length(part)
    if held:
        yield joint.join(held)


def _leads_in(text: str) -> bool:
    return text.rstrip("*_").endswith(":")


def _length(*texts: str) -> int:
    return sum(len(text.split()) for text in texts)
