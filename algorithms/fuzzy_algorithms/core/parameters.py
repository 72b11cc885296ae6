"""Parameters declared once: the form, the flags, validation and the manual all read them here."""

import csv
import math
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from functools import cache
from typing import Any, Literal, NamedTuple, Self, TypedDict, Unpack

from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.preparation import Steps
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import number_text, some_of


class Shape(Enum):
    NUMBER = auto()
    INTEGER = auto()
    CHOICE = auto()
    FLAG = auto()
    TEXT = auto()
    NAMES = auto()
    NUMBERS = auto()
    TABLE = auto()
    MEASURE = auto()
    MEASURES = auto()
    WEIGHTS = auto()


Referent = Literal["", "attributes", "columns", "objects", "centers", "experts"]
_BY_NAME = ("attributes", "experts")


class Language(NamedTuple):
    """For a value with a syntax of its own. check: gives it as kept, or raises `InputError`."""

    check: Callable[[Any], Any]
    words: Callable[[str], str]


class Traits(TypedDict, total=False):
    """The optional fields of `Spec`, as keywords."""

    slider: tuple[float, float]
    decimals: int
    advanced: bool
    hidden: bool
    refit: bool
    refers_to: Referent
    decides: str
    applies: Callable[[Any], bool]


@dataclass(frozen=True)
class Spec:
    """All that is known about one parameter. A default of None means "chosen from the data".

    help: what it is and what raising it does.
    bounds: the values accepted, both ends included. slider: the useful range, if narrower.
    choices: value -> the plain name shown for it. With a `language`, others are valid too.
    refers_to: what its items stand for, so that a document can keep them with those things.
    refit: False if `Method.finish` can apply a change without fitting again.
    decides: the parameter that follows from this one, and so is not automatic once this is set.
    applies: given the other parameters, whether this one has any effect.
    """

    shape: Shape
    default: Any
    label: str
    help: str
    bounds: tuple[float, float] = (-math.inf, math.inf)
    choices: Mapping[str, str] = field(default_factory=dict)
    slider: tuple[float, float] | None = None
    decimals: int = 2
    advanced: bool = False
    hidden: bool = False
    refit: bool = True
    language: Language | None = None
    refers_to: Referent = ""
    decides: str = ""
    applies: Callable[[Any], bool] | None = None

    def coerce(self, name: str, value: Any) -> Any:
        """`value`, which may be text as typed, in this parameter's type; or an `InputError`."""
        if value is None and self.default is None:
            return value
        if self.language is not None:
            return self.language.check(value)
        try:
            return self._convert(value)
        except (TypeError, ValueError, KeyError, OverflowError, csv.Error):
            raise InputError(f"{name} must be {self.accepts}, not {value!r}.") from None

    @property
    def accepts(self) -> str:
        low, high = self.bounds
        span = f" from {low:,.10g} to {high:,.10g}" if high < math.inf else f" from {low:g} up"
        span = span if low > -math.inf else ""
        return {
            Shape.NUMBER: f"a number{span}",
            Shape.INTEGER: f"a whole number{span}",
            Shape.CHOICE: f"one of {', '.join(self.choices)}",
            Shape.FLAG: "yes or no",
            Shape.TEXT: "text",
            Shape.NAMES: "names separated by commas",
            Shape.NUMBERS: f"numbers{span}, separated by commas",
            Shape.TABLE: "a table",
            Shape.MEASURE: "a measure's name or a formula",
            Shape.MEASURES: "names of measures, separated by commas",
            Shape.WEIGHTS: "numbers or cells, one for each attribute",
        }[self.shape]

    def words(self, value: Any) -> str:
        """A value as people read it; "" for none, and for a table."""
        if value is None or self.shape is Shape.TABLE:
            return ""
        if isinstance(value, Mapping):
            value = tuple(f"{name} = {self.words(each)}" for name, each in value.items())
        if isinstance(value, tuple):
            items = (f"({self.words(x)})" if isinstance(x, tuple) else self.words(x) for x in value)
            return some_of(list(items), 12)
        if isinstance(value, float):
            return number_text(value, max(4, self.decimals))
        if isinstance(value, bool):
            return "yes" if value else "no"
        if self.language is not None and isinstance(value, str):
            return self.language.words(value)
        return "your own" if callable(value) else self.choices.get(value, str(value))

    def number_in(self, text: str) -> float:
        """A comma is decimal, unless it may mark thousands, as in "1,500" where 1500 is allowed."""
        grouped = re.fullmatch(r"\s*[1-9]\d{0,2},\d{3}\s*", text)
        unclear = grouped and int(text.replace(",", "")) <= self.bounds[1]
        return float(text if unclear or self.shape is Shape.INTEGER else text.replace(",", "."))

    def _convert(self, value: Any) -> Any:
        if self.shape is Shape.NUMBERS and isinstance(value, str):
            value = _with_decimal_points(value)
        match self.shape:
            case Shape.NUMBER:
                return self._in_bounds(self.number_in(value) if isinstance(value, str) else value)
            case Shape.INTEGER if self._in_bounds(value).is_integer():
                return int(float(value))
            case Shape.CHOICE if value in self.choices:
                return str(value)
            case Shape.FLAG:
                return {"yes": True, "true": True, "no": False, "false": False}[str(value).lower()]
            case Shape.TEXT:
                return str(value)
            case Shape.NAMES | Shape.MEASURES:
                return tuple(map(str, _items(value)))
            case Shape.NUMBERS if self.refers_to in _BY_NAME and (named := _named(value)):
                return {str(name): self._in_bounds(each) for name, each in named.items()}
            case Shape.NUMBERS:
                return tuple(map(self._in_bounds, _items(value)))
            case Shape.TABLE if isinstance(value, Table):
                return value
        raise ValueError(value)

    def _in_bounds(self, value: Any) -> float:
        result = float(value)
        if not (math.isfinite(result) and self.bounds[0] <= result <= self.bounds[1]):
            raise ValueError(value)
        return result


