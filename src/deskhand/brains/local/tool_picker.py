"""Which tool a message is most like, going by each tool's examples and description."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from deskhand.brains.local.arguments import Filler
from deskhand.core.context import Context
from deskhand.core.tools import Tool
from deskhand.knowledge.cache import Cache, fingerprint
from deskhand.knowledge.embedding import Embedder, cosines
from deskhand.knowledge.spelling import Vocabulary, spellings
from deskhand.language import Language

_CLAUSE = re.compile(r"(?:[^.!?,;:\n]|\. ?(?=\d))+")
_MOST_CLAUSES = 2

# Sharing an example's words, and stating an argument, each make a tool likelier than its cosine says.
_FOR_SHARED_WORDS = 0.1
_FOR_AN_ARGUMENT = 0.15
# A wrong look-up or read-back costs a message. A tool that acts at once has to be likelier.
_FOR_ACTING_UNASKED = 0.05


@dataclass(frozen=True)
class Pick:
    tool: Tool
    likeness: float


class ToolPicker:
    def __init__(self, tools: Iterable[Tool], language: Language, embedder: Embedder, cache: Cache) -> None:
        self._language, self._embedder = language, embedder
        self._floor = 0.6 if embedder.knows_meaning else 0.55
        built_in = language.tables["examples"]
        rows = [
            (tool.name, _without_values(text))
            for tool in tools
            for text in (*(tool.examples or built_in.get(tool.name, ())), tool.description.partition("\n")[0])
        ]
        self._names, texts = [name for name, _ in rows], [text for _, text in rows]
        self._terms = [frozenset(language.terms(text)) for text in texts]
        self.vocabulary = Vocabulary(spellings(texts))
        made_from = fingerprint(embedder.name, *texts)
        learnt = cache.load("tools", made_from)
        if learnt is None:
            learnt = {"vectors": embedder.embed_all(texts, "Learning the tools")}
            cache.save("tools", made_from, learnt)
        self._vectors = learnt["vectors"]

    def pick(self, text: str, tools: Mapping[str, Tool], ctx: Context) -> Pick | None:
        if not tools:
            return None
        # A request that names a number is often one clause of a longer story.
        numbered = [clause.strip() for clause in _CLAUSE.findall(text) if re.search(r"\d", clause)]
        clauses = numbered[-_MOST_CLAUSES:] if len(_CLAUSE.findall(text)) > 1 else []
        # In "add a note: …", what follows the colon is a value.
        clauses += re.findall(r"^([^:\n]{1,60}): ", text)
        best = max(
            (self._best(each, tools, ctx) for each in (text, *clauses)), key=lambda pick: pick.likeness
        )
        return best if best.likeness >= self._floor else None

    def _best(self, text: str, tools: Mapping[str, Tool], ctx: Context) -> Pick:
        general = _without_values(text)
        heard = set(self._language.terms(general))
        close = cosines(self._vectors, self._embedder.embed(general)).tolist()
        likeness = dict.fromkeys(tools, 0.0)
        for name, terms, cosine in zip(self._names, self._terms, close, strict=True):
            if name in tools:
                shared = len(terms & heard) / (len(terms) or 1)
                likeness[name] = max(likeness[name], cosine + _FOR_SHARED_WORDS * shared)
        for name, score in likeness.items():
            likeness[name] -= 0 if tools[name].only_reads or tools[name].needs_yes else _FOR_ACTING_UNASKED
            if score + _FOR_AN_ARGUMENT >= self._floor and _states_a_value(tools[name], text, ctx):
                likeness[name] += _FOR_AN_ARGUMENT
        best = max(likeness, key=likeness.__getitem__)
        return Pick(tools[best], likeness[best])


def _states_a_value(tool: Tool, text: str, ctx: Context) -> bool:
    # An argument that takes the whole message would be "stated" by any message at all.
    return any(value != text for value in Filler(tool, text, ctx).stated().values())


def _without_values(text: str) -> str:
    """To the model, ticket 1042 and ticket 77310 differ. To the choice of a tool, they do not."""
    return re.sub(r"\d{3,}", "1234", text)
