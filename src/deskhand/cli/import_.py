"""`deskhand import`"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from deskhand.cli.terminal import DeskFolder, ProgressDisplay, open_desk, results
from deskhand.language.text import printable


def import_(
    folder: DeskFolder,
    kind: Annotated[str, typer.Argument(help="One of: customers, orders, products, menu, tickets.")],
    source: Annotated[Path, typer.Argument(help="A CSV, Excel or JSON Lines file.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would change, and stop.")] = False,
    dates: Annotated[
        Literal["day-first", "month-first"] | None, typer.Option(help="How to read 01/02/2026.")
    ] = None,
    decimal: Annotated[
        Literal["point", "comma"] | None, typer.Option(help="The decimal mark, which settles 1.234.")
    ] = None,
) -> None:
    """Add or update records from a file: your own, or an export of Shopify or WooCommerce.

    A menu replaces the old one.
    """
    from deskhand.office.imports import import_file

    progress = ProgressDisplay()
    with results() as out:
        wiring = open_desk(folder).wiring
        try:
            report = import_file(
                wiring, kind, source, dry_run=dry_run, dates=dates, decimal=decimal, progress=progress
            )
        finally:
            # A bar left by a fault would be drawn over the message.
            progress("", 0, 0)
        print(printable(str(report)), file=out)
