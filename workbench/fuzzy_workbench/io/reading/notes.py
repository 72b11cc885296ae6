"""How a guess ends: clear, with no word; likely, with a note; or open, with a question."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import count_of, some_of


class Note(NamedTuple):
    """What was chosen, and the options that give the other readings."""

    text: str
    remedies: tuple[Remedy, ...] = ()


class Aside(Note):
    """A note on a reading that leaves nothing in doubt but a name, so Python gives no warning."""


class OfExperts(Note):
    """The table holds the ratings of several experts, which are yet to be combined."""


class Notes(list[Note]):
    def add(self, text: str, *remedies: Remedy) -> None:
        self.append(Note(text, remedies))

    def about(self, lead: str, names: Sequence[str], *remedies: Remedy) -> None:
        if names:
            self.add(f"{lead}: {some_of(names)}.", *remedies)


class GuessWarning(UserWarning):
    """A note that has another reading, for those who have no banner."""


class AmbiguousError(InputError):
    """The file can be read in several ways, each of which is a remedy.

    bad_cells: how many each answer would make bad, where that is known.
    """

    bad_cells: Mapping[Remedy, int] = {}

    @property
    def flags(self) -> str:
        counts = self.bad_cells if any(self.bad_cells.values()) else {}
        return " or ".join(
            each.as_flag + (f" ({count_of(counts[each], 'bad cell')})" if each in counts else "")
            for each in self.remedies
        )


def question(cause: str, name: str, answers: Mapping[Any, str]) -> AmbiguousError:
    """Ask for option `name`. `answers` are its values, with their captions."""
    return AmbiguousError(cause, (Remedy(name, *answer) for answer in answers.items()))


USE_ALL_ROWS = Remedy("all_rows", True, "Use all rows")
