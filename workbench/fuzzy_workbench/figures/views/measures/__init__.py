"""The tables in which a paper sets measures side by side."""
