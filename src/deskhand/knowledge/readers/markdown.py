"""Markdown as help centres write it: with front matter, template tags and HTML."""

import re
import tomllib
from collections.abc import Mapping
from textwrap import dedent
from typing import Any

import yaml
from markdown_it import MarkdownIt

from deskhand.errors import InputError
from deskhand.knowledge.readers.page import Page

# In help articles an indented line is nearly always layout, within HTML or a tag, and not code.
_RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)\n?^(?:\1|\.\.\.)[ \t]*$", re.S | re.M)
_CODE = re.compile(r"(^[ \t]*```.*?^[ \t]*```|`[^`\n]+`)", re.S | re.M)
_TAG = re.compile(r"\{%[^{}]{0,2000}?%\}|\{\{[^{}]{0,2000}\}\}")
_HIDDEN = re.compile(
    r"\{%-?\s*comment\s*-?%\}.{0,20000}?endcomment\s*-?%\}|\{#[^{}]{0,2000}#\}|\{/\*[^{}]{0,2000}\*/\}", re.S
)
# Attribute lists, heading anchors, admonition fences, MDX imports and GitHub's alert labels.
_SYNTAX = re.compile(
    r"\{:[^{}\n]*\}|\s\{#[\w-]+\}|^[ \t]*:::.*$|^import .+ from ['\"].*$|"
    r"\[!(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]",
    re.M,
)
_INDENTED_NOTE = re.compile(r"^(?:!!!|\?\?\?\+?) [\w-]+(?: \"(.*)\")?[ \t]*\n((?:[ \t]{4}.*\n?|\n)+)", re.M)
_ROWS = re.compile(r"(^[ \t]*```(?s:.*?)^[ \t]*```)|(?:^[ \t]*\|.*\|[ \t]*(?:\n|\Z)){2,}", re.M)
_RULE = re.compile(r"[\s|:+=]*-[\s|:+=-]*")


def pages(text: str) -> list[Page]:
    # Text pasted from a page has no-break spaces, and after a list's mark those would undo the list.
    front, body = front_matter(text.replace("\xa0", " "))
    if str(front.get("draft")).lower() == "true" or str(front.get("published")).lower() == "false":
        return []
    addresses = [text for key in ("url", "permalink") for text in _texts(front.get(key))]
    url = max(addresses, key=lambda address: "://" in address, default="")
    title = " ".join(" ".join(_texts(front.get("title"))).split())
    language = next((text for key in ("lang", "language", "locale") for text in _texts(front.get(key))), "")
    return [Page(html(_expanded(body, front)), title, url, tuple(_texts(front.get("questions"))), language)]


def html(text: str) -> str:
    return str(_RENDERER.render(_ROWS.sub(lambda found: found[1] or _ruled(found[0]), text)))


def front_matter(text: str) -> tuple[Mapping[str, Any], str]:
    found = _FRONT_MATTER.match(text)
    if found is None:
        return {}, text
    try:
        front = tomllib.loads(found[2]) if found[1] == "+++" else yaml.load(found[2], yaml.BaseLoader)
    except (yaml.YAMLError, tomllib.TOMLDecodeError) as error:
        # "title: Returns: the rules" is not YAML, but there is no doubt what it means.
        front = dict(re.findall(r"^(\w+):[ \t]+(.*\S)", found[2], re.M))
        if not front:
            raise InputError("its front matter is neither YAML nor TOML.") from error
    if not isinstance(front, dict):
        return {}, text if front else text[found.end() :]
    return {str(key).lower(): value for key, value in front.items()}, text[found.end() :]


def _ruled(table: str) -> str:
    """Some sites draw a table whose rule is missing or too short. To CommonMark it is one paragraph."""
    first, *rest = table.splitlines()
    cells, margin = re.split(r"(?<!\\)\|", first)[1:-1], first.partition("|")[0]
    has_header = _RULE.fullmatch(rest[0]) or all(cell.strip().startswith("**") for cell in cells)
    header, rows = (first, rest) if has_header else (margin + "| " * len(cells) + "|", [first, *rest])
    rule = margin + "|-" * len(cells) + "|"
    return "\n".join([header, rule, *(row for row in rows if not _RULE.fullmatch(row)), ""])


def _expanded(body: str, front: Mapping[str, Any]) -> str:
    """The text with the words that its template tags stand for in their place. Code is left alone."""
    parts = _CODE.split(_HIDDEN.sub("", body))
    for at in range(0, len(parts), 2):
        text = _TAG.sub(lambda tag: _carried(tag[0], front), parts[at])
        text = _INDENTED_NOTE.sub(
            lambda note: f"{f'**{note[1]}:** ' if note[1] else ''}{dedent(note[2]).lstrip()}", text
        )
        parts[at] = _SYNTAX.sub("", text)
    return "".join(parts)


def _carried(tag: str, front: Mapping[str, Any]) -> str:
    if written := re.search(r"""\b(?:content|body)=(["'])(.*?)\1""", tag, re.S):
        return f"\n\n{written[2]}\n\n"
    values = [front.get(name.lower()) for name in re.findall(r"\bpage\.(\w+)", tag)]
    if tag.startswith("{{"):
        return "".join(value for value in values if isinstance(value, str))
    items = [item for value in values if isinstance(value, list) for item in _texts(value)]
    return "".join(["\n", *(f"\n- {item}" for item in items), "\n\n"]) if items else ""


def _texts(value: object) -> list[str]:
    return [
        each.strip()
        for each in (value if isinstance(value, list) else [value])
        if isinstance(each, str) and each.strip()
    ]
