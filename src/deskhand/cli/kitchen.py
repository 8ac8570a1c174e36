"""`deskhand kitchen`"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Annotated

import typer

from deskhand.cli.staff import Because, Staff, age, at_work
from deskhand.cli.terminal import AsJson, DeskFolder, print_json, results
from deskhand.core.wiring import utc_now
from deskhand.language.text import printable
from deskhand.office.kitchen import Kitchen, Stock
from deskhand.skills.restaurant.orders import FoodOrder

app = typer.Typer(help="Take a restaurant's orders through the kitchen, and restock.", no_args_is_help=True)

Number = Annotated[
    str, typer.Argument(metavar="NUMBER", help="The order's number, such as ORD-1001 or 1001.")
]


@app.command("list")
def list_(
    folder: DeskFolder,
    finished: Annotated[bool, typer.Option("--all", help="Served and cancelled orders too.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the open orders, the oldest first."""
    with results() as out:

        async def work(kitchen: Kitchen) -> None:
            found, warnings = await kitchen.orders(finished=finished), await kitchen.warnings()
            if not as_json:
                print(slips(kitchen, found, utc_now(), warnings), file=out)
                return
            for order in found:
                placed_at = order.placed_at.isoformat(timespec="seconds")
                print_json(
                    out, order.as_json() | {"placed_at": placed_at, "warning": warnings.get(order.number)}
                )

        at_work(Kitchen, folder, None, work)


@app.command()
def preparing(folder: DeskFolder, number: Number, staff: Staff = None) -> None:
    """Say that the kitchen has started on an order. The customer can no longer cancel it."""
    order = at_work(Kitchen, folder, staff, lambda kitchen: kitchen.preparing(number))
    print(f"{order.number} is being prepared.")


@app.command()
def served(folder: DeskFolder, number: Number, staff: Staff = None) -> None:
    """Say that an order has been served."""
    order = at_work(Kitchen, folder, staff, lambda kitchen: kitchen.served(number))
    print(f"{order.number} is served.")


@app.command()
def cancel(folder: DeskFolder, number: Number, reason: Because = "", staff: Staff = None) -> None:
    """Cancel an order. Its stock returns unless the kitchen had started on it."""
    order = at_work(Kitchen, folder, staff, lambda kitchen: kitchen.cancel(number, reason))
    print(f"{order.number} is cancelled. The customer has been told.")


@app.command()
def stock(folder: DeskFolder, as_json: AsJson = False) -> None:
    """List what is left of each item and option."""
    with results() as out:
        found = at_work(Kitchen, folder, None, Kitchen.stock)
        for each in found:
            if as_json:
                print_json(out, {"name": each.name, "group": each.group, "stock": each.left})
            else:
                print(f"{_left(each):>9}  {_name(each)}", file=out)
        if not (found or as_json):
            print("There is no menu. Import one with: deskhand import DIR menu FILE", file=out)


@app.command()
def restock(
    folder: DeskFolder,
    name: Annotated[str, typer.Argument(help="An item or option, by its name or an alias.")],
    count: Annotated[int | None, typer.Argument(min=0, help="How many.", show_default=False)] = None,
    adds: Annotated[bool, typer.Option("--add/--set", help="Add to what is left, or replace it.")] = True,
    unlimited: Annotated[bool, typer.Option("--unlimited", help="Stop counting it.")] = False,
    group: Annotated[str, typer.Option(help="The option's group, if its name is not enough.")] = "",
    staff: Staff = None,
) -> None:
    """Add to the stock of an item or option, set it, or stop counting it."""
    if unlimited == (count is not None):
        raise typer.BadParameter("Give either a count or --unlimited.")

    async def work(kitchen: Kitchen) -> Stock:
        if adds and count is not None:
            return await kitchen.add_stock(name, count, group=group)
        return await kitchen.set_stock(name, count, group=group)

    now = at_work(Kitchen, folder, staff, work)
    print(f"The stock of {_name(now)} is now {_left(now)}.")


def slips(
    kitchen: Kitchen, orders: Sequence[FoodOrder], now: datetime, warnings: Mapping[str, str] | None = None
) -> str:
    def slip(order: FoodOrder) -> str:
        place = "takeaway" if order.table is None else f"table {order.table}"
        about = (
            f"{place}, {order.name}, {order.total} {order.total.currency}, {age(now - order.placed_at)} ago"
        )
        warning = [f"NEEDS STAFF: {warnings[order.number]}"] if warnings and order.number in warnings else []
        return "\n  ".join([f"{order.number}  {order.status}: {about}", *warning, *kitchen.slip(order)])

    return printable("\n\n".join(map(slip, orders))) or "No order is waiting."


def _name(stock: Stock) -> str:
    return f"{stock.name} ({stock.group})" if stock.group else stock.name


def _left(stock: Stock) -> str:
    return "unlimited" if stock.left is None else f"{stock.left:,}"
