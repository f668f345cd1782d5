"""nbgrader's gradebook. All of the project's SQL is here."""
