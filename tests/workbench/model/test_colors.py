import numpy as np

import fuzzy_algorithms as fa
from fuzzy_workbench.model.colors import GREY, color_clusters, with_cluster_styled


def cut(table, clusters):
    return fa.hierarchical(table, clusters=clusters, linkage="single")


def line(points):
    return fa.Table.of("crisp", np.c_[points])


def slots_after(before, after):
    return (
        color_clusters(after, history=color_clusters(before).history).slots[after.labels].tolist()
    )


def test_a_split_cluster_keeps_its_colour_in_its_larger_part():
    table = line([0, 5, 6, 7, 50, 51])
    assert slots_after(cut(table, 2), cut(table, 3)) == [2, 0, 0, 0, 1, 1]


def test_colours_follow_the_objects_when_rows_are_reordered():
    table = line([0, 1, 50])
    assert slots_after(cut(table, 2), cut(table.take_rows(np.array([2, 1, 0])), 2)) == [1, 0, 0]


def test_past_twenty_clusters_single_objects_are_grey():
    result = cut(line([*range(0, 300, 10), 1, 11]), 30)
    assert color_clusters(result).slots[result.labels].tolist() == [0, 1, *[GREY] * 28, 0, 1]


def test_a_name_is_not_shown_on_a_cluster_that_is_mostly_others():
    table = line([0, 1, *range(10, 20), 36])
    three = cut(table, 3)
    named = with_cluster_styled((), three, color_clusters(three), 0, name="Low")
    assert color_clusters(three, named).names == {0: "Low"}
    assert color_clusters(cut(table, 2), named).names == {}


def test_a_name_stays_when_the_table_grows_tenfold():
    table = line([0, 1, 50, 51])
    two = cut(table, 2)
    named = with_cluster_styled((), two, color_clusters(two), 1, name="High")
    assert color_clusters(cut(line([0, 1, 50, 51] * 10), 2), named).names == {1: "High"}
