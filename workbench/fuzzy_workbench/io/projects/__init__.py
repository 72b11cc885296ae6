"""Project files and recovery copies."""

from fuzzy_workbench.io.projects.contents import Project, Tab

__all__ = ["Project", "Tab"]
