"""How often triage finds the right topic."""

import random
import statistics
from collections import defaultdict

from benchmarks.desks import desk_with_examples, rows, share, triage

_DRAWS = 5


def banking77(data, scratch):
    train, test = (_labelled(data / "banking77" / name) for name in ("train.jsonl", "test.jsonl"))
    desk = desk_with_examples(scratch / "all", train)
    marked = _marked(desk, test)
    yield f"all examples: {share(right for _, right in marked)} right"
    yield f"confidence is off by {_calibration_error(marked):.1%} on average"
    settings = (desk / "desk.toml").read_text()
    (desk / "desk.toml").write_text(settings.replace("[triage]", "[triage]\nprecision = 0.98"))
    sure = [right for each, right in _marked(desk, test) if each["sure"]]
    yield f"asked for 98%: sure of {len(sure) / len(test):.1%}, and {share(sure)} of those right"
    draws = [
        statistics.mean(
            right
            for _, right in _marked(desk_with_examples(scratch / str(seed), _ten_each(train, seed)), test)
        )
        for seed in range(_DRAWS)
    ]
    spread = f"{min(draws):.1%} to {max(draws):.1%} in {_DRAWS} draws"
    yield f"10 a topic: {statistics.mean(draws):.1%} right ({spread})"


def clinc150(data, scratch):
    train, test = (_labelled(data / "clinc150" / name) for name in ("train.jsonl", "test.jsonl"))
    sorted_ = triage(desk_with_examples(scratch, train), [text for text, _ in test])
    taken = [each["topic"] if each["sure"] else "none" for each in sorted_]
    pairs = [(topic, label) for topic, (_, label) in zip(taken, test, strict=True)]
    yield f"in scope: {share(topic == label for topic, label in pairs if label != 'none')} sure and right"
    yield f"out of scope: {share(topic == 'none' for topic, label in pairs if label == 'none')} caught"


def _labelled(file):
    return [(row["text"], "none" if row["label"] == "oos" else row["label"]) for row in rows(file)]


def _marked(desk, test):
    sorted_ = triage(desk, [text for text, _ in test])
    return [(each, each["topic"] == label) for each, (_, label) in zip(sorted_, test, strict=True)]


def _ten_each(examples, seed):
    by_topic, chance = defaultdict(list), random.Random(seed)
    for example in examples:
        by_topic[example[1]].append(example)
    return [example for group in by_topic.values() for example in chance.sample(group, 10)]


def _calibration_error(marked):
    """The gap between confidence and accuracy within each tenth of confidence, weighted by size."""
    gaps = defaultdict(float)
    for each, right in marked:
        gaps[min(int(each["confidence"] * 10), 9)] += each["confidence"] - right
    return sum(map(abs, gaps.values())) / len(marked)
