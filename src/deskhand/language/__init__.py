"""Everything that code says or reads in a human language. The words themselves are in `<code>/*.toml`."""

from deskhand.language.language import Language
from deskhand.language.languages import Languages
from deskhand.language.phrases import Either, Phrase, Words

__all__ = ["Either", "Language", "Languages", "Phrase", "Words"]
