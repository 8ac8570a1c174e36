"""The base of every table that people write."""

from pydantic import BaseModel, ConfigDict


class Strict(BaseModel):
    """An unknown key is a mistake."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)
