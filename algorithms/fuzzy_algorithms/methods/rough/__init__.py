"""Rough-set analysis and clustering of decision tables."""
