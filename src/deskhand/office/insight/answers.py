"""The article that closes a gap."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from deskhand.errors import InputError
from deskhand.office.yaml_files import as_yaml
from deskhand.sheets import read_text

LONGEST_TITLE = 120


@dataclass(frozen=True)
class WrittenAnswer:
    title: str

    text: str
    """Markdown."""

    questions: Sequence[str] = ()
    """Ways of asking for it, which search matches and customers are not shown."""


def as_markdown(answer: WrittenAnswer, language: str) -> str:
    title = " ".join(answer.title.split())
    if not 0 < len(title) <= LONGEST_TITLE or not answer.text.strip():
        raise InputError(f"An answer needs a text, and a title of 1 to {LONGEST_TITLE} characters.")
    front = {"title": title, "lang": language, "questions": list(answer.questions)}
    return _joined(front, answer.text)


def read(file: Path) -> WrittenAnswer | None:
    """None if it has since been removed, or spoilt by hand."""
    # Its parsers are slow to import.
    from deskhand.knowledge.readers.markdown import front_matter

    try:
        front, text = front_matter(read_text(file))
    except InputError:
        return None
    questions = front.get("questions")
    listed = list(map(str, questions)) if isinstance(questions, list) else []
    return WrittenAnswer(str(front.get("title", "")), text.strip(), listed)


def without_question(file: Path, question: str) -> str:
    """All else in the file stays, since staff may have added to it by hand."""
    from deskhand.knowledge.readers.markdown import front_matter

    front, text = front_matter(whole := read_text(file))
    if not isinstance(listed := front.get("questions"), list):
        return whole
    return _joined({**front, "questions": [each for each in listed if str(each) != question]}, text.lstrip())


def _joined(front: dict[str, Any], text: str) -> str:
    return f"---\n{as_yaml(front)}---\n\n{text}"
