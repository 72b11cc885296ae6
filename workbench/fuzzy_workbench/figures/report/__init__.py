"""A result with its data, settings and figures, as an HTML page or a PDF."""
