"""Runs Python in a process of its own, forked from one that has done the imports and nothing else."""

import gc
import multiprocessing
import os
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess

import shortcuts

DESKHAND = "from deskhand.cli import main; main()"

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["deskhand.cli", "alembic.command", "onnxruntime", "pytest", "sklearn.svm"])
_STREAMS = {"stdin": "r", "stdout": "w", "stderr": "w"}


def start(code, *arguments, cwd=None, env=None, streams=None):
    """As `python -c`. `streams` is a folder with a file for each."""
    given = (code, list(map(str, arguments)), cwd or Path.cwd(), dict(env or os.environ), streams)
    (child := _FORKS.Process(target=_main, args=given)).start()
    return child


def run(code, *arguments, stdin="", **options):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "stdin").write_text(stdin, encoding="utf-8")
        child = start(code, *arguments, streams=folder, **options)
        child.join(timeout=240)
        child.kill()
        said = (Path(folder, name).read_text(encoding="utf-8") for name in ("stdout", "stderr"))
        return CompletedProcess(arguments, child.exitcode, *said)


def _main(code, arguments, cwd, env, streams):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for number, (name, mode) in enumerate(_STREAMS.items() if streams else ()):
        stream = Path(streams, name).open(mode, encoding="utf-8")  # noqa: SIM115
        os.dup2(stream.fileno(), number)
        setattr(sys, name, stream)
    sys.argv = ["deskhand", *arguments]
    gc.freeze()
    with shortcuts.taken():
        exec(code, vars(sys.modules["__main__"]))
