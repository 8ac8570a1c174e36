"""How often a plain yes to "is this right?" is understood, and how often anything else is taken for one."""

import hashlib
import re
import zlib
from itertools import pairwise

from benchmarks.desks import OWN_DATA, rows, share
from deskhand.language import Language
from deskhand.language.yes_no import yes_or_no

ASKS = re.compile(
    r"confirm|correct|accurate|verify|review|check|make sure|look (over|good|right|ok)|right\?"
    r"|is (that|this|it|everything|the order|your order) (right|ok|good|what|your)",
    re.IGNORECASE,
)
LABELS = {"yes": "plain yeses", "change": "changes of order", "other": "other replies"}


def confirmations(data, scratch):
    language = Language()
    labels = {row["reply"]: row["label"] for row in rows(OWN_DATA / "confirmations.jsonl")}
    development, test = replies(data, 0), replies(data, 1)
    seen = set(map(key, development))
    for name, texts in {
        "development": development,
        "test": test,
        "test, distinct and not in development": {key(t): t for t in test if key(t) not in seen}.values(),
    }.items():
        for label, called in LABELS.items():
            read = (yes_or_no(text, language) is True for text in texts if labels[key(text)] == label)
            yield f"{name}: {called}: {share(read)} read as a yes"


def replies(data, half):
    return [
        reply["text"]
        for dialog in rows(data / "taskmaster4_coffee/dialogs.jsonl")
        if zlib.crc32(dialog["id"].encode()) % 2 == half
        for asked, reply in pairwise(dialog["turns"])
        if (asked["speaker"], reply["speaker"]) == ("assistant", "user") and ASKS.search(asked["text"])
    ]


def key(text):
    """Names a reply in the file of labels, which holds none of the data."""
    return hashlib.sha256(" ".join(text.lower().split()).encode()).hexdigest()[:10]
