"""Times the product beside its peers and its targets, and prints Markdown. For Linux.

python tests/benchmarks [SECTION ...] [--quick | --write] [--seed N]
"""

import argparse
import os
import platform
import random
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

import page
from environments import display, process_environment

SECTIONS = {
    "quality": "Quality of the defaults",
    "verdict": "The verdict",
    "classifying": "Classifying and placing new rows",
    "alpha_beta": "α–β clustering",
    "alpha_beta_memory": "α–β clustering: memory",
    "hierarchical": "Hierarchical clustering",
    "cmeans": "C-means",
    "recognition": "Recognition",
    "ranking": "Ranking",
    "typed_measures": "Typed measures",
    "rough": "Rough clustering",
    "files": "Files",
    "repaint": "Drawing",
    "methods": "Every method, three ways",
    "features": "From a sheet to a talk, three ways",
    "exploring": "Exploring and converting",
    "drags": "Dragging",
    "editing": "The table editor",
    "stalls": "Loading, saving and exporting in the window",
    "cancel": "Cancel",
    "start": "Starting",
    "long_use": "Memory in long use",
}


def main():
    arguments, begun, failed = parse(), time.monotonic(), []
    print(machine(), f"Seed {arguments.seed}.", flush=True)
    with display() as screen:
        environment = process_environment() | {
            "DISPLAY": screen,
            "BENCHMARK_SEED": str(arguments.seed),
            "BENCHMARK_QUICK": "1" * arguments.quick,
        }
        subprocess.check_call([sys.executable, "-m", "fuzzy_workbench.warm_up"], env=environment)
        for name in arguments.sections or SECTIONS:
            print(f"\n### {SECTIONS[name]}", flush=True)
            if (tables := run_section(name, environment)) is None:
                failed.append(name)
            elif arguments.write:
                page.rewrite(SECTIONS[name], tables, machine())
    minutes = (time.monotonic() - begun) / 60
    print(f"\nThe run took {minutes:.1f} minutes; load average {os.getloadavg()[1]:.1f}.")
    return f"These sections failed: {', '.join(failed)}." if failed else 0


def parse():
    parser = argparse.ArgumentParser(prog="python tests/benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--quick", action="store_true", help="leave out the largest inputs")
    either.add_argument("--write", action="store_true", help="update the figures in docs/")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"there is no section {unknown.pop()}; there are: {', '.join(SECTIONS)}")
    return arguments


def run_section(name, environment):
    """Its tables, which are also printed as they come, or None if it failed."""
    command, lines = [sys.executable, "-m", f"sections.{name}"], []
    with tempfile.TemporaryDirectory() as folder:
        own = environment | {"XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=own, cwd=folder
        ) as child:
            for line in child.stdout:
                print(line, end="", flush=True)
                lines.append(line)
    return None if child.returncode else "".join(lines)


def machine():
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    packages = (f"{name} {version(name)}" for name in ("numpy", "numba", "PySide6-Essentials"))
    return (
        f"Measured on: {next(names, platform.machine())}, {os.cpu_count()} cores, {memory:.0f} GB; "
        f"Python {platform.python_version()}, {', '.join(packages)}."
    )


if __name__ == "__main__":
    sys.exit(main())
