"""Word documents."""

import io
import zipfile
from collections import Counter
from typing import Any

from deskhand.errors import InputError
from deskhand.knowledge.readers.page import Page

_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Heading 1'] => h2:fresh
p[style-name='Heading 2'] => h3:fresh
p[style-name='Heading 3'] => h4:fresh
p[style-name='List Number'] => ol > li:fresh
p[style-name='List Bullet'] => ul > li:fresh
"""
_OLD_FORMAT = b"\xd0\xcf\x11\xe0"
_HIDDEN = """//*[local-name()='r'][*/*[local-name()='vanish' or local-name()='dstrike']
[not(@*='0' or @*='false' or @*='off')]]"""
_USUAL_POINTS, _HEADING_POINTS_MORE = 11, 3


def page(data: bytes) -> Page:
    import mammoth

    if data.startswith(_OLD_FORMAT):
        raise InputError("it has a password, or is an old .doc. Save a copy as .docx, without one.")
    made = mammoth.convert_to_html(
        _without_hidden_text(data),
        style_map=_STYLES,
        convert_image=lambda image: [],
        transform_document=_with_large_lines_in_bold,
    )
    return Page(made.value)


def _without_hidden_text(data: bytes) -> io.BytesIO:
    """Authors hide notes, or strike words out twice, and mammoth shows both as any other text."""
    from lxml import etree

    kept = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(kept, "w") as new:
        for name in (each for each in old.namelist() if each.endswith((".xml", ".rels"))):
            part = old.read(name)
            if b"vanish" in part or b"dstrike" in part:
                root = etree.fromstring(part, etree.XMLParser(resolve_entities=False))
                for run in root.xpath(_HIDDEN):
                    run.getparent().remove(run)
                part = etree.tostring(root)
            new.writestr(name, part)
    return kept


def _with_large_lines_in_bold(document: Any) -> Any:
    """Many make a heading by enlarging it, and a line in bold is read as one."""
    from mammoth import documents, transforms

    def runs(element: Any) -> list[Any]:
        return list(transforms.get_descendants_of_type(element, documents.Run))

    letters: Counter[float] = Counter()
    for run in runs(document):
        letters[run.font_size or _USUAL_POINTS] += sum(
            len(getattr(each, "value", "")) for each in run.children
        )
    least = max(letters, key=letters.__getitem__, default=0) + _HEADING_POINTS_MORE

    def emboldened(paragraph: Any) -> Any:
        is_large = all((run.font_size or 0) >= least for run in runs(paragraph))
        return transforms.run(lambda run: run.copy(is_bold=True))(paragraph) if is_large else paragraph

    return transforms.paragraph(emboldened)(document)
