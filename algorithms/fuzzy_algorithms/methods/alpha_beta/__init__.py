"""α–β clustering of intuitionistic fuzzy tables."""
