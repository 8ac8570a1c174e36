"""The same work for every contender, turn and turn about, so that a busy machine slows all alike."""

import itertools
import random
from statistics import mean, median

from benchmarks.peers.contenders import lined_up
from benchmarks.peers.frameworks import PEERS
from benchmarks.peers.own import BARE, GUARDED, UNGUARDED
from benchmarks.peers.shop import tracked

_CONVERSATIONS, _TURNS = 40, 5
_WARM_UP = 3

_QUESTIONS = (
    "Where is {}",
    "What is the status of {}",
    "Has {} shipped",
    "Can you track {}",
    "When will {} arrive",
    "Is {} on its way",
    "Do you have any news of {}",
    "What is the tracking number for {}",
)
_THINGS = ("order", "my order", "our order", "the order", "parcel", "my parcel", "package", "my package")
_OPENINGS = (
    "",
    "I was wondering. ",
    "It is a gift. ",
    "I'm away next week. ",
    "I ordered on Monday. ",
    "Quick one. ",
)

# What the customer says, and what the reply must hold.
_SCENARIO_5 = (
    ("Hi", "help"),
    ("Show my order history", "PIN"),
    ("John Doe, 1234", "Mouse"),
    ("I want a refund", "Which order"),
    ("the laptop", "$1,200"),
    ("Yes", "pending"),
    ("5 stars", "feedback"),
)


def peers_turn(data, scratch):
    questions = look_ups()
    with lined_up([BARE, UNGUARDED, GUARDED], scratch) as contenders:
        costs = {each.name: [] for each in contenders}
        for conversation in range(_WARM_UP + _CONVERSATIONS):
            asked = list(itertools.islice(questions, _TURNS))
            for each in contenders:
                costs[each.name].append(mean(_look_up(each, str(conversation), *one) for one in asked))
    typical = {name: median(each[_WARM_UP:]) for name, each in costs.items()}
    for name, cpu in typical.items():
        yield f"{name}: {cpu * 1000:.1f} ms of CPU{_against_peers(name, typical)}"


def peers_history(data, scratch):
    """One turn is too few to time, so turns 191 to 210 alternate with turns 8 to 12 of four conversations."""
    early = [(f"short {number}", turn) for number in range(4) for turn in range(8, 13)]
    with lined_up([GUARDED], scratch) as contenders:
        for each in contenders:
            questions = look_ups()
            for conversation, turns in {**{name: 7 for name, _ in early}, "long": 190}.items():
                for _ in range(turns):
                    _look_up(each, conversation, *next(questions))
            pairs = [
                [_look_up(each, conversation, *next(questions)) for conversation in (short, "long")]
                for short, _ in early
            ]
            at_10, at_200 = map(median, zip(*pairs, strict=True))
            yield f"{each.name}: {at_200 * 1000:.1f} ms of CPU, {at_200 / at_10:.2f}× turn 10"


def peers_scenario(data, scratch):
    with lined_up(["llm", "hybrid"], scratch, delay=1.0) as contenders:
        for each in contenders:
            each.say("warm-up", "Hello")
        played = {each: [] for each in contenders}
        for (text, expected), each in itertools.product(_SCENARIO_5, contenders):
            played[each].append(turn := each.say("scenario", text))
            each.require(expected in turn.reply, turn)
    for each, turns in played.items():
        tools = [tool for turn in turns for tool in turn.tools]
        each.require(tools[-2:] == ["refund_order", "take_feedback"] and len(tools) == len(set(tools)), turns)
    times = {each.name: sum(turn.seconds for turn in turns) for each, turns in played.items()}
    for each, turns in played.items():
        calls = sum(turn.model_calls for turn in turns)
        yield f"{each.name}: {times[each.name]:.2f} s, {calls} model calls{_against_peers(each.name, times)}"


def look_ups():
    """Questions and their orders. No wording comes twice, so no cache of embeddings can answer."""
    wordings = list(itertools.product(_OPENINGS, _QUESTIONS, _THINGS))
    random.Random(0).shuffle(wordings)
    for number, (opening, question, thing) in enumerate(wordings, 6001):
        yield opening + question.format(f"{thing} {{}}") + "?", f"ORD-{number}"


def _look_up(contender, conversation, question, order):
    """The CPU time of a turn of two model calls and one tool."""
    turn = contender.say(conversation, question.format(order))
    is_answered = tracked(order) in turn.reply
    contender.require(is_answered and (turn.model_calls, turn.tools) == (2, ["order_status"]), turn)
    return turn.cpu


def _against_peers(name, figures):
    fastest = min(figures.keys() & PEERS.keys(), key=figures.get, default=None)
    if name in PEERS:
        return ""
    if fastest is None:
        return "; no peer ran, since PEERS_PYTHON is not set"
    return f"; {figures[name] / figures[fastest]:.2f}× {fastest}"
