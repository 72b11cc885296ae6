"""The scores of a result, and how two groupings agree."""
