"""How each column writes its numbers: the decimal mark, units and flags, and signs for a blank."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import replace
from functools import lru_cache
from statistics import median

import numpy as np

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.columns import Role
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.missing_codes import usual_codes
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_workbench.io.reading.applying import form_of
from fuzzy_workbench.io.reading.cell_forms import (
    CURRENCY,
    first_number,
    is_blank,
    is_value,
    split_marks,
    tidy,
)
from fuzzy_workbench.io.reading.columns import Parsed, parse_columns
from fuzzy_workbench.io.reading.guessing.draft import Draft
from fuzzy_workbench.io.reading.guessing.profile import Profile, is_blank_among_numbers
from fuzzy_workbench.io.reading.options import NONE, ReadOptions, question
from fuzzy_workbench.io.reading.plan import DASHES, LEADER, Notation
from fuzzy_workbench.model.cells import split_cell
from fuzzy_workbench.model.numbers import CellError, marks_that_fit, parse_number, plain

_DOUBTFUL = "doubtful"
# So many columns with one decimal mark leave no doubt about the others.
_MANY_COLUMNS = 50
_FOOTNOTE = re.compile(r"[*†‡]+|\(\w{1,2}\)|\[\w{1,2}\]|[⁰¹²³⁴-⁹]+\)?|,-|[ep]|\.00")
# As in "Height (cm)", "Age in years" and "How many hours".
_ASKED_UNIT = re.compile(
    r"(?:\((?=\w+\))|\b(?:[ie]n|em) (?=\w+\W*$)|\b(?:how many|cu[aá]nt[ao]s|quant[ao]s) )"
    r"(\w+)\b(?! ?(?:or\b|/))"
)
# Only in a file with Eurostat's colon: elsewhere these may be inches, credit or billions.
_EUROSTAT_FLAG = re.compile(r"[bcdefinprsu]{1,3}")


@lru_cache(maxsize=4096)
def _marks_shown(cell: str | float) -> tuple[str, ...]:
    """For each number in the cell with a point or a comma: its decimal mark, or `_DOUBTFUL`."""
    if not isinstance(cell, str):
        return ()
    text = plain(split_marks(cell)[0])
    pieces = [text] if marks_that_fit(text) else split_cell(text)[1] if is_value(cell) else []
    fitting = [marks_that_fit(piece) for piece in pieces if re.search("[.,]", piece)]
    return tuple(marks[0] if len(marks) == 1 else _DOUBTFUL for marks in fitting if marks)


def _votes(column: Profile) -> Counter[str]:
    votes: Counter[str] = Counter()
    for cell, count in column.patterns.items():
        for mark in _marks_shown(cell):
            votes[mark] += count
    return votes


def guess_decimals(
    draft: Draft, columns: list[Profile], settled: set[Profile], system_mark: str
) -> None:
    """A column goes by its own cells, and where those leave it open, by the file's."""
    options, votes = draft.options, {column: _votes(column) for column in columns}
    fixed = options.decimal or ("point" if draft.exact and options.separator != "semicolon" else "")
    total = Counter[str]()
    for own in votes.values():
        total.update(own)
    usual = "comma" if total["comma"] > total["point"] else "point" if total["point"] else None
    if usual == "comma" and not fixed:
        fixed = _in_whole_pairs(columns, options)
    shown = Counter(mark for own in votes.values() for mark in own if mark != _DOUBTFUL)
    is_unanimous = len(shown) == 1 and shown.total() >= _MANY_COLUMNS
    usual, unsure = usual or {".": "point", ",": "comma"}.get(system_mark), []
    changed: dict[str | None, list[Profile]] = defaultdict(list)
    for column, own in votes.items():
        notation = draft.plans[column].notation
        decimal = fixed or _own_mark(own, usual)
        # What was decided for an earlier file holds, unless this one shows otherwise.
        if (notation.decimal or column in settled) and not (fixed or own["point"] or own["comma"]):
            fallback = notation.decimal or decimal or _expected(options)
            decimal = fallback if own else decimal or notation.decimal
        elif not (fixed or is_unanimous) and own.keys() == {_DOUBTFUL}:
            decimal, is_sure = _by_size(column, usual, options)
            unsure += [] if is_sure else [column]
        if decimal != notation.decimal:
            changed[decimal].append(column)
    # Where commas group thousands, a column's only such number may lie outside its sample.
    if changed.keys() == {"point"} and not usual:
        unmarked = (c for c in columns if not (votes[c] or draft.plans[c].notation.decimal))
        changed["point"] += [column for column in unmarked if column not in settled]
    for decimal, own_columns in changed.items():
        draft.change_notation(own_columns, decimal=decimal)
    if unsure:
        _doubt_decimals(draft, unsure, len(unsure) == len(columns))


