"""From a table to clusters with their own shape and size: the starts, and the two stages."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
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
    nearest_centers,
    squared_distances,
    step,
    uncompiled_if_tiny,
)
from fuzzy_algorithms.methods.cmeans.finishing import final_partition
from fuzzy_algorithms.methods.cmeans.mixtures import (
    Mixture,
    SharedFit,
    Shrinkage,
    shaped_memberships,
    with_own_shapes,
    with_shared_shape,
)
from fuzzy_algorithms.methods.cmeans.partition import Partition, Run
from fuzzy_algorithms.methods.cmeans.screening import screen_outliers
from fuzzy_algorithms.methods.cmeans.space import denoised, safe_fuzzifier
from fuzzy_algorithms.methods.cmeans.starts import (
    RANKING_TOLERANCE,
    Start,
    distinct_rows,
    restarted,
)
from fuzzy_algorithms.methods.strays import fewest_members
from fuzzy_algorithms.scores.agreement import adjusted_rand

MAX_SHAPE_COORDINATES = 200
_MOST_STARTS = 4
_MOST_RESCORED = 200
_NEARLY_HARD = 1.1
_SAME_PARTITION = 0.97
# In standard deviations beyond an object's usual distance from its centre.
_FAR = 4
_SHARED, _OWN = Shrinkage(0.1), Shrinkage(0.2)
# An attribute with no more values than this has gaps everywhere, so they mean nothing.
_FEW_VALUES = 10
# From this uncertainty on, a narrow gap is sought. It must halve it, and bring it below this.
_UNCLEAR = 0.02
_NARROW_GAP = "The clusters are parted by a narrow gap across the table's main spread."
_ISLANDS = (
    "No ellipses fit these clusters, so they were traced from neighbour to neighbour. A centre is "
    "its cluster's mean, and may lie outside it."
)
# Starts need only be roughly right, since the shapes move on from them.
_ROUGH_TOLERANCE, _ROUGH_ITERATIONS = 0.005, 50
_MOST_WHITENED = 20
# Few whitened starts find the gap, so they get as many restarts as this many centres allow.
_WHITENED_CENTERS = 32


class _ShapedStart(NamedTuple):
    mixture: Mixture
    shrinkage: Shrinkage
    remarks: tuple[str, ...] = ()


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
            parameters.fit_key(), lambda: _start(context, parameters, monitor.part(0.05, 0.4))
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
        return _has_no_splinter(labels, context.count)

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
    if adjusted_rand(islands.labels, labels) >= _SAME_PARTITION:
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


def _start(
    context: FitContext, parameters: ShapeParameters, monitor: Monitor
) -> tuple[_ShapedStart, bool]:
    points, count = context.sampled, context.count
    if context.given:
        centers = context.given.centers
        spread = squared_distances(points, centers).min(axis=0).mean() / len(points) or 1
        spheres = np.tile(spread * np.eye(len(points)), (count, 1, 1))
        mixture = Mixture(centers, spheres, np.full(count, 1 / count))
        return _ShapedStart(mixture, _OWN._replace(floor=context.space.variance_floor)), False
    kept = _choosers_fit(context, monitor) if parameters.searches_by_content else None
    return screen_outliers(
        context,
        parameters,
        lambda some: _search(some, context.space.variance_floor, kept, count, parameters, monitor),
        lambda found: shaped_memberships(points, found.mixture, 1, monitor).argmax(axis=1),
        False,
        monitor,
    )


def _choosers_fit(context: FitContext, monitor: Monitor) -> Mixture | None:
    """The clusters that the number was judged by, which are at hand once it has been chosen."""
    chooser = chooser_for(context.prepared, context.space, monitor)
    if (labels := chooser.kept_labels(context.count, monitor)) is None:
        return None
    points = context.space.points[:, chooser.rows]
    shrinkage = _SHARED._replace(floor=context.space.variance_floor)
    return with_shared_shape(points, [labels], context.count, shrinkage, monitor, 1)[0].mixture


def _search(
    points: Floats,
    floor: Floats,
    choosers_fit: Mixture | None,
    count: int,
    parameters: ShapeParameters,
    monitor: Monitor,
) -> _ShapedStart:
    """The best clusters of one shared shape, unless others are parted by a narrow, clear gap."""
    by_content = parameters.searches_by_content  # or else just as version 0.2 searched
    limit = _ROUGH_ITERATIONS if by_content else 100
    levels = map(_levels, denoised(points)) if by_content else map(np.unique, points)
    steps = list(map(np.diff, levels))
    # A value is known only to within its rounding, so no cluster gains by holding just one level.
    rounding = np.array([np.median(each) ** 2 / 12 if len(each) else 0 for each in steps])

    def fits(starts: list[Ints], shrinkage: Shrinkage) -> list[SharedFit]:
        return with_shared_shape(points, starts, count, shrinkage, monitor, limit)

    if by_content:
        starts = _varied_partitions(points, count, parameters, monitor)
        if choosers_fit:
            starts.insert(0, shaped_memberships(points, choosers_fit, 1, monitor).argmax(axis=1))
        found = fits(starts, _OWN._replace(floor=np.maximum(floor, rounding)))
        # By the classification likelihood, which prefers clusters that hardly overlap.
        usual = max(
            found,
            key=lambda fit: (_has_no_splinter(fit.labels, count), fit.likelihood - fit.entropy),
        )
    else:
        fuzzifier = 1 + (safe_fuzzifier(points, monitor) - 1) / 5
        starts = _distinct_partitions(points, count, fuzzifier, parameters, monitor)
        usual = fits(starts, _SHARED)[0]

    is_fine = np.array([len(each) >= _FEW_VALUES for each in steps])
    # Whitening many coordinates drowns a gap in noise.
    has_few_coordinates = is_fine.sum() <= _MOST_WHITENED or not by_content
    has_enough_rows = points.shape[1] >= 10 * max(count, len(points))
    if has_few_coordinates and has_enough_rows and is_fine.any() and not floor.any():
        thin = Shrinkage(0.01, np.where(is_fine, rounding, points.var(axis=1)))
        rival = fits([usual.labels], thin)[0]
        if rival.uncertainty >= _UNCLEAR:
            other = fits(_whitened_partitions(points[is_fine], count, parameters, monitor), thin)[0]
            allowed = min(_UNCLEAR, rival.uncertainty / 2) if by_content else _UNCLEAR / 2
            is_better = other.uncertainty <= allowed and other.likelihood > rival.likelihood
            if is_better and other.mixture.shares.min() * count >= 0.25:
                return _ShapedStart(other.mixture, thin, (_NARROW_GAP,))
    return _ShapedStart(usual.mixture, _OWN._replace(floor=floor))


def _levels(coordinate: Floats) -> Floats:
    """Its distinct values; or just the common ones of a scale, between which filled blanks lie."""
    values, counts = np.unique(coordinate, return_counts=True)
    common = counts > max(1, len(coordinate) / 50)
    is_scale = common.sum() > 1 and counts[common].sum() >= 0.8 * len(coordinate)
    return values[common] if is_scale else values


def _has_no_splinter(labels: Ints, count: int) -> bool:
    return bool(np.bincount(labels, minlength=count).min() >= fewest_members(len(labels)))


def _varied_partitions(
    points: Floats, count: int, parameters: ShapeParameters, monitor: Monitor
) -> list[Ints]:
    """c-means on the points, on their z-scores, and on the leading principal axes of those.

    c-means cuts across the widest spread, so restarts on one scale miss groups along the others.
    """
    scores = points - points.mean(axis=1, keepdims=True)
    scores /= scores.std(axis=1, keepdims=True).clip(min=1e-9)
    leading = _whitened(scores)[-count - 1 :]
    found = _distinct_partitions(points, count, _NEARLY_HARD, parameters, monitor)
    for view in (scores, leading):
        if len(distinct_rows(view, count, monitor)) == count:
            found += _distinct_partitions(view, count, _NEARLY_HARD, parameters, monitor)[:2]
    return _distinct(found)


def _whitened(centred: Floats) -> Floats:
    """The principal axes that have any spread, made equally wide; the leading one comes last."""
    variances, axes = np.linalg.eigh(centred @ centred.T / centred.shape[1])
    white = axes.T @ centred / np.sqrt(variances + 1e-3 * variances.mean())[:, None]
    return np.asarray(white[variances > 1e-9 * variances.max()])


def _distinct_partitions(
    points: Floats, count: int, fuzzifier: float, parameters: ShapeParameters, monitor: Monitor
) -> list[Ints]:
    tolerance = _ROUGH_TOLERANCE if parameters.searches_by_content else RANKING_TOLERANCE
    runs = restarted(points, count, fuzzifier, parameters, monitor, tolerance)
    return _distinct([nearest_centers(points, run.centers) for run in runs])[:_MOST_STARTS]


def _distinct(partitions: list[Ints]) -> list[Ints]:
    found = list[Ints]()
    for labels in partitions:
        if all(adjusted_rand(each, labels) < _SAME_PARTITION for each in found):
            found.append(labels)
    return found


def _whitened_partitions(
    points: Floats, count: int, parameters: ShapeParameters, monitor: Monitor
) -> list[Ints]:
    """c-means on whitened points, and the best split along any one principal axis."""
    white, splits = _whitened(points - points.mean(axis=1, keepdims=True)), []
    for line in white:
        means = np.quantile(line, (np.arange(count) + 0.5) / count)
        for _ in range(8):
            labels = np.searchsorted((means[1:] + means[:-1]) / 2, line)
            sizes = np.bincount(labels, minlength=count)
            means = np.where(sizes > 0, np.bincount(labels, line, count) / sizes.clip(min=1), means)
        splits.append((np.var(line - means[labels]) / line.var(), labels))
    best = min(splits, key=lambda split: split[0])[1]
    if len(distinct_rows(white, count, monitor)) < count:
        return [best]
    if parameters.searches_by_content:
        restarts = max(parameters.restarts, _WHITENED_CENTERS // count)
        parameters = replace(parameters, restarts=restarts)
    return [*_distinct_partitions(white, count, 1.05, parameters, monitor)[:2], best]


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
