"""Tables of questions and answers. Each row is an article."""

from pathlib import Path

from deskhand.errors import InputError
from deskhand.knowledge.readers import markdown
from deskhand.knowledge.readers.blocks import QUESTION_AND_ANSWER
from deskhand.knowledge.readers.page import Page
from deskhand.sheets import read_sheet

_COLUMNS = {**QUESTION_AND_ANSWER, "url": ["link"], "language": ["lang", "locale"]}


def pages(file: Path) -> list[Page]:
    rows = list(read_sheet(file, _COLUMNS, required=QUESTION_AND_ANSWER))
    for row in rows:
        if row["answer"] and not row["question"]:
            raise InputError(f"line {row.line} has an answer but no question.")
    return [
        Page(
            markdown.html(row["answer"]),
            title=" ".join(row["question"].split()),
            url=row["url"],
            language=row["language"],
        )
        for row in rows
    ]
