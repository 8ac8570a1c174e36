"""Fills a tool's arguments from a message, going by their types."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_jsonable_python

from deskhand.core.choices import (
    Choice,
    choices_of,
    meant,
    names_one,
    narrowed,
    numbered,
    offered_for,
    places,
)
from deskhand.core.context import Context
from deskhand.core.hints import Implied, LastResort, Narrow, Unless
from deskhand.core.parameters import OneOf, Parameter, Read, Recall
from deskhand.core.results import Stop, Unavailable
from deskhand.core.tools import Tool
from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.patterns import any_of
from deskhand.language.values import Number, day, emails, numbers, without_emails
from deskhand.language.yes_no import yes_or_no

_NUMERIC = ("integer", "number")
_QUOTED = re.compile(r"""(?<!\w)(?:["“']|«\s?)([^"“”«»\n]{1,200}?)(?:["”']|\s?»)(?!\w)""")
_CODE = re.compile(r"(?<![\w$€£-])(?=[\w-]{0,40}\d)\+?\w[\w-]{1,40}")
_LONGEST_NAME = 6


@dataclass(frozen=True)
class Filler:
    tool: Tool
    text: str
    ctx: Context

    def stated(self) -> dict[str, Any]:
        """The arguments that the message gives beyond doubt, which is also a sign that it means this tool."""
        found = {each.name: self._stated(each) for each in self.tool.parameters}
        return {name: value for name, value in found.items() if value is not None}

    def states_a_value(self) -> bool:
        """An argument that takes the whole message, as an option does, would be stated by any at all."""
        others = (each for each in self.tool.parameters if _kind(each) != "option")
        return any(self._stated(each) not in (None, self.text) for each in others)

    def mentioned(self) -> set[str]:
        """The arguments that it speaks of, which may be a record that the customer turns out not to have."""
        is_other = self.ctx.language.has("other", self.text)
        options = ((each.name, each.marker(OneOf)) for each in self.tool.parameters)
        named = {
            name
            for name, one_of in options
            if one_of and (is_other or names_one(one_of, self.text, self.ctx))
        }
        return named | self.stated().keys()

    def likely(self, have: Collection[str] = (), asked: str | None = None) -> dict[str, Any]:
        """Those, and what can be inferred once it is settled that the message is for this tool."""
        found = self.stated()
        open_ = [each for each in self.tool.parameters if each.name not in (*found, *have)]
        for parameter in sorted(open_, key=lambda each: each.name != asked):
            rivals = [each for each in open_ if _kind(each) == _kind(parameter) and each.required]
            if parameter.name == asked or rivals in ([parameter], []):
                value = self._inferred(parameter, found, is_asked=parameter.name == asked)
                found |= {} if value is None else {parameter.name: value}
        return found

    def implied(self) -> dict[str, Any]:
        """What the conversation so far gives, for a call that this message starts."""
        markers = {each.name: each.marker(Implied) for each in self.tool.parameters}
        found = {name: self._read(marker.recall) for name, marker in markers.items() if marker}
        return {name: value for name, value in found.items() if value is not None}

    def as_last_resort(self) -> dict[str, Any] | None:
        """The arguments with which the tool takes a message that nothing has understood, if it does."""
        for parameter in self.tool.parameters if self._can_look else ():
            if (marker := parameter.marker(LastResort)) and (others := self._read(marker.choose)):
                return {**others, parameter.name: self.text}
        return None

    def several(self, name: str, offered: Sequence[str]) -> list[str]:
        """The keys of the choices that an answer such as "1 and 2" or "both" takes together."""
        language = self.ctx.language
        if len(placed := places(self.text, len(offered), language)) > 1:
            return list(dict.fromkeys(offered[place] for place in placed))
        parameter = next(each for each in self.tool.parameters if each.name == name)
        one_of = parameter.marker(OneOf)
        fitting = (
            [each.key for each in self._meant(one_of, parameter) if each.key in offered] if one_of else []
        )
        # "The two from Monday" counts the choices, and "the two mugs" does not.
        is_counted = any(
            each.value == len(fitting or offered) and language.has("definite", each.before)
            for each in self._numbers()
            if each.after and not language.terms(each.after)
        )
        is_whole = language.has("all_of", self.text) and (fitting or len(language.terms(self.text)) <= 2)
        keys = (fitting or list(offered)) if one_of and (is_counted or is_whole) else []
        return keys if len(keys) > 1 and not language.has("negation", self.text) else []

    def numbered(self, parameter: Parameter) -> list[str]:
        """The keys of the choices that the message gives by number, in its order."""
        one_of = parameter.marker(OneOf)
        return numbered(self.text, self._choices(one_of), self.ctx.language) if one_of else []

    def every(self, parameter: Parameter) -> list[str]:
        """The keys of the choices that "both" or "all my bookings" takes, with no list to go by."""
        language, one_of, narrow = self.ctx.language, parameter.marker(OneOf), parameter.marker(Narrow)
        if not (one_of and language.has("all_of", self.text)) or language.has("excludes", self.text):
            return []
        plurals = {
            plain(self._label(parameter)) + ending for ending in language.tables["notation"]["plurals"]
        }
        is_plural = not plurals.isdisjoint(plain(self.text).split())
        rest = re.sub(rf"{language.marker('all_of')}|{language.marker('courtesy')}", " ", plain(self.text))
        is_short, says_both = len(language.terms(rest)) <= 1, language.has("a_pair", self.text)
        if says_both and is_short and (pair := self._last_two(one_of)):
            return pair
        is_bare = is_short and parameter.name not in self.ctx.state.focus
        if not (is_plural or is_bare) or self._meant(one_of, parameter):
            return []
        found = choices = self._choices(one_of)
        for sieve in (narrow.described, narrow.likeliest) if narrow and choices else ():
            found = narrowed(sieve, self.text, found, choices, self.ctx)
        is_pair = len(found) == 2 and (says_both or not language.has("points_back", self.text))
        return [each.key for each in found] if is_plural or is_pair else []

    def _last_two(self, one_of: OneOf) -> list[str]:
        """The keys of the choices that the two messages before this one named, if they named one each."""
        choices = self._choices(one_of)
        named = [meant(each, choices, [], self.ctx.language) for each in self.ctx.heard[1:3]]
        keys = list(dict.fromkeys(each[0].key for each in reversed(named) if len(each) == 1))
        return keys if len(keys) == 2 else []

    def only_remarked_on(self) -> set[str]:
        """The arguments that it may speak of, but asks for no change to."""
        markers = {each.name: each.marker(Unless) for each in self.tool.parameters if self.tool.needs_yes}
        return {name for name, marker in markers.items() if marker and self._read(marker.holds)}

    def as_typed(self, name: str) -> str | None:
        """The whole message as the answer to a question, where any text will do."""
        parameter = next((each for each in self.tool.parameters if each.name == name), None)
        if (
            parameter is None
            or _kind(parameter) not in ("text", "option", "read")
            or parameter.schema.get("type") != "string"
        ):
            return None
        if _kind(parameter) != "text":
            return self.text
        lead_in = rf"^(?:{self.ctx.language.marker('lead_in')}[\s,:]+)+"
        return re.sub(lead_in, "", self.text, flags=re.I).rstrip(".") or None

    def _stated(self, parameter: Parameter) -> Any:
        match _kind(parameter):
            case "read" if read := parameter.marker(Read):
                return self._read(read.parse)
            case "option" if one_of := parameter.marker(OneOf):
                return self.text if self._meant(one_of, parameter) else None
            case "enum":
                return self._listed(parameter)
            case "number":
                return self._labelled_number(parameter)
            case "text":
                return self._labelled_text(parameter)
        return None

    def _inferred(self, parameter: Parameter, found: dict[str, Any], *, is_asked: bool) -> Any:
        language = self.ctx.language
        match _kind(parameter):
            case "option":
                return self.text if parameter.required and not is_asked else None
            case "number":
                spare = [each for each in self._numbers() if _json(each) not in found.values()]
                # "2 weeks" is no answer to "how many months?", and is never taken for one.
                any_unit = is_asked and not language.has("unit", self._label(parameter))
                usable = [each for each in spare if any_unit or not language.has("unit", each.after)]
                return _json(usable[0]) if len(usable) == 1 else None
            case "date":
                when = day(self.text, self.ctx.now.date(), language)
                return when.isoformat() if when else None
            case "boolean" if is_asked:
                return yes_or_no(self.text, language)
            case "email":
                return next(iter(emails(self.text)[-1:]), None)
            case "code":
                codes = [
                    code for code in _CODE.findall(without_emails(self.text)) if is_asked or len(code) > 2
                ]
                return codes[0] if len(codes) == 1 else None
            case "text":
                return self._named_text()
        return None

    def _read(self, parse: Callable[[Context, str], Any]) -> Any:
        try:
            return to_jsonable_python(parse(self.ctx, self.text))
        except Unavailable:
            return None  # One tool's records being down must not keep the brain from weighing the rest.

    def _choices(self, one_of: OneOf) -> list[Choice]:
        try:
            return choices_of(one_of, self.ctx) if self._can_look else []
        except Stop:
            return []  # The gate meets the same stop, and explains it.

    def _meant(self, one_of: OneOf, parameter: Parameter) -> list[Choice]:
        if not (choices := self._choices(one_of)):
            return []
        keys, narrow = offered_for(parameter.name, self.ctx.state), parameter.marker(Narrow)
        fitting, waiting = meant(self.text, choices, keys, self.ctx.language), self.ctx.state.waiting
        if fitting or not (narrow and waiting and waiting.argument == parameter.name):
            return fitting
        offered = [each for each in choices if each.key in keys]
        described = narrowed(narrow.described, self.text, offered, choices, self.ctx) if offered else []
        return described if len(described) < len(offered) else []

    @property
    def _can_look(self) -> bool:
        """A verified tool's options count on there being a customer."""
        return self.ctx.customer is not None or not self.tool.verified

    def _listed(self, parameter: Parameter) -> Any:
        language, waiting = self.ctx.language, self.ctx.state.waiting
        choices = [Choice(str(value), language.name(str(value)), value) for value in parameter.schema["enum"]]
        offered = [each.key for each in choices] if waiting and waiting.argument == parameter.name else []
        # In "from basic to pro" and "pro, not basic", one of the two is the one not wanted.
        marker = language.marker
        links = rf"(?: {marker('place')})?(?: {marker('article')})?"
        unwanted = rf"(?:{marker('negation')}|{marker('origin')}){links} \w+"
        wanted = " ".join(re.sub(unwanted, " ", plain(clause)) for clause in re.split(r"[,.;!]", self.text))
        fitting = meant(wanted, choices, offered, language)
        return fitting[0].value if len(fitting) == 1 and not language.has("newest", wanted) else None

    def _label(self, parameter: Parameter) -> str:
        return self.ctx.language.name(parameter.name)

    def _numbers(self) -> list[Number]:
        """Those that are not turned down. The "no" of "no, three" is an answer, and denies no number."""
        language = self.ctx.language
        no = language.marker("negation")
        found = numbers(re.sub(rf"{no}(?=\s?[,.;:!–—])", " ", self.text, flags=re.I), language)
        if len(found) == 1 and re.match(rf"{language.marker('bare_answer')} \d", plain(self.text)):
            return found
        return [each for each in found if not language.has("negation", each.before)]

    def _labelled_number(self, parameter: Parameter) -> float | None:
        """A number beside the argument's name: "3 months", "seats: 4", "a month"."""
        language = self.ctx.language
        label = set(language.terms(self._label(parameter)))
        for side in ("after", "before"):
            if beside := [
                each for each in self._numbers() if label & set(language.terms(getattr(each, side)))
            ]:
                return _json(beside[-1])
        counted = re.findall(rf"{language.marker('one')} (\w+)", plain(self.text))
        return (
            1
            if language.has("unit", self._label(parameter)) and label & set(language.terms(" ".join(counted)))
            else None
        )

    def _labelled_text(self, parameter: Parameter) -> str | None:
        """Text after the argument's name: "the city is Lyon", "change my name to Ada"."""
        name = any_of(
            [plain(self._label(parameter)).rpartition(" ")[2]],
            self.ctx.language.tables["notation"]["accents"],
        )
        joint = rf"(?:\s*[:=]\s*|\s+{self.ctx.language.marker('copula')}\s+)"
        found = re.search(rf"{name}{joint}([^\n?!]{{1,200}})", self.text, re.I)
        return self._trimmed(found[1]) if found else None

    def _named_text(self) -> str | None:
        """Quoted text, or the last few words if they follow "to" or "called" and are new to the tool."""
        if quoted := _QUOTED.findall(self.text):
            return str(quoted[-1])
        language, typed = self.ctx.language, self.text.split()
        known = " ".join([*examples_of(self.tool, language), self.tool.description])
        for start in range(max(1, len(typed) - _LONGEST_NAME), len(typed)):
            anchor, value = plain(typed[start - 1]), self._trimmed(" ".join(typed[start:]))
            is_anchor = language.has("names_value", anchor) or (
                language.has("place", anchor) and anchor in plain(known).split()
            )
            is_verb = start > 1 and language.has("wants", typed[start - 2])
            is_new = (
                value
                and language.terms(value)
                and not set(language.terms(value)) & set(language.terms(self.tool.description))
            )
            if is_anchor and is_new and not is_verb and not language.starts_with("possessive", value or ""):
                return value
        return None

    def _trimmed(self, value: str) -> str | None:
        courtesy = rf"(?:[\s,]+{self.ctx.language.marker('courtesy')})?[\s.,?!]*$"
        return re.sub(courtesy, "", value[:200], flags=re.I).strip("\"“”«»' \xa0\u202f") or None


def examples_of(tool: Tool, language: Language, table: str = "examples") -> list[str]:
    """What customers say for a tool. One with examples of its own gets more only from the desk's files."""
    own = tool.examples if table == "examples" else tool.unlike
    tables = language.own_tables if tool.examples else language.tables
    return [*tables.get(table, {}).get(tool.name, ()), *own]


def _kind(parameter: Parameter) -> str:
    schema, name = parameter.schema, parameter.name.lower().split("_")
    if parameter.marker(Recall):
        return "recalled"
    if parameter.marker(Read):
        return "read"
    if parameter.marker(OneOf):
        return "option"
    if "enum" in schema:
        return "enum"
    if schema.get("type") in _NUMERIC:
        return "number"
    if schema.get("format") in ("date", "email"):
        return str(schema["format"])
    if schema.get("type") != "string":
        return str(schema.get("type"))
    # Parameters are named by developers, in English whatever the desk speaks.
    if "email" in name:
        return "email"
    return "code" if name[-1] in ("id", "number", "code", "ref", "reference", "sku") else "text"


def _json(number: Number) -> float:
    return int(number.value) if number.value == int(number.value) else float(number.value)
