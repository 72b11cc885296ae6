"""Writes reference/parameters.md from the methods' declarations."""

from pathlib import Path

from fuzzy_algorithms.core.parameters import Parameters, Shape, Spec
from fuzzy_algorithms.methods.method_catalogue import METHODS

PAGE = Path(__file__).parent / "reference" / "parameters.md"
OPENING = """# Parameters

Each name is a keyword in Python and, with `-` for `_`, a flag on the command line. A default of
*auto* is chosen from the data. `python docs/make_parameters.py` makes this page.
"""


def page() -> str:
    """A parameter that an earlier method has in the very same form is only named."""
    shared = Parameters.specs()
    sections = [OPENING, _table("Every method", dict(shared))]
    first_seen: list[tuple[str, Spec, str]] = []
    for name, method in METHODS.items():
        own, repeated = {}, {}
        for key, spec in method.parameter_type.specs().items():
            earlier = next((of for k, s, of in first_seen if (k, s) == (key, spec)), None)
            if earlier:
                repeated.setdefault(earlier, []).append(f"`{key}`")
            elif key not in shared:
                own[key] = spec
                first_seen.append((key, spec, name))
        sections.append(_table(f"`{name}`: {method.title}", own))
        sections += [f"As for `{of}`: {', '.join(keys)}.\n" for of, keys in repeated.items()]
    return "\n".join(sections)


def _table(title: str, specs: dict[str, Spec]) -> str:
    rows = ["| Name | In the window | Default | Takes | Meaning |", "|---|---|---|---|---|"]
    for name, spec in specs.items():
        unset = spec.default == () or spec.shape is Shape.TABLE
        default = "" if unset else "auto" if spec.default is None else spec.default
        rows.append(f"| `{name}` | {spec.label} | {default} | {spec.accepts} | {spec.help} |")
    return "\n".join([f"## {title}", "", *rows, ""])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
