"""From a table and parameters to a partition: the automatic values, the start, and the run."""

import math
from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import (
    CMeansParameters,
    PossibilisticParameters,
    RoughIntervalParameters,
)
from fuzzy_algorithms.methods.cmeans.context import FitContext, fit_context
from fuzzy_algorithms.methods.cmeans.engine import (
    Rule,
    Trace,
    assign,
    iterate,
    nearest_centers,
    step,
)
from fuzzy_algorithms.methods.cmeans.finishing import final_partition
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.methods.cmeans.screening import screen_outliers, splinter_rows
from fuzzy_algorithms.methods.cmeans.space import safe_fuzzifier
from fuzzy_algorithms.methods.cmeans.starts import RANKING_TOLERANCE, Restart, Start, restarted
from fuzzy_algorithms.methods.cmeans.validity import center_gaps

_MEMBERSHIP_WEIGHTS = (1.0, 3.0, 10.0, 30.0, 100.0, 1000.0)
_USUAL_BOUNDARY, _MOST_IN_BOUNDARIES = 0.3, 0.3
# Centres are drawn together if their gap is less than this share of that of their objects' means.
_LEAST_GAP = 0.6
# Up to this many objects, a run shows every iteration from the rows that it started on.
_MOST_RETRACED = 500
_NEARLY_HARD, _QUICK_TOLERANCE = 1.25, 0.02


def fit(prepared: Prepared, parameters: CMeansParameters, monitor: Monitor) -> Partition:
    with fit_context(prepared, parameters, monitor.part(0, 0.05)) as context:
        parameters, pause = replace(parameters, **context.chosen), monitor.part(0.3, 0.3)
        parameters, start = _with_fuzzifier(context, parameters, monitor.part(0.05, 0.3))
        if isinstance(parameters, PossibilisticParameters):
            parameters = _with_typicality(context, parameters, start, pause)
        points, centers = context.space.points, start.centers
        rule = _rule(parameters, points, start, pause)

        def partition(trace: Trace, progress: Monitor) -> Partition:
            run = context.run(parameters, rule, trace, start.rows)
            return final_partition(run, progress, renumber=not context.given)

        if monitor.wants_preview and context.is_worth_a_preview:
            objectives = step(points, centers[None], rule, pause)[1]
            monitor.preview(partition(Trace(centers[None], objectives, "unfinished"), pause))
        stop = (parameters.tolerance, parameters.max_iterations)
        trace = iterate(points, centers, rule, *stop, monitor.part(0.3, 0.9), context.may_leap)
        if parameters.is_guarded and not (context.given or context.is_sampled):
            # A far object can draw a centre onto itself, even from a start that left it out.
            strays = splinter_rows(nearest_centers(points, trace.centers[-1]), parameters)
            strays_at_start = splinter_rows(nearest_centers(points, centers), parameters)
            if strays.any() and not strays_at_start.any():
                trace = iterate(points.compress(~strays, axis=1), centers, rule, *stop, pause)
        return partition(trace, monitor.part(0.9, 1))


def _with_fuzzifier(
    context: FitContext, parameters: CMeansParameters, monitor: Monitor
) -> tuple[CMeansParameters, Start]:
    """An automatic fuzzifier is lowered for as long as it draws any two centres together."""
    tunes = parameters.fuzzifier is None and parameters.safeguards
    fuzzifier = parameters.fuzzifier or context.prepared.remember(
        "safe fuzzifier",
        (context.space, context.rows.tobytes()),
        lambda: safe_fuzzifier(context.sampled, monitor),
    )
    while True:
        start = context.given or _chosen_start(context, fuzzifier, parameters, monitor)
        if not tunes or fuzzifier < 1.02 or _keeps_apart(context, start, Rule(fuzzifier), monitor):
            return replace(parameters, fuzzifier=fuzzifier), start
        fuzzifier = round(1 + 0.7 * (fuzzifier - 1), 3)


