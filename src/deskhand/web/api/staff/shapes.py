"""What the requests and answers of these routes have in common."""

from typing import Annotated, Any

from fastapi import Header
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from deskhand.money import Money

MOST_LISTED = 100


class Given(BaseModel):
    # A misspelt field must not be dropped in silence. Limiting strings also makes Pydantic read them, and
    # so refuse a lone surrogate, which no database would take.
    model_config = ConfigDict(extra="forbid", str_max_length=1_000_000, use_attribute_docstrings=True)


class Shown(BaseModel):
    model_config = ConfigDict(from_attributes=True, use_attribute_docstrings=True)


def _in_major_units(value: Any) -> Any:
    return str(value) if isinstance(value, Money) else value


Amount = Annotated[str, Field(examples=["41.43"]), BeforeValidator(_in_major_units)]

IDEMPOTENCY_KEY = Header(
    alias="Idempotency-Key",
    pattern=r"^[ -~]{1,128}$",
    description="Any name for this request. Sent again with the same one, it causes nothing more.",
)


class Counted(Shown):
    total: int = Field(description=f"How many there are. The oldest {MOST_LISTED} are listed.")


class Writing(Given):
    text: str = Field(min_length=1)


class Reason(Given):
    reason: str = ""
    """The customer is told it."""


class CustomerRecord(Shown):
    id: str
    name: str
    email: str | None
    phone: str | None
    address: str | None
    closed: bool
