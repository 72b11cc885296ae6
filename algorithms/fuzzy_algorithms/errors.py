"""The errors that are meant for the user's eyes."""

import re
from collections.abc import Iterable
from copy import copy
from types import UnionType
from typing import Any, NamedTuple, Self


class Remedy(NamedTuple):
    """A setting that may help. value: None if only the user can know it. caption: for a button."""

    setting: str
    value: Any = None
    caption: str = ""

    @property
    def as_flag(self) -> str:
        if self.value is None or self.value is True:
            return flag_of(self.setting)
        # Double quotes keep a name whole in every shell.
        is_plain = re.fullmatch(r"[\w.,:=-]+", str(self.value))
        return flag_of(self.setting) + (f" {self.value}" if is_plain else f' "{self.value}"')

    @property
    def as_keyword(self) -> str:
        if isinstance(self.value, str):
            return f'{self.setting}="{self.value}"'
        return f"{self.setting}={'…' if self.value is None else self.value}"


class InputError(ValueError):
    """A table, file or parameter cannot be used.

    cause: plain sentences. remedies: for the window, the command line and Python to word.
    """

    def __init__(self, cause: str, remedies: Iterable[Remedy] = ()) -> None:
        super().__init__(cause)
        self.cause, self.remedies = cause, tuple(remedies)

    def __str__(self) -> str:
        if not self.remedies:
            return self.cause
        keywords = " or ".join(remedy.as_keyword for remedy in self.remedies)
        return f"{self.cause} In Python, give {keywords}; on the command line, {self.flags}."

    @property
    def flags(self) -> str:
        return " or ".join(remedy.as_flag for remedy in self.remedies)

    def after(self, lead: str) -> Self:
        """The same error, with words before its cause."""
        error = copy(self)
        error.cause = f"{lead} {self.cause}"
        return error


class IncompleteError(InputError):
    """Nothing is wrong, but something is yet to be entered."""


class Cancelled(Exception):
    """Raised inside a computation whose answer is no longer wanted."""


def check_type(given: object, wanted: type | UnionType, what: str) -> None:
    """For the arguments of public functions. what: how to come by one that is wanted."""
    if not isinstance(given, wanted):
        raise InputError(f"Give {what}, not a {type(given).__name__}.")


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")
