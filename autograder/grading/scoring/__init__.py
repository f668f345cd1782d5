"""Step 4: what the child did becomes points and messages."""
