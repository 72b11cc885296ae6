"""Hot loops: compiled by numba on first use, and spread over threads in fixed chunks."""

import os
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")
Answer = TypeVar("Answer")

THREADS = min(8, os.cpu_count() or 1)
_pool = ThreadPoolExecutor(THREADS, thread_name_prefix="kernel")
_interpreting = ContextVar("interpreting", default=False)

# Filled when a wheel or a download is built.
SHIPPED = Path(__file__).with_name("compiled")
_X86_64_V3 = ("avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave")


@cache
def _choose_processor() -> None:
    """A download's kernels would crash an older processor, which must compile its own."""
    undecided = "numba" not in sys.modules and "NUMBA_CPU_NAME" not in os.environ
    if undecided and (SHIPPED / "x86-64-v3").exists():
        from llvmlite.binding import get_host_cpu_features

        if all(map(get_host_cpu_features().get, _X86_64_V3)):
            os.environ.update(NUMBA_CPU_NAME="x86-64-v3", NUMBA_CPU_FEATURES="")


@cache
def _checksum(source_file: str) -> int:
    """Unlike a file's time, it outlasts installing and moving the program."""
    return zlib.crc32(Path(source_file).read_bytes())


class Kernel(Generic[Arguments, Answer]):
    """A numba function that leaves numba's slow import until it is first called."""

    def __init__(self, function: Callable[Arguments, Answer], fastmath: set[str]) -> None:
        self._function, self._fastmath = function, fastmath
        self._source = _checksum(function.__code__.co_filename)
        self._plain = function

    def when_interpreted(self, function: Callable[Arguments, Answer]) -> None:
        """Run this in its place as plain Python, where a library call beats the loop."""
        self._plain = function

    def _dispatcher(self, **options: Any) -> Any:
        import numba

        options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
        return numba.njit(fastmath=self._fastmath or False, **options)(self._function)

    @cached_property
    def _compiled(self) -> Any:
        _choose_processor()
        from fuzzy_algorithms.core.kernel_cache import KernelCache

        compiled = self._dispatcher()
        # All that `cache=True` does.
        compiled._cache = KernelCache(self._function, self._source, SHIPPED)
        return compiled

    @cached_property
    def _numba_type_(self) -> Any:
        # numba's hook for typing a global: it lets one kernel call another. The caller's cached
        # code includes this one, which compiles sooner with no way in from Python.
        self._inner = vars(self).get("_compiled") or self._dispatcher(no_cpython_wrapper=True)
        return self._inner._numba_type_

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        return (self._plain if _interpreting.get() else self._compiled)(*args, **kwargs)


def kernel(*fastmath: str) -> Callable[[Callable[Arguments, Answer]], Kernel[Arguments, Answer]]:
    """Mark a loop for numba, with only the named fastmath flags.

    A kernel calls only kernels of its own file, since numba's cache misses edits elsewhere.
    """
    return lambda function: Kernel(function, set(fastmath))


@contextmanager
def interpreted(tiny: bool) -> Iterator[None]:
    """Run kernels as plain Python, for jobs that end sooner than numba could load."""
    token = _interpreting.set(tiny)
    try:
        yield
    finally:
        _interpreting.reset(token)


def in_threads(work: Callable[[Item], Answer], items: Sequence[Item]) -> list[Answer]:
    """`work` on each item, in order. `work` must not itself call `in_threads`."""
    if len(items) == 1 or _interpreting.get():
        return [work(item) for item in items]
    return list(_pool.map(work, items))
