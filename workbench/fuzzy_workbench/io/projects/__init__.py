"""Project files and recovery copies."""

from fuzzy_workbench.io.projects.project_file import Project, Tab, load_project, save_project

__all__ = ["Project", "Tab", "load_project", "save_project"]
