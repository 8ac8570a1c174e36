"""Each command prints under `--json` the fields that the manual promises, and none by accident."""

from datetime import timedelta
from importlib.metadata import version

from helpers import Chat, json_lines, run
from surface import printed_fields

from deskhand import Desk
from deskhand.core import jobs


def fields(command, folder, *more, **options):
    first, *_ = json_lines(run(*command.split(), folder, *more, "--json", **options))
    return {command: set(first)}


async def test_the_fields_are_the_manuals(embedder, starter):
    shop, diner = starter("shop"), starter("restaurant")
    async with Desk.open(shop) as desk:
        await Chat(desk, user="C-1004")("Refund order 5006", "2468", "yes")
        tomorrow = desk.wiring.clock() + timedelta(days=1)
        await desk.wiring.database.write(lambda db: jobs.add(db, "page", "somebody", tomorrow))
    async with Desk.open(diner) as desk:
        await Chat(desk)("I'm Ana at table 7, a salad please", "yes")
    run("staff", "add", shop, "Sam")
    run("keys", "add", shop, "till")
    (shop / "messages.txt").write_text("Where is my parcel?\n")

    printed = fields("chat", shop, stdin="hello\n") | fields("triage", shop, shop / "messages.txt")
    for command in ("staff list", "keys list", "jobs", "approvals list"):
        printed |= fields(command, shop)
    printed |= fields("kitchen list", diner) | fields("kitchen stock", diner)
    assert printed == printed_fields()


def test_the_version():
    assert run("--version").stdout == f"deskhand {version('deskhand')}\n"
