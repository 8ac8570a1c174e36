"""What a site's pages have in common, which is therefore no page's own."""

import re
from collections import Counter
from collections.abc import Iterable

from deskhand.knowledge.cache import fingerprint
from deskhand.office.imports.site.blocks import Block, blocks_of
from deskhand.office.imports.site.document import Document

_TAB_JOINT = re.compile(r"\s+(?:[|–—·•»›:-]|::)\s+")

# A warning that belongs in a few articles stays in them.
_LEAST_SHARE = 0.4


class Theme:
    def __init__(self, pages: Iterable[Document]) -> None:
        """The pages are in one language, since each language has its own menus."""
        self._counts: Counter[str] = Counter()
        distinct = set()
        for page in pages:
            blocks = blocks_of(page)
            # One page at several addresses would pass for a theme.
            if (
                whole := fingerprint(*(block.text for block in blocks if not block.leads_to))
            ) not in distinct:
                distinct.add(whole)
                self._counts.update({*map(_wording, blocks), *map(_pattern, blocks), *tab_parts(page)})
        self._least = max(2 if len(distinct) < 4 else 3, len(distinct) * _LEAST_SHARE)

    def repeats(self, block: Block) -> bool:
        return self._counts[_wording(block)] >= self._least

    def fills_in(self, block: Block) -> bool:
        """Whether it is a label that differs only in its numbers, as "3 of 4 found this helpful" does."""
        return block.is_label and self._counts[_pattern(block)] >= self._least

    def own_tab(self, page: Document) -> list[str]:
        """The parts of a page's `<title>`, without the site's name."""
        return [part for part in tab_parts(page) if self._counts[part] < self._least]


def tab_parts(page: Document) -> list[str]:
    return [part for part in _TAB_JOINT.split(page.tab) if part]


def _wording(block: Block) -> str:
    """A page's title is on every page as a link in the menu, and is its own all the same."""
    return fingerprint(block.element.tag, str(bool(block.leads_to)), block.text)


def _pattern(block: Block) -> str:
    return fingerprint(str(bool(block.leads_to)), re.sub(r"\d+", "0", block.text))
