"""Everything that code says or reads in a human language. The words themselves are in `<code>/*.toml`."""

from deskhand.language.language import Language, Phrase

__all__ = ["Language", "Phrase"]
