"""Plots and reports, painted with Qt but without any widget."""

import os

# Set before pyqtgraph and QtPy are imported, in case another Qt binding is installed too.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
os.environ["QT_API"] = "pyside6"
