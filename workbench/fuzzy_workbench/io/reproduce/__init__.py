"""An analysis as a script or a command line that gives it again."""
