"""What a fetched page says of itself, and where it leads."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass

from bs4.dammit import EncodingDetector
from lxml import etree, html

from deskhand.knowledge.cache import fingerprint
from deskhand.office.imports.site.fetching import AGENT, Answer
from deskhand.office.imports.site.misses import Unread
from deskhand.office.imports.site.scope import resolved

_CONTROL = re.compile(
    r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d);?"
    r"|&#x0*(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]);?",
    re.I,
)
_MOST_CONTROL_SHARE = 0.05
_OF_THE_HEAD = {"title", "meta", "link", "base", "script", "style", "noscript", "template"}
_AS_BROWSERS_READ = {"ascii": "cp1252", "iso8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932"}
# "googlebot: noindex" is for that robot alone.
_FOR_A_ROBOT = re.compile(r"\s*(?!max-|unavailable_after)([\w-]+)\s*:")


@dataclass(frozen=True)
class Document:
    url: str

    html: str
    """Without scripts and styles, and with every link's address in full."""

    tab: str
    """Its `<title>`, of which a part is usually the site's name."""

    language: str
    """Without the region."""

    links: tuple[str, ...]
    canonical: str | None

    refresh: str | None
    """Where it sends a browser at once, as static sites do in place of a redirect."""

    may_index: bool
    has_scripts: bool
    has_password_field: bool

    gist: str
    """The same for pages whose words differ only in their numbers."""


def read(url: str, answer: Answer) -> Document:
    text = _decoded(answer)
    if len(_CONTROL.findall(text)) > len(text) * _MOST_CONTROL_SHARE:
        raise Unread("not text")
    try:
        root = parsed(text)
    except (etree.LxmlError, ValueError):
        raise Unread("empty") from None
    base = resolved(root.xpath("string(//base/@href)"), url) or url
    has_scripts = root.find(".//script") is not None
    etree.strip_elements(root, "script", "style", "svg", "template", etree.Comment, with_tail=False)
    orders, links = _robot_orders(root, answer), _links(root, url, base)
    canonical = root.xpath("string(//link[@rel='canonical']/@href)")
    refresh = re.match(r"\s*[0-5]\s*[;,]\s*url\s*=\s*['\"]?([^'\"]+)", _meta(root, "refresh"), re.I)
    tag = root.get("lang") or root.get("xml:lang") or answer.headers.get("Content-Language", "")
    return Document(
        url,
        html.tostring(root, encoding="unicode"),
        tab=" ".join(root.xpath("string(//title)").split()),
        language="".join(re.findall(r"^[a-z]{2,3}\b", tag.strip().lower().replace("_", "-"))),
        links=() if orders & {"nofollow", "none"} else links,
        canonical=resolved(canonical, base) if canonical else None,
        refresh=resolved(refresh[1], base) if refresh else None,
        may_index=not orders & {"noindex", "none"},
        has_scripts=has_scripts,
        has_password_field=bool(root.xpath("//input[@type='password']")),
        gist=fingerprint(re.sub(r"[\d\s]+", "", root.text_content())),
    )


def parsed(text: str) -> html.HtmlElement:
    """lxml reads control characters, but refuses to move or set a text that holds one."""
    text = _CONTROL.sub(" ", text)
    # Browsers read on after these end tags, and lxml does not.
    text = re.sub(r"</(?:body|html)\s*>", "", text, flags=re.I)
    root = html.document_fromstring(text.encode(errors="replace"), html.HTMLParser(encoding="utf-8"))
    # Where <body> is left out, as HTML allows, lxml leaves <main> and other newer tags in the head.
    if strays := [child for child in root.xpath("head/*") if child.tag not in _OF_THE_HEAD]:
        body = root.body if root.xpath("body") else etree.SubElement(root, "body")
        strays[-1].tail, body.text = (strays[-1].tail or "") + (body.text or ""), None
        body[:0] = strays
    return root


def _decoded(answer: Answer) -> str:
    """Servers and themes often name the wrong encoding, so each claim has to fit the bytes."""
    body, marked = EncodingDetector.strip_byte_order_mark(answer.body)
    declared = [answer.charset, EncodingDetector.find_declared_encoding(body, is_html=True)]
    # Text in another encoding is next to never valid UTF-8, unless that encoding uses control characters.
    plain = None if re.search(rb"[\0\x1b]", body) else "utf-8"
    for name in filter(None, [marked, plain, *declared]):
        with suppress(LookupError, ValueError):
            return body.decode(_AS_BROWSERS_READ.get(codecs.lookup(name).name, name))
    is_damaged_utf8 = not body.decode(errors="ignore").isascii()
    return body.decode("utf-8" if is_damaged_utf8 else "cp1252", "replace")


def _links(root: html.HtmlElement, url: str, base: str) -> tuple[str, ...]:
    """The addresses that may be followed. On the way, each link in the page gets its full address."""
    found = []
    for link in root.xpath("//a[@href] | //area[@href] | //frame[@src]"):
        given = link.get("href") or link.get("src") or ""
        target = url if given.startswith("#") else resolved(given, base)
        if target:
            link.set("href", target + "".join(re.findall(r"#[\w./!=-]+$", given)))
            found += [] if "nofollow" in link.get("rel", "").lower() else [target]
    return tuple(dict.fromkeys(found))


def _robot_orders(root: html.HtmlElement, answer: Answer) -> set[str]:
    orders = [_meta(root, "robots"), _meta(root, AGENT.lower())]
    for header in answer.headers.get_list("X-Robots-Tag"):
        robot = _FOR_A_ROBOT.match(header)
        if robot is None or robot[1].lower() == AGENT.lower():
            orders.append(header[robot.end() if robot else 0 :])
    # In "max-image-preview: none", the word is no order.
    return set(re.findall(r"[\w-]+", re.sub(r":\s*\w+", "", ",".join(orders).lower())))


def _meta(root: html.HtmlElement, name: str) -> str:
    return ",".join(
        tag.get("content", "")
        for tag in root.xpath("//meta[not(ancestor::noscript)]")
        if (tag.get("name") or tag.get("http-equiv", "")).lower() == name
    )
