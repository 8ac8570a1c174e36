"""`deskhand export`"""

from typing import Annotated

import typer

from deskhand.cli.staff import Staff, name_of
from deskhand.cli.terminal import AsJson, DeskFolder, open_desk, print_json, results
from deskhand.office import exports
from deskhand.office.privacy import reads
from deskhand.sheets import write_csv


def export(
    folder: DeskFolder,
    kind: Annotated[str, typer.Argument(help=f"One of: {', '.join(exports.KINDS)}.")],
    as_json: AsJson = False,
    staff: Staff = None,
) -> None:
    """Print a desk's records, as CSV unless told otherwise."""
    wanted = exports.kind_named(kind)
    with results() as out:
        desk = open_desk(folder)
        if wanted.at(desk).is_about_customers:
            reads.of_everything(desk.wiring, name_of(staff), kind.lower())
        rows = exports.rows(desk, wanted)
        if as_json:
            for row in rows:
                print_json(out, row)
        else:
            write_csv(out, wanted.at(desk).names, rows)
