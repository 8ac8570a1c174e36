"""What a page says by how its words are set, and would lose as bare text."""

import re

from bs4 import Tag

from deskhand.sheets.cells import RAISED

_STRUCK_OUT = re.compile(r"text-decoration(?:-line)?\s*:[^;]{0,80}line-through", re.I)


def settle_markings(content: Tag) -> None:
    """Takes out what is struck out, since its author has withdrawn it, and keeps raised digits raised."""
    for tag in (*content.find_all(["del", "s", "strike"]), *content.find_all(style=_STRUCK_OUT)):
        tag.extract()
    for text in [text for tag in content.find_all("sup") for text in tag.find_all(string=True)]:
        if text.parent and text.strip().isdigit():
            text.replace_with(text.translate(RAISED))
    content.smooth()
