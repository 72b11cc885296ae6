"""The program's name and release number."""

NAME = "Fuzzy Workbench"
__version__ = "0.3.0"
PROGRAM = "fuzzy-workbench"
