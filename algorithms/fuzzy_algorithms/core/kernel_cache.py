"""numba's cache of compiled kernels, made to survive a damaged file."""

from pickle import UnpicklingError
from typing import Any

from numba.core.caching import FunctionCache


class KernelCache(FunctionCache):
    """numba never syncs its files, so a power cut can leave one empty, cut short or zeroed."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except (EOFError, UnpicklingError):
            self.flush()  # a fresh index, under which the kernel is compiled and saved again
            return None
