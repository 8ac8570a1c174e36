"""The connectors that a desk's settings switch on."""

from importlib import import_module

from deskhand.config import Settings
from deskhand.connectors.connector import Connector, Secrets
from deskhand.errors import SetupError

# Each names a key of desk.toml, and a module beside this one that has `connect(settings, secrets)`.
_BUILT_IN = ("webhooks", "slack", "stripe", "shopify", "zendesk")


def connect(settings: Settings, secrets: Secrets) -> list[Connector]:
    modules = (import_module(f"{__package__}.{name}") for name in _BUILT_IN if getattr(settings, name))
    return [connector for module in modules for connector in module.connect(settings, secrets)]


def plugs_with(connectors: list[Connector], given: dict[str, object]) -> dict[str, object]:
    """One source for each kind of record. With two, a refund could be paid by the one that was not meant."""
    plugs = {name: plug for name, plug in given.items() if plug is not None}
    sources = dict.fromkeys(plugs, "your code")
    for connector in connectors:
        for name, plug in connector.plugs.items():
            if name in plugs:
                raise SetupError(f"Both {sources[name]} and [{connector.name}] give {name}. Keep one.")
            plugs[name], sources[name] = plug, f"[{connector.name}]"
    return plugs
