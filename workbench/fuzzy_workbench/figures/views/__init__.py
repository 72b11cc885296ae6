"""Views: functions from a result to a `Picture`. They run off the GUI thread."""
