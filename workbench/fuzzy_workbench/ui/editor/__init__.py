"""The tabbed table editors."""
