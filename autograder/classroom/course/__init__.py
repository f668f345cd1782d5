"""A course's settings and its own lessons."""
