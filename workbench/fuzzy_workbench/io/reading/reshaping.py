"""Layouts that are first turned into ordinary paired columns: RSDA blocks and alternate rows."""

import numpy as np

from fuzzy_algorithms.arrays import Texts
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import some_of
from fuzzy_workbench.io.reading.columns import Column, tidy
from fuzzy_workbench.io.reading.headers import part_of
from fuzzy_workbench.io.reading.options import ReadOptions

Shaped = tuple[list[str], Texts]


def unfold_rsda(header: list[str], body: Texts, notes: list[str]) -> Shaped:
    """Each block starts with a marker column: $I two bounds, $C a number, $S a set."""
    starts = [n for n, name in enumerate(header[:-1]) if len(name) == 2 and name[0] == "$"]
    columns = [(header[n], body[:, n]) for n in range(min(starts, default=len(header)))]
    others = []
    for start, stop in zip(starts, [*starts[1:], len(header)], strict=True):
        marker, name, block = header[start], header[start + 1], body[:, start + 1 : stop]
        if marker in ("$I", "$C") and block.shape[1] >= 1 + (marker == "$I"):
            columns += [
                (f"{name} min", block[:, 0]),
                (f"{name} max", block[:, int(marker == "$I")]),
            ]
            continue
        members = (block[:, 1:] == "1") | (block[:, 1:] == 1.0)
        if marker == "$S" and (members.sum(axis=1) == 1).all():
            words = np.array(header[start + 2 : stop], object)
            columns.append((name, words[members.argmax(axis=1)]))
        else:
            others.append(f"{name} ({marker})")
    if others:
        notes.append(f"Not imported, as they are not intervals: {some_of(others)}.")
    if not columns:
        raise InputError("The RSDA file has no interval or number block.")
    return [name for name, _ in columns], np.column_stack([cells for _, cells in columns])


def fold_rows(
    header: list[str], body: Texts, options: ReadOptions, cut_short: bool
) -> Shaped | None:
    """An object whose parts stand on neighbouring rows, as one row; None for other tables."""
    if options.pairing not in (None, "rows") or options.kind == "crisp":
        return None
    marker, words = _part_column(body)
    if not words:
        named = [bool(tidy(cell)) for cell in body[:60, 0]]
        alternate = len(named) > 3 and named == [True, False] * (len(named) // 2)
        if options.pairing is None and not (alternate and Column("", 1, body[:, 0]).is_text):
            return None
        words = [str(number + 1) for number in range(options.poles or 2)]
    step = len(words)
    body = body[: len(body) // step * step] if cut_short else body
    expected = words * (len(body) // step)
    if len(body) % step or (marker is not None and list(map(tidy, body[:, marker])) != expected):
        raise InputError(f"The rows do not all come in groups of {step} ({', '.join(words)}).")
    columns = []
    for number, name in enumerate(header):
        parts = [body[offset::step, number] for offset in range(step)]
        column = Column(name, number + 1, body[:, number])
        if number == marker or not column.sample:
            continue
        repeated = all(((part == "") | (part == parts[0])).all() for part in parts[1:])
        if column.is_text or (repeated and column.is_whole and number in (0, len(header) - 1)):
            columns.append((name, np.where(parts[0] == "", parts[-1], parts[0])))
        else:
            columns += [(f"{column.name} {w}", part) for w, part in zip(words, parts, strict=True)]
    return [name for name, _ in columns], np.column_stack([cells for _, cells in columns])


def _part_column(body: Texts) -> tuple[int | None, list[str]]:
    """The column that says μ, ν, μ, ν, … and its words."""
    for number in range(min(3, body.shape[1] - 1)):
        cells = [tidy(cell) for cell in body[:12, number]]
        words = list(dict.fromkeys(cells))
        parts = [part for word in words if (part := part_of(word))]
        families = {family for family, _ in parts}
        cycles = cells == (words * 12)[: len(cells)] and len(set(parts)) == len(words) > 1
        # "low" and "high" are more often categories than bounds.
        if cycles and len(families) == 1 and "numbered" not in families:
            plainly = families == {"ifs"} or words[0].lower() in ("min", "lower", "pole 1")
            if plainly:
                return number, words
    return None, []
