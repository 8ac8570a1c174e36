"""A turn's decisions, which are written for developers, as staff read them."""

import re

_PLAIN = {
    r"local: article \(.*": "An article fitted the question.",
    r"local: tool \(.*": "The message asked for something that a tool does.",
    r"local: topic \(.*": "The message fitted a known topic.",
    r"local: off topic \(.*": "The message seemed to be about something that this desk does not handle.",
    r"local: [a-z ]+ \(.*": "No article, topic or tool fitted well enough.",
    r"local: (?:follow-up,|offered) article .*": "It followed on from the article before.",
    r"local: cancelled": "The customer called it off.",
    r"local: the customer does not know": "The customer did not know the answer.",
    r"local: nothing new for (\w+)": "The message added nothing for “{0}”.",
    r"local: ([\w, ]+) for (\w+)": "The message gave the {0} for “{1}”.",
    r"llm: left to the local brain, because (.*?)\.(?: local: .*)?": "The model did not decide, because {0}.",
    r"llm: (\w+)": "The model chose “{0}”.",
    r"llm: (\w+), after one retry .*": "The model chose “{0}”, after its first try was turned down.",
    r"gate: (\w+) needs a yes": "“{0}” was read back, and needs the customer's yes.",
    r"gate: (\w+) needs approval": "“{0}” needs approval from staff.",
    r"gate: (\w+) needs proof of identity": "“{0}” needs the customer to prove who they are.",
    r"gate: (\w+) needs (\w+)": "“{0}” needs a detail from the customer: {1}.",
    r"gate: (\w+) is (\w+)": "The rules allowed “{0}”, which is {1}.",
    r"gate: (\w+) refused": "The rules refused “{0}”.",
    r"settle: (yes|no) to (\w+)": "The customer said {0} to “{1}”.",
    r"settle: asked for (\S+)": "The customer asked for another language: {0}.",
    r"settle: took an address to reply to": "The customer gave an address to reply to.",
    r"identity: pin is (\w+)": "The PIN was checked: {0}.",
    r"identity: code is (\w+)": "The e-mailed code was checked: {0}.",
    r"identity: queued a code": "A code was asked for by e-mail.",
    r"guard: flagged by (\w+)": "The “{0}” guard flagged the message.",
    r"guard: (\w+) blocked the (\w+)": "The “{0}” guard blocked the {1}.",
    r"team: handed to (.+)": "The {0} specialist took over.",
    r"team: (\S+) asked (\S+)": "The {0} agent asked the {1} specialist.",
    r"hand over: person": "The customer asked for a person.",
    r"hand over: anger": "It handed over because the customer seemed angry.",
    r"hand over: unresolved": "It handed over because its answer did not help.",
    r"hand over: unknown": "It handed over because it found no answer.",
    r"hand over: rule": "It handed over because this is for staff to handle.",
    r"hand over: (.+)": "It handed over: {0}",
    r"(?:gate|settle): (.+)": "The desk noted: {0}.",
}


def plainly(decision: str) -> str:
    """One that is not known here, such as a tool's own, is left as it is."""
    for pattern, words in _PLAIN.items():
        if found := re.fullmatch(pattern, decision):
            return words.format(*(part.replace("_", " ") for part in found.groups()))
    return decision
