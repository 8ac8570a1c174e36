"""`deskhand staff`"""

import getpass
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated

import typer

from deskhand.cli.staff import Staff, at_work
from deskhand.cli.terminal import AsJson, DeskFolder, print_json, results
from deskhand.errors import InputError
from deskhand.office.accounts import Role
from deskhand.office.team import LONGEST_PASSWORD, Holder, Team, random_password

app = typer.Typer(help="Say who may sign in to the console.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="What they sign in with, and what customers see.")]


@app.command()
def add(
    folder: DeskFolder,
    name: Name,
    role: Annotated[Role | None, typer.Option(help="By default agent, but admin for the first.")] = None,
    staff: Staff = None,
) -> None:
    """Add an account. Type its password or pipe it in; with none, a random one is printed."""
    given = _given_password()
    chosen = given or random_password()
    member = at_work(Team, folder, staff, lambda team: team.add(name, chosen, role))
    print(f"{member.name} can now sign in at /staff, as an {member.role}.")
    if not given:
        _show_once(chosen)


@app.command("list")
def list_(folder: DeskFolder, as_json: AsJson = False) -> None:
    """List the accounts."""
    nobody = "There are no accounts. Add one with: deskhand staff add DIR NAME"
    print_holders(folder, Team.people, nobody, as_json=as_json)


@app.command()
def password(folder: DeskFolder, name: Name, staff: Staff = None) -> None:
    """Give an account a new password, as `add` does, and sign it out everywhere."""
    given = _given_password()
    chosen = given or random_password()
    at_work(Team, folder, staff, lambda team: team.set_password(name, chosen))
    print("The password is changed, and the account is signed out everywhere.")
    if not given:
        _show_once(chosen)


@app.command()
def role(folder: DeskFolder, name: Name, role: Role, staff: Staff = None) -> None:
    """Make somebody an admin or an agent."""
    at_work(Team, folder, staff, lambda team: team.set_role(name, role))
    print(f"The account is now an {role}.")


@app.command()
def remove(folder: DeskFolder, name: Name, staff: Staff = None) -> None:
    """Remove an account, and sign it out everywhere."""
    at_work(Team, folder, staff, lambda team: team.remove(name))
    print("The account is removed.")


def print_holders(
    folder: Path, which: Callable[[Team], Awaitable[list[Holder]]], if_none: str, *, as_json: bool
) -> None:
    with results():
        holders = at_work(Team, folder, None, which)
    for each in holders:
        if as_json:
            added = each.created_at.isoformat(timespec="seconds")
            print_json(sys.stdout, {"name": each.name, "role": each.role, "created_at": added})
        else:
            print(f"{each.role:<5}  since {each.created_at:%Y-%m-%d}  {each.name}")
    if not (holders or as_json):
        print(if_none)


def _given_password() -> str:
    """Never an argument, which the shell's history and the list of processes would show."""
    if sys.stdin is None:
        return ""
    if not sys.stdin.isatty():
        line = sys.stdin.buffer.readline(8 * LONGEST_PASSWORD)
        return line.decode("utf-8-sig", "surrogateescape").rstrip("\r\n")
    typed = getpass.getpass("Password (leave it empty for a random one): ")
    if typed and getpass.getpass("The same again: ") != typed:
        raise InputError("The two passwords differ. Nothing was changed.")
    return typed


def _show_once(chosen: str) -> None:
    print(f"Password, shown only this once: {chosen}")
