"""python -m benchmarks DATA [NAME ...]"""

import argparse
import tempfile
from pathlib import Path

from benchmarks import (
    answers,
    brains,
    confirmations,
    email_text,
    escalation,
    guards,
    inbox,
    load,
    restaurant,
    shop,
    site,
    speed,
    topics,
)
from benchmarks.peers import races

BENCHMARKS = {
    "banking77": topics.banking77,
    "clinc150": topics.clinc150,
    "stackfaq": answers.stackfaq,
    "logingov": answers.logingov,
    "logingov_languages": answers.logingov_languages,
    "site": site.site,
    "escalation": escalation.escalation,
    "confirmations": confirmations.confirmations,
    "email_text": email_text.email_text,
    "attacks": guards.attacks,
    "false_alarms": guards.false_alarms,
    "personal_data": guards.personal_data,
    "guard_time": guards.guard_time,
    "tool_chances": brains.tool_chances,
    "real_model": brains.real_model,
    "turn": speed.turn,
    "size": speed.size,
    "long_message": speed.long_message,
    "start": speed.start,
    "orders": shop.orders,
    "shop_turn": shop.shop_turn,
    "food_orders": restaurant.food_orders,
    "corrections": restaurant.corrections,
    "menu_size": restaurant.menu_size,
    "inbox": inbox.inbox,
    "peers_turn": races.peers_turn,
    "peers_history": races.peers_history,
    "peers_scenario": races.peers_scenario,
    "streams": load.streams,
    "saturated": load.saturated,
}

parser = argparse.ArgumentParser(description="Runs the benchmarks, each in a desk of its own.")
parser.add_argument("data", type=Path, help="the folder that holds the public data sets")
parser.add_argument("names", nargs="*", metavar="name", help=f"of {', '.join(BENCHMARKS)}; all by default")
arguments = parser.parse_args()
for name in set(arguments.names) - BENCHMARKS.keys():
    parser.error(f"there is no benchmark called '{name}'")
for name in arguments.names or BENCHMARKS:
    with tempfile.TemporaryDirectory() as scratch:
        for line in BENCHMARKS[name](arguments.data, Path(scratch)):
            print(f"{name}: {line}", flush=True)
