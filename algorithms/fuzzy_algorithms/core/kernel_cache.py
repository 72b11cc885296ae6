"""numba's cache of compiled kernels, made to load quickly and to survive a damaged file."""

from pickle import UnpicklingError
from typing import Any

from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys


class KernelCache(FunctionCache):
    """numba never syncs its files, so a power cut can leave one empty, cut short or zeroed."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # Compiled code needs only this. numba would import its whole library, and scipy.
            rtsys.initialize(context)
            with self._guard_against_spurious_io_errors():
                return self._load_overload(signature, context)
        except (EOFError, UnpicklingError):
            self.flush()  # a fresh index, under which the kernel is compiled and saved again
            return None
