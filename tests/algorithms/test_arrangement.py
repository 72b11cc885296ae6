import numpy as np
import pytest

from fuzzy_algorithms.data.arrangement import canonical_order
from fuzzy_algorithms.data.table import Table


@pytest.mark.parametrize("ranks", [False, True])
def test_any_order_and_any_units_give_one_arrangement(ranks):
    random = np.random.default_rng(0)
    values = random.integers(1, 6, (60, 5)) * 1.0
    if ranks:  # every column then has the same sum
        values = np.transpose([random.permutation(values[:, 0]) for _ in range(5)])
    table = Table.of("crisp", values)
    other = Table.of("crisp", values[random.permutation(60)][:, [3, 0, 4, 2, 1]] * 1.8 + 32)
    expected = canonical_order(table).of(table).values * 1.8 + 32
    assert canonical_order(other).of(other).values == pytest.approx(expected)


def test_words_go_by_their_spelling_and_not_their_codes():
    table = Table.of("crisp", [[0], [1], [2], [1]]).with_categories({0: ("c", "a", "b")})
    assert canonical_order(table).rows.tolist() == [1, 3, 2, 0]
