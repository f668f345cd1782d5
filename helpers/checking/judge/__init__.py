"""Decides whether an answer passes a case."""
