"""The tools that a server says it has. Its hints about what they do are not kept, being its own word."""

from typing import Any, NamedTuple

from mcp import Client

from deskhand.errors import SetupError
from deskhand.knowledge.cache import Cache, as_array, fingerprint, from_array

_MOST_PAGES = 1000
_MOST_TOOLS = 1000


class Listed(NamedTuple):
    name: str
    description: str
    schema: dict[str, Any]


Listing = tuple[Listed, ...]


async def fetch(client: Client) -> Listing:
    found: dict[str, Listed] = {}
    cursor = None
    for _ in range(_MOST_PAGES):
        page = await client.list_tools(cursor=cursor)
        found |= {
            each.name: Listed(each.name, each.description or "", each.input_schema) for each in page.tools
        }
        if len(found) > _MOST_TOOLS:
            break
        if not (cursor := page.next_cursor):
            # In one order whatever the server's, so that names and a model's prompt stay the same.
            return tuple(found[name] for name in sorted(found))
    raise SetupError(f"It lists more than {_MOST_TOOLS:,} tools or {_MOST_PAGES:,} pages.")


def remember(cache: Cache, server: str, address: str, listing: Listing) -> None:
    cache.save(f"mcp-{fingerprint(server)}", fingerprint(address), {"tools": as_array(listing)})


def recall(cache: Cache, server: str, address: str) -> Listing | None:
    entry = cache.load(f"mcp-{fingerprint(server)}", fingerprint(address))
    return tuple(Listed(*each) for each in from_array(entry["tools"])) if entry else None
