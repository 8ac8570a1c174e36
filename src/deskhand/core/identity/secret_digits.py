"""Finds the digits in a message that are, or may be, a PIN or a code."""

import re
from dataclasses import dataclass, field

from deskhand.core.identity import claims
from deskhand.core.identity.proof import Way
from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.patterns import any_of, entries
from deskhand.language.text import fold, words
from deskhand.language.values import emails, numbered_street, prices

_FIGURES = r"(?<!\d)(?:\d(?:[ -]\d){3,7}|\d{3}[ -]\d{3}|\d\d(?:[ -]\d\d){1,3}|\d{4,8})(?!\d)"
_PART_OF_MORE_BEFORE = re.compile(r"(?:[\w#$€£+@]|\w-|\d[.,:/]|[#$€£] )$")
_PART_OF_MORE_AFTER = re.compile(r"[\w@%]|[-/.,:]\d|-\w|\.\w+@")
_NEARBY = 80


@dataclass(frozen=True)
class Run:
    """Four to eight digits, with what stands around them."""

    span: tuple[int, int]
    digits: str = field(repr=False)
    before: str = field(repr=False)
    after: str = field(repr=False)

    def label(self, language: Language) -> Way | None:
        """What the customer calls it: "my PIN is 1234", "123456 is the code"."""
        before, after = plain(self.before), plain(self.after)
        link = (
            rf"(?: {language.marker('secret_link')}){{0,3}}|(?: [^\W\d]+){{1,4}} {language.marker('copula')}"
        )
        for way in (Way.PIN, Way.CODE):
            name = language.marker(way)
            called = re.search(rf"(\w+ )?{name}(?:{link})$", before)
            if not (called or re.match(rf"{language.marker('secret_after')} {name}", after)):
                continue
            if called and _is_qualified(called[0], name, language):
                continue
            is_other = called and language.has("other_code", called[1] or "")
            if way is Way.PIN or (len(self.digits) == 6 and not is_other):
                return way
        return None

    def stands_alone(self, language: Language) -> bool:
        """Whether nothing marks it as an order's number, a price or the like."""
        if _PART_OF_MORE_BEFORE.search(self.before) or _PART_OF_MORE_AFTER.match(self.after):
            return False
        if any(language.starts_with(marker, self.after) for marker in ("currency", "unit")):
            return False
        if any(price.span[0] == 0 for price in prices(self.digits + self.after, language)):
            return False
        record = rf"{language.marker('record')}(?: {language.marker('secret_link')}){{0,2}}$"
        return not (re.search(record, plain(self.before)) and not re.search(r"[,.;!?\n]\s*$", self.before))

    def ends_a_lone_word(self, language: Language) -> bool:
        """As in "AnnLee1234", typed without spaces."""
        return (
            self.before.isalpha()
            and not self.after
            and len(self.before) > 3
            and not language.has("record", self.before)
        )

    def opens_a_claim(self, language: Language) -> bool:
        """Whether it starts the message, and is all of it or has only a name after it: "1234 Ann Lee"."""
        if claims.other_words(self.before, language):
            return False
        clause = re.split(r"[,.;!?\n]", self.after.lstrip(" ,-"))[0]
        name = claims.name_ending(clause, language)
        return not self.after.strip(" .!") or (len(name) > 1 and name == clause.split())

    def is_all_but_a_name(self, language: Language) -> bool:
        """Whether the message is a capitalised name and these digits, and no more."""
        name = claims.name_before(self.before, language)
        is_all = len(claims.other_words(self.before, language)) == len(words(" ".join(name)))
        return is_all and len(name) > 1 and name[-1][0].isupper() and not self.after.strip(" .!")

    def is_in_an_address(self, language: Language, *, past_the_street: bool) -> bool:
        """Whether the name before it is a street's, as in "rue Victor Hugo, 69002", or else a town's."""
        marker = language.marker
        # Streets' kinds are surnames too, so one does not count straight after a given name.
        opens = r"(?:^|[\d,:] ?|(?<!\w)(?-i:[a-zà-ÿ]+) )"
        street = rf"{opens}{marker('street_first')}\.? [^\d,.;!?\n]+,? ?$"
        if past_the_street:
            street = rf"(?:(?<!\d){numbered_street(language)}|{marker('street_first')})[^!?\n]*$"
        found = re.search(street, self.before, re.I)
        if not found or emails(found[0]):
            return False
        name = " ".join(claims.name_before(self.before, language))
        return not re.search(rf"{marker('introduces')} {re.escape(plain(name))}$", plain(self.before))

    def follows_a_claim(self, language: Language, *, in_capitals: bool) -> bool:
        """Whether an address or a name comes right before it, as in "Ann Lee, 1234"."""
        if (given := emails(self.before)) and not claims.other_words(
            self.before.rpartition(given[-1])[2], language
        ):
            return True
        name = claims.name_before(self.before, language)
        is_capitalised = bool(name) and name[0][0].isupper() and name[-1][0].isupper()
        if is_capitalised and len(name) > 1:
            return True
        ends_clause = re.match(r"\s*(?:$|[,.;!?\n])", self.after) is not None
        ends_clause |= language.starts_with("question", self.after) or language.has("record", self.after)
        return ends_clause and not in_capitals and (is_capitalised or len(name) > 1)


def _is_qualified(called: str, name: str, language: Language) -> bool:
    """Where English says "zip code", a language that names the part first says "code postal"."""
    other = rf"{name}(?: {language.marker('of')})? {language.marker('other_code')}"
    return bool(entries(language.tables["markers"]["part_of"])) and re.search(other, called) is not None


def runs(text: str, language: Language) -> list[Run]:
    """In figures or in words, in the order in which they stand."""
    named = {
        word: value
        for word, value in language.tables["numbers"]["cardinal"].items()
        if value < 10 and word.isalpha()
    }
    digit = any_of(named, language.tables["notation"]["accents"])
    return [
        Run(
            found.span(),
            "".join(str(int(named.get(each, each))) for each in re.findall(r"\d|[^\W\d]+", fold(found[0]))),
            text[max(0, found.start() - _NEARBY) : found.start()],
            text[found.end() : found.end() + _NEARBY],
        )
        for found in re.finditer(rf"{_FIGURES}|{digit}(?:[ ,-]{{1,2}}{digit}){{3,7}}", text, re.I)
    ]
