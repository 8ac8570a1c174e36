import json
from textwrap import dedent

import pytest
from sqlalchemy import select

from deskhand import Desk, InputError
from deskhand.office.imports import import_file
from deskhand.store.schema import metadata


class Importer:
    """A desk in memory, to import text into and to read the tables of."""

    def __init__(self, folder, clock, **settings):
        self.folder, self.wiring = folder, Desk(settings, clock=clock).wiring

    def __call__(self, kind, content, **options):
        """Text is CSV, a list is JSON Lines, and a path is read as it is."""
        file = content
        if isinstance(content, str):
            (file := self.folder / "a.csv").write_text(dedent(content).lstrip("\n"), encoding="utf-8")
        elif isinstance(content, list):
            (file := self.folder / "a.jsonl").write_text("\n".join(map(json.dumps, content)))
        return import_file(self.wiring, kind, file, **options)

    def counts(self, kind, content, **options):
        counts = self(kind, content, **options).counts
        return counts["added"], counts["updated"], counts["unchanged"]

    def refusal(self, kind, content, **options):
        with pytest.raises(InputError) as raised:
            self(kind, content, **options)
        return str(raised.value)

    def table(self, name, columns):
        table = metadata.tables[f"deskhand_{name}"]
        query = select(*(table.c[column] for column in columns.split())).order_by(*table.primary_key)
        with self.wiring.database.reading() as db:
            return [tuple(row) if len(row) > 1 else row[0] for row in db.execute(query)]

    def lines(self, fields):
        orders = self.table("orders", "lines")
        return [tuple(line[field] for field in fields.split()) for lines in orders for line in lines]

    def change(self, name, **values):
        with self.wiring.database.writing() as db:
            db.execute(metadata.tables[f"deskhand_{name}"].update(), values)


@pytest.fixture
def importer(tmp_path, clock):
    made = []

    def make(**settings):
        made.append(Importer(tmp_path, clock, **settings))
        return made[-1]

    yield make
    for each in made:
        each.wiring.database.close()


@pytest.fixture
def load(importer):
    return importer()
