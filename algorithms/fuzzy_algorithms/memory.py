"""A cache that keeps one value under each name."""

from collections.abc import Callable
from typing import Any, TypeVar

Value = TypeVar("Value")
# Name -> (key, value).
Memory = dict[str, tuple[Any, Any]]


def remembered(memory: Memory, name: str, key: object, compute: Callable[[], Value]) -> Value:
    """`compute()`, or what it gave last time under this name if `key` is still equal."""
    last = memory.get(name)
    if last is None or last[0] != key:
        last = memory[name] = key, compute()
    value: Value = last[1]
    return value
