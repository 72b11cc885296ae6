"""A warm start and a command, each beside a peer, then the very first launch."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import inputs
import rows
from timing import timed

CHINA = inputs.PUBLIC / "interval" / "china_temp899.csv"


def seconds_to_paint(module, **variables):
    start = time.time()
    printed = subprocess.check_output([sys.executable, "-m", module], env=os.environ | variables)
    return float(printed) - start


def seconds_to_end(*words):
    return timed(lambda: subprocess.check_output([sys.executable, *words]))[0]


# The first round fills the bytecode cache.
rounds = [
    [seconds_to_paint(module) for module in ("launch", "peers.bare_window")] for _ in range(6)
]
ours, bare = map(median, zip(*rounds[1:], strict=True))
rows.slower("Warm start", ours, "a bare pyqtgraph window", bare, 2)
for method in ("auto", "ifcm") if CHINA.exists() else ():
    commands = ["-m", "fuzzy_workbench", "run", method, CHINA], ["-c", "import pandas"]
    rounds = [[seconds_to_end(*words) for words in commands] for _ in range(6)]
    ours, theirs = map(median, zip(*rounds[1:], strict=True))
    rows.slower(f"`run {method}` on the China table", ours, "importing pandas", theirs, 2)

empty = {"NUMBA_CACHE_DIR": str(Path("numba").resolve())}
rows.alone("First launch: the window", seconds_to_paint("launch", **empty))
subprocess.check_call([sys.executable, "-m", "first_launch"], env=os.environ | empty)
