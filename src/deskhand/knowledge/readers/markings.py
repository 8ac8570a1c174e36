"""What a page says by how its words are set, and would lose as bare text."""

import re

from bs4 import Tag

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
"""A footnote's 2 must not make $152 of $15."""

_STRUCK_OUT = re.compile(r"text-decoration(?:-line)?\s*:[^;]{0,80}line-through", re.I)


def settle_markings(content: Tag) -> None:
    """Takes out what is struck out, since its author has withdrawn it, and keeps raised digits raised."""
    for tag in (*content.find_all(["del", "s", "strike"]), *content.find_all(style=_STRUCK_OUT)):
        tag.extract()
    for text in [text for tag in content.find_all("sup") for text in tag.find_all(string=True)]:
        if text.parent and text.strip().isdigit():
            text.replace_with(text.translate(RAISED))
    content.smooth()