def _chosen_start(
    context: FitContext, fuzzifier: float, parameters: CMeansParameters, monitor: Monitor
) -> Start:
    """The best restart: from its first rows if the run would retrace it, or else from its end."""
    possibilistic = isinstance(parameters, PossibilisticParameters)
    # Fuzzy restarts converge slowly. Nearly hard ones find the same clusters, and serve for any m.
    is_quick = parameters.is_guarded and not possibilistic and len(context.rows) > _MOST_RETRACED
    fuzzifier = min(fuzzifier, _NEARLY_HARD) if is_quick else fuzzifier
    tolerance = _QUICK_TOLERANCE if is_quick else RANKING_TOLERANCE

    def search(points: Floats) -> Restart:
        return restarted(points, context.count, fuzzifier, parameters, monitor, tolerance)[0]

    def labels_of(found: Restart) -> Ints:
        return nearest_centers(context.sampled, found.centers)

    best, screened = context.kept_start(
        replace(parameters, fuzzifier=fuzzifier),
        lambda: screen_outliers(context, parameters, search, labels_of, possibilistic, monitor),
    )
    if context.is_sampled or screened or possibilistic or is_quick:
        return Start(best.centers)
    return Start(context.sampled.T[best.rows], context.rows[best.rows])


def _with_typicality(
    context: FitContext, given: PossibilisticParameters, start: Start, monitor: Monitor
) -> PossibilisticParameters:
    """The lowest membership weight at which typicality does not draw the centres together."""
    weights = [given.membership_weight] if given.membership_weight else _MEMBERSHIP_WEIGHTS
    for weight in weights:
        tried = replace(given, membership_weight=weight)
        if isinstance(tried, RoughIntervalParameters) and tried.boundary_threshold is None:
            width = _boundary_width(context, tried, start, monitor)
            tried = replace(tried, boundary_threshold=width)
        if len(weights) == 1 or not given.safeguards:
            break
        if _keeps_apart(context, start, _rule(tried, context.sampled, start, monitor), monitor):
            break
        # Where the fuzziness has drawn them together already, no weight would part them.
        if weight == weights[0] and not _are_apart(context.sampled, start.centers):
            break
    return tried


def _boundary_width(
    context: FitContext, parameters: RoughIntervalParameters, start: Start, monitor: Monitor
) -> float:
    """Typicalities shrink as attributes are added, and with them every object's lead."""
    if not parameters.safeguards:
        return _USUAL_BOUNDARY
    rule = _rule(parameters, context.sampled, start, monitor)
    found = assign(context.sampled, start.centers, rule)
    a, b = rule.membership_weight, rule.typicality_weight
    scores = np.sort(a * found.memberships + b * found.typicalities) / (a + b)
    lead = np.quantile(scores[:, -1] - scores[:, -2], _MOST_IN_BOUNDARIES)
    return min(_USUAL_BOUNDARY, math.floor(100 * lead) / 100)


def _keeps_apart(context: FitContext, start: Start, rule: Rule, monitor: Monitor) -> bool:
    points, pause = context.sampled, monitor.part(0, 0)
    trace = iterate(points, start.centers, rule, 1e-4, 300, pause, context.may_leap)
    return _are_apart(points, trace.centers[-1])


def _are_apart(points: Floats, centers: Floats) -> bool:
    members = np.eye(len(centers))[nearest_centers(points, centers)]
    if not members.any(axis=0).all():
        return False
    means = (points @ members / members.sum(axis=0)).T
    return bool((center_gaps(centers) >= _LEAST_GAP**2 * center_gaps(means)).all())


def _rule(parameters: CMeansParameters, points: Floats, start: Start, monitor: Monitor) -> Rule:
    assert parameters.fuzzifier is not None
    if not isinstance(parameters, PossibilisticParameters):
        return Rule(parameters.fuzzifier)
    assert parameters.membership_weight is not None
    rule = Rule(
        parameters.fuzzifier,
        parameters.membership_weight,
        parameters.typicality_weight,
        parameters.typicality_exponent,
    )
    if isinstance(parameters, RoughIntervalParameters):
        rule = replace(
            rule,
            boundary_threshold=parameters.boundary_threshold,
            lower_weight=parameters.lower_weight,
            outlier_typicality=parameters.outlier_typicality,
            outliers_can_be_sure=not parameters.safeguards,
        )
    return rule.with_gammas(points, start.centers, parameters.reach, monitor)
