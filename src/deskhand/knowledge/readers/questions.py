"""Tables of questions and answers. Each row is an article."""

from pathlib import Path

from deskhand.errors import InputError
from deskhand.knowledge.readers import markdown
from deskhand.knowledge.readers.blocks import QUESTION_AND_ANSWER
from deskhand.knowledge.readers.page import Page
from deskhand.sheets import read_sheet
from deskhand.sheets.cells import Formatted

_COLUMNS = {**QUESTION_AND_ANSWER, "url": ["link"], "language": ["lang", "locale"]}


def pages(file: Path) -> list[Page]:
    rows = list(read_sheet(file, _COLUMNS, required=QUESTION_AND_ANSWER))
    for row in rows:
        if row["answer"] and not row["question"]:
            raise InputError(f"line {row.line} has an answer but no question.")
        if isinstance(row["answer"], Formatted):
            raise InputError(
                f"line {row.line}'s answer is stored as {row['answer']}, though Excel shows it otherwise. "
                "Type it as text, after an apostrophe."
            )
    return [
        Page(
            markdown.html(row["answer"]),
            title=" ".join(row["question"].split()),
            url=row["url"],
            language=row["language"],
        )
        for row in rows
    ]
