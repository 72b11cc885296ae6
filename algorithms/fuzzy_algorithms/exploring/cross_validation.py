"""How often a classifier is right on rows that it has not seen."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from fuzzy_algorithms.arrays import Ints, Texts, texts
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.method import AnyMethod, Runner
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Listings
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.exploring.experiment import Experiment
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_algorithms.methods.rough.reduction import Reduction
from fuzzy_algorithms.wording import one_line, some_of

MAX_CLASSES = 200


@dataclass(frozen=True, kw_only=True, repr=False)
class CrossValidation(Experiment):
    """counts: true classes × (predicted classes, then no answer). fold: each row's, or −1."""

    folds: int = 10
    counts: Ints = field(default_factory=lambda: np.zeros((0, 0), np.int64), compare=False)
    fold: Ints = field(default_factory=lambda: np.zeros(0, np.int64), compare=False)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.table.classes[0]

    @property
    def accuracy(self) -> float:
        """A row that got no answer counts as a miss."""
        return float(np.trace(self.counts) / self.counts.sum())

    @property
    def baseline(self) -> float:
        """The accuracy of always giving the commonest class."""
        return float(self.counts.sum(axis=1).max() / self.counts.sum())

    @property
    def recalls(self) -> dict[str, float]:
        """The share of each class's rows that were given their class; NaN if it has none in use."""
        sizes = self.counts.sum(axis=1)
        shares = self.counts.diagonal() / np.where(sizes > 0, sizes, np.nan)
        return dict(zip(self.classes, shares.tolist(), strict=True))

    @property
    def headline(self) -> str:
        commonest = one_line(self.classes[self.counts.sum(axis=1).argmax()], 20)
        against = "against" if self.accuracy > self.baseline else "no better than"
        return (
            f"{self.accuracy:.1%} right, {against} {self.baseline:.1%} for always saying "
            f"{commonest}"
        )

    @property
    def basis(self) -> str:
        right = f"{np.trace(self.counts):,} of {self.counts.sum():,}"
        return f"{right} in {self.fold.max() + 1}-fold cross-validation"

    def summary(self) -> str:
        worst_first = sorted((share, name) for name, share in self.recalls.items() if share >= 0)
        recalls = some_of([f"{one_line(name, 30)} {share:.0%}" for share, name in worst_first])
        return f"{self.headline} ({self.basis}). Recall: {recalls}."

    def recall_listing(self) -> Listing:
        found, shares = self.counts.diagonal(), np.array([*self.recalls.values()])
        columns = (texts(self.classes), self.counts.sum(axis=1), found, shares)
        return Listing("Recall", ("True class", "Rows", "Found", "Recall"), columns)

    def listing(self) -> Listing:
        answers = (*self.classes, "(no answer)") if self.counts[:, -1].any() else self.classes
        counts = self.counts[:, : len(answers)]
        return Listing.of_matrix("Cross-validation", "True class", self.classes, answers, counts)

    def listings(self) -> Listings:
        return {"Cross-validation": self.listing, "Recall": self.recall_listing}

    def plain(self) -> dict[str, Any]:
        names = ("classes", "counts", "fold", "accuracy", "baseline", "recalls")
        return {name: getattr(self, name) for name in names}

    def _grow(self, earlier: Self | None, monitor: Monitor) -> Iterator[Self]:
        (names, classes), found = self.table.classes, earlier
        if found is None or found != self:
            counts = np.zeros((len(names), len(names) + 1), np.int64)
            found = replace(self, counts=counts, fold=self._dealt_out())
        yield found
        code_of, folds = {name: at for at, name in enumerate(names)}, int(found.fold.max()) + 1
        table = self.table.with_labels(texts((*names, ""))[classes])
        for each in range(found.done, folds):
            judged, counts = found.fold == each, found.counts.copy()
            known = table.take_rows((found.fold >= 0) & ~judged)
            new = table.take_rows(judged).with_labels(None)
            answers = _classified(
                self.method, known, new, self.parameters, monitor.step(each, folds)
            )
            np.add.at(counts, (classes[judged], [code_of.get(answer, -1) for answer in answers]), 1)
            yield (found := replace(found, counts=counts, done=each + 1))

    def _dealt_out(self) -> Ints:
        """Class by class, so that every fold has its share of each."""
        if not issubclass(self.method.result, Recognition | Reduction):
            raise InputError(f"{self.method.name} does not classify; recognize and rough do.")
        names, classes = self.table.classes
        rows = np.random.default_rng(0).permutation(self.table.rows_in_use)
        rows = rows[classes[rows] >= 0]
        if not (1 < len(names) <= min(MAX_CLASSES, len(rows) // 2) and self.folds >= 2):
            raise InputError(
                f"Cross-validation needs 2 or more folds, and a label column of 2 to {MAX_CLASSES} "
                "classes that repeat."
            )
        fold = np.full(len(self.table), -1)
        fold[rows[np.argsort(classes[rows], kind="stable")]] = np.arange(len(rows)) % self.folds
        return fold


def cross_validate(
    method: AnyMethod, table: Any, folds: int = 10, **values: Any
) -> CrossValidation:
    """Of `recognize` or `rough`. Everything is learnt anew, without the fold that is judged."""
    table, parameters, _ = method.inputs(table, values)
    return CrossValidation(method=method, table=table, parameters=parameters, folds=folds).run()


def _classified(
    method: AnyMethod, known: Table, new: Table, parameters: Any, monitor: Monitor
) -> Texts:
    if issubclass(method.result, Recognition):
        placed: Any = Runner().run(method, known, replace(parameters, samples=new), monitor)
        rows = placed.samples
    else:
        fitted: Any = Runner().run(method, known, parameters, monitor, place=False)
        placed = fitted.predict(new, monitor.part(1, 1))
        rows = placed.prepared
    if placed.predicted_classes is None:
        # With a single class left to learn from, there are no rules.
        return texts([known.classes[0][0]] * len(new))
    return np.asarray(rows.spread(placed.predicted_classes, ""))
