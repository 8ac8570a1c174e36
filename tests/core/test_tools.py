from datetime import date
from typing import Annotated, Literal

import pytest
from pydantic import Field

from deskhand import Context, Desk, OneOf, SetupError, action, tool


def test_the_schema_comes_from_type_hints_and_leaves_out_the_customer():
    @tool
    def book(
        ctx: Context,
        room: Annotated[object, OneOf(lambda ctx: [])],
        on: date,
        seats: Annotated[int, Field(ge=1)],
        size: Literal["small", "large"] = "small",
    ) -> str:
        """Book a room."""

    fields = book.schema["properties"]
    assert (book.name, book.description) == ("book", "Book a room.")
    assert book.schema["required"] == ["room", "on", "seats"]
    assert (fields["room"]["type"], fields["on"]["format"]) == ("string", "date")
    assert (fields["seats"]["minimum"], fields["size"]["enum"]) == (1, ["small", "large"])
    assert "ctx" not in fields


def untyped(months): ...
def typed(months: int): ...
def late_context(months: int, context: Context): ...
async def asynchronous(months: int): ...


@pytest.mark.parametrize(
    ("declare", "cause"),
    [
        (lambda: tool(untyped), "'months' needs a type hint"),
        (lambda: tool(late_context), "must be the first parameter"),
        (lambda: tool(verifed=True)(typed), "Did you mean 'verified'"),
        (lambda: tool(examples="pause")(typed), "must be a list"),
        (lambda: tool(confirm="Pause for {month}?")(typed), "Did you mean 'months'"),
        (lambda: tool(confirm=True)(typed), "must be the question"),
        (lambda: tool(confirm="Sure?", plan=typed)(typed), "not both"),
        (lambda: action(asynchronous), "async"),
        (lambda: Desk(tools=[typed]), "Decorate it"),
        (lambda: Desk(tools=[tool(typed), tool(typed)]), "Two tools"),
        (lambda: Desk({"agents": {"lead": {"tools": ["open_tiket"]}}}), "Did you mean 'open_ticket'"),
    ],
)
def test_a_mistake_in_a_declaration_is_named(declare, cause):
    with pytest.raises(SetupError, match=cause):
        declare()
