"""A start of the user's own suits one table and one number of clusters, so some runs drop it."""

from fuzzy_algorithms.core.parameters import Parameters

START_DROPPED = "Your own starting centres were set aside, so that every run chooses its start."


def own_start(parameters: Parameters) -> dict[str, None]:
    """The changes that drop the user's own start; empty if there is none."""
    return {name: None for name in ("start_rows", "start_centers") if getattr(parameters, name, ())}
