"""Who is talking."""

from dataclasses import asdict, dataclass

from sqlalchemy import Connection, bindparam, or_, select

from deskhand.errors import InputError
from deskhand.store.schema import customers


@dataclass(frozen=True)
class Caller:
    """A customer whom the host application has signed in, by id or e-mail address. Deskhand trusts it."""

    id: str


@dataclass(frozen=True)
class Customer:
    id: str
    name: str = ""
    email: str | None = None


_BY_ID_OR_EMAIL = select(customers).where(
    or_(customers.c.id == bindparam("id"), customers.c.email == bindparam("email"))
)


def identify(db: Connection, caller: Caller | None) -> Customer | None:
    """The caller's record. The host vouches for callers, so one without a record is a customer too."""
    if caller is None:
        return None
    if not isinstance(caller, Caller):
        raise InputError(f"A caller must be given as Caller({caller!r}).")
    given = str(caller.id).strip()
    if not given:
        raise InputError("A caller needs an id. Leave the caller out for a visitor who is not signed in.")
    rows = db.execute(_BY_ID_OR_EMAIL, {"id": given, "email": given.lower()})
    found = [Customer(**row) for row in rows.mappings()]
    found = [customer for customer in found if customer.id == given] or found
    if len(found) > 1:
        raise InputError("Several customers share that e-mail address. Name the caller by id.")
    if found:
        return found[0]
    return Customer(given.lower(), email=given.lower()) if "@" in given else Customer(given)


def save(db: Connection, customer: Customer) -> None:
    row = asdict(customer) | {"email": customer.email.strip().lower() if customer.email else None}
    if not db.execute(customers.update().where(customers.c.id == customer.id), row).rowcount:
        db.execute(customers.insert(), row)
