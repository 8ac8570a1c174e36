"""`deskhand keys`"""

import sys
from typing import Annotated

import typer

from deskhand.cli.staff import Staff, at_work
from deskhand.cli.team import print_holders
from deskhand.cli.terminal import AsJson, DeskFolder, results
from deskhand.office.accounts import Role
from deskhand.office.team import Team

app = typer.Typer(help="Make and remove the API keys that other systems use.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="Whose key it is, as the audit trail will have it.")]


@app.command()
def add(
    folder: DeskFolder,
    name: Name,
    role: Annotated[Role, typer.Option(help="What the key may do.")] = Role.AGENT,
    staff: Staff = None,
) -> None:
    """Make a key, and print it alone on standard output."""
    with results() as out:
        print(at_work(Team, folder, staff, lambda team: team.add_key(name, role)), file=out)
    print(f"This {role} key is shown only once. Send it as: Authorization: Bearer KEY", file=sys.stderr)


@app.command("list")
def list_(folder: DeskFolder, as_json: AsJson = False) -> None:
    """List the keys' names and roles."""
    none = "There are no keys. Make one with: deskhand keys add DIR NAME"
    print_holders(folder, Team.keys, none, as_json=as_json)


@app.command()
def remove(folder: DeskFolder, name: Name, staff: Staff = None) -> None:
    """Remove a key. It stops working at once."""
    at_work(Team, folder, staff, lambda team: team.remove_key(name))
    print("The key is removed.")
