"""Puts new figures into the manual, and leaves its prose alone."""

import re
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"


def rewrite(title, tables, machine):
    """A section is its heading, then any prose, then its tables. Not all are in the manual."""
    for page in (DOCS / "performance.md", DOCS / "accuracy.md"):
        before, heading, rest = page.read_text("utf-8").partition(f"## {title}\n")
        if heading:
            break
    else:
        return
    section, after = re.split(r"(?=\n#)", rest, maxsplit=1)
    prose = section.partition("\n|")[0]
    before = re.sub("(?m)^Measured on: .*", machine, before)
    page.write_text(before + heading + prose + headlines(tables, section) + after, "utf-8")


def headlines(tables, section):
    """Only the rows that the section shows already, and every missed target."""
    shown, kept = set(map(subject, section.splitlines())), ""
    for table in tables.strip().split("\n\n"):
        header, rule, *rows = table.splitlines()
        if rows := [row for row in rows if subject(row) in shown or "**missed**" in row]:
            kept += "\n".join(["", header, rule, *rows, ""])
    return kept


def subject(row):
    """What was measured, and beside which peer: the cells that hold no figure or target."""
    work, *cells = row.strip("| ").split(" | ")
    return work, *(cell for cell in cells[:2] if cell[:1].isalpha())