def _own_mark(votes: Counter[str], usual: str | None) -> str | None:
    if votes["point"] and votes["comma"]:
        # People who fill in a form use either.
        return usual if _DOUBTFUL in votes or min(votes["point"], votes["comma"]) < 2 else None
    return "point" if votes["point"] else "comma" if votes["comma"] else usual


def _by_size(column: Profile, usual: str | None, options: ReadOptions) -> tuple[str, bool]:
    """The mark of a column of numbers like 12.480, and whether that needs no word."""
    numbers = [plain(split_marks(word)[0]) for word in column.vocabulary]
    shown = Counter(mark for number in numbers for mark in _marks_shown(number))
    if shown.keys() != {_DOUBTFUL}:
        return _own_mark(shown, usual) or "point", True
    marked = [number for number in numbers if _marks_shown(number)]
    decimals, groups = ("point", "comma") if "." in marked[0] else ("comma", "point")
    bare = [int(number) for number in numbers if number.isdecimal() and number.strip("09")]
    if not all(map(marks_that_fit, marked)):
        return usual or "point", True  # these are within brackets, where nobody groups thousands
    # 870 lies nearer to 12,480 than to 12.48.
    whole = median(abs(parse_number(number, groups)) for number in marked)
    are_thousands = bool(bare) and median(bare) * 1000**0.5 > whole
    # 1247 shows that thousands are not grouped, or else not always.
    if bare and max(bare) >= 1000:
        return (usual or _expected(options), False) if are_thousands else (decimals, True)
    if are_thousands:
        return usual or groups, groups == (usual or "point")
    is_plain = decimals == _expected(options) and (decimals == "comma" or len(marked) < 5)
    return usual or _expected(options), usual is not None or is_plain


def _expected(options: ReadOptions) -> str:
    return "comma" if options.separator == "semicolon" else "point"


def _doubt_decimals(draft: Draft, columns: list[Profile], are_all: bool) -> None:
    example = next(text for text in columns[0].texts if _marks_shown(text))
    decimal = draft.plans[columns[0]].notation.decimal
    sign, choices = "." if "." in example else ",", ReadOptions.specs()["decimal"].choices
    if are_all and all(map(_marks_shown, columns[0].texts)) and len(columns[0].cells) < 10:
        cause = f"The “{sign}” in “{example}” may mark decimals or thousands."
        raise question(cause, "decimal", choices)
    other = "comma" if decimal == "point" else "point"
    read, instead = (
        f"{parse_number(plain(split_marks(example)[0]), mark):.15g}" for mark in (decimal, other)
    )
    names = (column.name for column in columns)
    draft.remark("decimal", (example, read, *names), Remedy("decimal", other, f"Read as {instead}"))


def _in_whole_pairs(columns: list[Profile], options: ReadOptions) -> str:
    """The mark, if cells such as 3,8 all make sense as intervals of whole numbers; else ""."""
    cells = (cell for column in columns for cell in column.sample if isinstance(cell, str))
    bounds = []
    for cell in (plain(cell) for cell in cells if "," in cell and is_value(cell)):
        pair = re.fullmatch(r"(-?\d{1,15}),(-?[1-9]\d{0,14}|0)", cell)
        if not pair or int(pair[1]) > int(pair[2]):
            return ""
        bounds.append((int(pair[1]), cell))
    if options.separator != "comma" or options.kind == "crisp" or not any(dict(bounds)):
        return ""
    if options.kind:
        return "point"
    if not all(any("," in str(cell) for cell in column.sample) for column in columns):
        return ""
    cause = f"“{bounds[0][1]}” may be one number with a decimal comma, or two bounds."
    raise question(cause, "decimal", {"comma": "One number", "point": "Two bounds"})


