"""Which tool a message is most like, going by each tool's examples and description."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from deskhand.brains.local.arguments import Filler, examples_of
from deskhand.core.context import Context
from deskhand.core.parameters import OneOf
from deskhand.core.tools import Fit, Tool
from deskhand.knowledge.cache import Cache, fingerprint
from deskhand.knowledge.embedding import Embedder, Grasp, cosines
from deskhand.knowledge.spelling import Vocabulary, spellings
from deskhand.language import Language, packs
from deskhand.language.asking import only_asks
from deskhand.language.language import plain
from deskhand.language.questions import is_question
from deskhand.language.text import without_values

_CLAUSE = re.compile(r"(?:[^.!¡?¿,;:\n]|\. ?(?=\d)|(?<=\d),(?=\d))+")
_BARE_REFERENCE = re.compile(r"[^\s\d]*\d\S*")
_SLOT = re.compile(r"\{(\w+)\}")
_MOST_CLAUSES = 2
_LONGEST_SENTENCE, _WORDS_BEFORE = 40, 4

# Sharing an example's words, and stating an argument, each make a tool likelier than its cosine says.
_FOR_SHARED_WORDS = 0.1
_FOR_AN_ARGUMENT = 0.15
# A wrong look-up or read-back costs a message. A tool that acts at once has to be likelier.
_FOR_ACTING_UNASKED = 0.05
# A model takes any two texts in a language foreign to it to be alike. There, a tool loses by how far
# the share of a message's words that its examples have falls short of this.
_FAMILIAR_SHARE, _FOR_STRANGE_WORDS = 0.6, 0.4
_FOR_A_PATTERN, _FOR_A_PART = 0.9, 0.7
_SURELY_UNLIKE, _OUTRIGHT = 0.78, 0.8
# A likely fit falls just short of where the hybrid brain, by default, does without its model.
_AS_LIKENESS = {Fit.POSSIBLE: 0.4, Fit.LIKELY: 0.76, Fit.CERTAIN: 1.2}


@dataclass(frozen=True)
class Pick:
    tool: Tool
    likeness: float
    fit: Fit = Fit.NONE


class _Example(NamedTuple):
    tool: str
    text: str
    is_unlike: bool = False


class _Pattern(NamedTuple):
    """An example such as "do you sell {product}". A message fits if it has the words and the arguments."""

    tool: str
    runs: list[str]
    slots: set[str]
    score: float

    @classmethod
    def of(cls, example: _Example) -> "_Pattern":
        parts = _SLOT.split(example.text)
        runs = [f" {run} " for run in map(plain, parts[::2]) if run]
        # Of two patterns that fit, the one with more to it says more.
        return cls(example.tool, runs, set(parts[1::2]), _FOR_A_PATTERN + len("".join(parts[::2])) / 1000)


def recognised(text: str, tools: Mapping[str, Tool], ctx: Context) -> Pick | None:
    """The best claim on a message among the tools that read for themselves."""
    fits = ((tool.recognises(ctx, text), tool) for tool in tools.values() if tool.recognises)
    fit, tool = max(fits, key=lambda claim: claim[0], default=(Fit.NONE, None))
    if tool and fit is Fit.LIKELY and _has_a_rival(text, tool, tools.values(), ctx.language):
        fit = Fit.POSSIBLE
    return Pick(tool, _AS_LIKENESS[fit], fit) if tool and fit else None


def _answered(text: str, tools: Mapping[str, Tool], ctx: Context) -> Pick | None:
    """The waiting call on a record, if it knows the message for its own value, whatever that resembles."""
    tool = tools.get(ctx.state.waiting.tool) if ctx.state.waiting else None
    if tool and tool.recognises and any(each.marker(OneOf) for each in tool.parameters):
        return Pick(tool, _AS_LIKENESS[Fit.LIKELY]) if tool.recognises(ctx, text) else None
    return None


def _is_unasked(tool: Tool, text: str, ctx: Context) -> bool:
    """Whether resemblance is too little: to repeat a look-up at a remark, or to act at once on a question."""
    last, language = ctx.state.last_call, ctx.language
    if not any(each.marker(OneOf) for each in tool.parameters):
        return False
    if not tool.only_reads:
        is_idle = only_asks(text, language) or (ctx.customer is None and language.has("supposes", text))
        return is_idle and not tool.needs_yes
    is_remark = not (is_question(text, language) or language.starts_with("request", text))
    return bool(last and last.tool == tool.name and is_remark and not Filler(tool, text, ctx).mentioned())


def _has_a_rival(text: str, claimant: Tool, tools: Collection[Tool], language: Language) -> bool:
    """Another tool may be about the same records. Given its words, the examples decide."""
    if not any(each.marker(OneOf) for each in claimant.parameters):
        # The desk's own tool may do what a look-up could only turn down.
        own = " ".join(text for tool in tools if tool.needs_yes for text in tool.examples)
        return claimant.only_reads and not set(language.terms(own)).isdisjoint(language.terms(text))
    rivals = [tool for tool in tools if not tool.recognises]
    theirs = " ".join(text for tool in rivals for text in (*tool.examples, tool.name.rpartition("_")[2]))
    shared = set(language.terms(theirs)).intersection(language.terms(text))
    ours = (text for tool in tools if tool.recognises for text in examples_of(tool, language))
    return bool(shared and shared.difference(language.terms(" ".join(ours))))


class ToolPicker:
    def __init__(self, tools: Collection[Tool], language: Language, embedder: Embedder, cache: Cache) -> None:
        self._language, self._embedder = language, embedder
        self._floor = 0.6 if embedder.knows_meaning else 0.55
        self._changing = {
            tool.name: tool for tool in tools if tool.needs_yes or (tool.in_transaction and tool.verified)
        }
        examples = [example for tool in tools for example in _examples(tool, language)]
        self._patterns = [_Pattern.of(each) for each in examples if _SLOT.search(each.text)]
        self._examples = [each for each in examples if not _SLOT.search(each.text)]
        counts = Counter(each.tool for each in self._examples)
        self._rows = dict(zip(counts, pairwise(accumulate(counts.values(), initial=0)), strict=True))
        texts = [without_values(each.text) for each in self._examples]
        self._terms = [frozenset(language.terms(text)) for text in texts]
        self._familiar: dict[str, set[str]] = {}
        if embedder.grasp(language) is Grasp.FOREIGN:
            for example, terms in zip(self._examples, self._terms, strict=True):
                self._familiar.setdefault(example.tool, set()).update(terms)
        self.vocabulary = Vocabulary(spellings(texts))
        made_from = fingerprint(embedder.name, *texts)
        learnt = cache.load(f"tools-{language.code}", made_from)
        if learnt is None:
            rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
            vectors = embedder.embed_all(list(rows), "Learning the tools")
            learnt = {"vectors": vectors[[rows[text] for text in texts]]}
            cache.save(f"tools-{language.code}", made_from, learnt)
        self._vectors = learnt["vectors"]

    def pick(self, text: str, tools: Mapping[str, Tool], ctx: Context) -> Pick | None:
        if not tools:
            return None
        if answered := _answered(text, tools, ctx):
            return answered
        # A request for a change that this agent may not make is not a request for the nearest look-up.
        readings = [*_readings(text, self._language), *_spelt_out(text, ctx)]
        picks = (self._best(each, {**tools, **self._changing}, ctx) for each in readings)
        best = max(picks, key=lambda pick: pick.likeness, default=None)
        if best is None or best.likeness < self._floor:
            return self._within(text, tools, ctx) if best else None
        if best.tool.name not in tools:
            return None
        if best.tool.name in self._changing and (rest := _after_declining(best.tool, text, self._language)):
            return self.pick(rest, tools, ctx)
        return None if best.likeness < _OUTRIGHT and _is_unasked(best.tool, text, ctx) else best

    def _within(self, text: str, tools: Mapping[str, Tool], ctx: Context) -> Pick | None:
        """A look-up of the desk's own, asked for in a sentence whose other words drown it out."""
        for tool in (each for each in tools.values() if each.examples and each.only_reads):
            if part := _part_about(tool, text, self._language):
                found = self._best(part, {**tools, **self._changing}, ctx)
                if found.tool is tool and found.likeness >= _FOR_A_PART and not _is_unasked(tool, text, ctx):
                    return Pick(tool, self._floor)
        return None

    def _best(self, text: str, tools: Mapping[str, Tool], ctx: Context) -> Pick:
        likeness = self._resemblance(text, tools)
        spelt_alike, lead = self._only_spelt_alike(text), -1.0
        for name, score in sorted(likeness.items(), key=lambda pair: -pair[1]):
            likeness[name] -= 0 if tools[name].only_reads or tools[name].needs_yes else _FOR_ACTING_UNASKED
            may_win = score + _FOR_AN_ARGUMENT >= max(self._floor, lead)
            if may_win and Filler(tools[name], text, ctx).states_a_value():
                likeness[name] += _FOR_AN_ARGUMENT
            if name in spelt_alike:
                likeness[name] = _below_a_pattern(likeness[name])
            lead = max(lead, likeness[name])
        said = f" {plain(text)} "
        for name, runs, slots, score in self._patterns:
            may_fit = -_SURELY_UNLIKE < likeness.get(name, -1) < score and all(run in said for run in runs)
            if may_fit and slots <= Filler(tools[name], text, ctx).mentioned():
                likeness[name] = score
        best = max(likeness, key=likeness.__getitem__)
        # "What happens if I pause my plan?" asks for nothing to be done.
        is_wondering = not tools[best].only_reads and self._language.has("wondering", text)
        return Pick(tools[best], 0 if is_wondering else likeness[best])

    def _only_spelt_alike(self, text: str) -> set[str]:
        """To a model that hears only spelling, an example is as near without the word that matters in it."""
        if not self._familiar:
            return set()
        heard = set(self._language.terms(without_values(text)))
        pairs = zip(self._examples, self._terms, strict=True)
        quoted = {
            example.tool for example, terms in pairs if terms and terms <= heard and not example.is_unlike
        }
        return self._familiar.keys() - quoted

    def _resemblance(self, text: str, tools: Mapping[str, Tool]) -> dict[str, float]:
        """How like each tool's nearest example a text is, negated where that is one of the unlike."""
        general = without_values(text)
        heard = set(self._language.terms(general))
        close = cosines(self._vectors, self._embedder.embed(general)).tolist()
        nearest = {name: self._nearest(name, close, heard) for name in tools}
        for name in self._familiar.keys() & nearest.keys():
            short_by = max(0, _FAMILIAR_SHARE - len(heard & self._familiar[name]) / (len(heard) or 1))
            nearest[name] = (nearest[name][0] - _FOR_STRANGE_WORDS * short_by, nearest[name][1])
        return {
            name: -score if is_unlike and score + _FOR_AN_ARGUMENT >= self._floor else score
            for name, (score, is_unlike) in nearest.items()
        }

    def _nearest(self, tool: str, close: list[float], heard: set[str]) -> tuple[float, bool]:
        rows = range(*self._rows.get(tool, (0, 0)))
        # Shared words add only so much, which leaves few of a tool's examples in the running.
        least = max(close[rows.start : rows.stop], default=0) - _FOR_SHARED_WORDS
        scored = [(0.0, False)]
        for row in (row for row in rows if close[row] >= least):
            shared = len(self._terms[row] & heard) / (len(self._terms[row]) or 1)
            scored.append((close[row] + _FOR_SHARED_WORDS * shared, self._examples[row].is_unlike))
        return max(scored)


