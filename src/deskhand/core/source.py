"""Where an answer came from."""

from dataclasses import dataclass

from deskhand.language import Phrase


@dataclass(frozen=True)
class Source:
    path: str
    """The article's path within `knowledge/`, with forward slashes."""

    title: str
    url: str | None = None

    def cited(self, text: str) -> Phrase:
        """An answer, with this named under it."""
        key = "answer.linked" if self.url else "answer.sourced"
        return Phrase(key, text=text, title=self.title, url=self.url)
