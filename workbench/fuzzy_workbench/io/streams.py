"""The encoding of what is printed."""

import io
import sys


def print_in_utf8() -> None:
    """Let Greek letters and names reach a pipe or a file, which Windows opens in its code page.

    A terminal keeps its own encoding, and a notebook needs nothing.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
