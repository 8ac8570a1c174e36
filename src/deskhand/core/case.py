"""The matter in hand, gathered as a conversation goes so that staff need not read all of it."""

from dataclasses import dataclass, field

from deskhand.config import Priority, Settings
from deskhand.language import Language, Phrase, Words
from deskhand.language.text import sentences, shorten
from deskhand.language.values import references

_KEPT = 4


@dataclass
class Case:
    problems: list[str] = field(default_factory=list)
    """The customer's own words for it. There are several only when the later ones found no answer."""

    tried: list[str] = field(default_factory=list)
    """What the customer says they have tried."""

    articles: list[str] = field(default_factory=list)
    """The titles of the articles sent."""

    records: list[str] = field(default_factory=list)
    latest: str = ""
    topic: str | None = None
    team: str | None = None
    priority: Priority | None = None

    def hear(self, message: str, language: Language) -> None:
        self.latest = shorten(message, 300)
        for reference in references(message):
            _keep(self.records, reference)
        for sentence in sentences(message):
            if language.has("tried", sentence):
                _keep(self.tried, shorten(sentence, 150))

    def file_under(self, topic: str, settings: Settings) -> None:
        handling = settings.topic(topic)
        self.topic, self.team, self.priority = topic, handling.team, handling.priority

    def add_problem(self, problem: str) -> None:
        _keep(self.problems, shorten(problem, 400))

    def add_article(self, title: str) -> None:
        _keep(self.articles, title)

    def add_record(self, record: str) -> None:
        _keep(self.records, record)

    @property
    def problem(self) -> Phrase:
        said = " / ".join(map(_as_sentence, self.problems))
        return Phrase("summary.problem", problem=said) if said else Phrase("summary.no_problem")

    def summary(self, language: Language, reason: Words | None = None) -> str:
        is_news = self.latest.rstrip("…") not in " / ".join(map(_as_sentence, self.problems))
        tried = [Phrase("summary.article", title=title) for title in self.articles]
        tried_too = [language.phrasebook.quoted(words) for words in self.tried]
        lines = [
            self.problem,
            Phrase("summary.tried", tried=tried + tried_too) if tried or tried_too else None,
            Phrase("summary.records", records=self.records) if self.records else None,
            reason,
            Phrase("summary.latest", text=self.latest) if is_news else None,
        ]
        return " ".join(language.phrasebook.say(line) for line in lines if line)


def _keep(kept: list[str], item: str) -> None:
    if item not in kept:
        kept.append(item)
        del kept[:-_KEPT]


def _as_sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!", "…")) else f"{text}."
