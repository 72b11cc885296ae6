"""The result of recognition."""

import math
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Bools, Floats, Ints, Texts, texts
from fuzzy_algorithms.core.listings import Listing, Topic
from fuzzy_algorithms.core.parameters import SpecOverrides
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Listings, Result
from fuzzy_algorithms.data.kinds.kind import ROUNDING
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.measures.entropies import entropy_of
from fuzzy_algorithms.measures.measure_texts import Given
from fuzzy_algorithms.measures.measure_types import Measure
from fuzzy_algorithms.methods.recognition.class_prototypes import ROWS, has_examples
from fuzzy_algorithms.methods.recognition.recognition_parameters import RecognitionParameters
from fuzzy_algorithms.methods.recognition.weightings import (
    EQUAL,
    OWN,
    PAPER,
    WEIGHTINGS,
    mean_entropies,
    safe_eta,
)
from fuzzy_algorithms.wording import and_more, count_of, one_line, some_of

_DISTANCES_AT_ONCE = 1_000_000


def nearest_mask(distances: Floats) -> Bools:
    """Along the last axis, the distances that equal the smallest but for rounding."""
    best = distances.min(axis=-1, keepdims=True)
    return distances <= best + ROUNDING * np.abs(best) + 1e-15


def nearest(distances: Floats, monitor: Monitor = SILENT) -> tuple[Ints, Bools, Floats]:
    """For each row: the first of the nearest columns, whether it is tied, and its margin."""
    count, columns = distances.shape
    winners, ties, margins = np.zeros(count, np.int64), np.zeros(count, bool), np.zeros(count)
    if columns == 1:
        return winners, ties, margins
    step = max(1, _DISTANCES_AT_ONCE // columns)
    for start in range(0, count, step):
        monitor.report(start / count)
        rows = slice(start, start + step)
        best = nearest_mask(distances[rows])
        winners[rows], ties[rows] = best.argmax(axis=1), best.sum(axis=1) > 1
        lead = np.where(best, np.inf, distances[rows]).min(axis=1) - distances[rows].min(axis=1)
        margins[rows] = np.where(ties[rows], 0, lead)
    return winners, ties, margins


def confidence(distances: Floats) -> Floats:
    """Along the last axis, the degree of confidence: the winner's leads over all the others."""
    return distances.sum(axis=-1) - distances.shape[-1] * distances.min(axis=-1)


def _slider_up_to(top: float) -> dict[str, Any]:
    """At least four significant digits, and an end that rounding cannot push past `top`."""
    decimals = max(4, 3 - math.floor(math.log10(top)))
    return {"slider": (0, math.floor(top * 10**decimals) / 10**decimals), "decimals": decimals}


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Recognition(Result):
    """`table` holds the prototypes, and `samples.table` the samples with the same attributes.

    examples: the rows that the prototypes were made of, which set the attributes' scales.
    divergences, raw_weights, weights: per attribute; `weights` is 0 where one was dropped.
    distances: samples × prototypes; 1 − S for a similarity.
    winners: each sample's nearest prototype, as a row of `table`; the first where `ties` is set.
    margins: how much farther the runner-up is; 0 in a tie, or with a single prototype.
    """

    parameters: RecognitionParameters
    measure: Measure
    samples: Prepared
    examples: Table
    divergences: Floats
    raw_weights: Floats
    weights: Floats
    distances: Floats
    winners: Ints
    ties: Bools
    margins: Floats

    @property
    def eta(self) -> float:
        return cast(float, self.parameters.eta)

    @property
    def delta(self) -> float:
        return cast(float, self.parameters.delta)

    @property
    def given_measure(self) -> Given:
        return cast(Given, self.parameters.measure)

    @property
    def eta_reach(self) -> float:
        """Twice the default η, doubled until it holds the η in use: it stays still in a drag."""
        top = 2 * safe_eta(self.divergences)
        while top < self.eta:
            top *= 2
        return top

    @property
    def uses_divergence_weights(self) -> bool:
        return self.parameters.weighting == PAPER

    @property
    def weighting_title(self) -> str:
        return self.parameters.specs()["weighting"].words(self.parameters.weighting_in_force)

    @cached_property
    def similarities(self) -> Floats | None:
        """Samples × prototypes; None if the measure is a distance."""
        return 1 - self.distances if self.measure.similarity else None

    @cached_property
    def confidences(self) -> Floats:
        return confidence(self.distances)

    @property
    def values_title(self) -> str:
        return "Similarities" if self.measure.similarity else "Distances"

    @property
    def kept(self) -> Bools:
        return self.weights > 0

    @cached_property
    def predictions(self) -> Texts:
        return self.table.objects[self.winners]

    @cached_property
    def predicted_classes(self) -> Texts | None:
        """The winner's label, or its name if it has none; None without a label column.

        Prototypes that tie vote.
        """
        names, classes = self.table.classes
        if not names:
            return None
        found = np.where(classes < 0, self.table.objects, texts(names)[classes])[self.winners]
        if has_examples(self.table) and self.ties.any():
            votes = nearest_mask(self.distances[self.ties]) @ np.eye(len(names) + 1)[classes]
            found[self.ties] = texts((*names, ""))[votes.argmax(axis=1)]
        return found

    @property
    def answers(self) -> Texts:
        """The classes where the prototypes are examples of them, or else the prototypes' names."""
        classes = self.predicted_classes
        return classes if classes is not None and has_examples(self.table) else self.predictions

    @cached_property
    def correct(self) -> Bools | None:
        """Whether each sample's label is its winner's name or label; None if none could be."""
        names, codes = self.samples.table.classes
        code_of = {name: code for code, name in enumerate(names)}
        answers = [self.table.objects] + ([] if self.table.labels is None else [self.table.labels])
        answer_codes = np.array([[code_of.get(text, -2) for text in each] for each in answers])
        if (answer_codes < 0).all():
            return None
        if has_examples(self.table) and set(names) & set(self.table.classes[0]):
            return np.asarray(self.predicted_classes == texts((*names, ""))[codes])
        return np.asarray((answer_codes[:, self.winners] == codes).any(axis=0))

    @property
    def notes(self) -> tuple[str, ...]:
        about_samples = tuple(f"In the samples: {note}" for note in self.samples.notes)
        return self.warnings + self.prepared.notes + about_samples + self.remarks

    def tied_with(self, sample: int) -> Ints:
        """All the prototypes that are nearest to this sample, its winner first."""
        return np.flatnonzero(nearest_mask(self.distances[sample]))

    def decisions(self) -> list[NDArray[Any]]:
        return [self.winners, self.kept]

    def summary(self) -> str:
        samples = self.samples.table
        if len(samples) == 1:
            names = some_of(self.table.objects[self.tied_with(0)], 3)
            verb = "is equally near to" if self.ties[0] else "is nearest to"
            return f"{one_line(samples.objects[0])} {verb} {names}"
        prototypes = count_of(len(self.table), "prototype")
        return f"{count_of(len(samples), 'sample')} matched to {prototypes}"

    def spec_overrides(self) -> SpecOverrides:
        """δ ends at the largest weight, since more would drop every attribute."""
        return {
            "prototypes": {"hidden": not self.table.classes[0]},
            "eta": _slider_up_to(min(self.eta_reach, self.parameters.specs()["eta"].bounds[1])),
            "delta": _slider_up_to(float(self.raw_weights.max())),
        }

    def listings(self) -> Listings:
        own: Listings = {
            "Answers": self._answer_listing,
            self.values_title: partial(self._matrix_listing, self.measure.similarity),
            Topic.WEIGHTS: self._weight_listing,
        }
        return own | super().listings()

    def working(self) -> Listings:
        steps: Listings = {}
        if self.uses_divergence_weights:
            steps["Divergences"] = self._divergence_listing
        if self.measure.similarity:
            steps["Distances"] = partial(self._matrix_listing, False)
        return steps

    def plain(self) -> dict[str, Any]:
        """Arrays cover the source tables: what was left out weighs 0, or has NaN or None."""
        samples, prototypes = self.samples, self.prepared
        weights = np.zeros(len(prototypes.source.attributes))
        np.add.at(weights, prototypes.columns, self.weights)
        are_rows, classes = self.parameters.prototypes == ROWS, self.predicted_classes
        by_row = self.spread(self.distances.T, np.nan).T if are_rows else self.distances
        distances = samples.spread(by_row, np.nan)
        return {
            **({} if classes is None else {"predicted_classes": samples.spread(classes, None)}),
            "samples": samples.source.objects,
            "weights": weights,
            "distances": distances,
            **({"similarities": 1 - distances} if self.measure.similarity else {}),
            "predictions": samples.spread(self.predictions, None),
            "ties": samples.spread(self.ties, False),
            "margins": samples.spread(self.margins, np.nan),
            "confidences": samples.spread(self.confidences, np.nan),
        } | super().plain()

    def _answer_listing(self) -> Listing:
        samples = self.samples.table
        best = self.measure.as_printed(self.distances[np.arange(len(samples)), self.winners])
        header = [samples.object_header, "Nearest prototype", self.measure.noun.capitalize()]
        header += ["Margin", "Confidence", "Tied with"]
        columns = [samples.objects, self.predictions, best]
        columns += [self.margins, self.confidences, self._rivals()]
        if (classes := self.predicted_classes) is not None:
            if self.parameters.prototypes != ROWS:
                del header[1], columns[1]  # a class mean is named by its class
            header.insert(1, "Predicted class")
            columns.insert(1, classes)
        if samples.labels is not None:
            place = len(header) if classes is None else 2
            header.insert(place, samples.label_header)
            columns.insert(place, samples.labels)
        return Listing("Answers", tuple(header), tuple(columns))

    def _rivals(self) -> Texts:
        """For each sample, the next prototype that ties with its winner, and how many more do."""
        tied = nearest_mask(self.distances[self.ties])
        tied[np.arange(len(tied)), self.winners[self.ties]] = False
        more = texts(map(and_more, range(len(self.table))))
        rivals = np.full(len(self.ties), "", object)
        rivals[self.ties] = self.table.objects[tied.argmax(axis=1)] + more[tied.sum(axis=1) - 1]
        return rivals

    def _matrix_listing(self, similarities: bool) -> Listing:
        samples = self.samples.table
        return Listing.of_matrix(
            "Similarities" if similarities else "Distances",
            samples.object_header,
            samples.objects,
            self.table.objects,
            1 - self.distances if similarities else self.distances,
        )

    def _weight_listing(self) -> Listing:
        if not self.uses_divergence_weights:
            own = {"Attribute": texts(self.table.attributes), "Weight": self.weights}
            if (weighting := self.parameters.weighting_in_force) not in (EQUAL, OWN):
                noun = "entropy"
                if weighting not in WEIGHTINGS:
                    noun = entropy_of(weighting, self.table.kind, self.table.parts).noun
                own[f"Mean {noun}"] = mean_entropies(self.table, weighting)
            return Listing(Topic.WEIGHTS, tuple(own), tuple(own.values()))
        header = ("Attribute", "Weight", "Before dropping", "Kept")
        kept = texts(np.where(self.kept, "yes", "no"))
        columns = (texts(self.table.attributes), self.weights, self.raw_weights, kept)
        return Listing(Topic.WEIGHTS, header, columns)

    def _divergence_listing(self) -> Listing:
        header = ("Attribute", "Divergence H", "η H", "Weight before dropping")
        numbers = (self.divergences, self.eta * self.divergences, self.raw_weights)
        return Listing("Divergences", header, (texts(self.table.attributes), *numbers))