def _part_about(tool: Tool, text: str, language: Language) -> str | None:
    """The stretch that has several of a tool's words. It runs on to a small word, so as to keep its verb."""
    own = set(language.terms(" ".join(tool.examples)))
    words = text.split()[:_LONGEST_SENTENCE]
    terms = [set(language.terms(word)) for word in words]
    shared = [at for at, each in enumerate(terms) if each & own]
    if len(own.intersection(language.terms(" ".join(words)))) < 2 or not shared:
        return None
    end = next((at for at in range(shared[-1], len(words)) if not terms[at]), len(words))
    part = words[max(0, shared[0] - _WORDS_BEFORE) : end]
    return " ".join(part) if len(part) < len(words) else None


def _after_declining(tool: Tool, text: str, language: Language) -> str | None:
    """The rest of a message that opens by turning a change down by its name: "no upgrade, thanks, I…"."""
    marker, name = language.marker, re.escape(language.name(tool.name.partition("_")[0]))
    opening = rf"\W*{marker('negation')} (?:{marker('one')} )?{name}s?(?: {marker('grateful')}|[,.;!])"
    found = re.match(rf"{opening}\W*(\w.*)", text, re.I | re.S)
    return found[1] if found else None


def _below_a_pattern(likeness: float) -> float:
    """Keeps the order of those that it lowers."""
    return min(likeness, _FOR_A_PATTERN - 0.01 + likeness / 1000)


