"""Parts that turn arrays into SVG text, for the labs and for `helpers.show`. NumPy only."""
