"""Keeps a learner's progress and passing answers beside the notebooks."""
