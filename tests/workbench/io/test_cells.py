import math
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.notation import value_text
from fuzzy_workbench.model.cells import block_text, parse_cell, parse_cells, read_block
from fuzzy_workbench.model.numbers import CellError

SHAPES = [
    (Kind.IFS, 2),
    (Kind.INTERVAL, 2),
    (Kind.CRISP, 1),
    *((Kind.MPOLAR, m) for m in (1, 2, 3)),
]
TOKENS = [*"()[]<>,;.:-+e0159 ±–%\n_", "to", "inf", "0.5", ", ", "1e999", "234"]
cell_like = st.lists(st.sampled_from(TOKENS), max_size=9).map("".join)


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        *(
            (text, Kind.IFS, (0.3, 0.5))
            for text in (
                *("(0.3, 0.5)", "<0.3,0.5>", "⟨0.3, 0.5⟩", "(0,3; 0,5)", "0.3,0.5", "（0.3，0.5）"),
                *("(0,3, 0,5)", "(.3 .5)", "\u00a0( 0.3 ,\u00a00.5 ) ", "(0.3, 0.5, 0.2)"),
            )
        ),
        ("(0.7, 0.6)", Kind.IFS, (0.7, 0.6)),
        ("[−4, 4]", Kind.INTERVAL, (-4, 4)),
        ("[7, 6]", Kind.INTERVAL, (7, 6)),
        *((f"1.2{gap}3.4", Kind.INTERVAL, (1.2, 3.4)) for gap in (":", "–", " to ", "-", "..")),
        ("-4--2", Kind.INTERVAL, (-4, -2)),
        ("1e-3 to 2e-3", Kind.INTERVAL, (0.001, 0.002)),
        ("5 ± 0.2", Kind.INTERVAL, (4.8, 5.2)),
        ("0,3 +/- 0,1", Kind.INTERVAL, (0.2, 0.4)),
        ("5", Kind.INTERVAL, (5, 5)),
        ("[1,2]", Kind.INTERVAL, (1, 2)),
        ("[1,200.5, 3,400.0]", Kind.INTERVAL, (1200.5, 3400)),
        ("<0.49,0.46,0.51>", Kind.MPOLAR, (0.49, 0.46, 0.51)),
        ("<1,0, 1>", Kind.MPOLAR, (1, 0, 1)),
        ("28,7", Kind.CRISP, (28.7,)),
        ("1.234,5", Kind.CRISP, (1234.5,)),
        ("1 234.5", Kind.CRISP, (1234.5,)),
        ("7%", Kind.CRISP, (0.07,)),
    ],
)
def test_notations(text, kind, expected):
    assert parse_cell(text, kind, len(expected)) == expected


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        *((text, Kind.IFS) for text in ("0.3,0,5", "(0.3, 0.5", "(0.3, O.5)", "0.3", "0.3-0.5")),
        *((text, Kind.CRISP) for text in ("1,234", "10²", "1_0", "1.2.3", "(1, 2)", "1 2")),
    ],
)
def test_typos_are_not_guessed_at(text, kind):
    with pytest.raises(CellError):
        parse_cell(text, kind, len(kind.part_names(2)))


@settings(max_examples=300)
@given(st.sampled_from(SHAPES), st.data())
def test_reads_back_what_is_shown(shape, data):
    kind, parts = shape
    values = data.draw(st.tuples(*[st.floats() | st.sampled_from([math.nan, 1.0, 234.0])] * parts))
    np.testing.assert_array_equal(parse_cell(value_text(kind, values), kind, parts), values)


@settings(max_examples=300)
@given(st.text() | cell_like, st.sampled_from(SHAPES))
def test_raises_only_its_own_error(text, shape):
    with suppress(CellError):
        assert len(parse_cell(text, *shape)) == shape[1]


usual = st.builds(
    lambda form, between, numbers: form[:1] + between.join(numbers) + form[1:],
    st.sampled_from(["", "()", "[]"]),
    st.sampled_from([",", ", ", "; "]),
    st.lists(st.sampled_from(["1", "0.5", "0,5", "234", "1.234", "-2"]), min_size=1, max_size=3),
)


@settings(max_examples=400)
@given(
    st.lists(usual | cell_like, max_size=4),
    st.sampled_from(SHAPES),
    st.sampled_from([None, "point", "comma"]),
)
def test_bulk_parsing_agrees_with_single_cells(texts, shape, decimal):
    values, typos = parse_cells(texts, *shape, decimal)
    for row, text in enumerate(texts):
        try:
            expected, typo = parse_cell(text, *shape, decimal), None
        except CellError:
            expected, typo = [math.nan] * shape[1], text
        np.testing.assert_array_equal(values[row], expected)
        assert typos.get(row) == typo


def test_blanks_and_typos_keep_their_places_in_bulk():
    texts = [f"[{n}, {n + 1}]" for n in range(10_000)]
    texts[5], texts[9000] = "", "[1, x]"
    values, typos = parse_cells(texts, Kind.INTERVAL, 2)
    assert typos == {9000: "[1, x]"}
    assert np.flatnonzero(values[:, 0] != np.arange(10_000)).tolist() == [5, 9000]


def test_blocks_from_spreadsheets():
    assert read_block('a\t"b\nc"\r\n\t5" nail\r\nx\r\n') == [
        ["a", "b\nc"],
        ["", '5" nail'],
        ["x", ""],
    ]
    assert read_block("1\n\n2\n") == [["1"], [""], ["2"]]
    assert block_text([["=1+1", "-0.5", "-1e-07"]]) == "'=1+1\t-0.5\t-1e-07\r\n"


@given(st.lists(st.lists(st.text("a'=\"\t\n -1"), min_size=2, max_size=2), min_size=1))
def test_a_copied_block_pastes_unchanged(rows):
    assert read_block(block_text(rows)) == rows


def test_a_doubled_decimal_point_is_a_typo_and_not_a_range():
    with pytest.raises(CellError):
        parse_cell("21..4", Kind.INTERVAL, 2)
