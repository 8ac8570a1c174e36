"""A server may call its tools and arguments anything. Models' APIs take only [A-Za-z0-9_-]{1,64}."""

import re
from collections.abc import Collection
from itertools import count

from deskhand.language.text import fold, words

_LONGEST = 64


def spoken(name: str) -> str:
    """ "orderId" and "order-id" as "order id"."""
    return " ".join(words(_parted(name)))


def key(name: str) -> str:
    """The same for "customerId" and "customer_id", so that a binding holds however a tool spells it."""
    return "".join(words(name)) or name


def tool_name(name: str) -> str:
    """As near to the server's own as may be, since people write it in desk.toml."""
    return re.sub(r"[^A-Za-z0-9_-]+", "_", name if name.isascii() else fold(name)).strip("_") or "tool"


def argument_name(name: str) -> str:
    """In snake case, which is how the local brain tells an argument's words."""
    return "_".join(re.findall(r"[a-z0-9]+", fold(_parted(name)))) or "value"


def unused(name: str, taken: Collection[str]) -> str:
    endings = (f"_{number}" if number > 1 else "" for number in count(1))
    return next(free for ending in endings if (free := name[: _LONGEST - len(ending)] + ending) not in taken)


def _parted(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name)
