"""Views of hierarchies, and of the pairs and thresholds behind α–β clustering."""
