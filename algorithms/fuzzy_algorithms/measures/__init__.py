"""Distances, similarities and divergences between objects."""
