"""The rules that classify new rows: exact short ones, or for a noisy table a pruned tree's."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints, Texts, texts
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.notation import answers_between
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.methods.rough.ordering import attribute_order
from fuzzy_algorithms.methods.rough.short_rules import ANY, MAX_PATTERNS, ShortRules, shorten
from fuzzy_algorithms.methods.rough.stages import Stages
from fuzzy_algorithms.wording import number_text

# Exact rules are unlikely to fit noise if they are this few, or if each covers this many rows.
_FEW, _ROWS_PER_RULE = 8, 20
MOST_RULES, _RULES_PER_CLASS = 30, 4
_MOST_THRESHOLDS = 255


class Condition(NamedTuple):
    """The attribute is at most `value`, or has the word of that number; or the opposite."""

    column: int
    value: float
    shown: str
    holds: bool = True

    def met(self, table: Table, rows: Ints) -> Bools:
        cells = table.values[rows, self.column, 0]
        passes = cells == self.value if self.column in table.categories else cells <= self.value
        return np.asarray(passes == self.holds)


class Split(NamedTuple):
    """gain: what it tells of the classes. rivals: how many splits it was chosen from."""

    gain: float
    condition: Condition
    rivals: int


@dataclass(eq=False)
class Branch:
    conditions: tuple[Condition, ...]
    rows: Ints
    counts: Ints
    split: Split | None
    children: tuple["Branch", ...] = ()

    def leaves(self) -> Iterator["Branch"]:
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaves()


def tree_rules(table: Table, order: Sequence[int], monitor: Monitor) -> list[Branch]:
    """The leaves of a decision tree. Of attributes that tie, the earlier in `order` is used."""
    names, classes = table.classes
    levels = {column: _levels(table, column) for column in order}

    def node(conditions: tuple[Condition, ...], rows: Ints) -> Branch:
        counts = np.bincount(classes[rows], minlength=len(names))
        return Branch(conditions, rows, counts, _best_split(table, levels, rows, counts))

    root = node((), np.flatnonzero(classes >= 0))
    most = max(MOST_RULES, _RULES_PER_CLASS * len(names))
    for count in range(1, most):
        monitor.report(count / most, "Finding rules")
        offers = [(leaf.split, leaf) for leaf in root.leaves() if leaf.split]
        if not offers:
            break
        split, leaf = max(offers, key=lambda offer: offer[0].gain)
        leaf.children = tuple(
            node((*leaf.conditions, side), leaf.rows[side.met(table, leaf.rows)])
            for side in (split.condition, split.condition._replace(holds=False))
        )
    _prune(root)
    return sorted(root.leaves(), key=lambda leaf: -leaf.counts.max())


def _levels(table: Table, column: int) -> Ints:
    """Each row's word, or its place among the thresholds that are tried."""
    if column in table.categories:
        return table.category_codes(column)
    cells = table.values[:, column, 0]
    if len(thresholds := np.unique(cells)) > _MOST_THRESHOLDS:
        thresholds = np.quantile(cells, np.linspace(0, 1, _MOST_THRESHOLDS), method="lower")
    return np.searchsorted(thresholds, cells)


def _best_split(table: Table, levels: dict[int, Ints], rows: Ints, counts: Ints) -> Split | None:
    classes, width = table.classes[1][rows], len(counts)
    best, rivals = (1e-9, -1, 0), 0
    for column, codes in levels.items():
        own = codes[rows]
        tally = np.bincount(own * width + classes, minlength=(own.max() + 1) * width)
        tally = tally.reshape(-1, width)
        present = np.flatnonzero(tally.any(axis=1))
        if len(present) < 2:
            continue
        inside = tally[present] if column in table.categories else tally[present[:-1]].cumsum(0)
        gains = np.round(_cost(counts) - _cost(inside) - _cost(counts - inside), 7)
        rivals += len(gains)
        if gains.max() > best[0]:
            best = gains.max(), column, present[gains.argmax()]
    gain, column, level = best
    if column < 0:
        return None
    if column in table.categories:
        return Split(gain, Condition(column, level, table.categories[column][level]), rivals)
    cells, is_below = table.values[rows, column, 0], levels[column][rows] <= level
    low, high = cells[is_below].max(), cells[~is_below].min()
    cut = middle if (middle := (low + high) / 2) < high else low
    rounded = (number_text(cut, digits) for digits in (*range(4, 16), None))
    shown = next(text for text in rounded if low <= float(text) < high)
    return Split(gain, Condition(column, cut, shown), rivals)


def _cost(counts: Ints) -> Floats:
    """The information needed to tell each row's class, in nats."""
    shares = counts / counts.sum(axis=-1, keepdims=True)
    return np.asarray(-(counts * np.log(np.where(counts > 0, shares, 1))).sum(axis=-1))


