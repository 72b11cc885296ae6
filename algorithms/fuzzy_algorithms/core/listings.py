"""A result's numbers as a titled table, for the window, spreadsheets and reports alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Self

from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Ints, texts

if TYPE_CHECKING:
    import pandas as pd

Column = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Listing:
    """Columns of numbers or strings under a header. The first column names the rows.

    rows_are: "objects" if row i is object i of the result's table, "clusters" if it is cluster i.
    Clusters are shown to people numbered from 1.
    """

    title: str
    header: tuple[str, ...]
    columns: tuple[Column, ...]
    rows_are: Literal["objects", "clusters", "other"] = "other"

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

    def block(self, rows: Ints, columns: Ints) -> "Listing":
        header = tuple(self.header[column] for column in columns)
        return Listing(self.title, header, tuple(self.columns[column][rows] for column in columns))

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        index = pd.Index(self.columns[0], name=self.header[0])
        frame = pd.DataFrame(dict(enumerate(self.columns[1:])), index=index)
        return frame.set_axis(self.header[1:], axis=1)
