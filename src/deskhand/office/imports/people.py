"""Names and addresses, which files give whole or in parts."""

from deskhand.office.imports.records import Record, columns, names
from deskhand.sheets import Layout

_ADDRESS_PARTS = columns(
    address="address 1&2, address 1, address line 1, street, street address",
    address_2="address line 2",
    city="town",
    region="province code, state code, province, state, county",
    postcode="zip, zip code, postal code",
    country="country code",
)
_ADDRESS = Layout(_ADDRESS_PARTS)


def headings(listed: str, *sides: str) -> list[str]:
    """Shops put the side before or after: "Billing City", "City (Billing)". An empty side is neither."""
    return [way for side in sides for name in names(listed) for way in (f"{side} {name}", f"{name} {side}")]


def person_columns() -> dict[str, list[str]]:
    sides = ("", "customer", "billing", "user")
    return {
        "email": headings("email, email address, mail", *sides, "contact"),
        "name": [*headings("name, full name", *sides), "display name"],
        "first_name": headings("first name, given name, forename", *sides),
        "last_name": headings("last name, surname, family name", *sides),
    }


_CUSTOMER = Layout(columns(id="customer id") | person_columns())


def address_columns(*sides: str) -> dict[str, list[str]]:
    return {ours: headings(", ".join([ours, *others]), *sides) for ours, others in _ADDRESS_PARTS.items()}


def name(record: Record) -> str:
    first, last = record.text("first_name"), record.text("last_name")
    return f"{first} {last}" if first and last else record.text("name") or first or last


def address(record: Record) -> str:
    if not record["address"]:
        return ""
    if isinstance(parts := record.structure("address"), dict):
        return address(record.inner("address", _ADDRESS, parts))
    street = ", ".join(line.strip(", ") for line in record["address"].splitlines() if line.strip())
    area = f"{record.text('region')} {record.code('postcode')}".strip()
    lines = (street, record.text("address_2"), record.text("city"), area, record.text("country"))
    return ", ".join(filter(None, lines))


def customer_column(record: Record) -> tuple[str, str, str]:
    """The id, e-mail address or name that people put under the bare heading "customer"."""
    if not record["customer"]:
        return "", "", ""
    if isinstance(fields := record.structure("customer"), dict):
        customer = record.inner("customer", _CUSTOMER, fields)
        return customer.code("id"), customer.email(), name(customer)
    cell = record.code("customer")
    if "@" in cell and record.email() in ("", cell.lower()):
        return "", record.email("customer"), ""
    is_name = (" " in cell and not any(map(str.isdigit, cell))) or (cell.isalpha() and cell.istitle())
    return ("", "", cell) if is_name else (cell, "", "")
