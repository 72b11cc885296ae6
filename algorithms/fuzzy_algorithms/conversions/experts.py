"""The ratings of several experts, combined into one value for each cell."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints, Texts, stable_order, texts
from fuzzy_algorithms.conversions.base import (
    Conversion,
    Converted,
    as_values,
    common_label,
    low_and_span,
    note,
    ranges_of,
)
from fuzzy_algorithms.conversions.panels import (
    CELLS,
    guess_experts,
    key_columns,
    panel_of,
    terms_of,
)
from fuzzy_algorithms.conversions.scales import SCALES, fitting_scale, plain_word, read_scale
from fuzzy_algorithms.conversions.words import rated_by, scale_note, scale_parameter, words_of
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.parameters import Settings, choice, numbers, text
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.validation import faults
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import and_more, count_of, number_text, one_line, some_of

_MOST_LISTED, _MOST_EXPERTS_LISTED = 1000, 12
_USE_MEAN = Remedy("operator", "mean", "Use the arithmetic mean")


@dataclass(frozen=True, kw_only=True)
class ExpertSettings(Settings):
    by: str = text(
        "",
        "Experts are in",
        f"The column that names the experts, or “{CELLS}” if each cell holds a term for each "
        "expert. If none is given, it is found from the table.",
    )
    operator: str = choice(
        "ifwa",
        "Combine by",
        "The weighted average leans to the highest rating, and the geometric mean to the lowest. "
        "The arithmetic mean leans to neither, and no single rating can decide it.",
        {
            "ifwa": "Weighted average (IFWA)",
            "ifwg": "Geometric mean (IFWG)",
            "mean": "Arithmetic mean",
        },
    )
    weights: Sequence[float] | Mapping[str, float] | str = numbers(
        "Expert weights",
        "One number per expert in the order of their first rows, or names with theirs, as in "
        "“DM1=2”. Raising one gives that expert more say, and 0 none. Blank weighs all alike.",
        (0, 1e15),
        refers_to="experts",
    )
    importance: str = text(
        "",
        "Or their importance",
        "In place of weights, a rating of each expert, such as “VI, M, I” or “(0.9, 0.1), "
        "(0.5, 0.45)”. An expert rated (μ, ν) weighs in proportion to μ / (μ + ν).",
    )
    scale: str = scale_parameter()


@dataclass(frozen=True, eq=False)
class _Ratings:
    """One row for each object and expert, sorted by object.

    original: `table` before its words became values. owner, expert: each row's object and expert.
    """

    table: Table
    original: Table
    owner: Ints
    expert: Ints
    experts: Texts
    weights: Floats

    @cached_property
    def starts(self) -> Ints:
        return np.flatnonzero(np.diff(self.owner, prepend=-1))

    @cached_property
    def given(self) -> Bools:
        return np.asarray(~np.isnan(self.table.values).any(axis=2))

    @cached_property
    def shares(self) -> Floats:
        """Rows × attributes × 1. They sum to 1 over those who rated a cell."""
        weights = self.weights[self.expert, None] * self.given
        return (weights / self.total(weights)[self.owner])[..., None]

    def total(self, per_row: np.ndarray) -> Floats:
        return np.add.reduceat(per_row, self.starts, dtype=float)

    def mean(self, values: Floats) -> Floats:
        return self.total(self.shares * np.nan_to_num(values))

    def product(self, values: Floats) -> Floats:
        return np.multiply.reduceat(np.nan_to_num(values) ** self.shares, self.starts)

    def places(self, lead: str, cells: Bools) -> tuple[str, ...]:
        """A note that names the first few cells, as in "A1 on Price (DM2)"."""
        found, shown = np.argwhere(cells), []
        for row, at in found[:4].tolist():
            who = self.experts[self.expert[row]]
            names = self.table.objects[row], self.table.attributes[at], who
            shown.append("{} on {} ({})".format(*(one_line(each, 12) for each in names)))
        return (f"{lead}: {', '.join(shown)}{and_more(len(found) - 4)}.",) if shown else ()


def _numbered(names: Texts) -> tuple[Ints, Texts]:
    """Each name's number by first appearance, whatever its case, and the names in that order."""
    index: dict[str, int] = {}
    # In a short code, such as a and A, case has a meaning.
    keys = (plain_word(name) if len(name) > 2 else name for name in names)
    codes = np.fromiter((index.setdefault(key, len(index)) for key in keys), np.int64)
    return codes, names[np.unique(codes, return_index=True)[1]]


