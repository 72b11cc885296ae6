"""The table, its kinds of cell, and how it is checked and made ready for a method."""