def _examples(tool: Tool, language: Language) -> Iterator[_Example]:
    like, unlike = examples_of(tool, language), examples_of(tool, language, "unlike")
    # A business's own tool may be for just what is an everyday message to the built-in ones.
    if not tool.examples and tool.name in packs.built_in(language.code).get("examples", ()):
        unlike += [text for text in language.tables["unlike"].get("any_tool", ()) if text not in like]
    yield from (_Example(tool.name, text) for text in (*like, tool.description.partition("\n")[0]))
    yield from (_Example(tool.name, text, is_unlike=True) for text in unlike)


def _spelt_out(text: str, ctx: Context) -> list[str]:
    """ "Use 500 of them", with what was just looked up in place of the pronoun."""
    language, last = ctx.language, ctx.state.last_call
    if last is None or last.arguments or len(ctx.heard) < 2 or not language.has("them", text):
        return []
    own = set(language.terms(last.tool.replace("_", " ")))
    nouns = [word for word in plain(ctx.heard[1]).split() if own.intersection(language.terms(word))]
    return [re.sub(language.marker("them"), noun, text, flags=re.I) for noun in nouns[:1]]


def _readings(text: str, language: Language) -> list[str]:
    """The message, and those parts of it that may be a request by themselves."""
    clauses = [clause.strip() for clause in _CLAUSE.findall(text)]
    if any(language.starts_with("forbids", clause) for clause in clauses):
        clauses = [clause for clause in clauses if not language.starts_with("forbids", clause)]
        text = ", ".join(clauses)
    # A request that names a number is often one clause of a longer story.
    parts = [clause for clause in clauses if len(clauses) > 1 and not _BARE_REFERENCE.fullmatch(clause)]
    numbered = [clause for clause in parts if re.search(r"\d", clause)]
    # In "add a note: …", what follows the colon is a value.
    return [text, *numbered[-_MOST_CLAUSES:], *re.findall(r"^([^:\n]{1,60}): ", text)] if text else []
