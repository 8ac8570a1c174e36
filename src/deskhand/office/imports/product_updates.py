"""Joins what a file says about products to what is stored."""

from dataclasses import fields
from functools import cache, partial
from typing import Any

from sqlalchemy import Connection, RowMapping

from deskhand.errors import InputError
from deskhand.money import Money
from deskhand.office.imports.job import Job
from deskhand.office.imports.records import Entry
from deskhand.office.imports.saving import upsert
from deskhand.skills.shop.products import Product, as_row
from deskhand.skills.shop.tables import products

_FIELDS = [field.name for field in fields(Product)]


class Catalogue:
    """A file's products, by SKU."""

    def __init__(self, job: Job, entries: dict[str, Entry]) -> None:
        self.entries = entries
        self._row = cache(partial(as_row, language=job.wiring.language))
        # Stemming descriptions is the slow part, so it is done before the transaction.
        for done, (sku, entry) in enumerate(entries.items(), 1):
            if {"name", "price"} <= entry.values.keys():
                self.merge(sku, entry, None)
            job.progress("Indexing products", done, len(entries))

    def merge(self, sku: str, entry: Entry, old: RowMapping | None) -> dict[str, Any]:
        values = entry.only(_FIELDS)
        values["sku"] = sku
        if "stock" in values:
            [values["stock"]] = values["stock"]
        if old:
            kept = {name: old[name] for name in _FIELDS} | {"price": Money(old["price"], old["currency"])}
            values = kept | values
        if missing := [name for name in ("name", "price") if name not in values]:
            raise InputError(f"a new product needs a {missing[0]}.")
        return self._row(Product(**values))


def save(db: Connection, job: Job, catalogue: Catalogue) -> None:
    upsert(db, job, products, catalogue.entries, catalogue.merge)
