"""Step 2: a student's cells become the code to run and the answers to mark."""
