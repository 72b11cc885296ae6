"""The examples that ship with the program, set up to show their papers' results."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.synthetic import INTERVAL_CASES, Recipe, generate
from fuzzy_resources import ROOT
from fuzzy_workbench.io.reading import read
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.source_links import Source, SourceLink
from fuzzy_workbench.model.state import State


@dataclass(frozen=True)
class Example:
    """companions: parameter -> the name of a further table, which opens in a tab of its own.

    experts: the settings that combine its ratings first, in a tab that follows them.
    """

    title: str
    about: str
    method: str
    values: Values = field(default_factory=dict)
    companions: Mapping[str, str] = field(default_factory=dict)
    note: str = ""
    experts: Values = field(default_factory=dict)


def _case(name: str, recipe: Recipe) -> Example:
    spacing = "separate" if recipe.gap > 5 else "overlapping"
    about = f"{recipe.clusters} {spacing} clusters, outliers{' and noise' * (recipe.noise > 0)}"
    return Example(f"Case {name}", about, "ripfcm", {"scale": "none", "fuzzifier": 2.0})


CASES = {f"case-{name}": recipe for name, recipe in INTERVAL_CASES.items()}
# Made up, each in three groups.
OF_KINDS = {
    name: Example(title, about, "fcm", {"clusters": 3})
    for name, title, about in (
        ("suppliers", "Suppliers", "Pythagorean, with a slider for q"),
        ("projects", "Projects", "interval-valued IFS"),
        ("districts", "Districts", "picture fuzzy votes"),
        ("sites", "Sites", "spherical"),
        ("machines", "Machines", "neutrosophic"),
        ("remedies", "Remedies", "bipolar effects and side effects"),
        ("routes", "Routes", "triangular numbers"),
        ("crops", "Crops", "trapezoidal numbers"),
    )
}
EXAMPLES = {
    "customers": Example("Customers", "a shop's made-up records, in plain numbers", "gath-geva"),
    "cars": Example(
        "Cars", "α–β clustering of five cars", "alpha-beta", {"alpha": 0.8, "beta": 0.16}
    ),
    "ten_cars": Example(
        "Ten cars",
        "closure and λ-cuts of an association matrix",
        "alpha-beta",
        {"measure": "xu-chen-wu", "alpha": 0.9, "weights": (0.15, 0.1, 0.3, 0.2, 0.15, 0.1)},
        note="The ten cars of Xu, Chen and Wu (2008). The table and the last three weights were "
        "not copied from a source, but recalled. They give the printed c-means memberships, and "
        "six of the nine printed levels of λ; the manual's page on measures has the rest.",
    ),
    "trucks": Example(
        "Trucks",
        "c-means on 3-polar truck weighings",
        "mpfcm",
        {"clusters": 3, "fuzzifier": 2.0, "start_rows": ("x", "v", "z")},
        note="The trucks start from x, v and z, as in the paper, and reach its clusters. Clear "
        "“Start from objects” under Advanced to find a lower objective: {x, y, z}, {u}, {v}.",
    ),
    "diseases": Example(
        "Diagnosis",
        "recognising four patients' diseases",
        "recognize",
        {"eta": 1.0},
        {"samples": "patients"},
    ),
    "materials": Example(
        "Materials",
        "recognising a building material",
        "recognize",
        {"eta": 1.0, "delta": 0.03},
        {"samples": "material_sample"},
    ),
    "supplier_choice": Example(
        "Supplier choice",
        "ranking five suppliers from three experts' words",
        "rank",
        {
            "variant": "boran",
            "weights": ((0.861, 0.128), (0.75, 0.2), (0.68, 0.267), (0.576, 0.371)),
            "cost": ("Price",),
        },
        note="After Boran, Genç, Kurt and Akay (2009). The ratings were recalled, not copied from "
        "the paper. Change a word in the other tab, and the ranking follows.",
        experts={"by": "Expert", "importance": "VI, M, I", "scale": "ifs-9"},
    ),
    "seedlings": Example("Seedlings", "rough-set clustering of a decision table", "rough"),
    "hotels": Example("Hotels", "ratings in words, to convert to IFS", "rough"),
    "bidders": Example(
        "Bidders",
        "three experts' ratings, to combine",
        "rough",
        note="The ratings are made up. Join them with Table ▸ Convert ▸ Combine experts.",
    ),
    "cars_matrix": Example(
        "Cars, as a matrix",
        "a ready-made matrix of (S, D) pairs",
        "alpha-beta",
        {"alpha": 0.8, "beta": 0.16},
    ),
    **{f"case-{name}": _case(name, recipe) for name, recipe in INTERVAL_CASES.items()},
    **OF_KINDS,
}


def example_files() -> list[Path]:
    return sorted((ROOT / "examples").glob("*.csv"))


def example(name: str) -> Table:
    """One of the shipped tables, such as "cars", "trucks", "patients" or "case-2b"."""
    files = {path.stem: path for path in example_files()}
    if name in CASES:
        return generate(CASES[name])
    if name not in files:
        raise InputError(
            f"There is no example {name!r}; there are: {', '.join([*sorted(files), *CASES])}."
        )
    table = read(files[name]).table
    return replace(table, label_is_given=table.labels is not None)


def example_documents(name: str) -> list[Document]:
    """The example, then any further tables that it needs."""
    chosen = EXAMPLES[name]
    others = {
        parameter: Document(State.of(table.replace("_", " ").capitalize(), example(table)))
        for parameter, table in chosen.companions.items()
    }
    state, sources = State.of(chosen.title, example(name)), []
    if chosen.experts:
        sources.append(Document(replace(state, name="Ratings")))
        source = Source(sources[0].id, "Ratings", state.table)
        link = SourceLink("combine_experts", chosen.experts, (source,))
        table = link.converted().table
        state = replace(state, table=table, link=link.having_made(table))
    state = replace(state, method=chosen.method)
    references = {parameter: document.id for parameter, document in others.items()}
    documents = [Document(state.with_values({**chosen.values, **references})), *others.values()]
    documents += sources
    for document in documents:
        document.baseline = document.state
    return documents
