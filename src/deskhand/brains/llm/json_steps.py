"""For a model without native tools: its next step is one JSON object, which the server holds to a schema."""

import json
from collections.abc import Sequence
from typing import Any

from deskhand.brains.llm.exchange import ModelFault, Offer, object_of, one_of


def schema_for(offers: Sequence[Offer]) -> dict[str, Any]:
    steps, named = [], dict[str, Any]()
    for offer in offers:
        arguments = dict(offer.schema)
        # References are resolved from the root.
        named |= arguments.pop("$defs", {})
        steps.append(object_of({"tool": one_of([offer.name]), "arguments": arguments}))
    return object_of({"step": {"anyOf": steps}}) | ({"$defs": named} if named else {})


def listed(offers: Sequence[Offer]) -> str:
    """A server applies the schema while it samples, and need not show it to the model."""
    return "\n".join(
        f"- {offer.name}({', '.join(_argument(*each) for each in offer.schema['properties'].items())}): "
        f"{offer.description}"
        for offer in offers
    )


def written(tool: str, arguments: dict[str, Any]) -> str:
    return json.dumps({"step": {"tool": tool, "arguments": arguments}}, ensure_ascii=False)


def read(text: str) -> tuple[str, Any]:
    try:
        step = json.loads(text)["step"]
        return str(step["tool"]), step.get("arguments", {})
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ModelFault("its answer was not the JSON that was asked for") from None


def _argument(name: str, schema: dict[str, Any]) -> str:
    values = schema.get("enum", ())
    return f"{name}: {'|'.join(map(str, values))}" if 0 < len(values) <= 6 else name
