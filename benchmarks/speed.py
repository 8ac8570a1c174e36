"""Time and memory. Each time is a ratio of two that are measured in turn, so a busy machine slows both."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from huggingface_hub import hf_hub_download

from benchmarks import baseline
from benchmarks.desks import DESKHAND, OWN_DATA, empty_desk, logingov_desk, rows, run

_MODEL = "Xenova/all-MiniLM-L6-v2"
_STARTS = 9
_QUESTION = "How do I reset my password?"
_REPEATED = (
    "a. ",
    "a,",
    "1 ",
    "4111 ",
    "no ",
    "also ",
    "a burger, ",
    "nuts, ",
    "keep the mouse and ",
    "where is my order? ",
)


def turn(data, scratch):
    embed, messages = baseline.embedder(*model_files()), bank_messages(data)
    questions = [row["text"] for row in rows(OWN_DATA / "logingov_dev.jsonl")]
    run("init", scratch / "saas")
    for name, desk, texts in (
        ("saas template", scratch / "saas", messages),
        ("Login.gov", logingov_desk(data, scratch / "logingov"), questions),
    ):
        with chatting(desk) as (ask, _):
            answering, embedding = medians([ask, embed], texts)
        yield f"{name}: {ratio(answering, embedding)} the time to embed"


def size(data, scratch):
    documents = rows(data / "bank_documents/documents.jsonl")
    small, large = (_bank_desk(scratch / str(count), documents, count) for count in (700, 7000))
    with chatting(small) as (ask_small, _), chatting(large) as (ask_large, peak):
        with_700, with_7000 = medians([ask_small, ask_large], bank_messages(data))
        yield f"7,000 articles: {ratio(with_7000, with_700)} the turn with 700"
        yield f"{peak()} MB at most, learning them included"


def long_message(data, scratch):
    for template, options in (("saas", ()), ("shop", ("--user", "C-1002")), ("restaurant", ())):
        run("init", scratch / template, "--template", template)
        with chatting(scratch / template, *options) as (ask, _):
            works = [lambda words, size=size: ask(words * (size // len(words))) for size in (8000, 2000)]
            whole, quarter = max(medians(works, [words] * 3) for words in _REPEATED)
        yield f"{template}, at worst: {ratio(whole, quarter)} a quarter of the message"


def start(data, scratch):
    run("init", scratch / "saas")
    least = [sys.executable, baseline.__file__, *model_files(), _QUESTION]
    for name, desk in (
        ("saas template", scratch / "saas"),
        ("Login.gov", logingov_desk(data, scratch / "logingov")),
    ):
        peaks = []

        def first_reply(text, desk=desk, peaks=peaks):
            with chatting(desk) as (_, peak):
                peaks.append(peak())

        first_reply(_QUESTION)
        ours, theirs = medians(
            [first_reply, lambda _: subprocess.run(least, check=True)], [_QUESTION] * _STARTS
        )
        yield f"{name}: {ratio(ours, theirs)} the baseline, and {max(peaks[1:])} MB"


@contextmanager
def chatting(desk, *options):
    """A running `deskhand chat` that has answered once: how to ask it more, and its peak memory in MB."""
    command = [*DESKHAND, "chat", desk, "--json", "--each", *options]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:

        def ask(text):
            print(" ".join(text.split()), file=process.stdin, flush=True)
            if not process.stdout.readline():
                sys.exit(f"deskhand chat {desk} stopped")

        def peak():
            return (
                int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) // 1024
            )

        ask(_QUESTION)
        yield ask, peak


def medians(works, texts):
    times = [[] for _ in works]
    for text in texts:
        for work, taken in zip(works, times, strict=True):
            started = time.perf_counter()
            work(text)
            taken.append(time.perf_counter() - started)
    return [median(taken) for taken in times]


def ratio(one, other):
    return f"{one * 1000:.1f} ms, {one / other:.2f}× ({other * 1000:.1f} ms)"


def model_files():
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    return [
        hf_hub_download(_MODEL, name, token=False) for name in ("onnx/model_quantized.onnx", "tokenizer.json")
    ]


def bank_messages(data):
    return [row["text"] for row in rows(data / "banking77/test.jsonl")[::6]]


def _bank_desk(folder, documents, count):
    empty_desk(folder, "faq")
    for number in range(count):
        document = documents[number % len(documents)]
        article = f"# {document['title']}\n\n{document['content']}"
        (folder / "knowledge" / f"{number}.md").write_text(article, encoding="utf-8")
    return folder
