"""Sample records: what a starter desk begins with, and what each conversation test begins with."""

from datetime import datetime, timedelta
from pathlib import Path

from pydantic import Field
from sqlalchemy import Connection

from deskhand.config import Priority, Strict, check
from deskhand.core import customers, tickets
from deskhand.core.customers import Customer
from deskhand.core.tickets import Ticket, TicketStatus
from deskhand.errors import SetupError
from deskhand.office.yaml_files import read_yaml


class _Customer(Strict):
    id: str
    name: str = ""
    email: str | None = None


class _Ticket(Strict):
    id: str = Field(pattern=r"^TKT-\d{1,9}$")
    summary: str
    status: TicketStatus = "open"
    priority: Priority = Priority.MEDIUM
    team: str | None = None
    customer: str | None = None
    days_ago: int = Field(0, ge=0, le=36500)


class Samples(Strict):
    customers: list[_Customer] = []
    tickets: list[_Ticket] = []

    @staticmethod
    def read(file: Path) -> "Samples":
        return check(Samples, next(iter(read_yaml(file)), {}) if file.is_file() else {}, str(file))

    def add(self, db: Connection, now: datetime) -> None:
        for customer in self.customers:
            customers.save(db, Customer(customer.id, customer.name, customer.email))
        for sample in self.tickets:
            opened = now - timedelta(days=sample.days_ago)
            fields = sample.model_dump(include={"summary", "status", "priority", "team"})
            number = int(sample.id.removeprefix("TKT-"))
            ticket = Ticket(
                number=number, customer_id=sample.customer, created_at=opened, updated_at=opened, **fields
            )
            if tickets.find(db, ticket.id):
                raise SetupError(f"The sample ticket {sample.id} is listed twice.")
            tickets.add(db, ticket)
