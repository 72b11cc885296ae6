"""Every view, in the order they are offered. The first that fits a result opens with it."""

from collections.abc import Iterable

from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.exploring.experiment import Experiment
from fuzzy_algorithms.wording import some_of
from fuzzy_workbench.figures.views import ranking, recognition, reduction, tuning
from fuzzy_workbench.figures.views.clusters.cell_plots import MEMBERSHIP_FUNCTIONS, REGION, TRIANGLE
from fuzzy_workbench.figures.views.clusters.composition import COMPOSITION
from fuzzy_workbench.figures.views.clusters.iterations import CONVERGENCE, PLAYBACK
from fuzzy_workbench.figures.views.clusters.memberships import MEMBERSHIPS
from fuzzy_workbench.figures.views.clusters.object_plots import CENTERS, RECTANGLES
from fuzzy_workbench.figures.views.clusters.portrait import PORTRAIT
from fuzzy_workbench.figures.views.clusters.profiles import HEAT_MAP, PROFILES, RADAR
from fuzzy_workbench.figures.views.clusters.scatter import SCATTER
from fuzzy_workbench.figures.views.measures.property_tables import AXIOM_TABLE, LAB, TEST_PAIRS
from fuzzy_workbench.figures.views.trees.dendrogram import DENDROGRAM
from fuzzy_workbench.figures.views.trees.links import NETTING, SPANNING_TREE
from fuzzy_workbench.figures.views.trees.matrix import CLOSURE, MATRIX
from fuzzy_workbench.figures.views.trees.threshold_map import MAP
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.model.document import ViewState

VIEWS = (
    *recognition.VIEWS,
    *ranking.VIEWS,
    *reduction.VIEWS,
    DENDROGRAM,
    MAP,
    MATRIX,
    NETTING,
    CLOSURE,
    SPANNING_TREE,
    RECTANGLES,
    REGION,
    MEMBERSHIP_FUNCTIONS,
    CENTERS,
    SCATTER,
    PORTRAIT,
    PROFILES,
    HEAT_MAP,
    RADAR,
    COMPOSITION,
    MEMBERSHIPS,
    TRIANGLE,
    PLAYBACK,
    CONVERGENCE,
    *tuning.VIEWS,
    TEST_PAIRS,
    AXIOM_TABLE,
)
_QUESTIONS = {
    "Can I trust it?": (
        *("suggestion", "stability", "cross-validation", "sweep", "memberships", "map"),
        *("compare-methods", "compare-measures", "agreement", "flips", "sample-by-measure"),
        *("sample-curves", "winners", "one-weight", "rank-variants", "rank-measures"),
        *("pairs", "axioms"),
    ),
    "How was it worked out?": (
        *("weights", "weight-curves", "cuts", "significance", "discretised", "approximations"),
        *("matrix", "netting", "closure", "spanning-tree", "convergence", "playback"),
    ),
}


# Views of the same thing are one plot in the window, which offers them under "Show".
_FORMS = {
    "Scatter plot": ("rectangles", "centers", "scatter"),
    "Profiles": ("profiles", "heat-map", "radar"),
    "Degrees": ("region", "triangle"),
    "Iterations": ("playback", "convergence"),
    "Matrix": ("matrix", "closure"),
    "Links": ("netting", "spanning-tree"),
    "Weights": ("weights", "weight-curves"),
    "Other measures": ("agreement", "sample-by-measure"),
    "Where answers flip": ("flips", "sample-curves"),
    "Sensitivity": ("winners", "one-weight"),
    "Other rankings": ("rank-variants", "rank-measures"),
    "Tests of the measure": ("pairs", "axioms"),
}


# A report has these, unless others are named.
IN_A_REPORT = (
    *("distances", "weights", "weight-curves", "flips", "agreement", "ranking", "winners"),
    *("one-weight", "rank-variants", "rank-measures", "clusters", "cuts", "significance"),
    *("discretised", "approximations", "dendrogram", "map", "matrix", "rectangles", "region"),
    *("fuzzy-numbers", "centers", "portrait", "profiles", "memberships", "cross-validation"),
)


def plot_of(view: View) -> str:
    """The title of the plot that the view is, or is a form of."""
    return next((title for title, names in _FORMS.items() if view.name in names), view.title)


def full_title(view: View) -> str:
    """Its plot's title, as on the tab, and then its own."""
    return " ▸ ".join(dict.fromkeys((plot_of(view), view.title)))


def plots_for(result: Result) -> dict[str, list[View]]:
    plots: dict[str, list[View]] = {}
    for view in views_for(result):
        plots.setdefault(plot_of(view), []).append(view)
    return plots


def question_of(view: View) -> str:
    """What a user wants to know in opening it."""
    asked = (question for question, names in _QUESTIONS.items() if view.name in names)
    return next(asked, "What was found?")


def views_for(result: Result) -> list[View]:
    return sorted(
        (view for view in VIEWS if view.fits(result)), key=lambda view: not view.comes_first(result)
    )


def view_for(result: Result, name: str, fallback: int = 0) -> View:
    """The view of that name if it fits the result, or else the `fallback`-th plot that does."""
    for view in VIEWS:
        if view.name == name and view.fits(result):
            return view
    offered = list(plots_for(result).values())
    return offered[fallback % len(offered)][0]


def view_of(experiment: Experiment) -> View:
    return {**tuning.BY_EXPERIMENT, **ranking.BY_EXPERIMENT}[type(experiment)]


def unknown_view_notes(view_states: Iterable[ViewState]) -> list[str]:
    """A sentence on the plots and options that this version cannot use, if there are any."""
    views, unknown = {view.name: view for view in (*VIEWS, LAB)}, list[str]()
    for view_state in view_states:
        unknown += [
            name for name in (*view_state.shown, *view_state.options) if name and name not in views
        ]
        for name in view_state.options.keys() & views.keys():
            values = view_state.options[name]
            unknown += [
                f"{name}.{option}" for option in sorted(values.keys() - views[name].usable(values))
            ]
    listed = some_of(sorted(set(unknown)))
    note = f"This version cannot use these plot settings, which stay in the file: {listed}."
    return [note] if unknown else []
