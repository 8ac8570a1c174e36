"""`deskhand inbox`"""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

import typer

from deskhand.cli.staff import Staff, age, at_work
from deskhand.cli.terminal import DeskFolder, console
from deskhand.cli.transcript import show, show_event
from deskhand.config import Priority
from deskhand.core.names import Author, Status
from deskhand.core.wiring import utc_now
from deskhand.language.text import printable, shorten
from deskhand.office.drafts import Drafts
from deskhand.office.inbox import Inbox, Item

app = typer.Typer(help="Work on conversations as a member of staff.", no_args_is_help=True)

Which = Annotated[str, typer.Argument(metavar="ID", help="A conversation's id, or its ticket's.")]
Draft = Annotated[int, typer.Argument(help="Its number, from `inbox read`.")]

_WATCH_SECONDS = 3
_STYLES = {Priority.URGENT: "bold red", Priority.HIGH: "yellow"}


@app.command("list")
def list_(
    folder: DeskFolder,
    team: Annotated[str | None, typer.Option(help="Only this team's.")] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Stay online, and ring when something changes.")
    ] = False,
    staff: Staff = None,
) -> None:
    """List what is waiting for staff, the next to serve first."""

    async def work(inbox: Inbox) -> None:
        shown = None
        while shown is None or watch:
            if shown is not None:
                await asyncio.sleep(_WATCH_SECONDS)
            items = await inbox.waiting(team)
            if items != shown:
                if shown is not None:
                    console().bell()
                show_items(shown := items, utc_now())

    at_work(Inbox, folder, staff, work)


@app.command()
def read(folder: DeskFolder, which: Which, staff: Staff = None) -> None:
    """Show a conversation, with its summary and private notes."""
    at_work(lambda *who: (Inbox(*who), Drafts(*who)), folder, staff, lambda posts: _read(*posts, which))


async def _read(inbox: Inbox, drafts: Drafts, which: str) -> None:
    ticket, notes = await inbox.ticket(which) or (None, [])
    if ticket and ticket.conversation_id is None:
        about = f"{ticket.status}, {ticket.priority}, customer {ticket.customer_id or 'unknown'}"
        console().print(printable("\nNote: ".join([f"{ticket.id} ({about}): {ticket.summary}", *notes])))
        return
    item, events = await inbox.read(which)
    console().rule(f"{item.conversation}: {_holder(item)}", style="dim")
    console().print(
        printable(f"Customer: {item.customer or 'not signed in'}. Reply address: {item.contact or 'none'}.")
    )
    for ticket in item.tickets:
        console().print(printable(f"{ticket.id} ({ticket.priority}, {ticket.team}): {ticket.summary}"))
    console().print()
    for event in events:
        show_event(event, f"{event.created_at:%d %b %H:%M} UTC")
    for draft in await drafts.waiting(item.conversation):
        show(Author.ASSISTANT, draft.text, f"Draft {draft.id}", "not sent")


@app.command()
def send(
    folder: DeskFolder,
    draft: Draft,
    text: Annotated[str | None, typer.Option(help="In place of the draft's words.")] = None,
    staff: Staff = None,
) -> None:
    """Send a reply that the assistant has drafted."""
    at_work(Drafts, folder, staff, lambda drafts: drafts.send(draft, text))
    print(f"Sent draft {draft}.")


@app.command()
def discard(folder: DeskFolder, draft: Draft, staff: Staff = None) -> None:
    """Throw a draft away."""
    at_work(Drafts, folder, staff, lambda drafts: drafts.discard(draft))
    print(f"Discarded draft {draft}.")


@app.command()
def take(
    folder: DeskFolder,
    which: Which,
    force: Annotated[bool, typer.Option("--force", help="Take it from a colleague.")] = False,
    staff: Staff = None,
) -> None:
    """Take a conversation. The assistant falls silent."""
    at_work(Inbox, folder, staff, lambda inbox: inbox.take(which, force=force))
    print(f"You have {which}.")


@app.command()
def reply(folder: DeskFolder, which: Which, text: str, staff: Staff = None) -> None:
    """Write to the customer, taking the conversation if you have not."""
    at_work(Inbox, folder, staff, lambda inbox: inbox.reply(which, text))
    print("Sent. The customer sees it in this conversation.")


@app.command()
def hand_back(folder: DeskFolder, which: Which, staff: Staff = None) -> None:
    """Let the assistant answer again."""
    at_work(Inbox, folder, staff, lambda inbox: inbox.hand_back(which))
    print(f"The assistant has {which}.")


@app.command()
def resolve(folder: DeskFolder, which: Which, staff: Staff = None) -> None:
    """Resolve a conversation with all its tickets, or one ticket."""
    at_work(Inbox, folder, staff, lambda inbox: inbox.resolve(which))
    print(f"Resolved {which}.")


def show_items(items: Sequence[Item], now: datetime) -> None:
    from rich.table import Column, Table
    from rich.text import Text

    if not items:
        console().print("Nothing is waiting.")
        return
    headers = (Column(name, no_wrap=True) for name in ("Conversation", "Status", "Priority", "Waiting"))
    table = Table(
        *headers, Column("Tickets", ratio=1), box=None, expand=True, pad_edge=False, padding=(0, 1, 1, 0)
    )
    for item in items:
        about = Text("\n").join(
            Text.assemble((f"{ticket.id} {ticket.team}  ", "bold"), printable(shorten(ticket.summary, 240)))
            for ticket in item.tickets
        )
        if item.alert:
            about.append(("\n" if item.tickets else "") + f"! {printable(item.alert)}", "red")
        if not about and item.status is Status.BOT:
            about.append("A draft waits.")
        priority = Text(item.priority, _STYLES.get(item.priority, ""))
        table.add_row(Text(item.conversation), Text(_holder(item)), priority, age(now - item.since), about)
    console().print(table)


def _holder(item: Item) -> str:
    if item.status is Status.STAFF:
        return printable(f"with {item.assignee}")
    return "routed" if item.status is Status.BOT and item.tickets else item.status
