"""Runs `deskhand` in a process of its own, forked from one that has done the imports and nothing else."""

import gc
import multiprocessing
import os
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess

import shortcuts

from deskhand.cli import main

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["deskhand.cli", "alembic.command", "onnxruntime", "pytest", "sklearn.svm"])
_STREAMS = {"stdin": "r", "stdout": "w", "stderr": "w"}


def run(arguments, stdin, cwd=None, env=None):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "stdin").write_text(stdin, encoding="utf-8")
        child = _FORKS.Process(
            target=_command, args=(arguments, folder, cwd or Path.cwd(), dict(env or os.environ))
        )
        child.start()
        child.join(timeout=240)
        if child.is_alive():
            child.kill()
        said = (Path(folder, name).read_text(encoding="utf-8") for name in ("stdout", "stderr"))
        return CompletedProcess(arguments, child.exitcode, *said)


def _command(arguments, folder, cwd, env):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for number, (name, mode) in enumerate(_STREAMS.items()):
        stream = Path(folder, name).open(mode, encoding="utf-8")  # noqa: SIM115
        os.dup2(stream.fileno(), number)
        setattr(sys, name, stream)
    gc.freeze()
    sys.argv = ["deskhand", *arguments]
    with shortcuts.taken():
        main()
