import numpy as np
import pytest

from deskhand import Desk, InputError
from deskhand.knowledge.cache import Cache
from deskhand.knowledge.calibration import threshold
from deskhand.knowledge.classifier import Classifier
from deskhand.knowledge.examples import load_examples

EXAMPLES = [
    ("my parcel never arrived", "delivery"),
    ("the courier lost my package", "delivery"),
    ("I was charged the wrong amount", "billing"),
    ("there is a mistake on my invoice", "Billing"),
    ("are you hiring?", "none"),
]


@pytest.mark.parametrize(
    ("text", "topic", "outcome", "team"),
    [
        ("the package has not arrived", "delivery", "route", "delivery"),
        ("the amount on my invoice is wrong", "billing", "route", "billing"),
        ("are you hiring at the moment?", "none", "decline", None),
    ],
)
async def test_a_handful_of_examples_is_enough(embedder, cache, text, topic, outcome, team):
    async with Desk(examples=EXAMPLES, cache=cache / "model") as desk:
        sorted_ = await desk.triage(text)
    assert (sorted_.topic, sorted_.outcome, sorted_.team) == (topic, outcome, team)


@pytest.mark.parametrize("examples", [EXAMPLES, EXAMPLES[:2], EXAMPLES[:1]])
def test_a_message_like_no_example_is_never_sure(embedder, examples):
    classifier = Classifier(load_examples(examples), embedder, Cache(), 0.9)
    assert not classifier.guess("which colours does the sofa come in?").sure
    assert classifier.guess("my parcel never arrived").sure


def test_what_was_learnt_is_kept_until_the_examples_change(word_embedder, tmp_path):
    def learnt_at(examples):
        Classifier(load_examples(examples), word_embedder, Cache(tmp_path), 0.9)
        return (tmp_path / "topics.npz").stat().st_ino

    first = learnt_at(EXAMPLES)
    assert learnt_at(EXAMPLES) == first
    assert learnt_at(EXAMPLES[:-1]) != first


@pytest.mark.parametrize("precision", [0.8, 0.9, 0.98])
def test_the_threshold_gives_the_precision_asked_for_and_little_more(precision):
    chance = np.random.default_rng(1)
    held_back, fresh = chance.uniform(0.3, 1, (2, 5000))
    lowest = threshold(held_back, chance.random(5000) < held_back, precision)
    assert precision <= fresh[fresh >= lowest].mean() <= precision + 0.05


def test_an_example_without_a_topic_is_named(tmp_path):
    (tmp_path / "examples.csv").write_text("text,topic\nHello,greeting\nWhere is it,\n")
    with pytest.raises(InputError, match="line 3: the topic is empty"):
        load_examples(tmp_path / "examples.csv")
