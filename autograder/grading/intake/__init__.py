"""Step 1: a submission's bytes become files and cells, within limits."""
