"""`deskhand triage`"""

import asyncio
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, TextIO

import typer

from deskhand.brains.local.triage import Triage
from deskhand.cli.terminal import AsJson, DeskFolder, ProgressDisplay, open_desk, print_json, results
from deskhand.desk import Desk
from deskhand.errors import InputError
from deskhand.knowledge.examples import read_messages
from deskhand.language.text import printable, shorten
from deskhand.office.scoring import Score, score

_ROW = "{:<9} {:<8} {:<22} {:<26} {:>10}  {}"


def triage(
    folder: DeskFolder,
    file: Annotated[
        Path, typer.Argument(help="CSV, Excel or JSON Lines with a `text` column, or plain lines.")
    ],
    as_json: AsJson = False,
) -> None:
    """Sort a file of messages, changing nothing. If it has a `topic` column, report how well that went."""
    messages = read_messages(file)
    if not messages:
        raise InputError(f"{file} has no messages.")
    with results() as out:
        labelled = asyncio.run(_sort_and_close(open_desk(folder), messages, out, as_json))
        if labelled:
            _report(score(labelled), sys.stderr if as_json else out)


async def _sort_and_close(
    desk: Desk, messages: list[tuple[str, str | None]], out: TextIO, as_json: bool
) -> list[tuple[Triage, str]]:
    try:
        return await _sort(desk, messages, out, as_json)
    finally:
        await desk.engine.disconnect()


async def _sort(
    desk: Desk, messages: list[tuple[str, str | None]], out: TextIO, as_json: bool
) -> list[tuple[Triage, str]]:
    await desk.engine.sorter()
    labelled, progress = [], ProgressDisplay()
    if not as_json:
        print(_ROW.format("OUTCOME", "PRIORITY", "TEAM", "TOPIC", "CONFIDENCE", "MESSAGE"), file=out)
    for done, (text, label) in enumerate(messages, 1):
        sorted_ = await desk.triage(text)
        if as_json:
            print_json(out, asdict(sorted_) | {"confidence": round(sorted_.confidence, 4)})
        else:
            print(_row(sorted_), file=out)
        if label:
            labelled.append((sorted_, label))
        if not out.isatty():
            progress("Sorting messages", done, len(messages))
    return labelled


def _row(each: Triage) -> str:
    topic = (each.topic or "-") + ("?" if each.topic and not each.sure else "")
    cells = (
        each.outcome,
        each.priority,
        shorten(each.team or "-", 22),
        shorten(topic, 26),
        f"{each.confidence:.2f}",
    )
    return printable(_ROW.format(*cells, shorten(each.text, 60)))


def _report(scored: Score, out: TextIO) -> None:
    print(f"\nAccuracy: {scored.accuracy:.1%} of {scored.messages:,} labelled messages", file=out)
    right = "" if scored.precision is None else f", and right about {scored.precision:.1%} of those"
    print(f"Coverage: sure about {scored.coverage:.1%}{right}", file=out)
    print("Most confused:" if scored.confusions else "Most confused: none", file=out)
    for label, guess, times in scored.confusions:
        print(printable(f"  {times:>4}  {label} taken for {guess}"), file=out)
