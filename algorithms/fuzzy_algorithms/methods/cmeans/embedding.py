"""The table as points: which words take part, which numbers go on a log scale, and a sample."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from fuzzy_algorithms.core.log_scales import LogScale, log_if_skewed, plain_log
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.object_names import attributes_named
from fuzzy_algorithms.data.preparation import Prepared, prepare
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import CMeansParameters
from fuzzy_algorithms.methods.cmeans.counting import Chooser, chooser_for
from fuzzy_algorithms.methods.cmeans.space import Space, applied_scale, has_remainder
from fuzzy_algorithms.methods.cmeans.words import agreeing_words
from fuzzy_algorithms.wording import some_of

# Cramér's V of words that agree closely: one then explains half of the other.
_CLOSE_AGREEMENT = 0.7


@dataclass(frozen=True, eq=False)
class Embedding:
    """prepared: with the words that take part. chosen: the parameters that were settled here."""

    prepared: Prepared
    space: Space
    chosen: Mapping[str, Any]
    remarks: tuple[str, ...]

    def chooser(self, monitor: Monitor) -> Chooser:
        return chooser_for(self.prepared, self.space, monitor)


def embedded(prepared: Prepared, parameters: CMeansParameters, monitor: Monitor) -> Embedding:
    """`prepared` has no words, unless the table has nothing else."""
    table = prepared.table
    logged = attributes_named(prepared.source, parameters.log_columns)
    parameters = replace(
        parameters, log_columns=tuple(prepared.source.attributes[x] for x in logged)
    )
    hesitation = None
    if has_remainder(table.kind) and not parameters.specs()["hesitation"].hidden:
        hesitation = parameters.hesitation or "counted"
    scale = applied_scale(table, parameters.scale)
    weighting = getattr(parameters, "weighting", None)

    def embed(some: Prepared) -> Embedding:
        logs, remarks = _log_scales(some, parameters, monitor)
        space = Space.of(
            some.table,
            scale,
            weighting,
            monitor,
            hesitation == "counted",
            logs,
            parameters.is_guarded,
        )
        if parameters.scale not in (None, scale, parameters.specs()["scale"].default):
            remarks += (
                f"No scaling was applied: {table.caption} degrees share one scale already.",
            )
        if has_words := bool(some.table.categories):
            space = space.with_words(some.table)
        chosen = {"scale": scale, "hesitation": hesitation, "words": has_words}
        return Embedding(some, space, chosen, remarks)

    def with_any_words() -> Embedding:
        numbers = None if table.categories else embed(prepared)
        if numbers and not _words_take_part(numbers, parameters, monitor):
            return numbers
        if parameters.words is False:
            raise InputError(
                f"Without its words the table has nothing to cluster: {some_of(table.attributes)}.",
                [Remedy("words", "yes", "Cluster by the words")],
            )
        words = frozenset(_agreeing(prepared) or prepared.source.categories)
        return embed(prepare(prepared.source, parameters.preparation()._replace(words=words)))

    settings = ("scale", "words", "safeguards", "search", "logs", "log_columns")
    key = (weighting, hesitation, *(getattr(parameters, name) for name in settings))
    return prepared.remember("embedding", key, with_any_words)


def _agreeing(prepared: Prepared) -> dict[int, float]:
    return prepared.remember("agreeing words", None, lambda: agreeing_words(prepared.source))


def _words_take_part(numbers: Embedding, parameters: CMeansParameters, monitor: Monitor) -> bool:
    """Words that go with no others are never counted, so that adding some changes nothing."""
    if parameters.words is not None or not parameters.safeguards:
        return bool(parameters.words)
    agreeing = _agreeing(numbers.prepared)
    if len(agreeing) > len(numbers.prepared.columns):
        return True
    closest = max(agreeing.values(), default=0)
    return closest >= _CLOSE_AGREEMENT and not numbers.chooser(monitor).shows_groups(monitor)


def _log_scales(
    prepared: Prepared, parameters: CMeansParameters, monitor: Monitor
) -> tuple[dict[int, LogScale], tuple[str, ...]]:
    """By place among the numeric attributes; and a remark on those that were found skewed."""
    table, filled = prepared.table, prepared.filled
    numeric = [at for at in range(len(table.attributes)) if at not in table.categories]
    if table.kind.in_degrees:
        numeric = []
    automatic = parameters.logs == "skewed" and parameters.safeguards and table.kind == Kind.CRISP
    logs, skewed = {}, []
    for place, column in enumerate(numeric):
        monitor.report(0, "Scaling")
        name, cells, log = table.attributes[column], table.values[:, column], None
        # Filled blanks lie between a scale's levels, and would pass it off as a measurement.
        observed = cells if filled is None else cells[~filled[:, column]]
        if parameters.logs == "all" or name in parameters.log_columns:
            log = plain_log(cells)
        elif automatic and (log := log_if_skewed(observed[:, 0])):
            skewed.append(name)
        if log:
            logs[place] = log
    return logs, (f"Skewed, so compared on a log scale: {some_of(skewed)}.",) if skewed else ()
