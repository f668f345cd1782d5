"""Calls an answer, and reduces what happened to plain data."""
