"""The games: rules, formats, solver, and the Django app that plays them."""
