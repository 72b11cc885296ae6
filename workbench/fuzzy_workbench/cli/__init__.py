"""The command line."""

import argparse
import atexit
import errno
import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.streams import print_in_utf8
from fuzzy_workbench.version import PROGRAM, __version__


def main(words: Sequence[str] | None = None) -> int:
    """Bad input gives one plain message and exit status 2."""
    print_in_utf8()
    if words is None:
        # The process is ours. Collecting garbage among so many imports is slow, above all at exit.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    try:
        try:
            _dispatch(list(sys.argv[1:] if words is None else words))
        finally:  # also after --help, which exits
            print(end="", flush=True)
    except InputError as error:
        advice = f" Try {error.flags}." if error.remedies else ""
        print(f"{PROGRAM}: {error.cause}{advice}", file=sys.stderr)
        return 2
    except OSError as error:
        # What is still to be printed would make Python complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A closed pipe only means that the reader, such as `head`, has had enough.
        # Windows reports it as an invalid argument that names no file.
        if error.errno not in (errno.EPIPE, errno.EINVAL) or error.filename:
            print(f"{PROGRAM}: {error}", file=sys.stderr)
            return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _dispatch(words: list[str]) -> None:
    """Imports wait until here, where no garbage is collected and each way in takes only its own."""
    from fuzzy_workbench.cli import inspecting, running
    from fuzzy_workbench.cli.arguments import Parser

    parser = Parser(
        prog=PROGRAM,
        usage=f"{PROGRAM} [FILE ...]\n       {PROGRAM} COMMAND ...",
        description="With no command, open the window on the tables and projects that are named.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(metavar="COMMAND", prog=PROGRAM, required=True)
    first = words[0] if words else ""
    inspecting.add_commands(commands)
    running.add_commands(commands, words)
    if first not in ("", "run"):  # the usual ways in need none of these many parsers
        from fuzzy_workbench.cli import converting, sweeping

        converting.add_commands(commands)
        sweeping.add_commands(commands, words)
    # A bare word that names no file is a command, though perhaps a mistyped one.
    is_command = first in commands.choices or (first.isalpha() and not Path(first).exists())
    if is_command or any(word.startswith("-") for word in words):
        arguments = parser.parse_args(words)
        arguments.run(arguments)
    else:
        from fuzzy_workbench.app import open_window

        open_window(words)
