"""Pictures as plain data, and the one routine that paints them on screen and into files.

Nothing here is a widget, so painting can run on any thread.
"""
