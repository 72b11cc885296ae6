import numpy as np
import pytest

from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.notation import value_text, value_texts
from fuzzy_algorithms.wording import number_texts

AWKWARD = [0.0, -0.0, 1.0, 10.0, 100.05, 0.1 + 0.2, -1e-12, 1e16, 1.5e300, np.nan, np.inf]


@pytest.mark.parametrize(
    ("kind", "parts"),
    [(Kind.CRISP, 1), (Kind.IFS, 2), (Kind.INTERVAL, 2), (Kind.MPOLAR, 13), (Kind.IVIFS, 4)],
)
def test_many_values_are_written_as_each_would_be(kind, parts):
    values = np.random.default_rng(0).choice(AWKWARD, (300, 3, parts))
    values[-1, -1] = np.nan
    expected = [[value_text(kind, cell) for cell in row] for row in values.tolist()]
    assert value_texts(kind, values).tolist() == expected


def test_numbers_of_every_size_have_pythons_own_digits():
    random = np.random.default_rng(0)
    values = random.normal(size=20_000) * 10.0 ** random.integers(-7, 19, 20_000)
    assert number_texts(values) == [repr(each).removesuffix(".0") for each in values.tolist()]
