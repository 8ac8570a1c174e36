"""Excel's workbooks."""

import io
import re
import zipfile
from pathlib import Path
from typing import Any

from deskhand.errors import InputError
from deskhand.sheets.cells import RAISED, Formatted, Lines, Struck, as_text


def worksheets(file: Path, data: bytes) -> tuple[list[Lines], int]:
    """The sheets that are in view, and about how many rows the longest has."""
    from openpyxl import load_workbook

    try:
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, rich_text=True)
    except Exception:  # openpyxl passes on whatever its parsers raise.
        raise InputError(f"{file} is not an Excel workbook, or it has a password.") from None
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return [_lines(file, sheet) for sheet in shown], max((sheet.max_row or 0 for sheet in shown), default=0)


def _lines(file: Path, sheet: Any) -> Lines:
    # Some programs record a sheet's size wrongly, and openpyxl would believe them.
    sheet.reset_dimensions()
    try:
        for line, cells in enumerate(sheet.iter_rows(), 1):
            yield line, [_text(cell) for cell in cells]
    except (SyntaxError, ValueError, IndexError, zipfile.BadZipFile):
        raise InputError(f"{file} is damaged. Save it again.") from None


def _text(cell: Any) -> str:
    if cell.value is None:
        return ""
    if isinstance(cell.value, list):
        return _of_parts([(str(part), getattr(part, "font", cell.font)) for part in cell.value])
    text = as_text(cell.value)
    if text and cell.font.strike:
        return Struck(text)
    if cell.data_type != "n" or cell.number_format in ("General", "@"):
        return text
    if re.fullmatch(r"0+", cell.number_format) and text.isdigit():
        return text.zfill(len(cell.number_format))  # So postcodes and PINs keep their first zeros.
    formatted = Formatted(text)
    formatted.value = cell.value
    return formatted


def _of_parts(parts: list[tuple[str, Any]]) -> str:
    """Of a cell whose words have fonts of their own."""
    text = "".join(
        words.translate(RAISED) if font.vertAlign == "superscript" else words for words, font in parts
    ).strip()
    return Struck(text) if any(font.strike and words.strip() for words, font in parts) else text
