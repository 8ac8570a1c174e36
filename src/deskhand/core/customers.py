"""Who is talking, and where customers are kept."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from typing import Any, Protocol, runtime_checkable

from sqlalchemy import Connection, Select, bindparam, select

from deskhand.errors import InputError
from deskhand.language.language import plain
from deskhand.store.schema import customers

NOBODY = "(erased)"
"""Whose a record is once its customer has been erased, and what stands where their words stood."""


@dataclass(frozen=True)
class Caller:
    """A customer whom the host application has signed in, by id or e-mail address. Deskhand trusts it."""

    id: str
    roles: Collection[str] = ()


@dataclass(frozen=True)
class Customer:
    id: str
    name: str = ""
    email: str | None = None
    phone: str | None = None
    address: str | None = None
    closed: bool = False


@runtime_checkable
class Customers(Protocol):
    """Where customers are kept. `db` is the desk's own connection, for tables that share its database."""

    def get(self, db: Connection, customer_id: str) -> Customer | None: ...

    def with_email(self, db: Connection, email: str) -> Sequence[Customer]:
        """`email` is in lower case."""

    def named(self, db: Connection, names: Sequence[str]) -> Sequence[Customer]:
        """Those with any of these names, which are in lower case and without accents or punctuation."""

    def close(self, db: Connection, customer: Customer) -> None: ...


_ALL = select(*(customers.c[field.name] for field in fields(Customer)))
_BY_ID = _ALL.where(customers.c.id == bindparam("key"))
_BY_EMAIL = _ALL.where(customers.c.email == bindparam("key"))
_BY_NAME = _ALL.where(customers.c.name_key.in_(bindparam("key", expanding=True)))


class OwnCustomers:
    """The desk's own table, which `import` fills."""

    def get(self, db: Connection, customer_id: str) -> Customer | None:
        return next(iter(_found(db, _BY_ID, customer_id)), None)

    def with_email(self, db: Connection, email: str) -> Sequence[Customer]:
        return _found(db, _BY_EMAIL, email)

    def named(self, db: Connection, names: Sequence[str]) -> Sequence[Customer]:
        return _found(db, _BY_NAME, names)

    def close(self, db: Connection, customer: Customer) -> None:
        save(db, customer)
        db.execute(customers.update().where(customers.c.id == customer.id), {"closed": True})


def identify(db: Connection, known: Customers, caller: Caller | None) -> Customer | None:
    """The caller's record. The host vouches for callers, so one without a record is a customer too."""
    if caller is None:
        return None
    if not isinstance(caller, Caller):
        raise InputError(f"A caller must be given as Caller({caller!r}).")
    if isinstance(caller.roles, str):
        raise InputError(f"A caller's roles must be a list, such as [{caller.roles!r}].")
    given = str(caller.id).strip()
    if given in ("", NOBODY):
        raise InputError("A caller needs an id. Leave the caller out for a visitor who is not signed in.")
    if found := known.get(db, given):
        return found
    if "@" not in given:
        return Customer(given)
    sharing = known.with_email(db, given.lower())
    if len(sharing) > 1:
        raise InputError("Several customers share that e-mail address. Name the caller by id.")
    return sharing[0] if sharing else Customer(given.lower(), email=given.lower())


def as_row(customer: Customer) -> dict[str, Any]:
    email = customer.email.strip().lower() if customer.email else None
    return vars(customer) | {"email": email, "name_key": plain(customer.name)}


def save(db: Connection, customer: Customer) -> None:
    if not db.execute(customers.update().where(customers.c.id == customer.id), as_row(customer)).rowcount:
        db.execute(customers.insert(), as_row(customer))


def _found(db: Connection, query: Select[Any], key: object) -> list[Customer]:
    return [Customer(**row) for row in db.execute(query, {"key": key}).mappings()]
