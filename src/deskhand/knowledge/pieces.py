"""Cuts an article into pieces that can each be sent alone, and puts a reply together from them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskhand.knowledge.article import LIST_ITEM, Article
from deskhand.language import Language
from deskhand.language.text import sentences

# In words.
_PIECE = 130
_LONGEST_BULLETS = 200
_LONGEST_STEPS = 500
_TOO_LITTLE = 45
_REPLY = 220


class Piece(NamedTuple):
    headings: Sequence[str]
    text: str


def cut(article: Article, language: Language) -> list[Piece]:
    return [
        Piece(section.headings, text)
        for section in article.sections
        for text in _packed(_units(section.blocks, language), "\n\n", _PIECE)
    ]


def reply(pieces: Sequence[Piece], best: int) -> str:
    """The best piece, with what follows under its heading if alone it would only be an introduction."""
    first = pieces[best]
    chosen = [first]
    for piece in pieces[best + 1 :]:
        length = sum(_words(each.text) for each in chosen)
        is_under = tuple(piece.headings[: len(first.headings)]) == tuple(first.headings)
        leads_to_steps = len(chosen) == 1 and not _has_steps(first.text) and _has_steps(piece.text)
        if not is_under or length + _words(piece.text) > _REPLY or not (length < _TOO_LITTLE or leads_to_steps):
            break
        chosen.append(piece)
    parts = []
    for before, piece in zip([None, *chosen], chosen, strict=False):
        # A heading says which case a piece is about, and some, such as "We do not accept:", reverse its sense.
        if piece.headings and (before is None or before.headings != piece.headings):
            parts.append(f"**{piece.headings[-1]}**")
        parts.append(piece.text)
    return "\n\n".join(parts)


def _units(blocks: Sequence[str], language: Language) -> list[str]:
    """Runs of blocks that make no sense apart, such as a lead-in and its list."""
    units: list[str] = []
    for block in blocks:
        leads_in = bool(units) and (units[-1].rstrip("*").endswith(":") or bool(LIST_ITEM.match(block)))
        leans_back = bool(units) and language.starts_with("dangling", block) and _words(units[-1] + block) < _REPLY
        first, *rest = _shortened(block)
        if leads_in or leans_back:
            lead = units[-1].rpartition("\n\n")[2]
            units[-1] += f"\n\n{first}"
            rest = [f"{lead}\n\n{part}" if lead.endswith(":") and LIST_ITEM.match(part) else part for part in rest]
        else:
            units.append(first)
        units += rest
    return units


def _shortened(block: str) -> list[str]:
    """A block whole, or an overlong one in parts: a list between its items, prose between its sentences."""
    if LIST_ITEM.match(block):
        longest = _LONGEST_STEPS if _has_steps(block[:10]) else _LONGEST_BULLETS
        items = re.split(r"\n(?=\S)", block)
        return [block] if _words(block) <= longest else list(_packed(items, "\n", _PIECE))
    if _words(block) <= _REPLY or block.startswith("```"):
        return [block]
    runs = [run for sentence in sentences(block) for run in _packed(sentence.split(), " ", _PIECE)]
    return list(_packed(runs, " ", _PIECE))


def _packed(parts: Sequence[str], joint: str, size: int) -> Iterator[str]:
    held: list[str] = []
    length = 0
    for part in parts:
        if held and length + _words(part) > size:
            yield joint.join(held)
            held, length = [], 0
        held.append(part)
        length += _words(part)
    if held:
        yield joint.join(held)


def _has_steps(text: str) -> bool:
    return re.search(r"^\d+\. ", text, re.M) is not None


def _words(text: str) -> int:
    return len(text.split())
