"""Step 3: that code runs in a confined child process."""
