"""Fills a desk's tables from a file: all of it is read and checked, and then saved in one transaction."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from deskhand.core import audit
from deskhand.core.wiring import Wiring
from deskhand.errors import InputError, nearest
from deskhand.knowledge.embedding import Progress, no_progress
from deskhand.office.imports import customers, menu, order_updates, orders, product_updates, products, tickets
from deskhand.office.imports.dates import DateOrder, Dates
from deskhand.office.imports.job import Job, Sheet
from deskhand.office.imports.numbers import DecimalMark, Numbers
from deskhand.office.imports.report import Report
from deskhand.sheets import Layout, Row

__all__ = ["KINDS", "Report", "import_file", "import_records", "read_file"]


@dataclass(frozen=True)
class Kind:
    layout: Layout
    read: Callable[[Job], Any]
    save: Callable[[Connection, Job, Any], None]

    foreign: tuple[str, ...] = ()
    """Headings that give away a file of another kind."""


_OF_ORDERS = ("order number", "order id", "order date", "placed at", "lineitem name")

KINDS = {
    "customers": Kind(
        customers.LAYOUT,
        customers.read,
        customers.save,
        (*_OF_ORDERS, "sku", "price", "total", "variants", "subject"),
    ),
    "orders": Kind(orders.LAYOUT, orders.read, order_updates.save),
    "products": Kind(products.LAYOUT, products.read, product_updates.save, (*_OF_ORDERS, "order", "email")),
    "tickets": Kind(tickets.LAYOUT, tickets.read, tickets.save, ("sku",)),
    "menu": Kind(menu.LAYOUT, menu.read, menu.save, (*_OF_ORDERS, "email")),
}


def import_file(
    wiring: Wiring,
    name: str,
    file: Path,
    *,
    dry_run: bool = False,
    dates: DateOrder | None = None,
    decimal: DecimalMark | None = None,
    progress: Progress = no_progress,
) -> Report:
    """Imports everything, or raises an InputError that lists the bad rows and imports nothing."""
    save = read_file(wiring, name, file, dates=dates, decimal=decimal, progress=progress)
    with wiring.database.writing() as db:
        report = save(db)
        if dry_run:
            db.rollback()
    return replace(report, dry_run=dry_run)


def import_records(wiring: Wiring, name: str, records: Sequence[Mapping[str, Any]], staff: str) -> Report:
    """The same for objects that a program has sent, whose keys are a file's headings."""

    def rows(layout: Layout) -> Iterator[Row]:
        return (layout.row(f"Row {at}", at, record) for at, record in enumerate(records, 1))

    save = _read(wiring, name, Sheet("The request", rows, "row"), None, "point", no_progress)
    with wiring.database.writing() as db:
        report = save(db)
        added, updated = report.counts["added"], report.counts["updated"]
        if added or updated:
            how = f"added:{added},updated:{updated}"
            audit.enter_change(db, report.kind, "imported", audit.staff(staff), wiring.clock(), how)
    return report


def read_file(
    wiring: Wiring,
    name: str,
    file: Path,
    *,
    dates: DateOrder | None = None,
    decimal: DecimalMark | None = None,
    progress: Progress = no_progress,
) -> Callable[[Connection], Report]:
    """Reads and checks a file, and gives the step that saves it."""
    return _read(wiring, name, Sheet(str(file), lambda layout: layout.read(file)), dates, decimal, progress)


def _read(
    wiring: Wiring,
    name: str,
    sheet: Sheet,
    dates: DateOrder | None,
    decimal: DecimalMark | None,
    progress: Progress,
) -> Callable[[Connection], Report]:
    if (name := name.lower()) not in KINDS:
        raise InputError(f"There is no import called '{name}'. {nearest(name, KINDS)}")
    kind = KINDS[name]
    _check_trade(name, "restaurant" in wiring.settings.skills)
    numbers, days = Numbers(wiring.settings.currency, decimal), Dates(wiring.settings.staff.timezone, dates)

    def read() -> tuple[Job, Any]:
        job = Job(wiring, sheet, kind.layout, kind.foreign, numbers, days, Report(name), progress)
        return job, kind.read(job)

    job, entries = read()
    # What 1.234 or 01/02/2026 means may only show in the last row, so a file that has them is read twice.
    if any([numbers.settle(), days.settle()]):
        del entries
        job, entries = read()
    job.check()

    def save(db: Connection) -> Report:
        kind.save(db, job, entries)
        job.check()
        return job.report

    return save


def _check_trade(name: str, is_restaurant: bool) -> None:
    if name == "menu" and not is_restaurant:
        raise InputError('Only a restaurant has a menu. Add "restaurant" to skills in desk.toml.')
    if name in ("orders", "products") and is_restaurant:
        raise InputError(
            f"This desk is a restaurant, and only a shop imports {name}. Import dishes as 'menu'."
        )
