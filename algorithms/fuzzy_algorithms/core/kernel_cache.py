"""The cache of compiled kernels, made to load quickly and never to stop a run."""

import pickle
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache, NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps


class KernelCache(NullCache):
    """A file for each signature and processor: shipped with the program, or else compiled here.

    numba's own cache looks in no read-only folder, and crashes on a file with a zeroed block.
    """

    def __init__(self, function: Any, source: int, shipped: Path) -> None:
        self._function, self._shipped = function, shipped
        self._stamp = (numba.__version__, source)
        self._writable: list[Path] = []
        with suppress(RuntimeError):  # no folder can be written
            self._writable.append(Path(FunctionCache(function).cache_path))

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Compiled code needs only this. numba would import its whole library, and scipy.
        rtsys.initialize(context)
        for folder in (self._shipped, *self._writable):
            with suppress(Exception):  # missing or damaged, so it is compiled again
                content = zlib.decompress((folder / self._name(signature, context)).read_bytes())
                stamp, payload = pickle.loads(content)
                if stamp == self._stamp:
                    return CompileResult._rebuild(context, *pickle.loads(payload))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        for folder in self._writable:
            with suppress(Exception):  # as on a full disk; the next start compiles it again
                content = pickle.dumps((self._stamp, dumps(compiled._reduce())))
                file = folder / self._name(signature, compiled.target_context)
                file.write_bytes(zlib.compress(content, 0))  # level 0 only adds a checksum

    def _name(self, signature: Any, context: Any) -> str:
        target = repr((signature, context.codegen().magic_tuple(), sys.version_info[:2]))
        module = self._function.__module__.rpartition(".")[2]
        return f"{module}.{self._function.__name__}.{zlib.crc32(target.encode()):08x}.kernel"
