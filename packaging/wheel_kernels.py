"""The build backend: hatchling, with the kernels compiled into the wheel.

pip builds the wheel on the user's machine, and runs nothing after installing it.
"""

import os
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.build import *  # noqa: F403
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def get_requires_for_build_wheel(config_settings: Any = None) -> list[str]:
    """hatchling's own option would burden an editable install with these too."""
    return tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]["dependencies"]


class CompileKernels(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._cache = TemporaryDirectory()
        if version == "editable" or not find_spec("numba"):
            return
        # pip's PYTHONPATH leads to the packages that it installed for the build.
        paths = [str(Path(package).resolve().parent) for package in self.build_config.packages]
        paths.append(os.environ.get("PYTHONPATH", ""))
        settings = {"PYTHONPATH": os.pathsep.join(paths), "NUMBA_CACHE_DIR": self._cache.name}
        # A failure stops no installation: what is missing is compiled on first use.
        command = [sys.executable, "-B", "-m", "fuzzy_workbench.warm_up"]
        subprocess.call(command, env=os.environ | settings)
        for file in Path(self._cache.name).rglob("*.kernel"):
            build_data["force_include"][str(file)] = f"fuzzy_algorithms/core/compiled/{file.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._cache.cleanup()
