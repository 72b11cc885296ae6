"""For views that work out each sample's answer many times over, and so take a page of samples."""

from dataclasses import dataclass

from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, integer
from fuzzy_algorithms.data.table import MAX_OBJECTS
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_algorithms.methods.recognition.sensitivity import samples_at_once

_PAGE = 25


@dataclass(frozen=True, kw_only=True)
class PageOptions(Settings):
    page: int = integer(1, "Page", "Raising it shows later samples.", (1, MAX_OBJECTS))


def _starts(result: Recognition) -> range:
    return range(0, len(result.winners), min(_PAGE, samples_at_once(result)))


def pages_overrides(result: Recognition) -> SpecOverrides:
    pages = len(_starts(result))
    return {"page": {"bounds": (1, pages), "slider": (1, pages), "hidden": pages == 1}}


def page_of(result: Recognition, options: PageOptions) -> range:
    starts = _starts(result)
    start = starts[min(options.page, len(starts)) - 1]
    return range(start, min(start + starts.step, starts.stop))


def page_name(result: Recognition, page: range) -> str:
    """The end of a title: empty if the page holds every sample."""
    count = len(result.winners)
    return (
        f" (samples {page.start + 1:,} to {page.stop:,} of {count:,})" if len(page) < count else ""
    )
