"""How often a chat answers from the right article, and how often from a wrong one."""

from benchmarks.desks import OWN_DATA, chat, empty_desk, logingov_desk, rows, share


def stackfaq(data, scratch):
    desk = empty_desk(scratch, "faq")
    for faq in rows(data / "stackfaq/faqs.jsonl"):
        article = "\n\n".join([f"# {faq['question']}", *faq["answers"]])
        (desk / "knowledge" / f"{faq['id']}.md").write_text(article, encoding="utf-8")
    queries = rows(data / "stackfaq/queries.jsonl")
    sources = _first_sources(desk, queries)
    marked = [
        (query["faq_id"], source == f"{query['faq_id']}.md")
        for query, source in zip(queries, sources, strict=True)
    ]
    yield f"all: {share(right for _, right in marked)} first source right"
    yield f"odd ids, never tuned on: {share(right for number, right in marked if number % 2)}"


def logingov(data, scratch):
    desk = logingov_desk(data, scratch)
    for name in ("test", "dev"):
        questions = rows(OWN_DATA / f"logingov_{name}.jsonl")
        pairs = list(
            zip(_first_sources(desk, questions), (each["sources"] for each in questions), strict=True)
        )
        right = share(source in wanted for source, wanted in pairs if wanted)
        wrong = share(source is not None and source not in wanted for source, wanted in pairs)
        yield f"{name}: {right} of the answerable get the right source; {wrong} of all get a wrong answer"


def _first_sources(desk, questions):
    turns = chat(desk, [question["text"] for question in questions])
    return [turn["sources"][0]["path"] if turn["sources"] else None for turn in turns]
