"""Tables and results as spreadsheets, LaTeX and Markdown."""
