"""Things to tell the user in place, without a modal box."""

import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, Self

from fuzzy_algorithms.data.preparation import BadCellsError
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError


@dataclass(frozen=True)
class Notice:
    """actions: button text -> what it does. details: text to copy into a bug report.

    about: a table; the banner goes when that is edited or no longer in front.
    """

    text: str
    level: Literal["info", "error"] = "info"
    actions: Mapping[str, Callable[[], object]] = field(default_factory=dict)
    details: str = ""
    about: Table | None = None

    @classmethod
    def of(cls, error: BaseException) -> Self:
        if isinstance(error, BadCellsError):
            return cls(error.plain, "error")
        if isinstance(error, InputError):
            return cls(str(error), "error")
        text = f"Something unexpected went wrong ({type(error).__name__}). Your work is unharmed."
        return cls(text, "error", details="".join(traceback.format_exception(error)))
