"""The notes on a reading, derived from its plan.

The literal reading takes the first row as the header, each further row as an object and each column
of numbers as an attribute. Every difference that neither the user nor the file asked for is a note.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fuzzy_algorithms.data.columns import Role
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.errors import Remedy
from fuzzy_algorithms.wording import and_more, count_of, number_text, one_line, some_of
from fuzzy_workbench.io.reading.cell_forms import first_number, is_no_answer, is_value
from fuzzy_workbench.io.reading.options import (
    NONE,
    SEPARATE,
    USE_ALL_ROWS,
    as_categories,
    column_key,
)
from fuzzy_workbench.io.reading.plan import (
    CHOSEN,
    CONSTANT,
    DASHES,
    GUESSES,
    HEADER,
    LEADER,
    MARGINS,
    Plan,
    Region,
    Remark,
    Rows,
)
from fuzzy_workbench.io.reading.squares import PAIRED


class Note(NamedTuple):
    """remedies: the options that give the other readings. doubtful: one of those may be right."""

    text: str
    remedies: tuple[Remedy, ...] = ()
    doubtful: bool = False
    topic: str = ""


EXPERT_TOPICS = ("experts in cells", "experts in rows", "experts in sheets")
# {0}, {1}, … are a remark's subjects. {all}, {rest} and {third} list them from the first, second
# and third.
_DOUBTS = {
    "encoding": "The encoding was guessed to be {0}.",
    "uncalculated": "The formulas in {0} have no stored value. Open the file in a spreadsheet "
    "program and save it again.",
    "tables": "The page has {1} tables, of which number {0}, the largest, was read.",
    "shifted": "“{0}” was taken to head the names. If it heads values, put each heading of several "
    "words in quotation marks.",
    "row pairs": "Every other row has no name. Each was read as an object, but two may be the "
    "bounds of one.",
    "whole": "May be a total or a mean of other rows: {all}.",
    "counted twice": "The objects add up to more than {0}, so some may be subtotals.",
    "excess": "The objects add up to more than {0}. It may miss these, or they may be subtotals: "
    "{rest}.",
    "unknown objects": "Not found, and so not left out: {all}.",
    "ids": "Clustered as amounts, but may be ids or codes: {all}.",
    "expert columns": "The columns {all} were read as attributes, but may be experts.",
    "long": "There is a row for each {0} and {1}. Each was read as an object.",
    "decimal": "In {third}, “{0}” was read as {1}; its mark may be for decimals or thousands.",
    "dashes": "In {all}, a dash was read as a blank, but may mean zero.",
    "kind": "The numbers were read as {0} values; they could also be {1}.",
    "method's kind": "The numbers were read as {0} values, which {1} takes.",
    "few ranges": "Most columns are ordinary ones, so these were not read as intervals: {all}.",
    "few pairs": "Read as separate measurements, though their names may pair them: {all}.",
    "unordered": "These share one set of answers, whose order is not known: {all}.",
    "not paired": "The headers suggest {0} values, but many do not fit, so no columns were paired.",
    "rule broken": "The headers suggest {0} values, but most break the rule for those.",
    "misfit": "In {1} of {0}, {2}",
    "experts in cells": "Each cell holds the ratings of several experts.",
    "experts in rows": "The rows are the ratings of {0} experts ({1}). Until they are combined, "
    "each row counts as an object.",
    "experts in sheets": "Each sheet is one expert: {all}.",
    "expert sheets": "Sheet “{0}” was read, but others of its size may be experts: {rest}.",
}
_FACTS = {
    "sheets": "Sheet “{0}” was read. Other sheets: {rest}.",
    "label": "Taken as the label, and so not clustered: {0}.",
    "other sheets": "Not imported: {all}.",
    "class codes": "Clustered, though its few values may be classes: {0}.",
    "codes": "Clustered as amounts, though 1, 2, 3 may number categories: {all}.",
    "typed dates": "Stored as dates, but read as the workbook shows them: {all}.",
    "quoted lines": "Whole lines stood in quotation marks, and were split into cells.",
    "row weights": "The file gives its rows weights, which are not used.",
    "names": "The objects are named by {0}.",
    "dates": "In {0}, dates such as “{2}” were read {1}.",
    "wider kind": _DOUBTS["kind"],
    "power": "The smallest whole q that fits is {0}; distances depend on it.",
    "spellings": "In {0}, “{1}” and “{2}” count as one word.",
    "unknown classes": "The label, {0}, is blank or unknown for {1} of {2} objects.",
}
_CODED = "Read as categories that are numbered"
# Nobody would cluster these, so setting them aside is no doubt.
_CERTAIN = (
    "empty",
    CONSTANT,
    "remarks",
    "repeats of the header",
    "only counting the rows",
    CHOSEN,
)


def describe(plan: Plan) -> tuple[Note, ...]:
    """The doubtful ones first."""
    notes = [
        *_on_remarks(plan.remarks),
        *_on_shape(plan),
        *_on_region(plan.region),
        *(_on_rows("Left out", rows) for rows in plan.left_out),
        *_on_roles(plan),
        *_on_notation(plan),
        *(note for sheet in plan.further_sheets for note in describe(sheet)),
    ]
    # A list may end in a question, or be cut short.
    notes = [note._replace(text=re.sub(r"([?!….])\.$", r"\1", note.text)) for note in notes]
    return tuple(sorted(dict.fromkeys(notes), key=lambda note: not note.doubtful))


def _on_remarks(remarks: tuple[Remark, ...]) -> Iterator[Note]:
    """One note for each topic, since a wide table may have the same remark on every column."""
    alike = defaultdict(list)
    for remark in remarks:
        alike[remark.topic, remark.alternatives].append(remark)
    for first, *others in alike.values():
        note, names = _remarked(first), [each.subjects[0] for each in others if each != first]
        yield note._replace(text=f"{note.text} Likewise {some_of(names, 3)}.") if names else note


def _remarked(remark: Remark) -> Note:
    subjects, topic = remark.subjects, remark.topic
    lists = {name: some_of(subjects[at:]) for at, name in enumerate(("all", "rest", "third"))}
    text = (_DOUBTS | _FACTS)[topic].format(*(one_line(each, 100) for each in subjects), **lists)
    return Note(text, remark.alternatives, topic in _DOUBTS, topic)


def _on_shape(plan: Plan) -> Iterator[Note]:
    matrix, reshape = plan.matrix, plan.reshape
    is_paired = matrix.words[1] == PAIRED if matrix else plan.parts == 2
    as_table = Remedy("kind", "ifs" if is_paired else "crisp", "Take its columns as attributes")
    if matrix and matrix.source in GUESSES:
        text = f"This is a matrix of {matrix.words[1]} between its objects."
        yield Note(text, (as_table,), True, "kind")
    if plan.mirrored:
        yield Note("This is a matrix: its columns are its objects.", (as_table,), True, "kind")
    if reshape and reshape.source in GUESSES:
        text = {
            "long": "There is a row for each {} and {}, so these became the rows and columns.",
            "rows": "Every other row has no name, so two rows were read as one object.",
            "experts": "The experts stand in columns, and were given a row each for every object.",
        }[reshape.way].format(*map(one_line, reshape.subjects))
        yield Note(text, (Remedy("pairing", "headers", "Keep the rows"),), True)
    for each in filter(None, (matrix, reshape)):
        if each.dropped:
            yield Note(f"Not imported: {some_of(each.dropped)}.")


def _on_region(region: Region) -> Iterator[Note]:
    if region.above:
        yield Note(f"Not imported, above the table: {some_of([*dict.fromkeys(region.above)], 3)}.")
    if region.header_source in GUESSES and not region.header_rows:
        other = Remedy("header_row", region.top + 1, "Take the first row as the header")
        yield Note("There is no header row, so the columns are numbered.", (other,), True)
    elif region.header_source in GUESSES and region.header_rows > 1:
        other = Remedy("header_rows", 1, "Use one row")
        yield Note(f"The header has {region.header_rows} rows.", (other,), topic="header")
    elif region.header_source in GUESSES:
        numbers = [name for name in region.header if is_value(name)]
        if 2 * len(numbers) > len(region.header):
            are_years = all(re.match(r"(19|20)\d\d(?![\d.,])", name) for name in numbers)
            other = Remedy("header_row", 0, "Take it as an object")
            yield Note("The first row of numbers was taken as the header.", (other,), not are_years)
    if region.header_repair == "one short":
        yield Note("The header is one name short, so the first column holds the row names.")
    elif region.header_repair == "joined":
        first = next(filter(None, region.header)).split()[0]
        each = () if region.header[0] else (Remedy("names", first, "Take each word as a heading"),)
        joined = some_of([name for name in region.header if " " in name])
        yield Note(f"Taken as one heading: {joined}.", each, bool(each))
    for rows in region.skipped:
        yield _on_rows("Not imported", rows)
    if region.filled_down:
        other = Remedy("all_rows", True, "Leave them blank")
        names = some_of([region.header[at] or f"column {at + 1}" for at in region.filled_down])
        yield Note(f"In {names}, a blank repeats the cell above it.", (other,))
    if region.blank_rows:
        yield Note(f"Skipped within the table: {count_of(region.blank_rows, 'row')} with no data.")


def _on_rows(lead: str, rows: Rows) -> Note:
    first = [*dict.fromkeys(rows.names[:4])]
    names = some_of(first) + and_more(len(rows.rows) - len(first))
    if len(first) < len(rows.names[:4]):
        distinct = [*dict.fromkeys(rows.names)][:4]
        names = f"{count_of(len(rows.rows), 'row')}, such as {some_of(distinct)}"
    can_be_used = rows.reason not in (*_CERTAIN, "longer than the header")
    use = Remedy("keep_totals", True, "Use these rows") if lead == "Left out" else USE_ALL_ROWS
    remedies = (use,) if can_be_used else ()
    is_sure = rows.reason in (*_CERTAIN, "part of the header")
    return Note(f"{lead}, as {rows.reason}: {names}.", remedies, not is_sure, rows.reason)


def _on_roles(plan: Plan) -> Iterator[Note]:
    kind, groups = Kind(plan.kind), defaultdict(list)
    for place, own in enumerate(plan.columns):
        if own.source not in GUESSES and not own.reason:
            continue
        if own.role == Role.DATE:
            groups["Kept as dates"].append(place)
        elif own.left_out or own.role == Role.UNUSED:
            if own.header or own.holds != "nothing":
                groups["Left out" + (f", as {own.reason}" if own.reason else "")].append(place)
        elif own.role in (Role.NAMES, Role.LABEL):
            is_told = own.source == HEADER and any(r.topic == own.role for r in plan.remarks)
            if own.holds == "numbers" and not is_told:
                groups[own.role].append(place)
        elif own.role == Role.CATEGORIES and own.source == HEADER and own.holds == "numbers":
            groups[_CODED].append(place)
        elif own.role != Role.VALUES:
            is_ordered = own.role == Role.ORDERED
            groups["Read as ordered answers" if is_ordered else "Read as categories"].append(place)
        elif own.part:
            by = "their names" if own.source == HEADER else "position"
            groups[f"Paired into {kind.caption} values by {by}"].append(place)
        elif own.notation.single:
            groups["Single numbers, read as intervals of zero width"].append(place)
    for lead, places in groups.items():
        yield _on_columns(plan, lead, places)


def _on_columns(plan: Plan, lead: str, places: list[int]) -> Note:
    first, names = plan.columns[places[0]], some_of([plan.name_of(place) for place in places])
    if lead == Role.NAMES:
        other = Remedy("names", NONE, "No names")
        return Note(f"The objects are named by the numbers in {names}.", (other,))
    if lead == Role.LABEL:
        text = f"Taken as the label, and so not clustered: the codes in {names}."
        return Note(text, (Remedy("label", NONE, "No label"),), first.source != HEADER)
    keys = {place: column_key(plan.columns[place].header, place) for place in places}
    if lead == _CODED:
        other = Remedy("keep", ",".join(keys.values()), "Read as amounts")
        return Note(f"{lead}: {names}.", (other,), True)
    if first.role == Role.ORDERED:
        scale = " to ".join(
            f"“{one_line(word, 24)}”" for word in first.words[:1] + first.words[-1:]
        )
        other = as_categories(keys.values(), "No order")
        example = "" if len(places) == 1 else "such as "
        return Note(f"{lead} ({example}{scale}): {names}.", (other,))
    if first.part or first.notation.single:
        is_paired = any(own.part for own in plan.columns)
        return Note(f"{lead}: {names}.", (SEPARATE,) if is_paired else (), is_paired)
    usable = [
        at for at in places if plan.columns[at].holds == "numbers" or first.reason == "hidden"
    ]
    if not usable or first.role in (Role.DATE, Role.CATEGORIES) or not _can_be_kept(first.reason):
        return Note(f"{lead}: {names}.")
    which = one_line(plan.name_of(usable[0]), 16) if len(usable) == 1 else "them"
    back = Remedy("keep", ",".join(keys[place] for place in usable), f"Put {which} back")
    return Note(f"{lead}: {names}.", (back,), first.reason not in _CERTAIN)


def _can_be_kept(reason: str) -> bool:
    return reason != MARGINS and not reason.startswith(("not ", "stray "))


def _on_notation(plan: Plan) -> Iterator[Note]:
    found: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    named = set(map(first_number, plan.blanks))
    for place, own in enumerate(plan.columns):
        notation = own.notation
        if notation.is_plain or own.role == Role.UNUSED:
            continue
        blanks = [text for text, number in notation.substitutes.items() if not number]
        off_scale = [x for x in blanks if own.role == Role.ORDERED and not is_no_answer(x)]
        facts: dict[str, Iterable[str]] = {
            "missing": (number_text(code) for code in notation.missing if code not in named),
            "blank": (text for text in blanks if text not in off_scale),
            "off the scale": off_scale,
            "zero": filter(notation.substitutes.get, sorted(DASHES)),
            "tick": ["blank"] if notation.substitutes.get("") else (),
            "leader" if LEADER in notation.marks else "marks": notation.marks,
            "midpoint": notation.midpoints,
            "clock": ["time"] if notation.clock and not own.left_out else (),
        }
        for fact, own_texts in facts.items():
            for text in own_texts:
                found[fact][text].append(place)
    for fact, texts in found.items():
        places = sorted(set().union(*texts.values()))
        where = "In " + some_of([*dict.fromkeys(map(plan.name_of, places))], 4)
        quoted = some_of([f"“{text}”" for text in sorted(texts)], 4)
        if fact == "missing":
            codes = some_of(sorted(texts))
            other = Remedy("missing", NONE, f"Keep {codes}")
            yield Note(f"{where}, {codes} was taken to mean a blank.", (other,), True)
        elif fact == "zero":
            other = Remedy("missing", "-", "Read as blank")
            yield Note(f"{where}, a dash was read as 0, as in tables of counts.", (other,), True)
        elif fact == "tick":
            other = Remedy("missing", NONE, "Keep the blanks")
            yield Note(f"{where}, which hold only 1s, a blank was read as 0.", (other,), True)
        elif fact == "midpoint":
            other = Remedy("kind", "interval", "Read as intervals")
            text = f"{where}, ranges such as “{min(texts)}” were read as their midpoints."
            yield Note(text, (other,), True)
        elif fact == "off the scale":
            keys = (column_key(plan.columns[place].header, place) for place in places)
            within = count_of(len(places), "column") if places[1:] else plan.name_of(places[0])
            answer = f"“{one_line(min(texts))}”" + and_more(len(texts) - 1)
            text = f"Read as a blank, as no step of the scale: {answer}, in {one_line(within)}."
            yield Note(text, (as_categories(keys, "Keep it, with no order"),), True)
        elif fact == "blank":
            yield Note(f"{where}, {quoted} was read as a blank.")
        elif fact == "leader":
            yield Note(f"{where}, the dots after the words were dropped.")
        elif fact == "marks":
            yield Note(f"{where}, the numbers were read without the {quoted} beside them.")
        else:
            yield Note(f"{where}, times were read as numbers of their smallest unit: 6:10 as 370.")
