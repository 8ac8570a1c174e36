"""The connectors that a desk's settings switch on."""

from importlib import import_module

from deskhand.config import Settings
from deskhand.connectors.connector import Connector, Secrets

# Each names a key of desk.toml, and a module beside this one that has `connect(settings, secrets)`.
_BUILT_IN = ("webhooks", "slack", "stripe", "shopify", "zendesk")


def connect(settings: Settings, secrets: Secrets) -> list[Connector]:
    modules = (import_module(f"{__package__}.{name}") for name in _BUILT_IN if getattr(settings, name))
    return [connector for module in modules for connector in module.connect(settings, secrets)]
