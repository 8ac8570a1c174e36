"""What the commands share: opening a desk, progress, and keeping standard output clean."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from deskhand.desk import Desk
from deskhand.language.text import printable

if TYPE_CHECKING:
    import rich.console
    import rich.progress

DeskFolder = Annotated[Path, typer.Argument(metavar="DIR", help="The desk's folder.", show_default=False)]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line, and nothing else.")]

_QUICK_SECONDS = 0.7
_LINE_EVERY_SECONDS = 5


def open_desk(folder: Path) -> Desk:
    return Desk.open(folder, progress=ProgressDisplay())


@cache
def console(*, stderr: bool = False) -> "rich.console.Console":
    """Markup is off, so customers' brackets stay brackets."""
    from rich.console import Console

    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 120
    return Console(
        file=sys.stderr if stderr else sys.stdout, width=width, markup=False, highlight=False, emoji=False
    )


@contextmanager
def results() -> Iterator[TextIO]:
    """Standard output, kept for results: whatever a business's tools print goes to standard error."""
    out = sys.stdout
    with redirect_stdout(sys.stderr):
        yield out


def print_json(out: TextIO, row: object) -> None:
    print(json.dumps(row), file=out, flush=True)


def complain(message: str) -> None:
    typer.secho(f"Error: {printable(message)}", fg="red", err=True)


class ProgressDisplay:
    """A bar on a terminal and an occasional line elsewhere, on standard error, once work proves slow."""

    def __init__(self) -> None:
        self._doing = ""
        self._next_shown = 0.0
        self._bar: rich.progress.Progress | None = None

    def __call__(self, doing: str, done: int, total: int) -> None:
        now, on_terminal = time.monotonic(), sys.stderr.isatty()
        if doing != self._doing or done >= total:
            self.close()
            self._doing = doing if done < total else ""
            # Work that reports before its first step has few steps, and long ones.
            self._next_shown = now + (
                0 if done == 0 and on_terminal else _QUICK_SECONDS if on_terminal else 2
            )
        if self._doing and now >= self._next_shown:
            if on_terminal:
                self._draw(done, total)
            else:
                print(f"{doing}: {done:,} of {total:,}", file=sys.stderr, flush=True)
                self._next_shown = now + _LINE_EVERY_SECONDS

    def _draw(self, done: int, total: int) -> None:
        if self._bar is None:
            from rich.progress import Progress

            self._bar = Progress(console=console(stderr=True), transient=True, redirect_stdout=False)
            self._bar.add_task(self._doing, total=total)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=done)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
