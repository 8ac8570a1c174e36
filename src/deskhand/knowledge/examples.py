"""Reads messages from a file: a desk's examples, or a batch to triage."""

import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from deskhand.config.settings import topic_key
from deskhand.errors import InputError
from deskhand.knowledge.classifier import NONE, Example
from deskhand.language.text import fold
from deskhand.sheets import Header, Layout, read_sheet, read_text, write_csv

Examples = Path | Iterable[tuple[str, str]]
"""A file, or pairs of text and topic."""

_COLUMNS = {
    "text": ["message", "question", "utterance", "query", "example", "body", "description", "content"],
    "topic": ["label", "intent", "category"],
}
_PLAIN_TEXT = ("", ".txt", ".text", ".log")


def in_language(examples: Examples, code: str) -> Path | None:
    """`examples.es.csv`, beside `examples.csv`, has more rows for Spanish customers alone."""
    file = language_file(Path(examples), code) if isinstance(examples, str | Path) else None
    return file if file and file.is_file() else None


def language_file(examples: Path, code: str) -> Path:
    return examples.with_suffix(f".{code}{examples.suffix}")


def with_examples(file: Path, added: Sequence[Example], without: Sequence[str] = ()) -> str:
    """A file as CSV, with more rows in place of any that have the same text. Other columns are kept."""
    header, rows = _whole(file)
    text, topic = (header.headings[header.places[column]] for column in _COLUMNS)
    replaced = {fold(each) for each in (*without, *(example.text for example in added))}
    kept = [row for row in rows if fold(row[text]) not in replaced]
    new = [dict.fromkeys(header.headings, "") | {text: each.text, topic: each.topic} for each in added]
    out = io.StringIO()
    write_csv(out, header.headings, [*kept, *new])
    return out.getvalue()


def _whole(file: Path) -> tuple[Header, list[dict[str, str]]]:
    """Every cell, under the file's own headings."""
    first = next(read_sheet(file, _COLUMNS, required=_COLUMNS), None) if file.exists() else None
    if first is None:
        return Layout(_COLUMNS).header(str(file), tuple(_COLUMNS)), []
    headings = first.header.headings
    rows = read_sheet(file, dict.fromkeys(headings, ()), required=())
    return first.header, [{heading: row[heading] for heading in headings} for row in rows]


def load_examples(*sets: Examples) -> list[Example]:
    pairs = (
        pair for each in sets for pair in (_read_pairs(Path(each)) if isinstance(each, str | Path) else each)
    )
    # A topic keeps its first spelling, so that "Billing" further down is not a second topic.
    spelt = {NONE: NONE}
    return [Example(text, spelt.setdefault(topic_key(topic), topic)) for text, topic in pairs]


def _read_pairs(file: Path) -> Iterator[tuple[str, str]]:
    for row in read_sheet(file, _COLUMNS, required=_COLUMNS):
        for column in _COLUMNS:
            if not row[column]:
                raise InputError(
                    f"{file}, line {row.line}: the {column} is empty. Fill it in or remove the row."
                )
        yield row["text"], row["topic"]


def read_messages(file: Path) -> list[tuple[str, str | None]]:
    """Each message, with its topic if the file gives one."""
    if file.suffix.lower() in _PLAIN_TEXT:
        return [(line.strip(), None) for line in read_text(file).splitlines() if line.strip()]
    return [(row["text"], row["topic"] or None) for row in read_sheet(file, _COLUMNS, required=["text"])]
