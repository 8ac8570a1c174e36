"""The one reader of CSV, Excel and JSON Lines, and the one writer of CSV."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from deskhand.errors import InputError
from deskhand.sheets.cells import Lines, Struck, as_text
from deskhand.sheets.excel import worksheets

MOST_BYTES = 200_000_000

Columns = Mapping[str, Sequence[str]]
"""Our name for each column, and the other names that people give it."""

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 30
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


@dataclass(frozen=True)
class Header:
    headings: Sequence[str]

    places: Mapping[str, int]
    """Where each of our columns is."""

    keys: Collection[str]

    def has(self, heading: str) -> bool:
        return _key(heading) in self.keys


@dataclass(frozen=True)
class Row:
    line: int
    cells: Mapping[str, str]
    header: Header

    last_line: int = 0
    """About where the file ends, for showing progress."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


@dataclass(frozen=True)
class Layout:
    """The columns to look for in a file."""

    columns: Columns

    required: Collection[str] = ()
    """One written as "id or email" is met by either."""

    dialects: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Under a heading that only one program writes, what that program means by other headings."""

    _headers: dict[tuple[str, ...], Header] = field(default_factory=dict)

    def read(self, file: Path) -> Iterator[Row]:
        """The rows under the header, keyed by our names. Titles above it and empty rows are passed over."""
        if file.suffix.lower() in (".json", ".jsonl", ".ndjson"):
            return _json_rows(file, self)
        if file.suffix.lower() in (".xls", ".ods", ".numbers"):
            raise InputError(f"{file} is in a format that cannot be read. Save it as .xlsx or .csv.")
        if file.suffix.lower() in (".xlsx", ".xlsm"):
            ways, last_line = worksheets(file, read_bytes(file))
            return _rows_under_header(file, _no_two_alike(file, ways, self), self, last_line)
        ways, last_line = _separated(file)
        return _rows_under_header(file, ways, self, last_line)

    def row(self, where: str, line: int, record: object, last_line: int = 0) -> Row:
        """An object from JSON, as a row."""
        if not isinstance(record, dict):
            raise InputError(f"{where} is not an object in braces.")
        header, values = self.header(where, tuple(record)), list(record.values())
        return Row(line, {ours: as_text(values[at]) for ours, at in header.places.items()}, header, last_line)

    def header(self, where: str, headings: tuple[str, ...]) -> Header:
        if headings not in self._headers:
            keys = set(map(_key, headings))
            dialects = (meanings for mark, meanings in self.dialects.items() if _key(mark) in keys)
            meant = {_key(said): meaning for meanings in dialects for said, meaning in meanings.items()}
            found = places([meant.get(_key(heading), heading) for heading in headings], self.columns)
            self._require(where, headings, found)
            self._headers[headings] = Header(headings, found, keys)
        return self._headers[headings]

    def _require(self, where: str, headings: Sequence[str], found: Collection[str]) -> None:
        for column in self.required:
            if not any(either in found for either in column.split(" or ")):
                # Without a header these are somebody's cells, and digits may be a PIN.
                seen = ", ".join(re.sub(r"\d{3,}", "…", cell)[:30] for cell in headings[:12] if cell)
                needed = " and ".join(self.required)
                raise InputError(f"{where} has no column '{column}'. It needs {needed}, and has: {seen}")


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
    opened, _ = _text_file(file, most)
    with opened() as text:
        return text.read()


def read_sheet(file: Path, columns: Columns, required: Collection[str]) -> Iterator[Row]:
    return Layout(columns, required).read(file)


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


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold()).removesuffix("s")


def _inert(value: object) -> object:
    """A cell that a spreadsheet will show, and not run as a formula."""
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False) if value else ""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _as_before_export(cell: str) -> str:
    return cell[1:].strip() if cell[:1] == "'" and _FORMULA.match(cell, 1) else cell


def _text_file(file: Path, most: int = MOST_BYTES) -> tuple[Callable[[], TextIO], int]:
    """How to open a file as text, so that a large one need not be held whole, and how many lines it has."""
    from charset_normalizer import from_bytes

    data = read_bytes(file, most)
    # Long runs of ASCII say nothing about the encoding, and decoding them all can take five times the size.
    telling = data if b"\0" in data else re.sub(rb"[\t-~]{1000,}", b" ", data)
    # Bytes that are valid UTF-8 are that, although a few Chinese words would score better as Windows-1252.
    likeliest_first = [["utf_16"]] if b"\0" in data else [["utf_8"], ["utf_16", "cp1252"]]
    readings = (from_bytes(telling, cp_isolation=each, threshold=1.0).best() for each in likeliest_first)
    decoded = next((reading for reading in readings if reading is not None), None)
    if decoded is None or "\0" in str(decoded):
        raise InputError(f"{file} is not text. Save it as UTF-8.")
    encoding = decoded.encoding.replace("utf_8", "utf_8_sig")
    piped = None if file.is_file() else data

    def opened() -> TextIO:
        return io.TextIOWrapper(file.open("rb") if piped is None else io.BytesIO(piped), encoding)

    return opened, data.count(b"\n") + 1


def _no_two_alike(file: Path, sheets: Iterable[Lines], layout: Layout) -> Iterator[Lines]:
    """A second sheet with the same columns may hold more rows, or an old copy of them."""
    found: list[set[str]] = []
    for sheet in sheets:
        top, fault = _top(lines := _filled(sheet))
        named = (set(places(cells, layout.columns)) for _, cells in top[:-1])
        found.append(max(named, key=len, default=set()))
        yield chain(top, fault, lines)
    best = max(found, key=len, default=set())
    if best and found.count(best) > 1:
        raise InputError(f"{file} has several sheets with the same columns. Put the rows that count on one.")


def _filled(lines: Lines) -> Lines:
    return ((line, cells) for line, cells in lines if any(cells))


def _rows_under_header(file: Path, ways: Iterable[Lines], layout: Layout, last_line: int) -> Iterator[Row]:
    """Of the ways to read a file (separators, worksheets), takes the one with most of our columns."""
    best: tuple[tuple[int, int], list[str], Lines] | None = None
    for way in ways:
        top, fault = _top(lines := _filled(way))
        for at, (_, cells) in enumerate(top):
            ours = len(places(cells, layout.columns))
            merit = ours, len(cells) if at == 0 or ours else 0
            if best is None or merit > best[0]:
                best = merit, cells, chain(top[at + 1 :], fault, lines)
        if not top and best is None:
            next(fault, None)
    if best is None:
        return
    _, headings, lines = best
    header = layout.header(f"{file}", tuple(headings))
    for line, cells in lines:
        if any(cells[len(headings) :]):
            raise InputError(
                f"{file}, line {line}: {len(cells)} cells under {len(headings)} headings. "
                "Put quotes around text that holds the separator."
            )
        if cells != headings:
            yield Row(line, _named(cells, header, f"{file}, line {line}"), header, last_line)


def _named(cells: list[str], header: Header, where: str) -> dict[str, str]:
    filled = {ours: at for ours, at in header.places.items() if at < len(cells)}
    if struck := [header.headings[at] for at in filled.values() if isinstance(cells[at], Struck)]:
        raise InputError(
            f"{where}: '{struck[0]}' is struck out, which may mean withdrawn or only done. "
            "Delete the words, or take the line off them."
        )
    return {ours: _as_before_export(cells[at]) for ours, at in filled.items()}


def _top(lines: Lines) -> tuple[list[tuple[int, list[str]]], Lines]:
    """The first rows. A fault among them is put off, since it may only mean that the separator is wrong."""
    top: list[tuple[int, list[str]]] = []

    def raising(error: InputError) -> Lines:
        yield from ()
        raise error

    try:
        top.extend(islice(lines, _ROWS_ABOVE_HEADER))
    except InputError as error:
        return top, raising(error)
    return top, iter(())


def _separated(file: Path) -> tuple[list[Lines], int]:
    opened, last_line = _text_file(file)
    csv.field_size_limit(max(csv.field_size_limit(), MOST_BYTES))
    return [_csv_lines(file, opened, separator) for separator in _SEPARATORS], last_line


def _csv_lines(file: Path, opened: Callable[[], TextIO], separator: str) -> Lines:
    line = 1
    try:
        with opened() as text:
            reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
            for cells in reader:
                yield line, [cell.strip() for cell in cells]
                line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"{file}, line {line}: a quoted cell does not end at its closing quote. "
            "Write a quote inside a cell twice."
        ) from None


def _json_rows(file: Path, layout: Layout) -> Iterator[Row]:
    opened, last_line = _text_file(file)
    with opened() as text:
        first = next((line.strip() for line in text if line.strip()), "")
        text.seek(0)
        if first.startswith("[") or (file.suffix.lower() == ".json" and not first.endswith("}")):
            records = _listed(_json(file, 1, text.read()))
            for item, record in enumerate(records, 1):
                yield layout.row(f"{file}, item {item}", item, record, len(records))
            return
        for line, part in enumerate(text, 1):
            for record in _listed(_json(file, line, part.rstrip())):
                yield layout.row(f"{file}, line {line}", line, record, last_line)


def _json(file: Path, first_line: int, text: str) -> object:
    try:
        return json.loads(text) if text.strip() else []
    except (ValueError, RecursionError) as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        raise InputError(
            f"{file}, line {line}: not valid JSON ({getattr(error, 'msg', 'too large')})."
        ) from None


def _listed(parsed: object) -> list[object]:
    """The records in a JSON value, which an API wraps as in {"products": [...]}."""
    if isinstance(parsed, dict) and len(parsed) == 1:
        [inner] = parsed.values()
        if isinstance(inner, dict) or (isinstance(inner, list) and inner and isinstance(inner[0], dict)):
            parsed = inner
    return parsed if isinstance(parsed, list) else [parsed]