def _weights(settings: ExpertSettings, experts: Texts) -> Floats:
    given = settings.weights
    if settings.importance:
        if given:
            raise InputError("Give the experts' weights or their importance, not both.")
        terms = terms_of(settings.importance)
        rating = [name for name in SCALES if read_scale(name).kind == Kind.IFS]
        scale = read_scale(fitting_scale(terms, rating[1:]))
        rated = np.array([scale.value(term) or (np.nan, np.nan) for term in terms]).reshape(-1, 2)
        if len(bad := np.flatnonzero((faults(Kind.IFS, rated) > 0) | ~rated.any(axis=1))):
            raise InputError(
                f"“{one_line(terms[bad[0]])}” is no importance, as VI or (0.9, 0.1) is."
            )
        given = rated[:, 0] / rated.sum(axis=1)
    elif isinstance(given, Mapping):
        named = {plain_word(name): weight for name, weight in given.items()}
        if unknown := sorted(named.keys() - set(map(plain_word, experts))):
            raise InputError(f"There is no expert “{unknown[0]}”; there are: {some_of(experts)}.")
        given = [named.get(plain_word(name), 1.0) for name in experts]
    weights = np.array(given if len(given) else np.ones(len(experts)), float)
    if len(weights) != len(experts) or not weights.any():
        raise InputError(
            f"Give {count_of(len(experts), 'weight')}, not all 0, for: {some_of(experts)}."
        )
    return weights / math.fsum(weights)


def experts_in(table: Table, by: str) -> dict[str, Ints]:
    """The ids of each expert's rows, in the order that a list of weights follows."""
    long, who, _ = panel_of(table, by)
    expert, experts = _numbered(who)
    rows = np.split(long.row_ids[stable_order(expert)], np.bincount(expert).cumsum()[:-1])
    return dict(zip(experts, rows, strict=True))


def _combine(source: Table, settings: ExpertSettings) -> Converted:
    long, who, by = panel_of(source, settings.by)
    expert, experts = _numbered(who)
    weights = _weights(settings, experts)
    used = np.intersect1d(long.rows_in_use, np.flatnonzero(weights[expert] > 0))
    if not (len(used) and long.attributes):
        raise InputError("No rating is left to combine.")
    notes = note("Not counted, as left out", [*long.objects[sorted(long.left_out_rows)]])
    # Objects keep the order of their first rows, even if those are left out.
    owner = _numbered(long.objects)[0][used]
    order = np.argsort(owner, kind="stable")
    used, owner = used[order], owner[order]
    long, scale = long.take_rows(used), settings.scale
    table = long
    if long.kind.holds_categories and (long.categories or scale or _is_on_a_scale(long)):
        made = rated_by(long, scale or fitting_scale(words_of(long)))
        notes += made.notes if scale else scale_note(made.chosen["scale"]) + made.notes
        table, scale = made.table, made.chosen["scale"]
        long = long.take_attributes(np.isin(long.attribute_ids, table.attribute_ids))
    owner = np.unique(owner, return_inverse=True)[1]
    ratings = _Ratings(table, long, owner, expert[used], experts, weights)
    _refuse_repeats(ratings)
    with np.errstate(invalid="ignore"):
        combined, remarks = _combined(ratings, settings.operator)
        findings = _disagreement(ratings, combined)
    pairs = zip(experts, weights, strict=True)
    shares = [f"{one_line(name, 20)} {number_text(weight, 3)}" for name, weight in pairs]
    notes = (f"The weights of {count_of(len(experts), 'expert')}: {some_of(shares)}.", *notes)
    return Converted(combined, notes + remarks, {"by": by, "scale": scale}, findings)


def _is_on_a_scale(table: Table) -> bool:
    """Whether a ready-made scale knows most ordered answers. If not, their ranks are combined."""
    words = set(words_of(table) if table.orders else ())
    known = filter(read_scale(fitting_scale(words)).value, words)
    return 2 * len(list(known)) > len(words)


def _refuse_repeats(ratings: _Ratings) -> None:
    pairs = ratings.owner * len(ratings.experts) + ratings.expert
    _, rows, counts = np.unique(pairs, return_index=True, return_counts=True)
    if counts.max() > 1:
        row = rows[counts.argmax()]
        who, what = ratings.experts[ratings.expert[row]], ratings.table.objects[row]
        raise InputError(
            f"{one_line(who)} rates {one_line(what)} in {counts.max()} rows. Leave the spare ones "
            "out, or give each object a name of its own."
        )


