"""Finds a page's title and its article among its blocks."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from lxml.html import HtmlElement

from deskhand.office.imports.site.blocks import Block, blocks_of
from deskhand.office.imports.site.document import Document
from deskhand.office.imports.site.theme import Theme, tab_parts

_CORE_SHARE = 0.7
_LONGEST_TEASER = 400
_BYLINE = re.compile(
    r"(?:last )?(?:updated|modified|edited|reviewed|published|posted|written by)\b.*(?:\d|ago|by \w)"
    r"|(?:(?:última )?actualiza|publicado|(?:dernière )?mise? à jour|publié).*\d|\d+ min(?:ute)?s? read",
    re.I,
)


@dataclass(frozen=True)
class MainText:
    title: str
    blocks: list[Block]

    links: list[str]
    """Where the page's lists of links lead."""


def main_text(page: Document, theme: Theme) -> MainText:
    blocks = blocks_of(page)
    links = [link for block in blocks for link in block.leads_to]
    teasers = _teasers(blocks)
    blocks = [block for block in blocks if block not in teasers and not _is_byline(block)]
    own = [block for block in blocks if not block.leads_to and not theme.repeats(block)]
    heading = _title(own, page, theme)
    title = heading.text if heading else " - ".join(theme.own_tab(page)[:1]) or page.tab
    below = own[own.index(heading) + 1 :] if heading else own
    prose = [block for block in below if not block.is_heading and block.text != title]
    prose = [block for block in prose if not theme.fills_in(block)] or prose
    if not prose:
        return MainText(title, [], links)
    box = _box(prose, heading)
    prose = [block for block in prose if box in block.element.iterancestors()]
    start = blocks.index(heading) + 1 if heading else 0
    span = [block for block in blocks[start:] if box in block.element.iterancestors()]
    return MainText(title.rstrip("#¶ \u200b"), _kept(span, prose, theme), links)


def _is_byline(block: Block) -> bool:
    return block.is_label and bool(_BYLINE.match(block.text))


def _teasers(blocks: list[Block]) -> set[Block]:
    """The blocks of cards, which stand side by side and each link to a page and quote a little of it."""
    held = defaultdict[HtmlElement, list[Block]](list)
    for block in blocks:
        for box in block.element.iterancestors():
            held[box].append(block)
    rows = defaultdict[tuple[object, ...], list[list[Block]]](list)
    for box, inside in held.items():
        is_short = len(inside) <= 4 and sum(len(block.text) for block in inside) <= _LONGEST_TEASER
        if is_short and len(inside[0].leads_to) == 1 and all(each.element.tag != "h1" for each in inside):
            rows[box.getparent(), box.tag, box.get("class")].append(inside)
    return {block for cards in rows.values() if len(cards) > 1 for card in cards for block in card}


def _title(own: list[Block], page: Document, theme: Theme) -> Block | None:
    """A title comes before most of the text. The site's name may be in an `<h1>`, and the title in none."""
    early, left = [], sum(len(block.text) for block in own) / 2
    for block in own:
        if left > 0:
            early.append(block)
        left -= len(block.text)
    tab, site_name = theme.own_tab(page), tab_parts(page)[1:][-1:]
    named = [block for block in early if block.text in (*tab, " - ".join(tab))]
    largest = [block for block in early if block.element.tag == "h1"]
    opening = [block for block, after in pairwise(own) if not (after.is_heading or after.is_label)]
    choices = (
        [block for block in largest if block in named and block.text not in site_name],
        # Once the text has begun under the page's name, an <h1> only heads a section.
        named[-1:] if named and named[-1] in opening[:1] else [],
        [block for block in largest if block.text not in site_name],
        [block for block in named if block.is_heading and block.text not in site_name],
        largest,
        # A menu or a trail may name the page too, and comes first.
        named[::-1],
        [] if tab else [block for block in early if block.is_heading],
    )
    return next((found[0] for found in choices if found), None)


def _box(prose: list[Block], heading: Block | None) -> HtmlElement:
    """The smallest element that holds the title and most of the page's own text."""
    weights = Counter[HtmlElement]()
    for block in prose:
        weights.update(dict.fromkeys(block.element.iterancestors(), len(block.text)))
    least = _CORE_SHARE * max(weights.values())
    core = max((box for box in weights if weights[box] >= least), key=lambda box: len([*box.iterancestors()]))
    around = [core, *core.iterancestors()]
    marked = [box for box in around if box.tag in ("article", "main") or box.get("role") == "main"]
    if heading is None:
        return marked[0] if marked else core
    # Where the title is in a banner across the columns, the markup may still say which column is meant.
    holders = set(heading.element.iterancestors())
    return next(box for box in around if box in holders or box in marked[-1:])


def _kept(span: list[Block], prose: list[Block], theme: Theme) -> list[Block]:
    """The page's own text, with its headings and with what it shares with other pages in its midst."""
    own, parents = set(prose), {block.element.getparent() for block in prose}
    first, last = span.index(prose[0]), span.index(prose[-1])
    kept: list[Block] = []
    following: Block | None = None
    for at, block in reversed(list(enumerate(span[: last + 1]))):
        if block.is_heading:
            # Many articles may have a "Solution", but "Related articles" heads nothing that is kept.
            is_kept = not block.leads_to and (following in kept[-1:] or not theme.repeats(block))
        else:
            is_amid = block.element.getparent() in parents and (at > first or not block.is_label)
            is_menu = bool(block.leads_to) and (block.element.tag != "p" or len(block.leads_to) > 1)
            is_kept = block in own or (is_amid and not is_menu)
        kept += [block] if is_kept else []
        following = block
    return kept[::-1]
