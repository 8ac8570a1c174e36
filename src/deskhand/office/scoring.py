"""How well triage did on messages whose topics are known."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from deskhand.brains.local.triage import Triage
from deskhand.config.settings import topic_key

_MOST_CONFUSIONS = 5


@dataclass(frozen=True)
class Score:
    messages: int
    accuracy: float
    """The share whose best guess is right."""

    coverage: float
    """The share about which the desk is sure."""

    precision: float | None
    """The share of those that is right."""

    confusions: list[tuple[str, str, int]]
    """The true topic, the one guessed instead, and how often."""


def score(labelled: Sequence[tuple[Triage, str]]) -> Score:
    marked = [(each, label, topic_key(each.topic or "") == topic_key(label)) for each, label in labelled]
    sure = [is_right for each, _, is_right in marked if each.sure]
    confused = Counter((label, each.topic or "nothing") for each, label, is_right in marked if not is_right)
    return Score(
        messages=len(marked),
        accuracy=sum(is_right for _, _, is_right in marked) / len(marked),
        coverage=len(sure) / len(marked),
        precision=sum(sure) / len(sure) if sure else None,
        confusions=[
            (label, guess, times) for (label, guess), times in confused.most_common(_MOST_CONFUSIONS)
        ],
    )
