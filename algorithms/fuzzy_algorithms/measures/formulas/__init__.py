"""The language in which measures are written: text -> syntax -> steps -> values.

No text ever reaches Python's own compiler. A formula can only name the steps in `operations`.
"""
