"""A project as a folder of its members, so that only what has changed is written again."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_workbench.io.atomic import atomic_write
from fuzzy_workbench.io.projects.contents import Project
from fuzzy_workbench.io.projects.project_file import refusing_damage
from fuzzy_workbench.io.projects.project_index import INDEX, pack, unpack
from fuzzy_workbench.io.projects.stored_tables import TableWriter


class RecoveryCopy:
    """The folder holds a whole project at every moment, since its index is replaced last."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._writer = TableWriter(self._create)
        self._bytes = 0

    def write(self, project: Project, monitor: Monitor = SILENT) -> int:
        """Returns how many bytes that took."""
        self._bytes = 0
        index = pack(project, self._writer, monitor)
        with self._create(INDEX) as file:
            file.write(index)
        needed = {INDEX, *self._writer.members_in_use()}
        for path in self.folder.iterdir():
            if path.name not in needed:
                path.unlink()
        return self._bytes

    @contextmanager
    def _create(self, name: str) -> Iterator[BinaryIO]:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        with atomic_write(self.folder / name) as file:
            yield file
            self._bytes += file.tell()


def load_recovery(folder: Path, monitor: Monitor = SILENT) -> Project:
    with refusing_damage(folder):
        sizes = {path.name: path.stat().st_size for path in folder.iterdir()}
        return unpack(sizes, lambda name: (folder / name).open("rb"), monitor)
