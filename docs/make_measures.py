"""Writes the tables of methods/measures.md from the catalogue of measures."""

import re
from pathlib import Path

from fuzzy_algorithms import ENTROPIES, MEASURES, check_axioms

PAGE = Path(__file__).parent / "methods" / "measures.md"


def _row(measure) -> str:
    formula = measure.formula.replace("\n", "; ").replace("|", "\\|")
    found = check_axioms(measure, kind=measure.kind)
    broken = ", ".join(axiom for axiom, example in found.items() if example)
    year = "".join(re.findall(r"\((\d{4})\)", measure.citation)) or "–"
    return f"| `{measure.key}` | {year} | `{formula}` | {broken or '–'} |\n"


def page() -> str:
    text = PAGE.read_text(encoding="utf-8")
    for header, measures in (
        ("| measure | year |", MEASURES),
        ("| entropy | year |", ENTROPIES),
    ):
        rows = map(_row, measures.values())
        table = re.search(rf"^{re.escape(header)}.*\n\|-.*\n((?:\|.*\n)*)", text, re.M)
        assert table, header
        text = text[: table.start(1)] + "".join(rows) + text[table.end(1) :]
    return text


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
