"""Long names cut to size, so that those that differ still do."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import TypeVar

from fuzzy_algorithms.wording import one_line

Cut = TypeVar("Cut", str, list[str])
_START = 12
_WORD = re.compile(r"\d+|[^\W\d_]+|.")


def cut_apart(names: Sequence[str], cut: Callable[[str], Cut]) -> list[Cut]:
    """`cut` of each name. Where that would make names alike, what they share goes instead."""
    results = [cut(name) for name in names]
    # Names that start alike are cut alike, so that mending some makes no new twins.
    families: dict[str, list[int]] = defaultdict(list)
    for place, result in enumerate(results):
        if "…" in (text := "".join(result)):
            families[text.partition("…")[0][:_START]].append(place)
    for places in families.values():
        group = [one_line(names[place], 1000) for place in places]
        best = len({"".join(results[place]) for place in places})
        for shorter in _without_shared(group) if best < len(set(group)) else ():
            tried = [cut(name) for name in shorter]
            if (count := len({"".join(each) for each in tried})) > best:
                best = count
                for place, result in zip(places, tried, strict=True):
                    results[place] = result
            if best == len(set(group)):
                break
    return results


def _without_shared(names: list[str]) -> Iterator[list[str]]:
    """Ever shorter forms: with less of the common start, then with only the words that differ."""
    words = [_WORD.findall(name) for name in names]
    shared = _shared_length(words)
    for start, end in ((_START, 8), (8, 4), (4, 0), (0, 0)):
        if shared > start + end + 1:
            yield [f"{name[:start]}…{name[shared - end :]}" for name in names]
    common = set(words[0]).intersection(*words)
    own = ("".join("…" if word in common else word for word in each) for each in words)
    yield [re.sub("…+", "…", name) for name in own]
    yield [f"…{name[_shared_length(names) :]}" for name in names]


def _shared_length(names: Sequence[Sequence[str]]) -> int:
    """In characters, of the words or letters that all start with."""
    same = takewhile(lambda items: len(set(items)) == 1, zip(*names, strict=False))
    return sum(len(items[0]) for items in same)
