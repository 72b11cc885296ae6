"""A result's numbers as a titled table, for the window, spreadsheets and reports alike."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Ints, texts

if TYPE_CHECKING:
    import pandas as pd

Column = NDArray[Any]


class Topic(StrEnum):
    """The listings that other code asks for, with their titles."""

    OBJECTS = "Objects"
    CLUSTERS = "Clusters"
    CENTERS = "Centres"
    WEIGHTS = "Weights"
    SCORES = "Scores"
    PORTRAITS = "Portraits"
    ATTRIBUTES = "Attributes"
    NEW_ROWS = "New rows"
    PARTITIONS = "Partitions"
    CUTS = "Cuts"


def cluster_title(cluster: int) -> str:
    return f"Cluster {cluster + 1}"


@dataclass(frozen=True, eq=False)
class Listing:
    """Columns of numbers or strings under a header. The first column names the rows.

    rows_are: "objects" if row i is object i of the result's table, "clusters" if it is cluster i.
    Clusters are shown to people numbered from 1.
    cluster_column: the column that holds such numbers, in a listing of objects.
    cluster_headers: the columns that each stand for a cluster, as column -> cluster.
    """

    title: str
    header: tuple[str, ...]
    columns: tuple[Column, ...]
    rows_are: Literal["objects", "clusters", "other"] = "other"
    cluster_column: int | None = None
    cluster_headers: Mapping[int, int] = field(default_factory=dict)

    @classmethod
    def of_matrix(
        cls,
        title: str,
        corner: str,
        row_names: Sequence[str] | Column,
        column_names: Iterable[str],
        matrix: Column,
        rows_are: Literal["objects", "clusters", "other"] = "other",
    ) -> Self:
        names = texts(row_names) if isinstance(row_names, Sequence) else row_names
        return cls(title, (corner, *column_names), (names, *matrix.T), rows_are)

    def __len__(self) -> int:
        return len(self.columns[0])

    def with_cluster_names(self, names: Mapping[int, str], count: int) -> Self:
        """With the user's names for some of `count` clusters in place of their numbers."""
        header, columns = list(self.header), list(self.columns)
        for column, cluster in self.cluster_headers.items():
            header[column] = names.get(cluster, header[column])
        numbered = 0 if self.rows_are == "clusters" else self.cluster_column
        if names and numbered is not None:
            words = texts((*(names.get(number - 1, number) for number in range(count + 1)), ""))
            numbers = columns[numbered]
            columns[numbered] = words[np.where(numbers == "", -1, numbers).astype(int)]
        return replace(self, header=tuple(header), columns=tuple(columns))

    def block(self, rows: Ints, columns: Ints) -> "Listing":
        header = tuple(self.header[column] for column in columns)
        return Listing(self.title, header, tuple(self.columns[column][rows] for column in columns))

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        index = pd.Index(self.columns[0], name=self.header[0])
        frame = pd.DataFrame(dict(enumerate(self.columns[1:])), index=index)
        return frame.set_axis(self.header[1:], axis=1)
