"""The lobby, the table and saved games."""
