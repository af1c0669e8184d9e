"""The solver at the table. A view stores a question, and one of `tasks` searches for its answer."""
