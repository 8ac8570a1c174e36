"""Sets up desks, and drives them as a user would."""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

DESKHAND = [sys.executable, "-m", "deskhand"]
OWN_DATA = Path(__file__).parent / "data"


def rows(file):
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def share(flags):
    flags = list(flags)
    return f"{sum(flags) / len(flags):.1%} ({sum(flags)}/{len(flags)})"


def run(*arguments, lines=()):
    typed = "".join(" ".join(line.split()) + "\n" for line in lines)
    command = [*DESKHAND, *map(str, arguments)]
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def empty_desk(folder, template):
    run("init", folder, "--template", template, "--empty")
    return folder


def desk_with_examples(folder, examples):
    empty_desk(folder, "saas")
    write_csv(folder / "examples.csv", ["text", "topic"], examples)
    return folder


def logingov_desk(data, folder):
    empty_desk(folder, "faq")
    shutil.copytree(data / "helpcentre_logingov/en", folder / "knowledge", dirs_exist_ok=True)
    return folder


def multilingual_desk(data, folder, model):
    empty_desk(folder, "faq")
    for code in ("en", "es", "fr"):
        shutil.copytree(data / "helpcentre_logingov" / code, folder / "knowledge" / code)
    if model:
        with (folder / "desk.toml").open("a", encoding="utf-8") as settings:
            settings.write(f"\n[knowledge]\nembedding_model = {json.dumps(model)}\n")
    return folder


def has_model(desk):
    """A desk whose model is out of reach matches by words, and its figures would pass for the model's."""
    return "words alone" not in " ".join(run("doctor", desk).split())


def write_csv(file, header, records):
    with file.open("w", newline="", encoding="utf-8") as out:
        csv.writer(out).writerows([header, *records])


def triage(desk, messages):
    write_csv(desk / "messages.csv", ["text"], ([message] for message in messages))
    return [json.loads(line) for line in run("triage", desk, desk / "messages.csv", "--json").splitlines()]


def chat(desk, messages):
    return [json.loads(line) for line in run("chat", desk, "--json", "--each", lines=messages).splitlines()]
