"""The functions that a notebook calls."""
