"""Writes reference/parameters.md from the methods' declarations."""

import re
from pathlib import Path

from fuzzy_algorithms.core.parameters import Parameters, Shape, Spec
from fuzzy_algorithms.methods.method_catalogue import METHODS

PAGE = Path(__file__).parent / "reference" / "parameters.md"
OPENING = """# Parameters

Each name is a keyword in Python and, with `-` for `_`, a flag on the command line. A default of
*auto* is chosen from the data. To read what one does, point at it in the window, or ask
`fuzzy-workbench run METHOD --help` or `help(fa.ifcm)`.
`python docs/make_parameters.py` makes this page.
"""


def page() -> str:
    """A parameter that an earlier method has in the very same form is only named."""
    shared = Parameters.specs()
    sections = [OPENING, _table("Every method", dict(shared))]
    first_seen: dict[str, str] = {}
    listed: dict[str, dict[str, Spec]] = {}
    for name, method in METHODS.items():
        specs = {k: spec for k, spec in method.parameter_type.specs().items() if k not in shared}
        bases = (earlier for earlier in listed if listed[earlier].keys() <= specs.keys())
        base = max(bases, key=lambda earlier: len(listed[earlier]), default="")
        inherited = {_row(key, spec) for key, spec in listed.get(base, {}).items()}
        own, repeated = {}, {}
        for key, spec in specs.items():
            if (row := _row(key, spec)) in inherited:
                continue
            if row in first_seen:
                repeated.setdefault(first_seen[row], []).append(f"`{key}`")
            else:
                own[key], first_seen[row] = spec, name
        listed[name] = specs
        sections.append(_table(f"`{name}`: {method.title}", own))
        sections += [f"As for `{of}`: {', '.join(keys)}.\n" for of, keys in repeated.items()]
        if base:
            sections.append(f"The rest are those of `{base}`.\n")
    return "\n".join(sections)


def _table(title: str, specs: dict[str, Spec]) -> str:
    header = ["| Name | In the window | Default | Takes |", "|---|---|---|---|"]
    return "\n".join([f"## {title}", "", *header, *map(_row, specs, specs.values()), ""])


def _row(name: str, spec: Spec) -> str:
    unset = spec.default == () or spec.shape is Shape.TABLE
    default = "" if unset else "auto" if spec.default is None else spec.default
    takes = re.sub(r"^one of |^a (whole )?number from (?=.* to )|,? separated.*", "", spec.accepts)
    return f"| `{name}` | {spec.label} | {default} | {takes} |"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
