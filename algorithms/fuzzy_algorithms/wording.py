"""How numbers, names and counts are written for people."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from fuzzy_algorithms.arrays import Floats, Texts

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_HINT = re.compile(r"(?<=[?？])\s*[(（][^()]*[)）]\W*$")  # as in "How long? (Include travel.)"
_NUMBER_OR_UNIT = r"^(\d+[.)、]|\(\d+\)) *(?=[^\W\d])| [(\[][^()\[\]]{1,12}[)\]]"
_USUAL_NAME_LENGTH = 15
_CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], " ")


def number_text(value: float, digits: int | None = None) -> str:
    """`digits` significant digits, or by default the shortest text that reads back exactly."""
    if math.isnan(value):
        return ""
    if digits is not None:
        whole_part_fits = 10**digits <= abs(value) < 1e12
        value = round(value, 0) if whole_part_fits else float(f"{value:.{digits}g}")
    return repr(float(value) + 0.0).removesuffix(".0")


def number_texts(values: Floats, pattern: str = "{}") -> list[str]:
    """`pattern` again and again, with the `number_text` of the next value for each {}."""
    import orjson  # it finds the same digits as `repr`, ten times as fast

    if not values.size:
        return []
    numbers = np.array(values, float).ravel()
    # orjson spells whole numbers and exponents differently, so those are filled in afterwards.
    unlike = ~(np.abs(numbers) >= 1e-4) | (numbers == np.floor(numbers))
    distinct, places = np.unique(numbers[unlike], return_inverse=True)
    own = np.array(list(map(number_text, distinct.tolist())), object)[places]
    numbers[unlike] = np.nan
    listed = orjson.dumps(numbers, option=orjson.OPT_SERIALIZE_NUMPY)
    codes = np.frombuffer(listed, np.uint8)[1:-1].copy()
    # Each comma is replaced by the pattern's text for that place, through a one-byte marker.
    first, *joints, last = pattern.split("{}")
    joints.append(f"{last}\n{first}")
    marks = {joint: code for code, joint in enumerate(dict.fromkeys(joints))}
    cycle = np.tile([marks[joint] for joint in joints], len(numbers) // len(joints))
    codes[np.flatnonzero(codes == ord(","))] = cycle[:-1]
    text = codes.tobytes().decode()
    for joint, code in marks.items():
        text = text.replace(chr(code), joint)
    if len(own):
        text = text.replace("null", "%s") % tuple(own)
    return f"{first}{text}{last}".split("\n")


def amount_text(value: float, digits: int = 3) -> str:
    """For a sentence or a plot: with thousands marked, and a minus sign that no line breaks at."""
    text = number_text(value, digits)
    if 1e4 <= abs(value) < 1e12:
        text = f"{float(text):,}".removesuffix(".0")
    return re.sub("^-", "−", text)


def percent(share: float) -> str:
    """In whole per cent, which never rounds some to none or most to all."""
    return "<1%" if 0 < share <= 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def one_line(name: str, limit: int = 40) -> str:
    """A user's text as one short line."""
    line = " ".join(name.translate(_CONTROLS).split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def xml_safe(text: str) -> str:
    """With a space for each character that no XML file can hold."""
    return _NOT_IN_XML.sub(" ", text)


def in_a_phrase(name: str, limit: int = 40) -> str:
    """A column's name within other words: in quotes, if it is a phrase or a question itself."""
    line = one_line(name, limit)
    return f"“{line}”" if line.count(" ") > 2 or "?" in line or "…" in line else line


def topic_of(question: str, limit: int = 32) -> str:
    """A long question by its last words, which tell more than "On a scale of 1 to 10, how…"."""
    line = one_line(question, len(question)).strip(" .:?¿：？。")
    if len(line) <= limit:
        return line
    _, _, whole_words = line[-limit:].partition(" ")
    return f"…{whole_words or line[1 - limit :]}"


def brief_names(names: Sequence[str]) -> list[str]:
    """Without a question's number, hint or unit, and of a grid's question only the item.

    A name stays whole if it could then not be told from another.
    """
    cores = []
    for name in names:
        item = re.fullmatch(r".{25,}\[(.{5,})\]", name.strip(), re.S)
        core = re.sub(_NUMBER_OR_UNIT, "", _HINT.sub("", name))
        cores.append(item[1] if item else core)
    uses = Counter(cores)
    return [core if uses[core] == 1 else name for name, core in zip(names, cores, strict=True)]


def some_of(names: Sequence[str] | Texts, limit: int = 6) -> str:
    """ "a, b, c and 7 more". A list that is cut short repeats no name, and has few long ones."""
    first = [one_line(name) or "(no name)" for name in names[:limit]]
    if len(names) > limit:
        first = [*dict.fromkeys(first)]
        while len(first) > 1 and sum(map(len, first)) > _USUAL_NAME_LENGTH * limit:
            first.pop()
    joint = "; " if any(", " in name for name in first) else ", "  # as in "Korea, Rep."
    return joint.join(first) + and_more(len(names) - len(first))


def and_list(words: Sequence[str]) -> str:
    """ "a, b and c"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def and_more(count: int) -> str:
    """What follows a list that was cut short; "" if it was not."""
    return f" and {count:,} more" if count > 0 else ""


def count_of(count: int, noun: str) -> str:
    """ "1 cluster", "1,200 objects"."""
    return f"{count:,} {noun if count == 1 else noun + 's'}"
