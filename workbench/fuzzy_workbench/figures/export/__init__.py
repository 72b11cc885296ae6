"""Figures as files and animations."""
