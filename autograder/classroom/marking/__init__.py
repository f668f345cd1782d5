"""Grades a class, and joins the results with manual marks and the late policy."""
