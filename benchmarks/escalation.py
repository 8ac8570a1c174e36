"""How often a customer who needs a person gets one at once, and how often one who does not."""

from benchmarks.desks import OWN_DATA, chat, empty_desk, rows, share


def escalation(data, scratch):
    # With no articles or topics, a first message escalates only for its anger or its request for a person.
    desk = empty_desk(scratch, "saas")
    for name, file in {
        "requests for a person": OWN_DATA / "wants_person_test.jsonl",
        "furious messages": OWN_DATA / "furious_test.jsonl",
        "calm messages that resemble those": OWN_DATA / "calm_test.jsonl",
        "Banking77": data / "banking77/test.jsonl",
    }.items():
        turns = chat(desk, [row["text"] for row in rows(file)])
        yield f"{name}: {share(turn['outcome'] == 'escalate' for turn in turns)} escalate"
