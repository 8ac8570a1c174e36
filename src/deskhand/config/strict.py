"""The base of every table that people write."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict


class Strict(BaseModel):
    """An unknown key is a mistake."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def _is_a_variable(name: str) -> str:
    # Many keys are identifiers too, and would be printed as the name of a missing variable.
    if not (name.isidentifier() and name.isupper()):
        raise ValueError("give the name of the variable in .env, in capitals, and not the key itself.")
    return name


Variable = Annotated[str, AfterValidator(_is_a_variable)]
"""The name under which a secret is kept."""
