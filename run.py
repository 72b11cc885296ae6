"""Runs Fuzzy Workbench from a clone, installing what it needs on first use.

python run.py [FILE ...]     the window
python run.py COMMAND ...    the command line
python run.py test [...]     the tests; further arguments go to pytest
"""

import hashlib
import os
import subprocess
import sys
from importlib.machinery import PathFinder
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SOURCES = [str(ROOT / folder) for folder in ("algorithms", "workbench", "resources")]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TEST_MODULES = ["pytest", "pytestqt", "xdist", "hypothesis", "sklearn"]


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Fuzzy Workbench needs Python 3.11 or newer.")
    testing = arguments[:1] == ["test"]
    python = sys.executable if is_installed(testing) else str(set_up(testing))
    # The clone's own code runs, even where another copy is installed.
    os.environ["PYTHONPATH"] = os.pathsep.join(
        filter(None, [*SOURCES, os.environ.get("PYTHONPATH")])
    )
    if testing:
        return subprocess.call(
            [python, "-m", "pytest", "-n", "auto", "--maxprocesses", "4", *arguments[1:]], cwd=ROOT
        )
    command = [python, "-P", "-m", "fuzzy_workbench", *arguments]
    if os.name != "nt":
        os.execv(python, command)
    return subprocess.call(command)


def is_installed(testing: bool) -> bool:
    """Whether this Python has the product already. The local environment goes by its stamp."""
    if Path(sys.prefix).resolve() == ENVIRONMENT:
        return False
    modules = ["fuzzy_workbench", "numpy", *(TEST_MODULES if testing else [])]
    return all(map(PathFinder.find_spec, modules))


def set_up(testing: bool) -> Path:
    """Make the local environment, and install again whenever `pyproject.toml` has changed."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [ENVIRONMENT / "product.stamp", *([ENVIRONMENT / "tests.stamp"] if testing else [])]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return PYTHON
    if not (PYTHON.exists() and stamps[0].exists()) and Path(sys.prefix).resolve() != ENVIRONMENT:
        step(
            "Making a local environment in .venv",
            sys.executable,
            "-m",
            "venv",
            "--clear",
            ENVIRONMENT,
        )
    target = f"{ROOT}[test]" if testing else ROOT
    step(
        "Installing what it needs (a minute or two)",
        PYTHON,
        "-m",
        "pip",
        "install",
        "-q",
        "--prefer-binary",
        "-e",
        target,
    )
    make_paths_relative()
    step("Compiling", PYTHON, "-m", "compileall", "-q", *SOURCES)
    step("Compiling the fast loops", PYTHON, "-P", "-m", "fuzzy_workbench.warm_up")
    for stamp in stamps:
        stamp.write_text(wanted)
    return PYTHON


def make_paths_relative() -> None:
    """pip lists the sources in UTF-8, and Python 3.11 reads the list in the locale's encoding.

    Relative paths leave out the part that may not be ASCII, such as a user's name.
    """
    for file in ENVIRONMENT.glob("**/site-packages/*fuzzy_workbench.pth"):
        file.write_text("\n".join(os.path.relpath(source, file.parent) for source in SOURCES))


def step(doing: str, *command: "str | Path") -> None:
    print(f"{doing}…", file=sys.stderr)
    if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(f"Set-up stopped at: {doing}. The cause is above; fix it and run this again.")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
