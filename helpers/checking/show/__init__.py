"""Draws messages and values, as HTML and as plain text."""
