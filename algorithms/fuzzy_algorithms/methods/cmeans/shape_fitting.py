"""From a table to clusters with their own shape and size: the run, and its safeguards."""

from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.islands import MOST_COORDINATES
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import ShapeParameters
from fuzzy_algorithms.methods.cmeans.context import MAX_HISTORY_VALUES, FitContext, fit_context
from fuzzy_algorithms.methods.cmeans.counting import chooser_for
from fuzzy_algorithms.methods.cmeans.engine import (
    Rule,
    Trace,
    atypical,
    squared_distances,
    step,
    uncompiled_if_tiny,
)
from fuzzy_algorithms.methods.cmeans.finishing import final_partition
from fuzzy_algorithms.methods.cmeans.mixtures import (
    Mixture,
    with_own_shapes,
)
from fuzzy_algorithms.methods.cmeans.partition import Partition, Run
from fuzzy_algorithms.methods.cmeans.shape_starts import SAME_PARTITION, shaped_start
from fuzzy_algorithms.methods.cmeans.starts import Start
from fuzzy_algorithms.methods.strays import fewest_members
from fuzzy_algorithms.scores.agreement import adjusted_rand

MAX_SHAPE_COORDINATES = 200
_MOST_RESCORED = 200
# In standard deviations beyond an object's usual distance from its centre.
_FAR = 4
_ISLANDS = (
    "No ellipses fit these clusters, so they were traced from neighbour to neighbour. A centre is "
    "its cluster's mean, and may lie outside it."
)


def fit_shapes(prepared: Prepared, parameters: ShapeParameters, monitor: Monitor) -> Partition:
    # Words take a few coordinates, however many their columns.
    size = prepared.table.values[0].size - len(prepared.table.categories)
    if size > MAX_SHAPE_COORDINATES:
        raise InputError(
            f"A shape can be fitted to {MAX_SHAPE_COORDINATES} numbers per object at most; these "
            f"have {size:,}. Use fuzzy c-means."
        )
    with fit_context(prepared, parameters, monitor.part(0, 0.05)) as context:
        if context.count * size**2 * parameters.max_iterations > 2 * MAX_HISTORY_VALUES:
            raise InputError(
                "The shapes would take too much memory. Ask for fewer clusters or iterations."
            )
        parameters, pause = replace(parameters, **context.chosen), monitor.part(0.4, 0.4)
        stop, points = (parameters.tolerance, parameters.max_iterations), context.space.points
        (mixture, shrinkage, remarks), screened = context.kept_start(
            parameters.fit_key(), lambda: shaped_start(context, parameters, monitor.part(0.05, 0.4))
        )
        start_rows = (context.given or Start(mixture.centers)).rows
        first = Trace(mixture.centers[None], np.array([np.nan]), "unfinished")
        run = context.run(parameters, Rule(2), first, start_rows)
        run = replace(run, mixtures=[mixture], remarks=(*run.remarks, *remarks))
        if monitor.wants_preview and context.is_worth_a_preview:
            monitor.preview(final_partition(run, pause, renumber=not context.given))
        sampled = _typical(context.sampled, mixture) if screened else context.sampled
        if context.is_sampled and not context.given:
            mixture = with_own_shapes(sampled, mixture, shrinkage, *stop, pause)[1][-1]
        points = _typical(points, mixture) if screened else points
        is_guarded = parameters.is_guarded and not context.given
        if is_guarded and not context.is_sampled:
            points = _without_far_objects(points, mixture)
        trace, mixtures = with_own_shapes(points, mixture, shrinkage, *stop, monitor.part(0.4, 0.9))
        run = replace(run, trace=trace, mixtures=mixtures)
        if is_guarded:
            run = _on_islands(_before_any_splinter(run, context, pause), context, pause)
        return final_partition(run, monitor.part(0.9, 1), renumber=not context.given)


def _before_any_splinter(run: Run, context: FitContext, monitor: Monitor) -> Run:
    """A cluster with a shape of its own can dwindle to a few objects. The run then stops short."""

    def is_sound(iteration: int) -> bool:
        labels = run.assignment(context.sampled, iteration, monitor).memberships.argmax(axis=1)
        sizes = np.bincount(labels, minlength=context.count)
        return bool(sizes.min() >= fewest_members(len(labels)))

    if is_sound(-1) or not is_sound(0):
        return run
    kept = next(each for each in range(len(run.mixtures)) if not is_sound(each))
    trace = Trace(run.trace.centers[:kept], run.trace.objectives[:kept], "stopped")
    remarks = (*run.remarks, "The run was stopped before a cluster dwindled to one or two objects.")
    return replace(run, trace=trace, mixtures=run.mixtures[:kept], remarks=remarks)


def _on_islands(run: Run, context: FitContext, monitor: Monitor) -> Run:
    """The islands in place of the shapes, if they are as many and the shapes cut across them."""
    if len(context.sampled) > MOST_COORDINATES:
        return run
    islands = chooser_for(context.prepared, context.space, monitor).islands
    if islands is None or len(islands.members) != context.count:
        return run
    labels = run.assignment(islands.points, -1, monitor).memberships.argmax(axis=1)
    if adjusted_rand(islands.labels, labels) >= SAME_PARTITION:
        return run
    means = np.array([[each.mean(axis=1) for each in islands.members]])
    trace = Trace(means, step(context.space.points, means, run.rule, monitor)[1], "converged")
    remarks = (*context.remarks, _ISLANDS)
    return replace(run, trace=trace, mixtures=(), islands=islands, remarks=remarks)


def soften(fitted: Partition, parameters: ShapeParameters, monitor: Monitor) -> Partition:
    """The same clusters at another fuzziness."""
    # A small table is always scored here, so that its last digits never depend on the way to it.
    if parameters.fuzzifier == fitted.parameters.fuzzifier and len(fitted.table) > _MOST_RESCORED:
        return fitted
    run = replace(fitted.run, parameters=replace(fitted.parameters, fuzzifier=parameters.fuzzifier))
    with uncompiled_if_tiny(len(fitted.table), fitted.centers[0].size, fitted.cluster_count):
        return final_partition(run, monitor, renumber=False)


def _typical(points: Floats, mixture: Mixture) -> Floats:
    """Without the outliers, which would stretch a shape all the way out to them."""
    spreads = np.trace(mixture.covariances, axis1=1, axis2=2)
    return points.compress(~atypical(points, mixture.centers, spreads, 0.01), axis=1)


def _without_far_objects(points: Floats, shared: Mixture) -> Floats:
    """Without a few objects far from every cluster, which a shape would stretch to catch."""
    whitening = np.linalg.inv(np.linalg.cholesky(shared.covariances[0]))
    squares = squared_distances(whitening @ points, shared.centers @ whitening.T).min(axis=0)
    far = np.sqrt(squares) > np.sqrt(len(points)) + _FAR
    are_few = far.sum() <= max(fewest_members(len(far)) - 1, len(far) // 40)
    return points.compress(~far, axis=1) if are_few else points