def guess_notations(
    draft: Draft, kind: Kind, parts: int, settled: set[Profile], monitor: Monitor
) -> None:
    """From every cell, since a flag or a −999 may stand anywhere.

    settled: new rows' columns, whose missing codes are the fitted table's and no guess.
    """
    forms = {c: form_of(draft.plans[c], kind, parts) for c in draft.having(Role.VALUES)}
    parse_columns(((column.column, form) for column, form in forms.items()), monitor)
    given, dashed = _given_numbers(draft.options), []
    named = [number for text in draft.options.missing if np.isfinite(number := first_number(text))]
    finds_codes = not draft.exact and NONE not in draft.options.missing
    unread = (column.column.parsed[form][1].values() for column, form in forms.items())
    has_colons = any(text.lstrip().startswith(":") for texts in unread for text in texts)
    flags = [_FOOTNOTE, _EUROSTAT_FLAG] if has_colons else [_FOOTNOTE]
    for column, form in forms.items():
        parsed, notation = column.column.parsed[form], draft.plans[column].notation
        if parsed[1] and not draft.exact:
            notation = _with_blank_signs(notation, parsed, kind)
            if form.parts == 1:
                notation = _with_marks(notation, parsed, flags, column.header, column in settled)
        if notation.substitutes.keys() & set(draft.options.missing) & DASHES:
            signs = {k: v for k, v in notation.substitutes.items() if k not in DASHES}
            notation = replace(notation, substitutes=signs)
        codes = usual_codes(parsed[0]) if finds_codes and column not in settled else []
        if codes := codes + named:
            notation = replace(notation, missing=tuple(sorted({*notation.missing, *codes})))
        if given or not finds_codes:
            missing = notation.missing if finds_codes or column in settled else tuple(named)
            notation = replace(notation, missing=missing, given={**notation.given, **given})
        if notation is not draft.plans[column].notation:
            draft.change([column], notation=notation)
        if not (draft.exact or column in settled or notation.given.keys() & DASHES):
            dashed += [column] if _dashes_may_be_zero(column, parsed) else []
    if dashed:
        _weigh_dashes(draft, dashed)


def guess_ticks(draft: Draft, settled: set[Profile]) -> None:
    """Where nearly all columns hold only 1 or nothing, as in a list of species, nothing is 0.

    It is guessed anew on each reading, since the columns may have come to hold measurements.
    """
    columns = [column for column in draft.having(Role.VALUES) if column not in settled]
    ones = (column for column in columns if set(column.known_numbers) == {1})
    ticks = {column for column in ones if column.vocabulary == {"1"} and "" in column.words}
    if len(ticks) < max(3, 0.75 * len(columns)) or NONE in draft.options.missing:
        ticks = set()
    for column in columns:
        notation = draft.plans[column].notation
        if (column in ticks) != ("" in notation.substitutes):
            signs = {text: number for text, number in notation.substitutes.items() if text}
            signs |= {"": "0"} if column in ticks else {}
            draft.change_notation([column], substitutes=signs)


def guess_leaders(draft: Draft, settled: set[Profile]) -> None:
    """Where most names end in a row of dots. Three may show that a name was cut short."""
    for column in draft.having(Role.NAMES, Role.LABEL):
        ends = (text[-8:].replace(" ", "").replace("…", "...") for text in column.texts)
        has_dots = 2 * sum(end.endswith(LEADER) for end in ends) > len(column.texts)
        if has_dots or (LEADER in draft.plans[column].notation.marks and column not in settled):
            draft.change_notation([column], marks=(LEADER,) if has_dots else ())


