"""The code that runs beside a student's. It decides nothing, and nothing it says is trusted."""