# Parameter name -> fields of its `Spec` to replace, where they depend on the table at hand.
SpecOverrides = Mapping[str, Mapping[str, Any]]


def with_changes(values: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """None puts a setting back to its default, by taking it out."""
    return {name: value for name, value in {**values, **changes}.items() if value is not None}


def _items(value: Any) -> Any:
    if isinstance(value, str):
        # An item with a comma in it stands in double quotes.
        if '"' in value:
            return [item for item in next(csv.reader([value], skipinitialspace=True)) if item]
        return [item.strip() for item in value.split(",") if item.strip()]
    return value


def _with_decimal_points(text: str) -> str:
    """Commas are decimal where something else parts the numbers: "0,5; 0,2" or "a=0,5, b=1"."""
    items = re.split(r";|,\s", text)
    number = r"((?:[^=,]*=)?\s*-?\d+)(?:[.,](\d+))?\s*"
    found = [each for item in items if (each := re.fullmatch(number, item))]
    if len(found) < len(items) or not (len(items) > 1 or "=" in text):
        return text
    return ",".join(f"{each[1]}.{each[2] or 0}" for each in found)


def _named(value: Any) -> dict[Any, Any]:
    """Numbers by name, from a mapping, a Series or "price=2, fuel=1"; empty for a plain list."""
    if isinstance(value, str) and "=" in value:
        pairs = (item.rpartition("=") for item in _items(value))
        return {name.strip(): number for name, _, number in pairs}
    return dict(value.items()) if hasattr(value, "items") else {}


def declare(spec: Spec) -> Any:
    return field(default=spec.default, metadata={"spec": spec})


Bounds = tuple[float, float]


def number(
    default: float | None, label: str, help: str, bounds: Bounds, **traits: Unpack[Traits]
) -> Any:
    return declare(Spec(Shape.NUMBER, default, label, help, bounds, **traits))


def integer(
    default: int | None, label: str, help: str, bounds: Bounds, **traits: Unpack[Traits]
) -> Any:
    return declare(Spec(Shape.INTEGER, default, label, help, bounds, **traits))


def choice(
    default: str | None, label: str, help: str, choices: Mapping[str, str], **traits: Unpack[Traits]
) -> Any:
    return declare(Spec(Shape.CHOICE, default, label, help, choices=choices, **traits))


def flag(default: bool | None, label: str, help: str, **traits: Unpack[Traits]) -> Any:
    return declare(Spec(Shape.FLAG, default, label, help, **traits))


def text(default: str, label: str, help: str, **traits: Unpack[Traits]) -> Any:
    return declare(Spec(Shape.TEXT, default, label, help, **traits))


def names(label: str, help: str, **traits: Unpack[Traits]) -> Any:
    return declare(Spec(Shape.NAMES, (), label, help, **traits))


def column_names(label: str, help: str) -> Any:
    """Text with commas between the names, which may also be given as a list."""
    language = Language(_joined, str)
    return declare(Spec(Shape.TEXT, "", label, help, language=language, refers_to="attributes"))


def names_in(text: str) -> tuple[str, ...]:
    return tuple(_items(text))


def _joined(value: Any) -> str:
    if not isinstance(value, list | tuple):
        return str(value)
    quoted = ('"{}"'.format(str(name).replace('"', '""')) for name in value)
    return ", ".join(each if re.search(r'[,"]', each[1:-1]) else each[1:-1] for each in quoted)


def numbers(
    label: str, help: str, bounds: Bounds = (-math.inf, math.inf), **traits: Unpack[Traits]
) -> Any:
    return declare(Spec(Shape.NUMBERS, (), label, help, bounds, **traits))


def other_table(label: str, help: str, **traits: Unpack[Traits]) -> Any:
    return declare(Spec(Shape.TABLE, None, label, help, **traits))


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A frozen dataclass whose fields are declared with the functions above."""

    def __post_init__(self) -> None:
        for name, spec in self.specs().items():
            if (value := getattr(self, name)) is not spec.default:
                object.__setattr__(self, name, spec.coerce(name, value))

    @classmethod
    @cache
    def specs(cls) -> Mapping[str, Spec]:
        return {each.name: each.metadata["spec"] for each in fields(cls)}

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        if unknown := [name for name in values if name not in cls.specs()]:
            known = ", ".join(cls.specs())
            raise InputError(f"There is no parameter {unknown[0]!r}; there are: {known}.")
        return cls(**values)

    @classmethod
    def manual(cls) -> str:
        """Each keyword with its default, range and meaning, for `help()`."""
        return "\n".join(
            f"{name} = {spec.default!r} ({spec.accepts})\n    {spec.help}"
            for name, spec in cls.specs().items()
        )

    def changed(self, changes: Mapping[str, Any]) -> Self:
        return self.of(with_changes(self.as_dict(), changes))

    def describe(self, everything: bool = True, without: Collection[str] = ()) -> str:
        """The values that have an effect, in words; or the main ones, less switches left off."""
        return " · ".join(
            f"{spec.label}: {words}"
            for name, spec in self.specs().items()
            if name not in without
            and (everything or not (spec.advanced or spec.hidden or getattr(self, name) is False))
            and (spec.applies is None or spec.applies(self))
            and (words := spec.words(getattr(self, name)))
        )

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.specs()}


@dataclass(frozen=True, kw_only=True)
class Parameters(Settings):
    """The base of every method's parameters."""

    invalid: str = choice(
        "auto",
        "Bad cells",
        "What to do with blank, reversed or mistyped cells. The table itself is not changed. "
        "Automatic does without the rows or columns of an ordinary table that cannot be read or "
        "are mostly blank; in any other table it refuses to run.",
        {
            "auto": "Automatic",
            "refuse": "Refuse to run",
            "drop": "Leave those rows out",
            "repair": "Repair them",
        },
        advanced=True,
    )

    def dependent_changes(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """What a change made by hand does to the others, given these values in force.

        None puts a parameter back to its default. A value holds it there, unless it is set.
        """
        return {}

    @classmethod
    def overrides_for(cls, kind: Kind) -> SpecOverrides:
        """For a form: the defaults, choices and controls that depend on the kind of table."""
        return {}

    def preparation(self) -> Steps:
        return Steps(self.invalid, fill_blanks=self.invalid == "auto")

    def fit_key(self) -> tuple[Any, ...]:
        """Equal for two sets of parameters that can share one fit."""
        return tuple(getattr(self, name) for name, spec in self.specs().items() if spec.refit)