def _combined(ratings: _Ratings, operator: str) -> tuple[Table, tuple[str, ...]]:
    table, kind, notes = ratings.table, ratings.table.kind, tuple[str, ...]()
    bad = (faults(kind, table.values) > 0) & ~np.isnan(table.values).all(axis=2)
    for cell in table.typos:
        bad[cell] = True
    has_bad = ratings.total(bad) > 0
    cells = np.where(bad[..., None], 0, table.values)
    memberships = kind.plane.across if kind.plane and kind.in_degrees else ()
    if operator == "mean" or (operator == "ifwa" and not memberships):
        values = ratings.mean(cells)
    else:
        if (cells < 0).any() and not memberships:
            raise InputError("Negative numbers have no geometric mean.", [_USE_MEAN])
        # The flipped parts are aggregated as 1 − Π(1 − x)ʷ, and the others as Πxʷ.
        flipped = np.isin(range(table.parts), memberships) == (operator == "ifwa")
        flipped &= bool(memberships)
        sizes = np.abs(cells)
        factors = np.where(flipped, (1 - sizes**kind.power).clip(0), sizes)
        product = ratings.product(factors)
        values = np.where(flipped, (1 - product) ** (1 / kind.power), product)
        values = np.copysign(values, ratings.mean(cells))
        zero = (factors == 0) & ratings.given[..., None]
        overruled = ratings.total(~zero & ratings.given[..., None]) > 0
        notes += ratings.places(
            "One extreme rating decides part of the cell, whatever the others say; the arithmetic "
            "mean would count them all",
            (zero & overruled[ratings.owner]).any(axis=2) & ~has_bad[ratings.owner],
        )
    # Experts who agree must give back their own value, to the last digit.
    lowest, highest = (each.reduceat(cells, ratings.starts) for each in (np.fmin, np.fmax))
    values = values.clip(lowest, highest)
    values[np.isnan(lowest) | has_bad[..., None]] = np.nan
    if kind.constraint is not None and kind.breaks_constraint(values).any():
        raise InputError(f"This mean of the ratings is no valid {kind.caption} value.", [_USE_MEAN])
    typos = {
        (int(ratings.owner[row]), column): f"{ratings.experts[ratings.expert[row]]}: "
        + cell_text(ratings.original, row, column)
        for row, column in np.argwhere(bad).tolist()
    }
    notes += ratings.places("A bad rating marks its cell as bad", bad)
    notes += ratings.places("Blank, so the other experts decide", ~ratings.given & ~bad)
    names = table.objects[ratings.starts]
    absent = np.bincount(ratings.owner) < np.count_nonzero(ratings.weights)
    notes += note("Not rated by every expert", [*names[absent]])
    combined = Table(
        kind=kind,
        values=values,
        columns=(
            replace(table.columns[0], cells=names),
            *as_values(table),
            *common_label(table, ratings.starts),
        ),
        label_is_given=table.label_is_given,
        typos=typos,
        left_out_attributes=table.left_out_attributes,
        file=table.file,
    )
    return combined, notes


def _disagreement(ratings: _Ratings, combined: Table) -> Listing:
    """The cells by the weighted standard deviation of their ratings, over all parts."""
    cells = ratings.table.values
    squares = ratings.mean((cells - ratings.mean(cells)[ratings.owner]) ** 2)
    if not combined.kind.in_degrees:
        squares = squares / low_and_span(ranges_of(ratings.table))[1] ** 2
    spread = np.sqrt(squares.mean(axis=2)).round(10)
    spread[np.isnan(spread) | np.isnan(combined.values[..., 0])] = 0
    order = np.argsort(-spread, axis=None, kind="stable")[: np.count_nonzero(spread)]
    objects, columns = np.unravel_index(order[:_MOST_LISTED], spread.shape)
    experts = ratings.experts[:_MOST_EXPERTS_LISTED]
    given = np.full((len(experts), len(objects)), "", object)
    stops = np.append(ratings.starts[1:], len(cells))
    for line, (at, column) in enumerate(zip(objects, columns.tolist(), strict=True)):
        rows = np.arange(ratings.starts[at], stops[at])
        for row in rows[ratings.expert[rows] < len(experts)].tolist():
            given[ratings.expert[row], line] = cell_text(ratings.original, row, column, 4)
    return Listing(
        "Where the experts disagree most",
        (combined.object_header, "Attribute", "Disagreement", *experts),
        (
            combined.objects[objects],
            texts(combined.attributes)[columns],
            spread[objects, columns],
            *given,
        ),
    )


def _words(table: Table) -> list[str]:
    with suppress(InputError):
        return words_of(panel_of(table.take_rows(np.arange(min(len(table), 1000))), "").table)
    return words_of(table)


def _options(table: Table) -> dict[str, tuple[str, ...]]:
    columns = key_columns(table, sample=True)
    repeating = [name for name, cells in columns.items() if len(set(cells)) < len(cells)]
    offered = {"by": tuple(dict.fromkeys([guess_experts(table) or CELLS, *repeating]))}
    return offered | ({"scale": tuple(SCALES)} if table.words else {})


combine_experts = Conversion(
    name="combine_experts",
    title="Combine experts",
    summary="Joins the ratings of several experts into one value for each object and attribute.",
    kinds=tuple(Kind),
    settings=ExpertSettings,
    work=_combine,
    regroups="rows",
    options=_options,
    words=_words,
    suits=lambda table: bool(guess_experts(table)),
)
