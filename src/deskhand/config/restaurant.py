"""The `[restaurant]` table of `desk.toml`."""

from decimal import Decimal

from pydantic import Field

from deskhand.config.strict import Strict


class RestaurantSettings(Strict):
    tables: int = Field(default=50, ge=0, le=100_000)
    takeaway: bool = True
    read_back: bool = True
    tax_percent: Decimal = Field(default=Decimal(0), ge=0, le=100)
    approve_above_quantity: int = Field(default=20, ge=0)
    approve_above_total: Decimal | None = Field(default=Decimal(500), ge=0, lt=10**12)
    most_of_an_item: int = Field(default=200, ge=1, le=100_000)