def _given_numbers(options: ReadOptions) -> dict[str, str]:
    given = dict[str, str]()
    for text in options.read_as:
        word, _, number = map(str.strip, text.rpartition("="))
        try:
            value = parse_number(plain(number), options.decimal)
        except CellError:
            word = ""
        if not word:
            raise InputError(f"“{text}” must give a word and its number, as in T=0.01.")
        given |= dict.fromkeys(DASHES if word == "dash" else [word], repr(value))
    return given


def _with_blank_signs(notation: Notation, parsed: Parsed, kind: Kind) -> Notation:
    unread = set(map(tidy, parsed[1].values())) - notation.given.keys()
    unread -= set() if kind is Kind.CRISP else {"s"}  # among degrees it is a slip
    blanks = {x: "" for x in sorted(unread) if is_blank_among_numbers(x)}
    return replace(notation, substitutes=blanks | {**notation.substitutes})


def _with_marks(
    notation: Notation, parsed: Parsed, flags: list[re.Pattern[str]], header: str, settled: bool
) -> Notation:
    """Flags, and one unit if every number has it or the header asks for it.

    Otherwise, beside bare numbers, 5 k or 70 lb is another unit.
    """
    found = {mark for text in set(parsed[1].values()) for mark in split_marks(tidy(text))[1]}
    units = {mark for mark in found if not any(flag.fullmatch(mark) for flag in flags)}
    is_money = all(CURRENCY.fullmatch(unit) for unit in units)
    stems = set(map(_singular, units))
    is_on_all = len(stems) == 1 and (
        is_money or not np.isfinite(parsed[0]).any() or _is_asked_for(min(stems), header, parsed)
    )
    marks = found if is_on_all and not settled else found - units
    return replace(notation, marks=tuple(sorted(marks.union(notation.marks))))


def _is_asked_for(unit: str, header: str, parsed: Parsed) -> bool:
    """And heeded: beside 50000, "120k" is no 120 even under "Salary (k)"."""
    asked = _ASKED_UNIT.findall(unicodedata.normalize("NFKC", header).casefold())
    if {unit.casefold()} != set(map(_singular, asked)):
        return False
    split = (split_marks(tidy(text)) for text in parsed[1].values())
    marked = median(abs(first_number(number)) for number, marks in split if marks)
    return bool(marked / 30 <= np.nanmedian(np.abs(parsed[0])) <= marked * 30)


def _singular(unit: str) -> str:
    """1 year and 2 Years have one unit, but 1 m and 2 ms have two, as have mWh and MWh."""
    word = unit.casefold() if len(unit) > 3 else unit
    return word.removesuffix("s") if len(unit) > 2 else word


def _dashes_may_be_zero(column: Profile, parsed: Parsed) -> bool:
    """Offices print a dash for "none" in tables of counts, and then never a 0."""
    values = parsed[0][:, 0]
    if not np.isnan(values).any() or parsed[0].shape[1] > 1 or (values <= 0).any():
        return False
    return any(tidy(cell) in DASHES for cell in set(column.column.cells[np.isnan(values)].tolist()))


def _weigh_dashes(draft: Draft, columns: list[Profile]) -> None:
    """They are zeros if the totals add up, or if the file has another sign for what is unknown."""
    signs = (text for own in draft.plans.values() for text in own.notation.substitutes)
    are_counts = all(column.is_whole for column in columns if column.sample)
    if are_counts and (any(map(is_blank, signs)) or _has_total(columns)):
        for column in columns:
            zeros = {**draft.plans[column].notation.substitutes, **dict.fromkeys(DASHES, "0")}
            draft.change_notation([column], substitutes=zeros)
    else:
        names = (column.name for column in columns)
        draft.remark("dashes", names, Remedy("read_as", "dash=0", "Read as 0"))


def _has_total(columns: list[Profile]) -> bool:
    """Whether an end row is the sum of the others, which it is only if no dash hides a number."""
    values = np.hstack([next(iter(c.column.parsed.values()))[0] for c in columns])
    halves = np.nansum(values, axis=0) / 2
    return len(values) > 3 and any((np.nan_to_num(values[at]) == halves).all() for at in (0, -1))
