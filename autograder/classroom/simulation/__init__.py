"""Simulated classes, for trying a course out."""
