"""What a plot of objects opens on: the axes that part the clusters best, and a layout that reads.

An earlier choice stands until it is clearly the worse, so that a small change turns nothing round.
"""

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.results import Clustering
from fuzzy_workbench.figures.views.arranging import evenly_spaced
from fuzzy_workbench.figures.views.clusters.projection import (
    PRINCIPAL,
    AxisOptions,
    centers_of,
    coordinates,
    directions,
)
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.model.bindings import Values

_MOST_PANELS = 12
_SAMPLE, _MOST_PAIRED, _FEW_VALUES = 600, 24, 8
# As shares of an axis: the size of a marker, and of a cell of the grid that finds crowding.
_BLUR, _SPOT = 0.03, 0.1
_CLEARLY_WORSE, _NEGLIGIBLE = 2, 0.03


def open_objects(scene: Scene[Clustering], earlier: Values, given: Values) -> Values:
    """For a plot that draws intervals as rectangles, and other cells as points."""
    if not scene.result.table.kind.is_range:
        return best_axes(scene, earlier, given)
    axes = best_axes(scene, earlier, given, boxes=True)
    known = {*coordinates(scene.result.table), *PRINCIPAL}
    shown = {name: given[name] if given.get(name) in known else axes[name] for name in axes}
    if not shown or not scene.colored:
        return axes
    return {**axes, "layout": _layout(scene, AxisOptions(**shown), earlier.get("layout"))}


def _sample(scene: Scene[Clustering]) -> tuple[Floats, Ints]:
    """Some objects' values, and their coloured clusters counted from 0; −1 for the rest."""
    rows = evenly_spaced(len(scene.result.labels), _SAMPLE)
    slots = np.append(scene.slots, -1)[scene.result.labels[rows]]
    groups = np.where(slots < 0, -1, np.searchsorted(np.unique(slots[slots >= 0]), slots))
    return scene.result.table.values[rows], groups


def best_axes(
    scene: Scene[Clustering], earlier: Values, given: Values, boxes: bool = False
) -> Values:
    known, (values, groups) = coordinates(scene.result.table), _sample(scene)
    keys = list(known)
    if len(keys) < 2:
        return {}
    if len(keys) == 2:
        return _beside(given, *keys)
    cells = [
        values[:, at] if part is None else values[:, at, [part]] for _, at, part in known.values()
    ]
    if not boxes:
        cells = [each.mean(axis=1, keepdims=True) for each in cells]
        principal = directions(scene, AxisOptions(**dict(zip("xy", PRINCIPAL, strict=True))))
        cells += [direction.middles(values)[:, None] for direction in principal]
        keys += PRINCIPAL
    ends = np.stack(cells, axis=1)
    spans = np.ptp(ends, axis=(0, 2))
    ends = (ends - ends.min(axis=(0, 2))[:, None]) / np.where(spans > 0, spans, 1)[:, None]

    places = np.arange(len(known))
    alone = _overlaps(ends, groups, np.stack([places, places], axis=1))
    # On an axis of a few values, such as a rating, the objects hide each other.
    distinct = 1 + np.count_nonzero(np.diff(np.sort(ends.mean(axis=2), axis=0), axis=0), axis=0)
    is_coarse = distinct < min(_FEW_VALUES, len(ends) / 2)
    columns = [at for _, at, _ in known.values()]
    ranked = (at for at in scene.result.portraits.shares if at in columns)
    leading = np.equal(columns, next(ranked, columns[0]))
    best = np.sort(np.lexsort((alone, is_coarse[places], ~leading))[:_MOST_PAIRED])
    pairs = [tuple(best[[a, b]]) for a, b in zip(*np.triu_indices(len(best), 1), strict=True)]
    pairs += [] if boxes else [(len(known), len(known) + 1)]
    held = [keys.index(earlier[name]) for name in "xy" if earlier.get(name) in keys]
    pairs += [tuple(held)] if len(held) == 2 else []
    tried = np.array(pairs)
    costs = _overlaps(ends, groups, tried) + is_coarse[tried].sum(axis=1)
    # Penalise axes on which a long tail squeezes over 30% of the objects into one cell.
    spots = (ends.mean(axis=2) // _SPOT).astype(int)[:, tried] @ [1, 100]
    costs += [max(0, np.bincount(each).max() / len(each) - 0.3) for each in spots.T]
    # Prefer attributes to principal axes, as long as one is that which the title names first.
    is_plain, has_leading = tried[:, 0] < len(known), np.isin(tried, places[leading]).any(axis=1)
    costs = np.select([has_leading, is_plain], [costs, np.inf], 1.5 * costs + 1.4 * _NEGLIGIBLE)
    holds = len(held) == 2 and costs[-1] <= _CLEARLY_WORSE * costs.min() + _NEGLIGIBLE
    x, y = tried[-1 if holds else costs.argmin()]
    return _beside(given, keys[x], keys[y])


def _beside(given: Values, x: str, y: str) -> Values:
    """Turned round, if the user's choice for one axis would otherwise be on both."""
    is_taken = given.get("x") == y or given.get("y") == x
    return {"x": y, "y": x} if is_taken else {"x": x, "y": y}


def _overlaps(ends: Floats, groups: Ints, pairs: Ints) -> Floats:
    """For each pair of axes, how much a cluster overlaps the others, on average.

    Each cluster counts as a normal cloud, which includes the area of its rectangles. Two overlap by
    exp(−d²/8), where d is their Mahalanobis distance: Bhattacharyya's bound on mistaking them.
    """
    if groups.max() < 1:
        return np.zeros(len(pairs))
    middles, widths = ends.mean(axis=2), np.ptp(ends, axis=2)
    means, shapes = [], []
    for group in range(groups.max() + 1):
        own = middles[groups == group][:, pairs]
        means.append(own.mean(axis=0))
        extent = (widths[groups == group] ** 2).mean(axis=0)[pairs] / 12 + _BLUR**2
        scatter = np.einsum("npi,npj->pij", own - means[-1], own - means[-1]) / len(own)
        shapes.append(scatter + extent[:, None] * np.eye(2))
    one, other = np.triu_indices(len(means), 1)
    gaps = np.array(means)[one] - np.array(means)[other]
    pooled = (np.array(shapes)[one] + np.array(shapes)[other]) / 2
    squares = (gaps * np.linalg.solve(pooled, gaps[..., None])[..., 0]).sum(axis=-1)
    return np.asarray(2 * np.exp(-squares / 8).sum(axis=0) / len(means))


def _layout(scene: Scene[Clustering], axes: AxisOptions, earlier: str | None) -> str:
    """Panels if a centre is buried under another; faint members if they pile up; or else all."""
    values, centers = _sample(scene)[0], centers_of(scene).values
    covers, shared = np.ones((len(values), len(values)), bool), 1 - np.eye(len(centers))
    for direction in directions(scene, axes):
        (low, high), middles = direction.bounds(values), direction.middles(values)[:, None]
        covers &= (low <= middles) & (middles <= high)
        low, high = direction.bounds(centers)
        common = np.minimum.outer(high, high) - np.maximum.outer(low, low)
        shared *= np.divide(common, high - low, out=1.0 * (common >= 0), where=high > low).clip(0)
    buried = shared.max(initial=0) > (0.35 if earlier == "panels" else 0.5)
    if buried and len(centers) <= _MOST_PANELS:
        return "panels"
    return "faint" if covers.sum(axis=1).mean() > (3 if earlier == "faint" else 4) else "all"
