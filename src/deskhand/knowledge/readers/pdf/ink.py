"""Asks PDFium what is drawn on each page. Places are in points, from the bottom left."""

import ctypes
import math
from collections.abc import Generator, Iterator
from contextlib import closing
from threading import Lock
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from deskhand.errors import InputError

_MOST_PAGES = 1000
_THICKEST_RULE = 4
_SMALLEST_WATERMARK = 24
_HYPHEN_AT_LINE_END = 2
# Word's signs from Symbol and Wingdings have private codes.
_SIGNS = {0xF0A3: "≤", 0xF0B3: "≥", 0xF0A7: "▪", 0xF0D8: "•", 0xF0FB: "✗", 0xF0FC: "✓"}
_ONE_THREAD = Lock()  # PDFium allows no two calls at once, even on different documents.

Style = tuple[float, bool]
"""Size, and whether it is bold."""


class Letter(NamedTuple):
    text: str
    left: float = 0
    baseline: float = 0
    style: Style = (0, False)

    is_artifact: bool = False
    """PDF's word for what is no part of the text, such as a header."""


class Rule(NamedTuple):
    left: float
    right: float
    height: float


class Ink(NamedTuple):
    letters: list[Letter]
    """In reading order, with spaces and line breaks."""

    rules: list[Rule]
    bottom: float
    top: float


def inked_pages(data: bytes) -> Generator[Ink, None, None]:
    with _ONE_THREAD, closing(_opened(data)) as document:
        if len(document) > _MOST_PAGES:
            raise InputError(f"it has more than {_MOST_PAGES:,} pages. Split it.")
        for page in document:
            with closing(page):
                _, bottom, _, top = page.get_bbox()
                rules = [*_drawn_rules(page), *_reviewers_rules(page)]
                yield Ink(list(_letters(page.get_textpage())), rules, bottom, top)


def _opened(data: bytes) -> Any:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise InputError("it has a password. Save a copy without one.") from None
        raise


def _letters(text: Any) -> Iterator[Letter]:
    x, y, look = ctypes.c_double(), ctypes.c_double(), None
    for at in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text, at)
        letter = "-" if code == _HYPHEN_AT_LINE_END else _SIGNS.get(code) or chr(code)
        if letter.isspace():
            look = None
            yield Letter(letter)
            continue
        look = look if look and letter.isalpha() else _look(text, at)  # Once a word, since it is slow.
        raw.FPDFText_GetCharOrigin(text, at, x, y)
        if look:
            yield Letter(letter, x.value, y.value, *look)
        if code == _HYPHEN_AT_LINE_END:
            yield Letter("\n")


def _look(text: Any, at: int) -> tuple[Style, bool] | None:
    """None for a watermark, which is large and set on a slant."""
    matrix, font = raw.FS_MATRIX(), ctypes.create_string_buffer(256)
    raw.FPDFText_GetMatrix(text, at, matrix)
    raw.FPDFText_GetFontInfo(text, at, font, len(font), None)
    size = round(raw.FPDFText_GetFontSize(text, at) * math.hypot(matrix.c, matrix.d))
    if size >= _SMALLEST_WATERMARK and 20 < math.degrees(math.atan2(matrix.b, matrix.a)) % 90 < 70:
        return None
    return (size, b"bold" in font.value.lower()), _is_artifact(raw.FPDFText_GetTextObject(text, at))


def _is_artifact(run: Any) -> bool:
    name, length = (ctypes.c_ushort * 9)(), ctypes.c_ulong()
    for at in range(raw.FPDFPageObj_CountMarks(run)):
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(run, at), name, ctypes.sizeof(name), length)
        if bytes(name).decode("utf-16-le", "ignore") == "Artifact\0":
            return True
    return False


def _drawn_rules(page: Any) -> Iterator[Rule]:
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        bounds, inner = path.get_bounds(), path
        while inner := inner.container:
            bounds = inner.get_matrix().on_rect(*bounds)
        left, bottom, right, top = bounds
        if top - bottom <= min(_THICKEST_RULE, right - left):
            yield Rule(left, right, (bottom + top) / 2)


def _reviewers_rules(page: Any) -> Iterator[Rule]:
    """A PDF viewer keeps what it strikes out as a note on the page."""
    box = raw.FS_QUADPOINTSF()
    for at in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, at)
        if raw.FPDFAnnot_GetSubtype(note) == raw.FPDF_ANNOT_STRIKEOUT:
            for part in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
                raw.FPDFAnnot_GetAttachmentPoints(note, part, box)
                across = box.x1, box.x2, box.x3, box.x4
                yield Rule(min(across), max(across), (box.y1 + box.y2 + box.y3 + box.y4) / 4)
        raw.FPDFPage_CloseAnnot(note)
