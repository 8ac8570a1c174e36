"""Removes what a page's own markup shows to be no part of its article."""

import re

from lxml.html import HtmlElement

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_NEVER_TEXT = (
    "//head | //noscript | //iframe | //object | //video | //audio | //canvas | //img | //select | //input"
    " | //textarea | //form//label | //hr"
)
_LANDMARKS = {"nav", "footer", "dialog", "search"}
_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog", "alertdialog", "menu", "menubar"}
_BOXES = {"div", "section", "aside", "header", "form", "ul", "ol", "table", "td", "p", "details"}

_UNSEEN = re.compile(
    r"(?:^|-)(?:sr-only|visually-?hidden|screen-?reader(?:-text|-only)?|skip-?(?:link|nav)|headerlink"
    r"|hash-link|material-(?:icons|symbols)[\w-]*)$"
)
# Whatever their length. Readers' comments above all must not be quoted as the business's word.
_ADD_ONS = re.compile(
    r"(?:^|-)(?:comments?|disqus|cookies?-?(?:banner|notice|consent|bar|law|popup|message)|consent-(?:banner|"
    r"manager)|onetrust|cookiebot\w*|breadcrumbs?|related|votes?|newsletter|byline|pagination)(?:-|$)"
)
# A wrapper of the whole article may be named for one of these, as in "content-sidebar-wrap".
_SURROUNDINGS = re.compile(
    r"(?:^|-)(?:side-?(?:bar|nav)|nav(?:bar|igation)?|footer|toc|table-of-contents|share|sharing|social"
    r"|feedback|rating|author|meta|promo|announcement|modal|cookies?)(?:-|$)"
)
_STATE = re.compile(r"(?:has|with|without|no|is|tag|category)-")


def remove_furniture(root: HtmlElement) -> None:
    for element in root.xpath(_NEVER_TEXT):
        element.drop_tree()
    whole = _unlinked_length(root)
    for element in root.xpath("//body//*"):
        if _is_furniture(element, whole):
            element.drop_tree()
    for button in root.xpath("//button"):
        _settle(button)


def text_of(element: HtmlElement) -> str:
    return " ".join(element.text_content().split())


def _is_furniture(element: HtmlElement, whole: int) -> bool:
    names = _names(element)
    if any(map(_UNSEEN.search, names)):
        return True
    is_box = element.tag in _BOXES
    is_marked = element.tag in _LANDMARKS or element.get("role") in _ROLES
    if is_marked or (is_box and any(map(_ADD_ONS.search, names))):
        return not _holds_article(element)
    is_beside = element.tag == "aside" and not element.xpath("ancestor::main | ancestor::article")
    if is_beside or (is_box and any(map(_SURROUNDINGS.search, names))):
        return not _holds_article(element) and _unlinked_length(element) * 2 < whole
    return False


def _names(element: HtmlElement) -> list[str]:
    """Its classes and its id, as words joined by hyphens."""
    names = element.get("class", "").split()
    if (identity := element.get("id")) and not _is_named_for_heading(element, identity):
        names.append(identity)
    # Utility classes such as "top-[--nav-height]" name other things than the element.
    plain = (name for name in names if re.fullmatch(r"[\w-]+", name))
    joined = (re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]+", "-", name).lower() for name in plain)
    return [name for name in joined if not _STATE.match(name)]


def _is_named_for_heading(element: HtmlElement, identity: str) -> bool:
    """As the section "Share a folder" is, whose id is share-a-folder."""
    heading = next(element.iter(*HEADINGS), None)
    if heading is None or identity == "comments":
        return False
    return re.sub(r"[\W_]", "", identity.lower()) == re.sub(r"[\W_]", "", text_of(heading).lower())


def _holds_article(element: HtmlElement) -> bool:
    """An `<h1>` that is all link is the site's name."""
    titles = ".//h1//text()[normalize-space() and not(ancestor::a[@href])]"
    return bool(element.xpath(f".//main | .//*[@role='main'] | {titles}"))


def _unlinked_length(element: HtmlElement) -> int:
    return sum(len(text.strip()) for text in element.xpath(".//text()[not(ancestor::a[@href])]"))


def _settle(button: HtmlElement) -> None:
    """A button's words count in a sentence or a heading, and as the question that unfolds an answer."""
    if next(button.iterancestors("p", "dt", "summary", *HEADINGS), None) is not None:
        button.tag = "span"
    elif button.get("aria-expanded") or text_of(button).endswith("?"):
        button.tag = "div" if next(button.iter(*HEADINGS), None) is not None else "h6"
    else:
        button.drop_tree()
