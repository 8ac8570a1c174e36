"""A gym's booking system as an MCP server, written with the SDK alone. docs/mcp.md gives it to a desk."""

from datetime import date
from typing import Annotated, Any, Literal

from mcp.server import MCPServer
from pydantic import Field

server = MCPServer("gym", log_level="WARNING")
bookings: dict[str, list[dict[str, Any]]] = {}

Activity = Literal["yoga", "boxing", "spinning"]
TIMES = {"yoga": "07:30", "boxing": "18:00", "spinning": "12:15"}


@server.tool()
def class_time(activity: Activity) -> str:
    """Say what time a class starts."""
    return f"The {activity} class starts at {TIMES[activity]} every day."


@server.tool()
def list_bookings(member_id: str) -> list[dict[str, Any]]:
    """List the member's bookings."""
    return bookings.get(member_id, [])


@server.tool()
def book_class(
    member_id: str, activity: Activity, day: date, places: Annotated[int, Field(ge=1, le=4)] = 1
) -> str:
    """Book a place in a class."""
    bookings.setdefault(member_id, []).append({"activity": activity, "day": str(day), "places": places})
    return f"You're booked for {activity} on {day:%d %B} at {TIMES[activity]}."


if __name__ == "__main__":
    server.run()
