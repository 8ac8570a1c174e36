"""`deskhand import`"""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from deskhand.cli.terminal import DeskFolder, ProgressDisplay, open_desk, results
from deskhand.edits import ARTICLES
from deskhand.errors import InputError
from deskhand.folder import Folder
from deskhand.language.text import printable

_SITE = "For a site"


def import_(
    folder: DeskFolder,
    kind: Annotated[str, typer.Argument(help="One of: customers, orders, products, menu, tickets, site.")],
    source: Annotated[str, typer.Argument(help="A CSV, Excel or JSON Lines file, or a site's address.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would change, and stop.")] = False,
    dates: Annotated[
        Literal["day-first", "month-first"] | None, typer.Option(help="How to read 01/02/2026.")
    ] = None,
    decimal: Annotated[
        Literal["point", "comma"] | None, typer.Option(help="The decimal mark, which settles 1.234.")
    ] = None,
    max_pages: Annotated[
        int | None, typer.Option(min=1, help="Pages to read, 2,000 by default.", rich_help_panel=_SITE)
    ] = None,
    max_minutes: Annotated[
        int | None, typer.Option(min=1, help="Time to read for, 30 by default.", rich_help_panel=_SITE)
    ] = None,
    skip: Annotated[
        list[str] | None, typer.Option(help="Leave out addresses that hold this text.", rich_help_panel=_SITE)
    ] = None,
    prune: Annotated[
        bool, typer.Option("--prune", help="Remove what is gone, even over half.", rich_help_panel=_SITE)
    ] = False,
) -> None:
    """Add or update records from a file, or articles from a public help centre.

    A file is your own, or an export of Shopify or WooCommerce. A menu replaces the old one.
    """
    from deskhand.office.imports import import_file

    is_site = kind.lower() == "site"
    if is_site and (dates or decimal):
        raise InputError("--dates and --decimal are for files, not for a site.")
    if not is_site and (max_pages or max_minutes or skip or prune):
        raise InputError("--max-pages, --max-minutes, --skip and --prune are only for a site.")
    with results() as out, closing(ProgressDisplay()) as progress:
        desk = open_desk(folder)
        report: object
        if is_site:
            from deskhand.office.imports.site import Limits, import_site

            with desk.engine.edits.announcing(ARTICLES):
                report = import_site(
                    Folder(folder).knowledge,
                    source,
                    limits=Limits(max_pages or Limits.pages, max_minutes or Limits.minutes),
                    skip=skip or (),
                    prune=prune,
                    dry_run=dry_run,
                    progress=progress,
                )
        else:
            report = import_file(
                desk.wiring,
                kind,
                Path(source),
                dates=dates,
                decimal=decimal,
                dry_run=dry_run,
                progress=progress,
            )
        print(printable(str(report)), file=out)
