"""The one reader of CSV, Excel and JSON Lines, and the one writer of CSV."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from deskhand.errors import InputError

MOST_BYTES = 200_000_000

Columns = Mapping[str, Sequence[str]]
"""Our name for each column, and the other names that people give it."""

_Lines = Iterator[tuple[int, list[str]]]

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 30


@dataclass(frozen=True)
class Row:
    line: int
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


def read_bytes(file: Path, most: int = MOST_BYTES) -> bytes:
    """A file's content. For a zipped format, such as Excel's or Word's, the limit also holds unpacked."""
    try:
        data = b"" if (size := file.stat().st_size) > most else file.read_bytes()
        if data.startswith(b"PK\x03\x04"):
            size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) // 10
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from None
    except zipfile.BadZipFile:
        raise InputError(f"{file} is damaged. Save it again.") from None
    if size > most:
        raise InputError(f"{file} is larger than {most // 1_000_000} MB. Split it.")
    return data


def read_text(file: Path, most: int = MOST_BYTES) -> str:
    from charset_normalizer import from_bytes

    decoded = from_bytes(
        read_bytes(file, most), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0
    ).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError(f"{file} is not text. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_sheet(file: Path, columns: Columns, required: Collection[str]) -> Iterator[Row]:
    """The rows under the header, keyed by our names. Titles above it and empty rows are passed over."""
    if file.suffix.lower() in (".json", ".jsonl", ".ndjson"):
        return _json_rows(file, columns, required)
    if file.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(f"{file} is in a format that cannot be read. Save it as .xlsx or .csv.")
    ways = _worksheets(file) if file.suffix.lower() in (".xlsx", ".xlsm") else _separated(file)
    return _rows_under_header(file, ways, columns, required)


def write_csv(out: TextIO, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_inert(row[column]) for column in columns] for row in rows)


def places(header: Sequence[str], columns: Columns) -> dict[str, int]:
    """Where each of our columns is in a header. Our own name for it beats any other."""
    found = {_key(cell): place for place, cell in reversed(list(enumerate(header)))}
    named = {
        ours: [found[key] for key in map(_key, (ours, *others)) if key in found]
        for ours, others in columns.items()
    }
    return {ours: at[0] for ours, at in named.items() if at}


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold()).removesuffix("s")


def _inert(value: object) -> object:
    """A cell that a spreadsheet will show, and not run as a formula."""
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False) if value else ""
    return f"'{value}" if isinstance(value, str) and re.match(r"\s*[=+\-@]|[\t\r]", value) else value


def _rows_under_header(
    file: Path, ways: Iterable[_Lines], columns: Columns, required: Collection[str]
) -> Iterator[Row]:
    """Of the ways to read a file (separators, worksheets), takes the one with most of our columns."""
    best: tuple[tuple[int, int], list[str], _Lines] | None = None
    for way in ways:
        lines: _Lines = ((line, cells) for line, cells in way if any(cells))
        top, fault = _top(lines)
        for at, (_, cells) in enumerate(top):
            merit = len(places(cells, columns)), len(cells) if at == 0 or places(cells, columns) else 0
            if best is None or merit > best[0]:
                best = merit, cells, chain(top[at + 1 :], fault, lines)
        if not top and best is None:
            next(fault, None)
    if best is None:
        return
    _, header, lines = best
    at_place = _required_places(f"{file}", header, columns, required)
    for line, cells in lines:
        if any(cells[len(header) :]):
            raise InputError(
                f"{file}, line {line}: {len(cells)} cells under {len(header)} headings. "
                "Put quotes around text that holds the separator."
            )
        if cells != header:
            yield Row(line, {ours: cells[place] for ours, place in at_place.items() if place < len(cells)})


def _top(lines: _Lines) -> tuple[list[tuple[int, list[str]]], _Lines]:
    """The first rows. A fault among them is put off, since it may only mean that the separator is wrong."""
    top: list[tuple[int, list[str]]] = []

    def raising(error: InputError) -> _Lines:
        yield from ()
        raise error

    try:
        top.extend(islice(lines, _ROWS_ABOVE_HEADER))
    except InputError as error:
        return top, raising(error)
    return top, iter(())


def _required_places(
    where: str, header: Sequence[str], columns: Columns, required: Collection[str]
) -> dict[str, int]:
    found = places(header, columns)
    if missing := [column for column in required if column not in found]:
        seen = ", ".join(cell[:30] for cell in header[:12] if cell)
        raise InputError(
            f"{where} has no column '{missing[0]}'. It needs {' and '.join(required)}, and has: {seen}"
        )
    return found


def _separated(file: Path) -> list[_Lines]:
    text = read_text(file)
    csv.field_size_limit(max(csv.field_size_limit(), MOST_BYTES))
    return [_csv_lines(file, text, separator) for separator in _SEPARATORS]


def _csv_lines(file: Path, text: str, separator: str) -> _Lines:
    lines = (match[0] for match in re.finditer(r"[^\n]*\n|[^\n]+", text))
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"{file}, line {line}: a quoted cell does not end at its closing quote. "
            "Write a quote inside a cell twice."
        ) from None


def _worksheets(file: Path) -> list[_Lines]:
    from openpyxl import load_workbook

    data = read_bytes(file)
    try:
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except Exception:  # openpyxl passes on whatever its parsers raise.
        raise InputError(f"{file} is not an Excel workbook, or it has a password.") from None
    return [_excel_lines(file, sheet) for sheet in book.worksheets]


def _excel_lines(file: Path, sheet: Any) -> _Lines:
    # Some programs record a sheet's size wrongly, and openpyxl would believe them.
    sheet.reset_dimensions()
    try:
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            yield line, [_as_text(value) for value in values]
    except (SyntaxError, ValueError, zipfile.BadZipFile):
        raise InputError(f"{file} is damaged. Save it again.") from None


def _json_rows(file: Path, columns: Columns, required: Collection[str]) -> Iterator[Row]:
    text = read_text(file)
    is_one_list = text.lstrip().startswith("[")
    for first_line, part in [(1, text)] if is_one_list else enumerate(text.split("\n"), 1):
        try:
            parsed = json.loads(part) if part.strip() else []
        except (ValueError, RecursionError) as error:
            line = first_line + getattr(error, "lineno", 1) - 1
            raise InputError(
                f"{file}, line {line}: not valid JSON ({getattr(error, 'msg', 'too large')})."
            ) from None
        for line, record in enumerate(parsed if isinstance(parsed, list) else [parsed], first_line):
            where = f"{file}, {'item' if is_one_list else 'line'} {line}"
            if not isinstance(record, dict):
                raise InputError(f"{where} is not an object in braces.")
            found, values = _required_places(where, list(record), columns, required), list(record.values())
            yield Row(line, {ours: _as_text(values[place]) for ours, place in found.items()})


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return (value.date() if value.time() == time() else value).isoformat()
    if isinstance(value, list):
        return "\n\n".join(map(_as_text, value))
    return "" if value is None else str(value).strip()