def _prune(node: Branch) -> tuple[float, float]:
    """Undo each split that saves less than naming it costs, or may save no errors.

    Returns the cost, and the errors to fear: those made, and two standard errors more.
    """
    size, right = node.counts.sum(), node.counts.max()
    errors = size - right + 2 * math.sqrt((size - right + 0.5) * (right + 0.5) / (size + 1))
    cost = float(_cost(node.counts))
    if node.split and node.children:
        divided_cost, divided_errors = np.sum([_prune(child) for child in node.children], axis=0)
        divided_cost += math.log(node.split.rivals + 1)
        answers = {leaf.counts.argmax() for leaf in node.leaves()}
        if divided_cost < cost and divided_errors < errors and len(answers) > 1:
            return divided_cost, divided_errors
        node.children = ()
    return cost, errors


@dataclass(frozen=True, eq=False)
class RuleSet:
    """counts: rules × classes. apply: each row's class, its rule, and whether it meets the rule."""

    table: Table
    conditions: Texts
    counts: Floats
    apply: Callable[[Table, Monitor], Ints]

    def classify(self, new: Table, monitor: Monitor) -> tuple[Texts, Texts]:
        """Each row's class, and the rule that gave it."""
        classes, rules, met = self.apply(new, monitor)
        numbered = [f"{number}. {text}" for number, text in enumerate(self.conditions, 1)]
        words = np.stack([texts(f"Nearest to {text}" for text in numbered), texts(numbered)])
        return texts(self.table.classes[0])[classes], words[met, rules]

    def listing(self) -> Listing:
        support, names = self.counts.max(axis=1), texts(self.table.classes[0])
        columns = {
            "Rule": np.arange(1, len(support) + 1),
            f"Then {self.table.label_header}": names[self.counts.argmax(axis=1)],
            "Support": support.astype(int),
            "Confidence": support / self.counts.sum(axis=1),
            "If": self.conditions,
        }
        return Listing("Short rules", tuple(columns), tuple(columns.values()))


def learn_rules(stages: Stages, exact: bool, monitor: Monitor) -> RuleSet:
    """Over all attributes. Unless `exact`, a tree's rules stand in for many exact ones."""
    table, classes = stages.table, stages.table.classes[1]
    if exact:
        if found := shorten(stages.codes, classes, monitor, MAX_PATTERNS):
            return _in_words(stages, found)
        raise InputError(
            f"Exact rules take up to {MAX_PATTERNS:,} different rows. Raise the tolerance, for "
            "fewer cuts.",
            [Remedy("rules", "few", "Find a few rules")],
        )
    order = attribute_order(table)
    leaves = tree_rules(table, order, monitor)
    most = max(_FEW, len(leaves), min(MOST_RULES, len(table) // _ROWS_PER_RULE))
    if table.orders and all(np.count_nonzero(leaf.counts) == 1 for leaf in leaves):
        most = len(leaves)  # the tree is exact too, and joins neighbouring answers
    if found := shorten(stages.codes[:, order], classes, monitor.part(1, 1), most):
        return _in_words(stages, ShortRules(found.conditions[:, np.argsort(order)], found.counts))
    paths = [leaf.conditions for leaf in leaves]
    counts = np.array([leaf.counts for leaf in leaves], float)

    def apply(new: Table, monitor: Monitor) -> Ints:
        rules = np.zeros(len(new), np.int64)
        for rule, path in enumerate(paths):
            monitor.report(rule / len(paths), "Placing new rows")
            rows = np.arange(len(new))
            for condition in path:
                rows = rows[condition.met(new, rows)]
            rules[rows] = rule
        return np.stack([counts.argmax(axis=1)[rules], rules, np.ones_like(rules)])

    return RuleSet(table, texts(_path_text(table, path) for path in paths), counts, apply)


def _in_words(stages: Stages, rules: ShortRules) -> RuleSet:
    conditions = texts(
        _rule_text(
            stages.table,
            {int(at): stages.levels[at][rule[at]] for at in np.flatnonzero(rule != ANY)},
        )
        for rule in rules.conditions
    )
    return RuleSet(
        stages.table,
        conditions,
        rules.counts,
        lambda new, monitor: rules.classify(stages.codes_of(new, monitor), monitor),
    )


def _rule_text(table: Table, levels: dict[int, str]) -> str:
    parts = (f"{table.attributes[column]}: {level}" for column, level in levels.items())
    return " and ".join(parts) or "(always)"


def _path_text(table: Table, path: Sequence[Condition]) -> str:
    """Each attribute is named once. A later condition on it is always the narrower."""
    sides: defaultdict[int, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for condition in path:
        sides[condition.column][condition.holds].append(condition.shown)
    levels = {}
    for column, (failed, held) in sides.items():
        if column in table.categories:
            others = [word for word in table.categories[column] if word not in failed]
            only = held or (others if len(others) == 1 else [])
            levels[column] = only[0] if only else f"not {' or '.join(failed)}"
        elif column in table.orders:
            low, high = float(failed[-1] if failed else 0), float(held[-1] if held else "inf")
            levels[column] = answers_between(table.orders[column], low, high)
        elif failed and held:
            levels[column] = f"({failed[-1]}, {held[-1]}]"
        else:
            levels[column] = f"≤ {held[-1]}" if held else f"> {failed[-1]}"
    return _rule_text(table, levels)
