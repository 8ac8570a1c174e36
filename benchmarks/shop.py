"""Importing a shop's orders, in the columns of Shopify's export."""

import csv
import os
import subprocess
import sys
import time
from itertools import count, groupby, islice
from statistics import median

from benchmarks.desks import DESKHAND, empty_desk
from benchmarks.speed import chatting, medians, ratio

_SIZES = (10_000, 100_000)
_RUNS = 3
_CUSTOMER = "1-james.li4495@example.com"
_MESSAGES = ("show my orders", "where is my last order", "refund the water bottle", "can I return the chair?")


def orders(data, scratch):
    files = [orders_file(data, scratch / f"{size}.csv", size) for size in _SIZES]
    runs = [
        [_import(empty_desk(scratch / f"{file.stem}-{run}", "shop"), file) for file in files]
        for run in range(_RUNS)
    ]
    small, large = (median(seconds for seconds, _ in size) for size in zip(*runs, strict=True))
    yield f"100,000 orders: {large:.1f} s, {large / small:.1f}× the time of 10,000 ({small:.1f} s)"
    again, peak = _import(scratch / f"{files[-1].stem}-0", files[-1], "0 added, 0 updated")
    yield f"the same file again: {again:.1f} s"
    peak = max(peak, *(megabytes for run in runs for _, megabytes in run))
    yield f"{peak} MB at most, for a file of {files[-1].stat().st_size // 2**20} MB"


def shop_turn(data, scratch):
    desks = [empty_desk(scratch / str(size), "shop") for size in (1_000, 100_000)]
    for desk in desks:
        _import(desk, orders_file(data, scratch / f"{desk.name}.csv", int(desk.name)))
    with (
        chatting(desks[0], "--user", _CUSTOMER) as (few, _),
        chatting(desks[1], "--user", _CUSTOMER) as (many, _),
    ):
        with_few, with_many = medians([few, many], _MESSAGES * 75)
    yield f"100,000 orders: {ratio(with_many, with_few)} the turn with 1,000"


def orders_file(data, file, size):
    """Copies of the retail orders, each copy with numbers, customers and items of its own."""
    with (data / "retail/orders_export.csv").open(encoding="utf-8", newline="") as source:
        header, *rows = csv.reader(source)
    own = {header.index(heading) for heading in ("Name", "Email", "Lineitem name", "Lineitem sku")}
    originals = [list(lines) for _, lines in groupby(rows, key=lambda row: row[0])]
    copies = islice(((copy, order) for copy in count(1) for order in originals), size)
    copied = (
        [f"{copy}-{cell}" if at in own else cell for at, cell in enumerate(row)]
        for copy, order in copies
        for row in order
    )
    with file.open("w", encoding="utf-8", newline="") as out:
        writer = csv.writer(out)
        writer.writerow(header)
        writer.writerows(copied)
    return file


def _import(desk, file, expected=None):
    """The seconds that the command takes, and its peak memory in MB."""
    started = time.perf_counter()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*DESKHAND, "import", desk, "orders", file], encoding="utf-8", **pipes) as process:
        said = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status or f"Orders: {expected or f'{int(file.stem):,} added'}" not in said:
        sys.exit(said)
    return time.perf_counter() - started, usage.ru_maxrss // 1024
