"""`deskhand privacy`"""

import json
import sys
from typing import Annotated

import typer

from deskhand.cli.staff import Staff, at_work
from deskhand.cli.terminal import DeskFolder, results
from deskhand.errors import InputError
from deskhand.language.text import printable
from deskhand.office.privacy.requests import Holdings, Requests

app = typer.Typer(help="Export or erase one customer.", no_args_is_help=True)

Who = Annotated[str, typer.Argument(help="The customer's id or e-mail address.", show_default=False)]


@app.command()
def export(folder: DeskFolder, who: Who, staff: Staff = None) -> None:
    """Print all that is kept about a customer, as JSON."""
    with results() as out:
        found = at_work(Requests, folder, staff, lambda requests: requests.export(who))
        print(json.dumps(found, indent=2), file=out)


@app.command()
def erase(
    folder: DeskFolder,
    who: Who,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    staff: Staff = None,
) -> None:
    """Erase a customer for good. Only the anonymous financial record stays."""
    if not yes:
        held = at_work(Requests, folder, staff, lambda requests: requests.look_up(who))
        if not sys.stdin.isatty():
            raise InputError(f"This would erase {_described(held)} for good. Add --yes to do it.")
        typer.confirm(f"Erase {_described(held)} for good?", abort=True)
    held = at_work(Requests, folder, staff, lambda requests: requests.erase(who))
    print(f"Erased {_described(held)}." + " Orders stay, without a name." * bool(held.orders))
    if held.elsewhere:
        print(f"They may also be known to these, which the desk cannot erase: {', '.join(held.elsewhere)}.")


@app.command()
def allow(folder: DeskFolder, who: Who, staff: Staff = None) -> None:
    """Let imports bring in a customer who was erased, and has come back."""
    at_work(Requests, folder, staff, lambda requests: requests.allow(who))
    print("They can be imported again.")


def _described(held: Holdings) -> str:
    counts = f"conversations: {held.conversations}, tickets: {held.tickets}, orders: {held.orders}"
    return printable(f"{held.customer.name or held.customer.id} ({counts})")
